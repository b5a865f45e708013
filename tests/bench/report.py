"""The benchmarks' figures, as a Markdown table and as a chart."""

import math
from dataclasses import dataclass


@dataclass
class Row:
    work: str
    rival: str
    unit: str
    theirs: float
    shc: float

    def __str__(self) -> str:
        figures = f"{self.theirs:.4g} {self.unit} | {self.shc:.3g} {self.unit} | {self.theirs / self.shc:.1f}"
        return f"| {self.work} | {self.rival} | {figures} |"


def print_table(rows: list[Row], notes: list[str]) -> None:
    print("| Work | Against | Theirs | shc | Ratio |", "|---|---|--:|--:|--:|", *rows, "", *notes, sep="\n")


def chart(rows: list[Row]) -> str:
    """The ratios of time, as bars on a logarithmic scale."""
    timed = [row for row in rows if row.unit in ("s", "ms", "µs")]
    height = 30 * len(timed) + 45
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{height}" font-family="sans-serif" font-size="13">',
        f'<rect width="900" height="{height}" fill="white"/>',
        '<text x="10" y="20" font-weight="bold">How many times faster shc is (logarithmic scale)</text>',
    ]
    for index, row in enumerate(timed):
        y, ratio = 35 + 30 * index, row.theirs / row.shc
        width = round(140 * math.log10(max(ratio, 1)))
        parts.append(f'<text x="470" y="{y + 15}" text-anchor="end">{row.work}, against {row.rival}</text>')
        parts.append(f'<rect x="480" y="{y}" width="{width}" height="21" fill="#2f6fb0"/>')
        parts.append(f'<text x="{486 + width}" y="{y + 15}">{ratio:.0f}</text>')
    return "\n".join([*parts, "</svg>\n"])
