#!/usr/bin/env python3
"""Writes the hash tables of named character references and of tag names.

Run it after a change to the list in c/html/tags.h. The tables hold offsets, not pointers, so
they cost nothing to load.
"""
import re
from html.entities import html5
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "/* Written by tools/make_tables.py. Do not edit. */\n/* clang-format off */\n"
WIDTH = 94


def name_hash(name):
    """As in c/text/name_hash.h."""
    value = 0
    for byte in name.encode():
        value = value * 33 + byte
    return (value * 0x9E3779B1 & 0xFFFFFFFF) >> 16


def slots(values, count):
    """A table with linear probing, in which 0 is a free slot."""
    table = [0] * count
    for name, value in values.items():
        slot = name_hash(name)
        while table[slot % count]:
            slot += 1
        table[slot % count] = value
    return table


def filled(pieces):
    lines = [""]
    for piece in pieces:
        if len(lines[-1] + piece) > WIDTH:
            lines.append("")
        lines[-1] += piece
    return lines


def array(declaration, numbers):
    rows = "".join(f"    {line}\n" for line in filled(f"{number}," for number in numbers))
    return f"static const {declaration}[{len(numbers)}] = {{\n{rows}}};\n"


def entities():
    offsets, records, size = {}, ["\\0"], 1
    for name in sorted(key[:-1] for key in html5 if key.endswith(";")):
        mark, value = "?" if name in html5 else ";", html5[name + ";"].encode()
        offsets[name] = size
        size += len(name) + len(mark) + len(value) + 1
        records.append(name + mark + "".join(f"\\{byte:o}" for byte in value) + "\\0")
    text = "\n".join(f'    "{line}"' for line in filled(records))
    return (f"static const char entity_records[] =\n{text};\n\n"
            + array("uint16_t entity_slots", slots(offsets, 4096)))


def tags():
    names = re.findall(r'X\(\w+, "([^"]+)"', (ROOT / "c/html/tags.h").read_text())
    return array("uint8_t tag_slots", slots({name: n for n, name in enumerate(names, 1)}, 1024))


if __name__ == "__main__":
    (ROOT / "c/text/entities.inc").write_text(NOTICE + entities())
    (ROOT / "c/html/tags.inc").write_text(NOTICE + tags())
