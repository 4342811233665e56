"""Long trees over segments: blocks, pins, routes, confidences, and other segmentations."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.discourse.decoding import blocks
from inference.discourse.decoding import scoring as scorings
from inference.discourse.decoding.analysis import analyse
from inference.discourse.decoding.building import Parsing, build, rate
from inference.discourse.decoding.corrections import corrections
from inference.discourse.decoding.head import Head
from inference.discourse.decoding.head_scoring import breaks_of, classes_of
from inference.discourse.decoding.steps import STRATEGIES, cover, make
from inference.discourse.trees.pins import Move, Pin, holding
from inference.discourse.trees.segments import Segment, cut
from inference.discourse.trees.tree import Node, binarise, by_span, crosses, validate
from inference.errors import TreeError
from inference.folders.scorings import read_scoring
from inference.schemes import GCDT, MCDTB
from tests.inference.discourse.test_building import bare, facts
from tests.inference.discourse.test_decoding import overrule
from tests.support.long_trees import SHAPES, random_long_scoring, scoring_of
from tests.support.trees import probability, spans_of, trees

TWO_SENTENCES = ["雨停了，云散了，比赛继续。观众回来了，看台满了，喊声很响。"]


@pytest.fixture
def small_blocks(monkeypatch):
    """So that small trees have all that long ones do."""
    monkeypatch.setattr(scorings, "MAX_BLOCK", 4)
    monkeypatch.setattr(blocks, "STRONGEST", 2)
    monkeypatch.setattr(blocks, "NEAREST", 1)


def local_cube(scoring):
    """log P(k | i, j), straight from the definition of a head."""
    head, size = scoring.split.widened(), scoring.size
    cube = np.zeros((size + 1,) * 3)
    for i, j in zip(*np.triu_indices(size + 1, 2), strict=True):
        for k in range(i + 1, j):
            left, right = (int(2 * np.log2(width)) for width in (k - i, j - k))
            hidden = head.first[i] + head.middle[k] + head.last[j]
            hidden = hidden + head.widths[0, left] + head.widths[1, right]
            cube[i, k, j] = (hidden.clip(0) @ head.out + head.bias)[0]
        cube[i, i + 1 : j, j] -= np.logaddexp.reduce(cube[i, i + 1 : j, j])
    return cube


def runs_of(trace):
    """The trace cut where a reader who follows its moves has nothing left to do."""
    runs, waiting = [], []
    for step in trace:
        if not waiting:
            runs.append([])
            waiting = [list(step.units)]
        assert list(step.units) == waiting.pop()
        runs[-1].append(step)
        rest = make(Move(step.action, step.boundary), list(step.units))[1]
        waiting += [units for units in rest if len(units) > 2]
    assert not waiting
    return runs


@pytest.mark.parametrize("held", [[], [(2, 4)], [(1, 2), (3, 6)]])
def test_in_one_sentence_every_figure_is_that_of_all_trees(held):
    scoring = random_long_scoring(6, shape="one sentence", scale=1)
    cube, (nodes, trace) = local_cube(scoring), build(scoring, pins=list(map(Pin, held)))
    for step in trace:
        (first, last), known = cover(step.units), [cover(step.units), *step.units, *held]
        for left, right, *figures in zip(
            step.units, step.units[1:], step.split, step.combine, strict=False
        ):
            events = (
                lambda tree, node=(first - 1, left[1], last): node in tree,
                lambda tree, span=(left[0], right[1]): span in spans_of(tree),
            )
            wanted = [probability(cube, event, given=known) for event in events]
            assert figures == pytest.approx(wanted, abs=1e-5)
    for node in [
        *nodes,
        *rate(scoring, build(random_long_scoring(6, 1))[0], pins=[*map(Pin, held)]),
    ]:
        wanted = probability(cube, lambda tree, s=node.span: s in spans_of(tree), given=held)
        assert node.confidence == pytest.approx(wanted, abs=1e-5)


def test_a_sentence_is_a_node_but_its_confidence_is_the_models():
    for seed in range(6):
        scoring = scoring_of(TWO_SENTENCES, seed=seed, scale=2)
        cube, nodes = local_cube(scoring), by_span(binarise(build(scoring)[0]))
        assert nodes[1, 6].children == ((1, 3), (4, 6))
        # Either it is the root's child, or the root divides in the other sentence.
        chances = np.exp(cube[0, :, 6])
        assert nodes[1, 3].confidence == pytest.approx(chances[3:6].sum(), abs=1e-5)
        exact = probability(cube, lambda tree: (1, 3) in spans_of(tree))
        assert exact - 1e-5 <= nodes[1, 3].confidence <= exact + chances[4:6].sum()


def test_a_persons_node_across_a_break_has_what_the_sentences_leave_over():
    scoring = scoring_of(TWO_SENTENCES, scale=2)
    built, own = build(scoring)[0], [Node(((3, 3), (4, 4)), "causal-cause", 2)]
    surest = max(n.confidence for n in rate(scoring, binarise(built)) if crosses(n.span, (3, 4)))
    [rated] = rate(scoring, own)
    assert bare([rated]) == own
    assert len(rated.ranking) >= 3
    assert 0 < rated.confidence == pytest.approx(1 - surest, abs=1e-5)
    assert rate(scoring, own, pins=[Pin((3, 4))])[0].confidence == 1
    assert rate(scoring, built) == built


def test_a_doubtful_boundary_lowers_the_nodes_that_end_there_until_one_is_pinned():
    scoring = scoring_of(TWO_SENTENCES)
    doubtful = replace(scoring, certainty=np.array([1, 1, 1, 0.5, 1, 1, 1]))
    doubtful = read_scoring(doubtful.to_bytes())
    for sure, node in zip(build(scoring)[0], build(doubtful)[0], strict=True):
        share = 0.5 if node.span[0] == 4 or node.span[1] == 3 else 1
        assert node.confidence == pytest.approx(share * sure.confidence, abs=1e-5)
    assert build(doubtful, pins=[Pin((1, 3))]) == build(scoring, pins=[Pin((1, 3))])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_thousand_units_make_small_runs_from_the_bottom_up(shape):
    scoring = random_long_scoring(1000, shape=shape, hidden=(4, 4))
    pins = [Pin((100, 900)), Pin((450, 451))]
    nodes, trace = build(scoring, pins=pins)
    validate(nodes, 1000, scheme=GCDT)
    assert holding(pins, nodes) == pins
    assert max(len(step.units) for step in trace) <= scoring.block_size
    wholes = [cover(run[0].units) for run in runs_of(trace)]
    assert wholes == sorted(wholes, key=lambda span: (span[1], -span[0]))
    assert {cover(step.units) for step in trace} <= by_span(binarise(nodes)).keys()


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_shortest_texts_are_trees_too(size):
    nodes, trace = build(random_long_scoring(size, shape="one sentence"))
    validate(nodes, size, scheme=GCDT)
    assert len(trace) == (size == 3)


def test_a_list_of_any_length_is_found_across_blocks():
    scoring = random_long_scoring(300, shape="paragraphs", hidden=(2, 2))
    split, labels = (Head(*map(np.zeros_like, head)) for head in (scoring.split, scoring.labels))
    split.widths[0, 0], split.out[:] = 1, 10  # one leaf on the left
    labels.bias[classes_of(GCDT).index(("joint-list", 3))] = 10
    [node] = build(replace(scoring, split=split, labels=labels))[0]
    assert (len(node.children), node.relation) == (300, "joint-list")


moves = st.builds(Move, st.sampled_from(["split", "combine"]), st.integers(0, 15))


@pytest.mark.usefixtures("small_blocks")
def test_any_facts_of_any_tree_hold_across_any_breaks():
    @given(trees(14), st.sampled_from(list(SHAPES)), st.sampled_from(STRATEGIES), st.data())
    def check(goal, shape, strategy, data):
        scoring = random_long_scoring(14, data.draw(st.integers(0, 99)), shape, scheme=MCDTB)
        chosen = data.draw(st.lists(st.sampled_from([pin for n in goal for pin in facts(n)])))
        pins = [replace(p, route=tuple(data.draw(st.lists(moves, max_size=2)))) for p in chosen]
        parsing = Parsing(scoring, pins=pins, strategy=strategy)
        nodes = parsing.tree()
        validate(nodes, 14, scheme=MCDTB)
        assert holding(pins, nodes) == pins
        assert all(by_span(nodes)[pin.span].confidence == 1 for pin in pins)
        assert all(0 <= node.confidence <= 1 for node in (*nodes, *parsing.rate(goal)))
        assert all(len(run[0].units) <= 4 for run in runs_of(parsing.trace))
        assert strategy == "both" or {step.action for step in parsing.trace} <= {strategy}

    check()


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize(("shape", "earlier"), [("prose", []), ("paragraphs", [Pin((5, 11))])])
def test_the_parse_goes_on_from_any_move_of_any_run(shape, earlier):
    scoring = random_long_scoring(16, shape=shape)
    before, start = build(scoring, pins=earlier)[1], 0
    for run in runs_of(before):
        for at, step in enumerate(run):
            for action, gap in (
                (a, g) for a in ("split", "combine") for g in range(len(step.split))
            ):
                pin = overrule(run, at, action, gap)
                if pin.route[-1] in step.barred:
                    continue
                after = build(scoring, pins=[*earlier, pin])[1]
                assert after[: start + at] == before[: start + at]
                made = after[start + at]
                assert (made.split, made.combine) == (step.split, step.combine)
                assert (made.action, made.boundary, made.pinned) == (*pin.route[-1], True)
        start += len(run)


def test_a_pin_changes_only_the_blocks_that_it_touches():
    scoring = scoring_of(TWO_SENTENCES * 3)
    before, after = (build(scoring, pins=pins)[0] for pins in ([], [Pin((9, 10))]))
    assert {(7, 9), (10, 12)} & by_span(after).keys() == set()
    untouched = [
        [n for n in bare(own) if not 7 <= n.span[0] <= n.span[1] <= 12] for own in (before, after)
    ]
    assert untouched[0] == untouched[1]
    with pytest.raises(TreeError, match="not within segments 1–18"):
        build(scoring, pins=[Pin((9, 19))])


def test_storing_changes_no_parse_and_takes_under_two_megabytes_at_400():
    scoring = random_long_scoring(40)
    assert build(read_scoring(scoring.to_bytes())) == build(scoring)
    assert len(random_long_scoring(400, hidden=(256, 444)).to_bytes()) < 2_000_000


def test_a_few_paragraphs_are_stored_as_a_table_that_gives_the_same_tree():
    whole = replace(random_long_scoring(6, shape="paragraphs", hidden=(200, 320)), segments=None)
    table = read_scoring(whole.compacted().to_bytes())
    assert len(table.to_bytes()) < len(whole.to_bytes()) / 8
    for own, other in zip(build(table)[0], build(whole)[0], strict=True):
        assert bare([own]) == bare([other])
        assert own.confidence == pytest.approx(other.confidence, abs=0.01)


def test_a_relation_has_the_chances_of_all_its_centers():
    scoring = scoring_of(["雨停了，比赛继续。"])
    chances = {("causal-cause", 1): 0.25, ("joint-list", 3): 0.4, ("causal-cause", 2): 0.35}
    bias = np.log([chances.get(one, 1e-9) for one in classes_of(GCDT)])
    scoring = replace(
        scoring, labels=scoring.labels._replace(out=0 * scoring.labels.out, bias=bias)
    )
    [node] = build(scoring)[0]
    [given_center] = scoring.relation_chances([replace(node, center=3)])
    assert given_center["joint-list"] == pytest.approx(1)
    node = replace(node, ranking=node.ranking[:2])
    ranking = ("causal-cause", 0.6), ("joint-list", 0.4)
    assert node == Node(((1, 1), (2, 2)), "causal-cause", 2, 1, ranking)


def test_under_another_scheme_the_structure_stays():
    scoring = random_long_scoring(30)
    nodes = build(scoring, onto=MCDTB)[0]
    validate(nodes, 30, scheme=MCDTB)
    assert by_span(binarise(nodes)).keys() == by_span(binarise(build(scoring)[0])).keys()
    assert not any(node.ranking for node in (*nodes, *rate(scoring, nodes, onto=MCDTB)))


def test_breaks_are_found_whichever_side_has_the_space():
    paragraphs = ["雨 停 了 。 比赛 继续 ， 观众 回来 。", "完"]
    for offset in (7, 8):
        assert breaks_of(paragraphs, cut(paragraphs, [[offset, 15], []])).tolist() == [
            2,
            1,
            0,
            2,
            2,
        ]


def test_the_halves_of_a_cut_segment_stay_together_and_the_rest_keeps_its_tree():
    scoring = scoring_of(TWO_SENTENCES)
    segments = [*scoring.segments[:-1], Segment(1, 24, 26), Segment(1, 26, 29)]
    before, after = build(scoring)[0], build(scoring.carried_to(segments, TWO_SENTENCES))[0]
    assert by_span(binarise(after))[6, 7].children == ((6, 6), (7, 7))
    assert bare(n for n in after if n.span[1] <= 3) == bare(n for n in before if n.span[1] <= 3)


@cache
def two_paragraphs():
    return scoring_of(TWO_SENTENCES * 2)


@settings(max_examples=25)
@given(st.lists(st.sets(st.integers(0, 29)), min_size=2, max_size=2))
def test_any_other_segments_get_a_tree_with_their_paragraphs_in_it(offsets):
    segments = cut(TWO_SENTENCES * 2, offsets)
    carried = two_paragraphs().carried_to(segments, TWO_SENTENCES * 2)
    nodes, first = build(carried)[0], sum(one.paragraph == 1 for one in segments)
    validate(nodes, len(segments), scheme=GCDT)
    assert (carried.segments, nodes[0].children[0]) == (segments, (1, first))


def test_corrections_and_analyses_take_long_trees():
    scoring = random_long_scoring(24)
    own, other = build(scoring)[0], build(random_long_scoring(24, 1))[0]
    assert corrections([(scoring, own)], reparse=True).total == 0
    mended, by_hand = (corrections([(scoring, other)], reparse=r) for r in (True, False))
    assert 0 < mended.structure <= by_hand.structure
    assert analyse([(scoring, own)]).span["both"]["all"] == 100
    found = analyse([(scoring, other)]).span["both"]
    assert found["all"] == pytest.approx(100 * (1 - by_hand.structure / 23))
    assert 0 <= found["prior_oracle"] < 100
