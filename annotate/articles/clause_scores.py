"""The tables that `wenmai evaluate` prints for trees below the paragraph."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from typing import NamedTuple

from annotate.learning.evaluation import Table, columns
from annotate.learning.matching import Matches
from annotate.learning.storage import EncodingCache
from inference.discourse.decoding.building import build
from inference.discourse.decoding.steps import Strategy
from inference.discourse.parser import Parser
from inference.discourse.trees.parseval import parseval, span_reliability
from inference.discourse.trees.tree import Example
from inference.schemes import Scheme

MEASURES = ("Original Parseval", "Segmentation", "Span", "Nuclearity", "Relation")


class Attempt(NamedTuple):
    """A parser's two trees of one text."""

    right: Example
    from_segments: Example
    from_text: Example

    @classmethod
    def of(cls, parser: Parser, right: Example, strategy: Strategy, scheme: Scheme) -> "Attempt":
        texts = [replace(right, segments=segments) for segments in (right.segments, None)]
        trees = (
            replace(
                right, nodes=build(one, strategy=strategy, onto=scheme)[0], segments=one.segments
            )
            for one in parser.score_all(texts, cache=EncodingCache())
        )
        return cls(right, *trees)


def tabulate(attempts: Sequence[Attempt], scheme: Scheme, method: str, *, seeds: int = 1) -> Table:
    given = [(one.from_segments, one.right) for one in attempts]
    found = [(one.from_text, one.right) for one in attempts]
    ours, raw, trust = parseval(given, scheme), parseval(found, scheme), span_reliability(found)
    articles = len(attempts) // seeds
    lines = [
        f"{articles} articles, {ours.nodes // seeds} nodes. {method}.",
        *columns(
            MEASURES,
            ("given the segments", None, *astuple(ours)[1:4]),
            ("from the text", *astuple(raw)[:4]),
        ),
        "",
        f"Calibration error {trust.error:.3f}, from the text",
    ]
    data = {"parser": asdict(ours), "from_text": asdict(raw), "calibration": asdict(trust)}
    return Table(lines, {"method": method, "articles": articles, **data})


def tabulate_predictions(matches: Matches[Example], scheme: Scheme) -> Table:
    theirs = parseval(matches.pairs, scheme)
    lines = columns(MEASURES, ("predictions", *astuple(theirs)[:4]))
    return matches.table("articles", lines, {"predictions": asdict(theirs)})
