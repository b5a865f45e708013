#!/usr/bin/env python3
"""coverage.py BUILD [FLOOR]: the share of shc's lines that have run in a --coverage build, by folder."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main(build: str, floor: str = "85") -> int:
    reached: dict[Path, dict[int, bool]] = defaultdict(dict)
    for notes in sorted(Path(build).rglob("*.gcno")):
        report = subprocess.run(["gcov", "--json-format", "--stdout", notes], cwd=build, capture_output=True, check=True)
        for file in json.loads(report.stdout)["files"]:
            path = Path(build, file["file"]).resolve()
            if path.is_relative_to(ROOT) and not path.is_relative_to(build) and not path.is_relative_to(ROOT / "tests"):
                lines = reached[path.relative_to(ROOT)]
                for line in file["lines"]:
                    lines[line["line_number"]] = lines.get(line["line_number"], False) or line["count"] > 0

    def report_on(title: str, paths: list[Path]) -> float:
        marks = [mark for path in paths for mark in reached[path].values()]
        share = 100 * sum(marks) / len(marks)
        print(f"{title:20} {sum(marks):6} of {len(marks):6} lines  {share:5.1f}%")
        return share

    for folder in sorted({path.parent for path in reached}):
        report_on(str(folder), [path for path in reached if path.parent == folder])
    return int(report_on("all", list(reached)) < float(floor))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
