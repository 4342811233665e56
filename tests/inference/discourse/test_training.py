import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from inference import load_parser
from inference.discourse.decoding.links import DESCRIPTION_SIZE, LINKS
from inference.discourse.examples import Corpus
from inference.discourse.recipes import fit
from inference.discourse.spans.gold import Gold, Targets
from inference.discourse.spans.layers import CandidateLayers, Runs, to_head
from inference.discourse.trees.folds import assign_folds
from inference.discourse.trees.metrics import left_joining, score
from inference.discourse.trees.tree import Example
from inference.errors import WenmaiError
from inference.schemes import MCDTB
from inference.training.checkpoints import FolderStore
from inference.training.run import Run
from tests.support.long_trees import random_text
from tests.support.texts import NODES, PARAGRAPHS, RIVAL_NODES, TITLE, two_subjects

HELD_OUT = [two_subjects(seed) for seed in range(100, 120)]


def held_out_scores(parser):
    return score((parser.parse(e.paragraphs, title=e.title).nodes, e.nodes) for e in HELD_OUT)


@pytest.fixture
def retrain(tiny_parser, tmp_path):
    def retrain(examples, **settings):
        config = replace(tiny_parser.config, **settings)
        return fit(Corpus(examples=examples), config, Run(out=tmp_path), parent=tiny_parser)

    return retrain


def test_it_learns_a_pattern_that_holds_in_unseen_articles(tiny_parser):
    assert held_out_scores(tiny_parser).relation > 90


@torch.no_grad()
def test_a_batchs_loss_is_what_the_stored_head_gives_each_tree():
    torch.manual_seed(0)
    golds = [Gold.of(NODES, 5, MCDTB), Gold.of(left_joining(3, scheme=MCDTB), 3, MCDTB)]
    layers, posts = CandidateLayers(4, DESCRIPTION_SIZE, 8, 1, dropout=0), torch.randn(6 + 4, 4)
    layers.widths.normal_(), layers.described.normal_()
    links = [np.random.default_rng(0).integers(-1, 7, (gold.size + 1, LINKS)) for gold in golds]
    wanted = 0
    for gold, own, table in zip(golds, posts.split([6, 4]), links, strict=True):
        head = to_head([(layers, own)]).widened()
        for i, k, j in gold.divisions():
            gaps = np.arange(i + 1, j)
            logits = head(table, np.full_like(gaps, i), gaps, np.full_like(gaps, j))[:, 0]
            wanted += np.logaddexp.reduce(logits) - logits[k - i - 1]
    found = Targets(golds, links, Runs([5, 3])).split_loss(layers, posts)
    assert found.item() == pytest.approx(wanted, abs=0.01)


def test_retraining_learns_a_correction_and_keeps_the_rest(tiny_parser, retrain):
    before = tiny_parser.parse(PARAGRAPHS, title=TITLE)
    # Which tree the tiny parser guesses depends on the CPU's rounding, but it cannot be both.
    wanted = min(NODES, RIVAL_NODES, key=lambda tree: score([(before.nodes, tree)]).span)
    correction = Example(TITLE, PARAGRAPHS, wanted)
    child = retrain([correction], anchor=0.1)

    after = child.parse(PARAGRAPHS, title=TITLE)
    assert score([(after.nodes, wanted)]).span > score([(before.nodes, wanted)]).span
    assert child.trained_on == tiny_parser.trained_on | {correction.fingerprint}
    assert tiny_parser.parse(PARAGRAPHS, title=TITLE) == before
    assert held_out_scores(retrain([correction])).span > 90


def test_one_seed_gives_one_model_and_a_falling_loss(tiny_parser, tmp_path):
    losses = []
    run = Run(out=tmp_path, progress=lambda *_, **epoch: losses.extend(epoch.values()))
    first, second = (fit(Corpus(examples=HELD_OUT[:3]), tiny_parser.config, run) for _ in range(2))
    torch.testing.assert_close(
        first.network.state_dict(), second.network.state_dict(), rtol=0, atol=0
    )
    assert math.isfinite(losses[0])
    assert losses[-1] < losses[0] / 2


def test_model_labelled_trees_teach_first_and_a_second_run_shares_that(tiny_parser, tmp_path):
    stages = []
    run = Run(
        out=tmp_path, cache=FolderStore(tmp_path), progress=lambda s, *_, **__: stages.append(s)
    )
    corpus = Corpus(examples=HELD_OUT[:1], model_labelled=[two_subjects(n) for n in range(32)])
    config = replace(tiny_parser.config, epochs=1, pretraining_epochs=50)
    first = fit(corpus, config, run)
    assert list(dict.fromkeys(stages)) == ["encode", "pretrain", "train"]
    assert held_out_scores(first).span > 90
    assert load_parser(tmp_path).has_seen(two_subjects(31))
    stages.clear()
    assert fit(corpus, config, run).parse(PARAGRAPHS) == first.parse(PARAGRAPHS)
    assert set(stages) == {"train"}


def test_training_takes_the_deepest_tree_of_the_longest_article(retrain):
    example = Example(
        "虚构长文", random_text(1000, shape="paragraphs"), left_joining(1000, scheme=MCDTB)
    )
    assert retrain([example], epochs=1).has_seen(example)


def test_single_paragraphs_are_nothing_to_train_on(retrain):
    with pytest.raises(WenmaiError, match="nothing to train on"):
        retrain([Example("", ["只有一段。"], [])])


def test_folds_share_out_every_article_whatever_their_order():
    def dealt(examples):
        return [[examples[index].title for index in fold] for fold in assign_folds(examples, 3)]

    assert dealt(HELD_OUT) == dealt(HELD_OUT[::-1])
    assert sorted(t for fold in dealt(HELD_OUT) for t in fold) == [e.title for e in HELD_OUT]
