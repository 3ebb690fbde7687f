:- module(trawl_crawl, []).
