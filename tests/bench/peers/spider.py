"""Crawls a site with Scrapy, on 8 connections."""
import sys

from scrapy import Spider
from scrapy.crawler import CrawlerProcess


class Follower(Spider):
    name = "follower"
    start_urls = sys.argv[1:]

    def parse(self, response):
        yield from response.follow_all(css="a::attr(href)")


process = CrawlerProcess({
    "CONCURRENT_REQUESTS": 8,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    "LOG_LEVEL": "ERROR",
    "TELNETCONSOLE_ENABLED": False,
})
process.crawl(Follower)
process.start()
