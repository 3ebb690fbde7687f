"""Reads files with feedparser, and prints the seconds that took and the items found.

With --readable, prints instead the files in which it finds items.
"""
import io
import sys
import time
from pathlib import Path

import feedparser


def count_items(name):
    return len(feedparser.parse(io.BytesIO(Path(name).read_bytes())).entries)


if sys.argv[1] == "--readable":
    print(*filter(count_items, sys.argv[2:]), sep="\n")
else:
    start = time.perf_counter()
    items = sum(map(count_items, sys.argv[1:]))
    print(f"{time.perf_counter() - start:.6f} {items}")
