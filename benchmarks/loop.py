"""Whether correcting and retraining pays, and whether the queue's order matters.

Usage: python -m benchmarks.loop MCDTB_FOLDER PLOT.svg [FOLDS]

Each of the first FOLDS folds of five is held out in turn. A parser starts from 50 of the other
articles, and the rest come in as corrections, in rounds. Each round trains the last model onward on
all so far, as a project does.
"""

import argparse
import random
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import read_treebank, trained
from inference.discourse.config import Config
from inference.discourse.decoding.building import build
from inference.discourse.decoding.corrections import corrections
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.examples import Corpus
from inference.discourse.parser import Parser
from inference.discourse.trees.folds import assign_folds
from inference.discourse.trees.metrics import score
from inference.discourse.trees.tree import Node
from inference.encoder.cache import Cache

ROUNDS = (50, 100, 200, 460)  # articles known after each
ORDERS = {"random": "#1f6f63", "least confident first": "#d9730d"}
WIDTH, HEIGHT = 290, 200  # of a panel's plot


def main(folder: Path, plot: Path, folds: int, cache: Cache) -> None:
    examples = read_treebank(folder)

    def fit(rows: list[int], parent: Parser | None) -> Parser:
        corpus = Corpus(examples=[examples[row] for row in rows])
        parser: Parser = trained(corpus, Config(), cache, parent=parent)
        return parser

    def confidence(parser: Parser, row: int) -> float:
        """As the queue has it: the mean over nodes, less the root."""
        nodes = build(parser.score_all([examples[row]], cache=cache)[0])[0]
        return fmean([node.confidence or 0 for node in nodes[1:]] or [1])

    scored: dict[tuple[str, int], list[tuple[Scoring, Sequence[Node]]]] = defaultdict(list)
    for number, held_out in enumerate(assign_folds(examples, 5)[:folds]):
        pool = sorted(set(range(len(examples))) - set(held_out))
        random.Random(number).shuffle(pool)
        first = fit(pool[: ROUNDS[0]], None)
        for order in ORDERS:
            parser, known, waiting = first, pool[: ROUNDS[0]], pool[ROUNDS[0] :]
            for size in ROUNDS:
                if count := size - len(known):
                    if order != "random":
                        waiting.sort(key=lambda row: confidence(parser, row))
                    known, waiting = known + waiting[:count], waiting[count:]
                    parser = fit(known, parser)
                tested = [examples[row] for row in held_out]
                scorings = parser.score_all(tested, cache=cache)
                scored[order, size] += zip(scorings, (one.nodes for one in tested), strict=True)
        print(f"fold {number + 1} done", file=sys.stderr)

    spans, work = defaultdict(list), defaultdict(list)
    for (order, size), articles in scored.items():
        scores = score((build(scoring)[0], gold) for scoring, gold in articles)
        spans[order].append(scores.span)
        work[order].append(corrections(articles, reparse=True).total)
        print(
            f"{order:22}{size:4} articles  Span {scores.span:.1f}  Relation {scores.relation:.1f}  "
            f"corrections {work[order][-1]:.2f}"
        )
    panels = [_panel("Span", spans, 50, 1), _panel("Corrections per article", work, 420, 2)]
    opening = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="740" height="310" font-family="sans-serif" '
        'font-size="12" text-anchor="middle"><rect width="740" height="310" fill="white"/>'
    )
    legend = [
        f'<text x="{300 + 130 * at}" y="298" fill="{colour}">{"●■"[at]} {order}</text>'
        for at, (order, colour) in enumerate(ORDERS.items())
    ]
    plot.write_text("\n".join([opening, *panels, *legend, "</svg>\n"]), encoding="utf-8")


def _panel(title: str, curves: Mapping[str, list[float]], left: int, digits: int) -> str:
    values = [value for curve in curves.values() for value in curve]
    low, high = min(values), max(values)
    xs = [round(WIDTH * size / ROUNDS[-1]) for size in ROUNDS]

    def y(value: float) -> int:
        return round(HEIGHT * (high - value) / (high - low))

    parts = [f'<text x="{WIDTH // 2}" y="-16" font-weight="bold">{title}</text>']
    for tick in (low + (high - low) * n / 4 for n in range(5)):
        parts.append(f'<path d="M0,{y(tick)}h{WIDTH}" stroke="#dfe3e1"/>')
        parts.append(f'<text x="-8" y="{y(tick) + 4}" text-anchor="end">{tick:.{digits}f}</text>')
    parts += [
        f'<text x="{x}" y="{HEIGHT + 20}">{n}</text>' for x, n in zip(xs, ROUNDS, strict=True)
    ]
    parts.append(f'<text x="{WIDTH // 2}" y="{HEIGHT + 40}">Articles corrected</text>')
    for mark, (order, colour) in zip("●■", ORDERS.items(), strict=True):
        points = list(zip(xs, map(y, curves[order]), strict=True))
        line = " ".join(f"{across},{down}" for across, down in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<text x="{x}" y="{at + 4}" fill="{colour}">{mark}</text>' for x, at in points]
    return "\n".join([f'<g transform="translate({left} 34)">', *parts, "</g>"])


if __name__ == "__main__":
    arguments = argparse.ArgumentParser()
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("plot", type=Path)
    arguments.add_argument("folds", type=int, nargs="?", default=5)
    add_cache_argument(arguments)
    main(**vars(arguments.parse_args()))
