"""Finds the title and article of each page with readability, and prints the seconds that took
and the number of pages."""
import sys
import time
from pathlib import Path

from readability import Document

start = time.perf_counter()
for name in sys.argv[1:]:
    # Its own guess at an encoding is slow, and is not what is being compared.
    page = Document(Path(name).read_text(encoding="utf-8", errors="replace"))
    page.short_title()
    page.summary()
print(f"{time.perf_counter() - start:.6f} {len(sys.argv) - 1}")
