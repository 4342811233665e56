"""Draws the reliability plot of docs/parser.md.

Usage: wenmai evaluate ... --json | python benchmarks/reliability.py > reliability.svg
"""

import json
import sys
from typing import Any

LEFT, BOTTOM, SIDE = 64, 336, 320
JADE, GREY = "#1f6f63", "#dfe3e1"


def at(confidence: float, accuracy: float) -> tuple[int, int]:
    return round(LEFT + SIDE * confidence), round(BOTTOM - SIDE * accuracy)


def draw(bins: list[dict[str, Any]]) -> str:
    parts = ['<rect width="400" height="390" fill="white"/>']
    for tick in (n / 5 for n in range(6)):
        x, y = at(tick, tick)
        parts += [
            f'<path d="M{x},{BOTTOM}v-{SIDE}M{LEFT},{y}h{SIDE}" stroke="{GREY}"/>',
            f'<text x="{x}" y="{BOTTOM + 18}">{tick:.0%}</text>',
            f'<text x="{LEFT - 8}" y="{y + 4}" text-anchor="end">{tick:.0%}</text>',
        ]
    points = [at(row["confidence"], row["accuracy"]) for row in bins]
    line = " ".join(f"{x},{y}" for x, y in points)
    parts += [
        f'<path d="M{LEFT},{BOTTOM}l{SIDE},-{SIDE}" stroke="grey" stroke-dasharray="4"/>',
        f'<polyline points="{line}" fill="none" stroke="{JADE}" stroke-width="2"/>',
        f'<text x="{LEFT + SIDE // 2}" y="{BOTTOM + 42}">Mean confidence</text>',
        f'<text transform="translate(16 {BOTTOM - SIDE // 2}) rotate(-90)">Spans right</text>',
    ]
    for (x, y), row in zip(points, bins, strict=True):
        parts += [
            f'<circle cx="{x}" cy="{y}" r="4" fill="{JADE}"/>',
            f'<text x="{x - 4}" y="{y - 9}" text-anchor="end">n = {row["nodes"]}</text>',
        ]
    style = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="400" height="390" {style}>'
    return "\n".join([opening, *parts, "</svg>"])


if __name__ == "__main__":
    print(draw(json.load(sys.stdin)["calibration"]["bins"]))
