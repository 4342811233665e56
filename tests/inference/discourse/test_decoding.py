from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

from inference.discourse.decoding import chart
from inference.discourse.decoding.decoder import CONSENSUS_SCALE, Decoder
from inference.discourse.decoding.steps import STRATEGIES, Step, select
from inference.discourse.trees.pins import Move, Pin
from tests.support.trees import binary_trees, probability, random_scoring, spans_of


class Decoded(NamedTuple):
    pairs: list
    confidences: list
    trace: list


def decode(scores, *, strategy="both", pins=(), consensus=0):
    size = len(scores) - 1
    scoring = replace(random_scoring(size), divisions=scores[chart.candidates(size)])
    vars(scoring)["consensus"] = consensus
    decoder = Decoder(scoring, pins, strategy)
    return Decoded(decoder.pairs, decoder.confidences(decoder.spans), decoder.trace)


def random_scores(size, seed=0):
    return np.random.default_rng([size, seed]).normal(size=(size + 1,) * 3)


def spans(pairs):
    return {(left[0], right[1]) for left, right in pairs}


def replay(trace, size):
    """The spans that a reader gets by following the trace's moves and nothing else."""
    steps, built = iter(trace), set()

    def build(units):
        if len(units) > 1:
            built.add((units[0][0], units[-1][1]))
        if len(units) <= 2:
            return
        step = next(steps)
        assert list(step.units) == units
        at = [last for _, last in units].index(step.boundary)
        if step.action == "split":
            build(units[: at + 1])
            build(units[at + 1 :])
        else:
            joined = (units[at][0], units[at + 1][1])
            built.add(joined)
            build([*units[:at], joined, *units[at + 2 :]])

    build([(number, number) for number in range(1, size + 1)])
    assert next(steps, None) is None
    return built


@pytest.mark.parametrize("size", range(2, 8))
def test_it_finds_every_tree_that_the_scores_favour(size):
    for tree in binary_trees(0, size):
        scores = np.zeros((size + 1,) * 3)
        scores[tuple(np.array(tree).T)] = 20
        for strategy in STRATEGIES:
            assert spans(decode(scores, strategy=strategy).pairs) == spans_of(tree)


@pytest.mark.parametrize(
    ("size", "pins", "held"),
    [
        *((size, [], []) for size in range(3, 8)),
        (6, [Pin((2, 4))], [(2, 4)]),
        (7, [Pin((3, 7)), Pin((4, 5))], [(3, 7), (4, 5)]),
        (7, [Pin((1, 7), ((1, 3), (4, 7)))], [(1, 3), (4, 7)]),
        (7, [Pin((2, 6), ((2, 2), (3, 4), (5, 6)))], [(2, 6), (3, 6), (3, 4), (5, 6)]),
    ],
)
def test_each_figure_is_a_probability_given_the_pins_and_the_earlier_moves(size, pins, held):
    scores = random_scores(size)
    pairs, confidences, trace = decode(scores, pins=pins)

    for step in trace:
        first, last = step.units[0][0], step.units[-1][1]
        given = [(first, last), *step.units, *held]
        for gap, (split, combine) in enumerate(zip(step.split, step.combine, strict=True)):
            left, right = step.units[gap : gap + 2]
            division, pair = (first - 1, left[1], last), (left[0], right[1])
            divides = probability(scores, lambda t, d=division: d in t, given=given)
            joins = probability(scores, lambda t, p=pair: p in spans_of(t), given=given)
            assert (split, combine) == pytest.approx((divides, joins), abs=1e-6)
    for (left, right), confidence in zip(pairs, confidences, strict=True):
        wanted = probability(scores, lambda t, s=(left[0], right[1]): s in spans_of(t), given=held)
        assert confidence == pytest.approx(wanted, abs=1e-6)


def test_the_trace_rebuilds_the_tree_by_the_more_confident_module():
    actions = set()
    for seed in range(20):
        pairs, _, trace = decode(random_scores(12, seed))
        assert replay(trace, 12) == spans(pairs)
        for step in trace:
            gap = [last for _, last in step.units].index(step.boundary)
            assert getattr(step, step.action)[gap] == max(*step.split, *step.combine)
            actions.add(step.action)
    assert actions == {"split", "combine"}


@pytest.mark.parametrize("strategy", ["split", "combine"])
def test_one_module_can_work_alone(strategy):
    pairs, _, trace = decode(random_scores(9), strategy=strategy)
    assert {step.action for step in trace} == {strategy}
    assert replay(trace, 9) == spans(pairs)


