"""The tables that `wenmai evaluate` prints for the parser."""

from collections.abc import Sequence
from dataclasses import asdict, astuple
from typing import NamedTuple

from annotate.learning.evaluation import EvaluationPlan, Table, columns
from annotate.learning.matching import Matches
from inference.discourse.decoding.analysis import SHORT, Analysis, analyse
from inference.discourse.decoding.building import build
from inference.discourse.decoding.corrections import corrections
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.trees.metrics import left_joining, reliability, score
from inference.discourse.trees.tree import Example, Node
from inference.schemes import Scheme

MEASURES = ("", "Span", "Nuclearity", "Relation")


class Scored(NamedTuple):
    scoring: Scoring
    gold: Sequence[Node]
    fold: int
    seed: int


def tabulate(
    scored: Sequence[Scored], method: str, parser: str, plan: EvaluationPlan, scheme: Scheme
) -> Table:
    """Every seed scores the same articles, so pooling them gives the seeds' mean."""
    strategy, seeds = plan.strategy, len({one.seed for one in scored})
    articles = [(one.scoring, one.gold) for one in scored]
    trees = [
        (build(scoring, strategy=strategy, onto=scheme)[0], gold) for scoring, gold in articles
    ]
    ours, trust = score(trees), reliability(trees)
    baseline = score(
        (left_joining(scoring.size, scheme=scheme), gold) for scoring, gold in articles
    )
    mended, by_hand = (
        corrections(articles, reparse=r, strategy=strategy, onto=scheme) for r in (True, False)
    )
    parts = {
        f"{key} {value}": score(
            tree for tree, one in zip(trees, scored, strict=True) if getattr(one, key) == value
        )
        for key in ("fold", "seed")
        if len(values := sorted({getattr(one, key) for one in scored})) > 1
        for value in values
    }
    lines = [
        f"{len(scored) // seeds} articles, {ours.nodes // seeds} nodes. {method}. "
        f"The parser is {parser}.",
        *columns(
            MEASURES,
            (f"parser ({strategy})", *astuple(ours)[:3]),
            ("left-joining baseline", *astuple(baseline)[:3]),
        ),
        "",
        *columns(
            ("Corrections per article", "Total", "Structure", "Relation", "Center"),
            ("with re-parsing", *(f"{mean:.2f}" for mean in astuple(mended))),
            ("without", *(f"{mean:.2f}" for mean in astuple(by_hand))),
        ),
        "",
        f"Calibration error {trust.error:.3f}",
        "Nodes  Confidence  Right",
        *(f"{b.nodes:5}{b.confidence:12.2f}{b.accuracy:7.2f}" for b in trust.bins),
    ]
    if parts:
        lines += ["", *columns(MEASURES, *((n, *astuple(row)[:3]) for n, row in parts.items()))]
    data = {
        "method": method,
        "parser_method": parser,
        "articles": len(scored) // seeds,
        "parser": asdict(ours),
        "baseline": asdict(baseline),
        "corrections": {"with_reparsing": asdict(mended), "without": asdict(by_hand)},
        "calibration": asdict(trust),
        "parts": {name: asdict(row) for name, row in parts.items()},
    }
    if not plan.analyse:
        return Table(lines, data)
    analysis = analyse(articles)
    return Table([*lines, "", *_describe(analysis, seeds)], data | {"analysis": asdict(analysis)})


def tabulate_predictions(matches: Matches[Example], scheme: Scheme) -> Table:
    theirs = score((predicted.nodes, right.nodes) for predicted, right in matches.pairs)
    baseline = score(
        (left_joining(len(right.paragraphs), scheme=scheme), right.nodes)
        for _, right in matches.pairs
    )
    lines = columns(
        MEASURES,
        ("predictions", *astuple(theirs)[:3]),
        ("left-joining baseline", *astuple(baseline)[:3]),
    )
    data = {"predictions": asdict(theirs), "baseline": asdict(baseline)}
    return matches.table("articles", lines, data)


def _describe(analysis: Analysis, seeds: int) -> list[str]:
    return [
        *columns(
            ("Span", "All", f"≤{SHORT}", f">{SHORT}", "Bottom", "Middle", "Top", "Prior oracle"),
            *((strategy, *row.values()) for strategy, row in analysis.span.items()),
            ("nodes", *(count // seeds for count in analysis.nodes.values())),
        ),
        *columns(("Span with the selector oracle", analysis.selector_oracle)),
        "",
        *columns(
            ("Action", "% of steps", "of those, right", "of those, the other was wrong"),
            *((action, *astuple(row)) for action, row in analysis.choices.items()),
        ),
    ]
