"""The paper's analyses: by module, length and level, the selector's choices, and two oracles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from inference.discourse.decoding.decoder import Decoder
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.decoding.steps import STRATEGIES, Step, Strategy, select, spans_made
from inference.discourse.trees.pins import Action, Move
from inference.discourse.trees.tree import Node, Span, binarise

SHORT = 6  # paragraphs
ACTIONS: tuple[Action, ...] = get_args(Action)
COLUMNS = ("all", "short", "long", "bottom", "middle", "top", "prior_oracle")


@dataclass(frozen=True)
class Choices:
    """Percentages, each of the one before."""

    share: float | None  # of all steps
    right: float | None
    avoided: float | None  # the other module's best move was wrong


@dataclass(frozen=True)
class Analysis:
    nodes: dict[str, int]  # per column
    span: dict[Strategy, dict[str, float | None]]  # per column
    choices: dict[Action, Choices]
    selector_oracle: float | None  # Span if a module that is right is always followed


def levels(nodes: Sequence[Node]) -> dict[Span, str]:
    """The top and bottom thirds of a binary tree's layers, rounded down but at least one."""
    depths = {nodes[0].span: 0} if nodes else {}
    for node in nodes:
        depths |= {c: depths[node.span] + 1 for c in node.children if c[0] < c[1]}
    layers = max(depths.values(), default=0) + 1
    third = max(1, layers // 3)
    return {
        span: "top" if depth < third else "bottom" if depth >= layers - third else "middle"
        for span, depth in depths.items()
    }


class Referee:
    """An oracle: from one article's right tree, it checks a move or gives a better one."""

    def __init__(self, spans: set[Span]) -> None:
        self._spans = spans
        self.mistakes: set[frozenset[Span]] = set()  # a module may repeat one at every step

    def is_right(self, move: Move, units: Sequence[Span]) -> bool:
        return spans_made(move, units) <= self._spans

    def prefer_right(self, step: Step) -> Move:
        made = Move(step.action, step.boundary)
        rivals = [made, *(_best(step, action) for action in ACTIONS)]
        return next((move for move in rivals if self.is_right(move, step.units)), made)

    def correct(self, step: Step) -> Move:
        """Count a wrong move, and make the same module's likeliest right one in its place."""
        ranked = sorted(zip(getattr(step, step.action), step.units[:-1], strict=True), key=_doubt)
        moves = [Move(step.action, last) for _, (_, last) in ranked]
        # None is right where a block of a long tree is not a node of the right one.
        made = next((move for move in moves if self.is_right(move, step.units)), moves[0])
        if made != moves[0]:
            self.mistakes.add(spans_made(moves[0], step.units))
        return made


def analyse(articles: Sequence[tuple[Scoring, Sequence[Node]]]) -> Analysis:
    """Over pairs of a scoring and the right tree."""
    nodes, found, steps = Counter[str](), Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    guided = 0
    for scoring, tree in articles:
        if not (gold := levels(binarise(tree))):
            continue
        length = "short" if scoring.size <= SHORT else "long"
        columns = {span: ("all", length, level) for span, level in gold.items()}
        nodes.update(column for row in columns.values() for column in row)
        referee = Referee(set(gold))
        for strategy in STRATEGIES:
            parse = Decoder(scoring, (), strategy)
            found.update((strategy, c) for span in parse.spans for c in columns.get(span, ()))
            referee.mistakes.clear()
            mended = Decoder(scoring, (), strategy, referee.correct)
            found[strategy, "prior_oracle"] += len(gold.keys() & mended.spans) - len(
                referee.mistakes
            )
            for step in parse.trace if strategy == "both" else ():
                right = [a for a in ACTIONS if referee.is_right(_best(step, a), step.units)]
                steps[step.action, "taken"] += 1
                steps[step.action, "right"] += step.action in right
                steps[step.action, "avoided"] += right == [step.action]
        best = Decoder(scoring, (), "both", referee.prefer_right)
        guided += len(gold.keys() & best.spans)
    nodes["prior_oracle"] = nodes["all"]
    taken = sum(steps[action, "taken"] for action in ACTIONS)
    return Analysis(
        {column: nodes[column] for column in COLUMNS},
        {s: {c: _percent(found[s, c], nodes[c]) for c in COLUMNS} for s in STRATEGIES},
        {
            action: Choices(
                _percent(steps[action, "taken"], taken),
                _percent(steps[action, "right"], steps[action, "taken"]),
                _percent(steps[action, "avoided"], steps[action, "right"]),
            )
            for action in ACTIONS
        },
        _percent(guided, nodes["all"]),
    )


def _best(step: Step, action: Action) -> Move:
    return Move(action, step.units[select(step.split, step.combine, action)[1]][1])


def _doubt(gap: tuple[float, Span]) -> float:
    return -gap[0]


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
