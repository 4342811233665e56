import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from inference import load_parser, load_tagger
from inference.errors import ModelError, WenmaiError
from inference.predicate.units import Unit, validate
from tests.support.judgments import crime, marked


def plain(tagging):
    return [Unit.from_dict(unit.to_dict()) for unit in tagging.units]


def test_it_finds_units_heads_and_patterns_in_unseen_sentences(tiny_tagger):
    example = marked("案发后，𠮷某[盗走]现金300元，|李某[殴打辱骂]他人，|当日，张某[抢劫]手机。")
    assert example.fingerprint not in tiny_tagger.trained_on
    assert plain(tiny_tagger.tag(example.text)) == example.units


@given(
    text=st.text("张盗窃𠮷😀é\u0301aB12 \u200b，。“（", min_size=1, max_size=90),
    split=st.booleans(),
)
def test_any_text_gets_valid_units_and_a_probability_per_code_point(tiny_tagger, text, split):
    tagging = tiny_tagger.tag(text, split=split)
    validate(tagging.units, len(text), scheme=tiny_tagger.scheme)
    assert len(tagging.starts) == len(tagging.ends) == len(text)
    for candidate in tagging.candidates:
        word = text[slice(*candidate.span)]
        assert word == word.strip() != ""
        assert 0 <= candidate.confidence <= 1


def test_a_unit_longer_than_the_window_is_read_to_its_end(tiny_tagger):
    text = "被告人王某" * 40 + "盗窃手机。"
    [unit] = tiny_tagger.tag(text, split=False).units
    assert (unit.end, text[slice(*unit.head)]) == (len(text), "盗窃")


def test_regression_finds_a_head_that_was_generated_too_long(tiny_tagger, monkeypatch):
    """The one span generated is the head and the character after it."""
    unseen = [one for seed in range(500, 520) for one in crime(seed).by_unit()]

    def found(tagger):
        for example in unseen:
            [(start, end)] = example.heads
            span = torch.tensor([[start, end + 1]]) + 1  # a batch's positions count from 1
            monkeypatch.setattr(tagger.network, "generate", lambda *_, span=span: span)
            candidates = tagger.tag(example.text).to_dict(explain=True)["candidates"]
            yield {
                "span": [start, end],
                "moved_from": [[start, end + 1]],
                "by_regression": True,
            } in [
                {key: one[key] for key in ("span", "moved_from", "by_regression")}
                for one in candidates
            ]

    assert sum(found(tiny_tagger)) >= 0.9 * len(unseen)
    assert not any(found(tiny_tagger.altered(regresses=False)))


def test_regression_is_not_credited_with_a_head_that_was_a_candidate_anyway(tiny_tagger):
    best = [tiny_tagger.tag(crime(seed).text).candidates[0] for seed in range(500, 510)]
    assert any(candidate.moved_from for candidate in best)
    assert not any(candidate.by_regression for candidate in best)


def test_a_batch_gives_what_each_sentence_gives_alone(tiny_tagger):
    texts = [crime(seed).text for seed in range(500, 510)]
    assert list(map(plain, tiny_tagger.tag_all(texts))) == [
        plain(tiny_tagger.tag(t)) for t in texts
    ]


def test_a_saved_model_tags_the_same(tiny_tagger, tiny_tagger_model):
    text = crime(500).text
    assert load_tagger(tiny_tagger_model).tag(text) == tiny_tagger.tag(text)
    with pytest.raises(ModelError, match="it is a tagger"):
        load_parser(tiny_tagger_model)


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), ("长" * 10_001, "limit")], ids=[0, 1])
def test_what_cannot_be_tagged_is_refused(tiny_tagger, text, cause):
    with pytest.raises(WenmaiError, match=cause):
        tiny_tagger.tag(text)
