#!/usr/bin/env python3
"""Prints data/presets/showdown-sentences.json; docs/formats.md explains it.

Usage: fingerprint-sentences.py MOVES_JSON COVERAGE_JSON
The second file's "core_ids" are the moves whose records show all that they do.
"""

import json
import re
import sys
from pathlib import Path

# Core moves that have a sentence which their records do not show.
HIDING = {"chloroblast", "hydrosteam"}
STATS = "Attack Defense Speed Special Sp Atk Def SpA SpD Spe accuracy evasiveness".split()


def normalise(sentence: str) -> str:
    """The same as in src/import/sentences.c."""
    words: list[str] = []
    for word in re.findall(r"[0-9]+|[A-Za-z\x80-\U0010ffff]+", sentence):
        sign = "#" if word[0] in "0123456789" else "@" if word in STATS else None
        if word != "and" and not (sign and words[-1:] == [sign]):
            words.append(sign or ("stage" if word == "stages" else word))
    return "".join(word + " " for word in words)


def fingerprint(text: str) -> str:
    value = 0xCBF29CE484222325
    for byte in text.encode() + b"\0":
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    moves, coverage = (json.loads(Path(path).read_bytes()) for path in sys.argv[1:])
    known = {
        fingerprint(normalise(sentence))
        for move in set(coverage["core_ids"]) - HIDING
        for key in ("desc", "shortDesc")
        for sentence in re.split(r"(?<=\.)(?<!Sp\.) +", moves[move][key])
    }
    print(json.dumps({"preset": "classic", "fingerprints": sorted(known)}, indent=2))


if __name__ == "__main__":
    main()
