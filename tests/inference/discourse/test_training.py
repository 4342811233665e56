import math
from dataclasses import replace

import pytest
import torch

from inference.discourse import chart
from inference.discourse.fast import training
from inference.discourse.fast.encoding import encode_all
from inference.discourse.fast.training import train
from inference.discourse.folds import assign_folds
from inference.discourse.metrics import score
from inference.discourse.span_scorer import Gold, fenceposts, tree_loss
from inference.discourse.tree import Example
from inference.errors import WenmaiError
from tests.support.texts import NODES, PARAGRAPHS, RIVAL_NODES, TITLE, two_subjects
from tests.support.trees import binary_trees

HELD_OUT = [two_subjects(seed) for seed in range(100, 120)]


def held_out_scores(parser):
    return score((parser.parse(e.paragraphs, title=e.title).nodes, e.nodes) for e in HELD_OUT)


def retrain(parent, examples, **settings):
    config = replace(parent.config, **settings)
    return train(examples, encode_all(parent.encoder, examples, config), config, parent=parent)


def test_it_learns_a_pattern_that_holds_in_unseen_articles(tiny_parser):
    assert held_out_scores(tiny_parser).relation > 90


def test_the_loss_and_its_gradient_are_those_of_enumeration():
    posts = fenceposts(node.children for node in NODES)
    rows = {node: row for row, node in enumerate(zip(*chart.candidates(5), strict=True))}
    scores = torch.randn(len(rows), generator=torch.Generator().manual_seed(0), requires_grad=True)

    def total(tree):
        return sum(scores[rows[tuple(node)]] for node in tree)

    everything = torch.stack([total(tree) for tree in binary_trees(0, 5)])
    wanted = everything.logsumexp(0) - total(posts.T.tolist())
    found = tree_loss(scores, Gold.of(NODES))
    torch.testing.assert_close(found, wanted)
    torch.testing.assert_close(*(torch.autograd.grad(loss, scores) for loss in (found, wanted)))


def test_retraining_learns_a_correction_and_keeps_the_rest(tiny_parser):
    before = tiny_parser.parse(PARAGRAPHS, title=TITLE)
    # Which tree the tiny parser guesses depends on the CPU's rounding, but it cannot be both.
    wanted = min(NODES, RIVAL_NODES, key=lambda tree: score([(before.nodes, tree)]).span)
    correction = Example(TITLE, PARAGRAPHS, wanted)
    child = retrain(tiny_parser, [correction], anchor=1)

    after = child.parse(PARAGRAPHS, title=TITLE)
    assert score([(after.nodes, wanted)]).span > score([(before.nodes, wanted)]).span
    assert child.trained_on == tiny_parser.trained_on | {correction.fingerprint}
    assert tiny_parser.parse(PARAGRAPHS, title=TITLE) == before
    assert held_out_scores(retrain(tiny_parser, [correction])).span > 90


def test_one_seed_gives_one_model_and_a_falling_loss(tiny_parser):
    examples, losses = HELD_OUT[:3], []
    encodings = encode_all(tiny_parser.encoder, examples, tiny_parser.config)

    def run():
        parser = train(
            examples,
            encodings,
            tiny_parser.config,
            progress=lambda *_, **epoch: losses.extend(epoch.values()),
        )
        return parser.network.state_dict()

    torch.testing.assert_close(run(), run(), rtol=0, atol=0)
    assert math.isfinite(losses[0])
    assert losses[-1] < losses[0] / 2


def test_a_batch_taken_in_parts_teaches_as_much(tiny_parser, monkeypatch):
    monkeypatch.setattr(training, "MAX_CANDIDATES", 0)
    examples = [two_subjects(seed) for seed in range(8)]
    parser = train(
        examples, encode_all(tiny_parser.encoder, examples, tiny_parser.config), tiny_parser.config
    )
    assert held_out_scores(parser).span > 90


def test_single_paragraphs_are_nothing_to_train_on(tiny_parser):
    with pytest.raises(WenmaiError, match="nothing to train on"):
        retrain(tiny_parser, [Example("", ["只有一段。"], [])])


def test_folds_share_out_every_article_whatever_their_order():
    def dealt(examples):
        return [[examples[index].title for index in fold] for fold in assign_folds(examples, 3)]

    assert dealt(HELD_OUT) == dealt(HELD_OUT[::-1])
    assert sorted(t for fold in dealt(HELD_OUT) for t in fold) == [e.title for e in HELD_OUT]
