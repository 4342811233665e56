import random
from dataclasses import replace

import numpy as np
import pytest
import sentencepiece
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import XLNetConfig, XLNetModel

from inference import ALL_LAYERS, load_parser
from inference.discourse.config import PaperConfig
from inference.discourse.decoding.building import build
from inference.discourse.examples import Corpus
from inference.discourse.pointers import reading
from inference.discourse.pointers.reading import trim
from inference.discourse.pointers.training import derivation
from inference.discourse.recipes import fit
from inference.discourse.spans.gold import Gold
from inference.discourse.trees.metrics import score
from inference.discourse.trees.pins import Move, Pin
from inference.discourse.trees.tree import Example, Node, Text, validate
from inference.encoder.frozen import Encoder
from inference.folders.scorings import read_scoring
from inference.schemes import MCDTB
from inference.training.run import Run
from inference.training.tuning import load_for_tuning
from tests.support.texts import NODES, PARAGRAPHS, TITLE, two_subjects

LONG = Text("", [*PARAGRAPHS, *two_subjects(1).paragraphs])


def read_articles(encoder, articles, **options):
    plain = {"depth": 1, "paragraph_tokens": 1024, "separated": False}
    return reading.read_articles(encoder, articles, **plain | options)


@pytest.fixture(scope="module")
def tiny_xlnet(tmp_path_factory):
    """Laid out as Chinese XLNet is on the hub: its only tokenizer file is SentencePiece's."""
    folder = tmp_path_factory.mktemp("xlnet")
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(LONG.paragraphs),
        model_prefix=folder / "spiece",
        vocab_size=200,
        hard_vocab_limit=False,
        control_symbols=["<cls>", "<sep>", "<pad>", "<mask>", "<eod>"],
        user_defined_symbols=["<eop>"],
        minloglevel=2,
    )
    torch.manual_seed(0)
    config = XLNetConfig(vocab_size=220, d_model=16, n_layer=2, n_head=2, d_inner=32)
    XLNetModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module", params=["tiny_xlnet", "tiny_encoder"])
def encoder(request):
    return Encoder(str(request.getfixturevalue(request.param)), None)


@pytest.fixture(scope="module")
def trained(encoder, tmp_path_factory):
    """A parser that has learned one article by heart, and its folder."""
    config = PaperConfig(
        encoder=encoder.source, hidden=16, dropout=0, vector_dropout=0, max_tokens=30
    )
    run = Run(out=tmp_path_factory.mktemp("paper"))
    config = replace(
        config, epochs=60, learning_rate=0.02, tuned_layers=ALL_LAYERS, encoder_rate=0.005
    )
    return fit(Corpus(examples=[Example(TITLE, PARAGRAPHS, NODES)] * 4), config, run), run.out


@pytest.fixture(scope="module")
def scoring(trained):
    return read_scoring(trained[0].score_all([LONG])[0].to_bytes())


def test_the_longest_paragraph_is_cut_first():
    assert trim([3, 900, 400, 50], 1024) == [3, 571, 400, 50]
    assert trim([3, 900, 800, 21], 1024) == [3, 500, 500, 21]


@given(st.lists(st.integers(1, 300), min_size=1, max_size=30), st.integers(0, 400))
def test_cutting_fills_the_budget_and_leaves_every_paragraph_a_token(lengths, budget):
    kept = trim(lengths, budget)
    assert sum(kept) == max(len(lengths), min(budget, sum(lengths)))
    for count, length in zip(kept, lengths, strict=True):
        assert 1 <= count <= length
        assert count == length or count >= max(kept) - 1


def test_every_paragraph_keeps_a_token_however_long_the_article(encoder):
    paragraphs = ["", *[PARAGRAPHS[0] * 20] * 149]
    [read] = read_articles(encoder.load(), [paragraphs], max_tokens=1024)
    assert len(read.tokens) == 1022 == read.ends[-1] + 1
    assert len(set(read.ends)) == 150


def test_an_article_of_many_blocks_gets_a_whole_tree(trained):
    parse = trained[0].parse([PARAGRAPHS[at % len(PARAGRAPHS)] for at in range(151)])
    assert parse.nodes[0].span == (1, 151)
    assert sum(len(node.children) - 1 for node in parse.nodes) == 150


def test_padding_does_not_change_an_article(encoder):
    [alone] = read_articles(encoder.load(), [PARAGRAPHS[:1]], max_tokens=1024)
    beside, _ = read_articles(
        encoder.load(), [PARAGRAPHS[:1], [PARAGRAPHS[0], "茶农"]], max_tokens=1024
    )
    torch.testing.assert_close(alone.tokens, beside.tokens, atol=0.1, rtol=0)


def test_a_separator_follows_each_paragraph(encoder):
    [read] = read_articles(
        encoder.load(), [PARAGRAPHS[:3]], max_tokens=1024, paragraph_tokens=2, separated=True
    )
    assert (len(read.tokens), read.ends) == (9, [2, 5, 8])


def test_a_mixed_order_teaches_every_right_move_and_no_other():
    tree = [
        Node(((1, 2), (3, 4)), "Elaboration", 1),
        Node(((1, 1), (2, 2)), "Joint", 3),
        Node(((3, 3), (4, 4)), "Joint", 3),
    ]
    orders = [derivation(Gold.of(tree, 4, None), random.Random(seed)) for seed in range(30)]
    assert all(step.split == [2] for order in orders for step in order)
    assert {repr([(step.gaps, step.combine) for step in order]) for order in orders} == {
        "[([1, 2, 3], [1, 3])]",
        "[([1, 2, 3], [1, 3]), ([2, 3], [3])]",
        "[([1, 2, 3], [1, 3]), ([1, 2], [1])]",
    }


