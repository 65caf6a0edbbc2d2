"""What the benchmark and the long checks share: the tool, the yardsticks and their output."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("CARDDB_SHARED", SOURCE.parent / "shared"))
TOOL = os.environ.get("CARDDB_TOOL", "carddb")
SPIRE = SOURCE / "tests/games/spire.json"
DECKS = ["a", "b", "c"]
ENCOUNTERS = [
    "cultist",
    "jaw_worm",
    "gremlin_nob",
    "lagavulin",
    "three_sentries",
    "hexaghost",
    "slime_boss",
]


@dataclass
class Run:
    output: str
    cpu_seconds: float
    peak_megabytes: float

    def json(self) -> Any:
        return json.loads(self.output)


def run(*command: object) -> Run:
    """Runs a command that must succeed, and measures it together with its children."""
    words = [str(word) for word in command]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise RuntimeError(f"exit {process.returncode}: {' '.join(words)}")
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def simulate(database: Path, deck: str, encounter: str, fights: int, *options: object) -> Run:
    command = [TOOL, "--db", database, "simulate", deck, encounter, "-n", fights]
    return run(*command, "--policy", "baseline", "--json", *options)


def build_yardstick(folder: Path) -> Path:
    """The hard-coded engine of the shared folder, compiled as its own header says."""
    program = folder / "yardstick"
    run("cc", "-O2", "-o", program, SHARED / "yardstick/spire.c", "-lm")
    return program
