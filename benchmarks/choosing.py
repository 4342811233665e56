"""Other ways to choose between the split and the combine module, on the same scores."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from inference.discourse import chart
from inference.discourse.analysis import Referee
from inference.discourse.decoding import STRATEGIES, Step, decode, select
from inference.discourse.pins import Move
from inference.discourse.scoring import Scoring
from inference.discourse.tree import Node, Span, binarise

Selector = Callable[[Step], Move]


def leaning(towards_split: float, step: Step) -> Move:
    action, gap = select([figure + towards_split for figure in step.split], step.combine, "both")
    return Move(action, step.units[gap][1])


def by_margin(step: Step) -> Move:
    """Follows the module whose best move is further ahead of its second."""
    split, combine = (sorted(one)[-1] - sorted(one)[-2] for one in (step.split, step.combine))
    action, gap = select(step.split, step.combine, "split" if split >= combine else "combine")
    return Move(action, step.units[gap][1])


def most_right_spans(scoring: Scoring) -> Sequence[Span]:
    """The tree with the most right spans to be expected, if the scores are believed."""
    chances = chart.solve(scoring.cube).spans

    @cache
    def best(i: int, j: int) -> tuple[float, list[Span]]:
        if j - i == 1:
            return 0, []
        left, right = max(
            ((best(i, k), best(k, j)) for k in range(i + 1, j)), key=lambda p: p[0][0] + p[1][0]
        )
        return chances[i, j] + left[0] + right[0], [(i + 1, j), *left[1], *right[1]]

    return best(0, scoring.size)[1]


def compare(articles: Sequence[tuple[Scoring, Sequence[Node]]]) -> dict[str, float]:
    """Each way's Span."""
    hits: dict[str, int] = {}
    nodes = 0
    for scoring, tree in articles:
        if not (right := {node.span for node in binarise(tree)}):
            continue
        selectors: dict[str, Selector] = {
            "margin": by_margin,
            "split + 0.2": partial(leaning, 0.2),
            "combine + 0.2": partial(leaning, -0.2),
            "oracle": Referee(right).prefer_right,
        }
        spans: dict[str, Sequence[Span]] = {"best whole tree": most_right_spans(scoring)}
        spans |= {name: decode(scoring.cube, strategy=name).spans for name in STRATEGIES}
        spans |= {name: decode(scoring.cube, overrule=one).spans for name, one in selectors.items()}
        hits = {name: hits.get(name, 0) + len(right.intersection(spans[name])) for name in spans}
        nodes += len(right)
    return {name: round(100 * count / nodes, 1) for name, count in hits.items()}
