import math

import pytest

from inference import load_tagger
from inference.inspection import check_model
from inference.predicate.calibration import calibrate
from inference.predicate.decoding import TaggedUnit, Temperatures, decode
from inference.predicate.folds import assign_folds
from inference.predicate.metrics import answers, score
from inference.predicate.scoring import Fragment, Scored, Scores
from inference.predicate.training import encode_all, train
from inference.schemes import HEADS
from tests.support.judgments import crime, marked


def test_retraining_learns_another_convention_and_leaves_the_parent_alone(tiny_tagger):
    """This team takes the object into the head."""
    theirs = [crime(seed, "{frame}{person}[{verb}{thing}]") for seed in range(200, 290)]
    theirs = [one for one in theirs if all(end - start <= 8 for start, end in one.heads)]
    taught, unseen = theirs[:-15], theirs[-15:]
    encodings = encode_all(tiny_tagger.encoder, theirs, tiny_tagger.config)
    child = train(taught, encodings, tiny_tagger.config, parent=tiny_tagger, scheme=HEADS)
    assert score(answers(tiny_tagger, unseen, encodings, split=True)).f < 10
    assert score(answers(child, unseen, encodings, split=True)).f > 90
    assert child.trained_on > tiny_tagger.trained_on


def test_heads_of_over_eight_characters_are_learned_and_saved(tiny_tagger, tmp_path):
    theirs = [crime(seed, "{frame}[{person}{verb}{thing}]") for seed in range(200, 250)]
    encodings = encode_all(tiny_tagger.encoder, theirs, tiny_tagger.config)
    train(theirs, encodings, tiny_tagger.config, parent=tiny_tagger, scheme=HEADS).save(tmp_path)
    check_model(tmp_path, "tagger")
    text = "当日，被告人王某殴打辱骂电动车。"
    assert [unit.head for unit in load_tagger(tmp_path).tag(text).units] == [(3, 15)]
    assert tiny_tagger.config.max_head == tiny_tagger.network.max_head == 8


def test_regression_moves_inexact_spans_onto_the_head_and_that_counts_for_it(tiny_tagger):
    def head_of(tagger):
        [scores] = tagger.score(["被告人王某殴打辱骂他人。"])
        return next(one for one in scores.fragments[0].candidates if one.span == (5, 9))

    head = head_of(tiny_tagger)
    assert {(5, 8), (6, 9)} <= set(head.moved_from)
    assert head.score > head_of(tiny_tagger.altered(regresses=False)).score


def test_retraining_moves_a_model_less_when_it_already_agrees(tiny_tagger):
    def distance_moved(template):
        taught = [crime(seed, template) for seed in range(300, 312)]
        encodings = encode_all(tiny_tagger.encoder, taught, tiny_tagger.config)
        child = train(taught, encodings, tiny_tagger.config, parent=tiny_tagger, scheme=HEADS)
        pairs = zip(child.network.parameters(), tiny_tagger.network.parameters(), strict=True)
        return sum((new - old).abs().sum().item() for new, old in pairs)

    ours = distance_moved("{frame}{person}[{verb}]{thing}")
    assert 0 < 4 * ours < distance_moved("{frame}[{person}]{verb}{thing}")


def test_a_calibrated_confidence_is_the_share_that_is_right():
    """The scores claim 99%, and are right three times in four."""
    rivals = [Scored((0, 1), math.log(99), "single", []), Scored((1, 2), 0, "single", [])]
    scores = Scores([], [], [Fragment((0, 2), 20.0, rivals)])
    examples = [marked("[来]去")] * 30 + [marked("来[去]")] * 10
    temperatures = calibrate(examples, [scores] * 40, Temperatures(1, 1, 1))
    [unit] = decode("来去", scores, temperatures, split=True, scheme=HEADS).units
    assert unit.confidence == pytest.approx(0.75, abs=0.01)


def test_fragments_have_heads_apart_or_compete_for_one():
    def fragment(span, chance, head):
        return Fragment(span, math.log(chance / (1 - chance)), [Scored(head, 0.0, "single", [])])

    text, unheated = "当日，他来，她走。", Temperatures(1, 1, 1)
    parts = [
        fragment((0, 3), 0.2, (0, 2)),
        fragment((3, 6), 0.75, (4, 5)),
        fragment((6, 9), 0.9, (7, 8)),
    ]
    first, second = decode(text, Scores([], [], parts), unheated, split=True, scheme=HEADS).units
    assert (first.start, first.end, first.head, second.head) == (0, 6, (4, 5), (7, 8))
    assert (first.confidence, first.runners_up[0].confidence) == pytest.approx((0.75, 0.2))
    [whole] = decode(text, Scores([], [], parts), unheated, split=False, scheme=HEADS).units
    assert [whole.head, *(other.span for other in whole.runners_up)] == [(7, 8), (4, 5), (0, 2)]
    assert whole.confidence == pytest.approx(9 / (9 + 3 + 0.25))


def test_scores_by_hand():
    gold = marked("他[盗窃]，|她[抢劫]，|又[盗走]。").units
    predicted = [TaggedUnit(0, 4, (1, 3), "single", 0.9), TaggedUnit(4, 12, (5, 6), "single", 0.5)]
    scores = score([(predicted, gold)])
    assert (scores.precision, scores.f, scores.pattern) == (50, 40, 100)
    assert scores.recall == pytest.approx(100 / 3)
    assert scores.calibration_error == pytest.approx((0.1 + 0.5) / 2)


def test_a_document_stays_in_one_fold():
    folds = assign_folds([crime(seed) for seed in range(40)], 5)
    assert [len({example.document for example in fold}) for fold in folds] == [2] * 5
    assert [len(fold) for fold in folds] == [8] * 5
