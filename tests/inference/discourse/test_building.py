from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.discourse.decoding.building import build, rate
from inference.discourse.decoding.steps import STRATEGIES
from inference.discourse.trees.pins import Move, Pin, holding, read_pins
from inference.discourse.trees.tree import by_span, validate
from inference.errors import TreeError
from inference.folders.scorings import read_scoring
from inference.schemes import MCDTB
from tests.support.trees import random_scoring, trees

moves = st.builds(Move, st.sampled_from(["split", "combine"]), st.integers(0, 8))


def facts(node):
    return [
        Pin(node.span),
        Pin(node.span, children=node.children),
        Pin(node.span, relation=node.relation),
        Pin(node.span, center=node.center),
    ]


def bare(nodes):
    return [replace(node, confidence=None, ranking=()) for node in nodes]


@given(trees(8), trees(8), st.sampled_from(STRATEGIES), st.integers(0, 99), st.data())
def test_any_facts_of_any_tree_hold_in_a_valid_tree(goal, previous, strategy, seed, data):
    chosen = data.draw(st.lists(st.sampled_from([pin for n in goal for pin in facts(n)])))
    pins = [replace(pin, route=tuple(data.draw(st.lists(moves, max_size=3)))) for pin in chosen]
    nodes, _ = build(random_scoring(8, seed), pins=pins, previous=previous, strategy=strategy)
    validate(nodes, 8, scheme=MCDTB)
    assert holding(pins, nodes) == pins
    assert all(by_span(nodes)[pin.span].confidence == 1 for pin in pins)
    assert read_pins([pin.to_dict() for pin in pins], scheme=MCDTB) == pins


@given(trees(7))
def test_pinning_everything_gives_that_tree(goal):
    pins = [pin for node in goal for pin in facts(node)]
    assert bare(build(random_scoring(7), pins=pins)[0]) == goal


def test_a_survivor_keeps_its_label_and_a_new_node_gets_the_models():
    scoring = random_scoring(14)
    previous = [
        replace(node, relation="Contrast", center=2) if len(node.children) == 2 else node
        for node in build(scoring)[0]
    ]
    span = next(s for s in [(7, 8), (8, 9)] if s not in by_span(previous))
    before = {node.children for node in previous if node.relation == "Contrast"}
    nodes, _ = build(scoring, pins=[Pin(span)], previous=previous)
    survived = [node.children in before for node in nodes]
    assert [node.relation == "Contrast" for node in nodes] == survived
    assert set(survived) == {True, False}


def test_a_pinned_relation_brings_its_usual_center():
    [root, *_], _ = build(random_scoring(4), pins=[Pin((1, 4), relation="Summary")])
    assert (root.relation, root.center) == ("Summary", 2)


LIST = Pin((1, 3), ((1, 1), (2, 2), (3, 3)))


@pytest.mark.parametrize(
    "pins",
    [
        [Pin((1, 2)), Pin((2, 3))],
        [Pin((3, 5))],
        [LIST, Pin((2, 3))],
        [LIST, Pin((1, 3), relation="Contrast")],
        [LIST, Pin((1, 3), center=1)],
        [Pin((1, 2), relation="Joint"), Pin((1, 2), relation="Contrast")],
    ],
)
def test_pins_that_no_tree_can_hold_are_refused(pins):
    with pytest.raises(TreeError):
        build(random_scoring(4), pins=pins)


@pytest.mark.parametrize(
    "pin",
    [
        [1, 2],
        {"span": [2, 2]},
        {"span": [1, 3], "children": [[1, 1], [3, 3]]},
        {"span": [1, 3], "children": [[1, 3]]},
        {"span": [1, 2], "relation": []},
        {"span": [1, 2], "center": True},
        {"span": [1, 2], "route": [{"action": "jump", "boundary": 1}]},
    ],
)
def test_a_malformed_pin_is_refused(pin):
    with pytest.raises(TreeError, match="A pin needs"):
        read_pins([pin], scheme=MCDTB)


def test_rating_changes_no_node_and_agrees_with_the_parse():
    scoring, pins = random_scoring(7), [Pin((2, 5))]
    nodes, _ = build(scoring, pins=pins)
    assert rate(scoring, bare(nodes), pins=pins) == nodes


@pytest.mark.parametrize("size", [1, 2, 9])
def test_a_stored_scoring_builds_the_same_tree(size):
    scoring = random_scoring(size)
    assert build(read_scoring(scoring.to_bytes())) == build(scoring)
