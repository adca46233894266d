#!/usr/bin/python3
"""Count the test cases in Meson's testlog.json, whose own totals are of test programs."""

import json
import re
import sys
from collections import Counter
from pathlib import Path


def outcomes(result: str, output: str) -> Counter[str]:
    cases = Counter(
        "failed" if line.startswith("not") else "skipped" if "# SKIP" in line else "passed"
        for line in re.findall(r"^(?:not )?ok \d+.*", output, re.MULTILINE)
    )
    if result not in ("OK", "SKIP"):
        cases["failed"] = max(cases["failed"], 1)
    return cases or Counter(["passed" if result == "OK" else "skipped"])


def main() -> None:
    total: Counter[str] = Counter()
    for line in Path(sys.argv[1]).read_text().splitlines():
        program = json.loads(line)
        total += outcomes(program["result"], program["stdout"])
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")


if __name__ == "__main__":
    main()
