"""Parses pages with lxml and tries CSS selectors, and prints the seconds taken and the matches."""
import sys
import time

import lxml.html
from lxml.cssselect import CSSSelector

SELECTORS = [
    CSSSelector(selector, translator="html")
    for selector in ["div p a", "h1", "ul > li.active", "meta[property]", "img[src]"]
]


def count_matches(name):
    tree = lxml.html.parse(name)
    return sum(len(selector(tree)) for selector in SELECTORS)


start = time.perf_counter()
matches = sum(map(count_matches, sys.argv[1:]))
print(f"{time.perf_counter() - start:.6f} {matches}")
