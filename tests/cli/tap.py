#!/usr/bin/env python3
"""Runs one unittest module and prints TAP for Automake's driver: tap.py PATH/test_x.py"""

import importlib
import sys
import traceback
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    """One line for each test, however many subtests it has."""

    def __init__(self):
        super().__init__()
        self.count = 0
        self.running = False
        self.problems = []
        self.skip_reason = None

    def report(self, test):
        self.count += 1
        name = test.id().replace("#", "")
        if self.problems:
            print(f"not ok {self.count} - {name}")
        elif self.skip_reason is not None:
            print(f"ok {self.count} - {name} # SKIP {self.skip_reason}")
        else:
            print(f"ok {self.count} - {name}")
        for line in "\n".join(self.problems).splitlines():
            print(f"# {line}")
        sys.stdout.flush()
        self.problems, self.skip_reason = [], None

    def startTest(self, test):
        super().startTest(test)
        self.running = True

    def stopTest(self, test):
        super().stopTest(test)
        self.running = False
        self.report(test)

    def problem(self, test, text):
        self.problems.append(text)
        if not self.running:  # setUpClass and the like are outside any test.
            self.report(test)

    def addError(self, test, err):
        super().addError(test, err)
        self.problem(test, self.errors[-1][1])

    def addFailure(self, test, err):
        super().addFailure(test, err)
        self.problem(test, self.failures[-1][1])

    def addSubTest(self, test, subtest, err):
        super().addSubTest(test, subtest, err)
        if err is not None:
            self.problem(test, f"{subtest}\n{''.join(traceback.format_exception(*err))}")

    def addUnexpectedSuccess(self, test):
        super().addUnexpectedSuccess(test)
        self.problem(test, "passed, but was expected to fail")

    def addSkip(self, test, reason):
        super().addSkip(test, reason)
        self.skip_reason = reason
        if not self.running:
            self.report(test)


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    path = Path(sys.argv[1]).resolve()
    sys.dont_write_bytecode = True  # The source tree may be read-only, and must stay clean.
    sys.stdout.reconfigure(errors="backslashreplace")
    sys.path.insert(0, str(path.parent))
    suite = unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(path.stem))
    result = TapResult()
    suite.run(result)
    if result.count == 0:
        sys.exit(f"Bail out! {path.name} has no tests")
    print(f"1..{result.count}")
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