def test_the_consensus_scores_a_tree_partly_by_how_many_right_spans_it_should_have():
    scores = random_scores(5)
    leaning = scores / 4
    for i, j in zip(*np.triu_indices(6, 2), strict=True):
        chance = probability(scores, lambda tree, span=(i + 1, j): span in spans_of(tree))
        leaning[i, :, j] += 0.75 * CONSENSUS_SCALE * chance
    assert decode(scores, consensus=0.75).confidences == pytest.approx(decode(leaning).confidences)
    assert decode(scores).confidences != pytest.approx(decode(leaning).confidences, abs=0.01)


def test_a_tie_goes_to_split_and_to_the_left():
    assert select([0.5, 0.5], [0.5, 0.5], "both") == ("split", 0)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_kept_spans_are_nodes_whatever_the_scores(strategy):
    for seed, tree in enumerate(binary_trees(0, 6)):
        keep = sorted(spans_of(tree))[1::2]
        pins = [Pin(span) for span in keep]
        pairs, confidences, _ = decode(30 * random_scores(6, seed), strategy=strategy, pins=pins)
        found = {(a[0], b[1]): c for (a, b), c in zip(pairs, confidences, strict=True)}
        assert [found[span] for span in keep] == [1] * len(keep)


def test_only_the_steps_that_make_a_pinned_span_are_the_persons():
    trace = decode(random_scores(8), pins=[Pin((3, 4))]).trace
    assert [(step.action, step.boundary) for step in trace if step.pinned] == [("combine", 3)]


def test_a_step_is_one_decision_if_the_other_modules_best_move_builds_the_same_tree():
    for seed in range(10):
        for step in decode(random_scores(7, seed)).trace:
            assert step.to_dict()["one_decision"] == (len(step.units) == 3)
    units = (4, 4), (5, 6), (7, 7)
    assert Step(units, (0.2, 0.8), (0.6, 0.4), "split", 6).one_decision
    assert not Step(units, (0.2, 0.8), (0.4, 0.6), "split", 6).one_decision
    assert not Step(units, (0.2, 0.8), (0.8, 0.2), "split", 4).one_decision  # a person's move


@pytest.mark.parametrize("spans", [[], [(3, 4)], [(2, 7)], [(1, 3), (4, 7)], [(2, 5), (4, 5)]])
def test_the_figures_that_pins_decide_are_marked(spans):
    for step in decode(random_scores(7), pins=[Pin(span) for span in spans]).trace:
        data, gaps = step.to_dict(), [last for _, last in step.units[:-1]]
        for action in ("split", "combine"):
            figures = list(zip(gaps, data[action], strict=True))
            assert data["required"][action] == [gap for gap, figure in figures if figure == 1]
            assert data["barred"][action] == [gap for gap, figure in figures if figure == 0]


def overrule(trace, at, action, gap):
    """The pin that the editor makes of a move at a step."""
    units = trace[at].units
    left, right = (units[: gap + 1], units[gap + 1 :])
    if action == "combine":
        left, right = left[-1:], right[:1]
    children = ((left[0][0], left[-1][1]), (right[0][0], right[-1][1]))
    route = (*(Move(s.action, s.boundary) for s in trace[:at]), Move(action, units[gap][1]))
    return Pin((children[0][0], children[1][1]), children, route=route)


@pytest.mark.parametrize("action", ["split", "combine"])
def test_the_parse_goes_on_from_any_move_at_any_step(action):
    scores = random_scores(8)
    before = decode(scores).trace
    for at, step in enumerate(before):
        for gap in range(len(step.split)):
            pin = overrule(before, at, action, gap)
            pairs, _, after = decode(scores, pins=[pin])
            assert after[:at] == before[:at]
            assert (after[at].split, after[at].combine) == (step.split, step.combine)
            assert (after[at].action, after[at].boundary, after[at].pinned) == (
                *pin.route[-1],
                True,
            )
            assert pin.children in pairs
            assert replay(after, 8) == spans(pairs)


def test_a_route_gives_way_to_a_pin_that_forbids_it():
    scores = random_scores(6)
    route = (Move("split", 3), Move("combine", 5))
    pins = [Pin((5, 6), ((5, 5), (6, 6)), route=route), Pin((3, 4))]
    assert {(3, 4), (5, 6)} <= spans(decode(scores, pins=pins).pairs)