@pytest.mark.parametrize("count", [0, 1])
def test_the_top_layers_alone_give_what_the_whole_encoder_does(encoder, monkeypatch, count):
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    articles = [PARAGRAPHS[:1], [PARAGRAPHS[0], "茶"]]
    whole, top = (
        read_articles(
            load_for_tuning(encoder.source, Run(out=None), tuned_layers=n), articles, max_tokens=60
        )
        for n in (2, count)
    )
    torch.testing.assert_close(top, whole, atol=0.01, rtol=0)


@pytest.mark.parametrize("strategy", ["split", "combine"])
def test_each_module_learns_the_tree(trained, strategy):
    """The span scorer learns this tree too, so its scores are wiped: the pointers must do it."""
    [scoring] = trained[0].score_all([Text(TITLE, PARAGRAPHS)])
    wiped = replace(scoring, split=scoring.split._replace(logits=0 * scoring.split.logits))
    nodes, trace = build(wiped, strategy=strategy)
    assert score([(nodes, NODES)]).relation == 100
    assert {step.action for step in trace} == {strategy}
    assert min(max(getattr(step, strategy)) for step in trace) > 0.9


def test_by_default_the_encoder_is_frozen_and_stays_out_of_the_folder(tiny_paper_model):
    assert {file.name for file in tiny_paper_model.iterdir()} == {
        "config.json",
        "model.safetensors",
    }
    assert load_parser(tiny_paper_model).score_all([LONG])[0].pointers


@pytest.mark.parametrize("tuned_layers", [ALL_LAYERS, 1])
def test_computing_the_layers_twice_gives_the_same_gradients(encoder, tuned_layers):
    tuned = load_for_tuning(encoder.source, Run(out=None), tuned_layers=tuned_layers)
    tuned.model.eval()

    def gradients():
        stored = []
        tuned.model.zero_grad()
        with torch.autograd.graph.saved_tensors_hooks(
            lambda one: stored.append(one) or one, lambda one: one
        ):
            [read] = reading.read_articles(
                tuned, [PARAGRAPHS[:2]], depth=1, max_tokens=30, paragraph_tokens=9
            )
        read.tokens[:, 0].sum().backward()
        return len(stored), [one.grad for one in tuned.model.parameters() if one.grad is not None]

    tuned.model.training = True  # so that it reads on this thread, still without dropout
    before = gradients()
    assert (tuned.recompute_layers(), tuned.recompute_layers()) == (True, False)
    after = gradients()
    assert after[0] < before[0] / 2
    torch.testing.assert_close(after[1], before[1])


def test_the_encoder_is_fine_tuned_and_travels_in_the_folder(encoder, trained):
    parser, folder = trained
    assert load_parser(folder).parse(PARAGRAPHS) == parser.parse(PARAGRAPHS)
    before, after = (
        one.encode_characters(["茶园"], depth=1)[0] for one in (encoder, parser.encoder)
    )
    assert (before - after).abs().max() > 0.2


@torch.no_grad()
def test_the_trace_holds_what_torchs_pointer_networks_give(trained, scoring):
    parser, trace = trained[0], build(scoring)[1]
    [vectors] = reading.read_pooled(parser.encoder.load(), [LONG.paragraphs], parser.config)
    runs, *encoded, _ = parser.network([parser.network.featurise(LONG.paragraphs, vectors.half())])
    lasts = torch.tensor([[step.units[-1][1] - 1] for step in trace])
    for name, own in zip(("split", "combine"), encoded, strict=True):
        rows = getattr(parser.network, name)(own, runs, lasts)[:, 0]
        for step, row in zip(trace, rows, strict=True):
            wanted = row[[last - 1 for _, last in step.units[:-1]]].softmax(dim=0)
            np.testing.assert_allclose(getattr(step, name), wanted, atol=0.01)
            assert max(getattr(step, step.action)) == max(*step.split, *step.combine)


@pytest.mark.parametrize("strategy", ["both", "split", "combine"])
def test_every_pin_holds(scoring, strategy):
    for first in range(1, scoring.size):
        for last in range(first + 1, scoring.size + 1):
            nodes, trace = build(scoring, pins=[Pin((first, last))], strategy=strategy)
            validate(nodes, scoring.size, scheme=MCDTB)
            assert {node.span: node.confidence for node in nodes}[first, last] == 1
            assert all(sum(step.split) == pytest.approx(1, abs=1e-4) for step in trace)


def test_a_correction_in_the_trace_leaves_the_steps_before_it(scoring):
    first, second, *_ = build(scoring)[1]
    left, right = second.units[-2:]
    route = Move(first.action, first.boundary), Move("combine", left[1])
    trace = build(scoring, pins=[Pin((left[0], right[1]), (left, right), route=route)])[1]
    assert trace[0] == first
    assert (trace[1].action, trace[1].boundary, trace[1].pinned) == ("combine", left[1], True)


@pytest.mark.parametrize("size", [1, 2])
def test_the_shortest_articles_need_no_step(trained, size):
    parse = trained[0].parse(PARAGRAPHS[:size])
    assert (len(parse.nodes), parse.trace) == (size - 1, [])
