import shutil

import pytest
import safetensors.torch
import torch

from inference import load_parser, load_tagger
from inference.discourse.spans import paragraphs as encoding
from inference.discourse.trees.tree import Text
from inference.encoder.frozen import Encoder
from inference.errors import ModelError
from tests.support.texts import PARAGRAPHS, TITLE, two_subjects


class Memory:
    def __init__(self):
        self.entries = {}
        self.get, self.put = self.entries.get, self.entries.__setitem__


def encode(encoder, cache):
    return encoding.encode_all(encoder, [Text(TITLE, PARAGRAPHS)], [1], cache=cache)[0]


def copied(encoder, folder, change):
    shutil.copytree(encoder, folder, dirs_exist_ok=True)
    weights = safetensors.torch.load_file(folder / "model.safetensors")
    safetensors.torch.save_file(change(weights), folder / "model.safetensors")
    return str(folder)


def tuned(weights):
    name = "encoder.layer.1.output.dense.weight"
    return weights | {name: weights[name] + 0.01}


def resaved(weights):
    own = {f"bert.{name}": weight.half() for name, weight in weights.items()}
    return own | {"cls.predictions.transform.dense.weight": torch.ones(16, 16)}


def test_a_cached_article_is_not_read_again_by_a_copy_of_its_encoder(tiny_encoder, tmp_path):
    cache, copy = Memory(), Encoder(copied(tiny_encoder, tmp_path, dict), None)
    first = encode(Encoder(str(tiny_encoder), None), cache)
    copy.load = None
    assert torch.equal(first.vectors, encode(copy, cache).vectors)


def test_another_precision_and_other_weights_have_entries_of_their_own(
    tiny_encoder, tmp_path, monkeypatch
):
    cache, folder = Memory(), copied(tiny_encoder, tmp_path, dict)
    encode(Encoder(folder, "cpu"), cache)
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    encode(Encoder(folder, "cpu"), cache)
    encode(Encoder(copied(tiny_encoder, tmp_path, tuned), "cpu"), cache)
    assert len(cache.entries) == 3


def test_a_model_takes_a_copy_of_its_encoder_and_no_other_of_that_width(
    tiny_encoder, tiny_model, tiny_clause_model, tiny_paper_model, tmp_path
):
    for folder in (tiny_model, tiny_clause_model, tiny_paper_model):
        parser = load_parser(folder)
        parser.encoder = Encoder(copied(tiny_encoder, tmp_path / "same", resaved), None)
        parser.encoder.check_weights(parser.config)
        parser.encoder = Encoder(copied(tiny_encoder, tmp_path / "other", tuned), None)
        with pytest.raises(ModelError, match="other weights"):
            parser.parse(PARAGRAPHS)


def test_no_other_encoder_feeds_a_starter(tiny_encoder, monkeypatch):
    monkeypatch.setenv("WENMAI_ENCODER", str(tiny_encoder))
    for parser in (load_parser(), load_parser("paper"), load_parser(unit="clause")):
        with pytest.raises(ModelError, match=r"other weights.*google-bert/bert-base-chinese"):
            parser.parse(PARAGRAPHS)
    for tagger in (load_tagger(), load_tagger("general")):
        with pytest.raises(ModelError, match="other weights"):
            tagger.tag("张某盗窃手机。")


def test_a_half_written_entry_is_made_again(tiny_parser):
    cache = Memory()
    first = encode(tiny_parser.encoder, cache)
    [(key, whole)] = cache.entries.items()
    cache.put(key, whole[:50])
    second = encode(tiny_parser.encoder, cache)
    assert torch.equal(first.vectors, second.vectors)
    assert cache.get(key) == whole


def test_articles_encode_alike_together_or_in_small_groups(tiny_parser, monkeypatch):
    articles, cache = [two_subjects(1), Text(TITLE, PARAGRAPHS), two_subjects(2)], Memory()
    encode(tiny_parser.encoder, cache)
    together = encoding.encode_all(tiny_parser.encoder, articles, [1], cache=cache)
    monkeypatch.setattr(encoding, "CHARACTERS_AT_ONCE", 50)
    apart = encoding.encode_all(tiny_parser.encoder, articles, [1])
    for one, other in zip(together, apart, strict=True):
        torch.testing.assert_close(one.vectors, other.vectors, atol=0.05, rtol=0)
