import torch

from inference.discourse import encoding
from inference.discourse.config import Config
from inference.discourse.tree import Text
from inference.encoder import Encoder
from tests.support.texts import PARAGRAPHS, TITLE, two_subjects


class Memory:
    def __init__(self):
        self.entries = {}
        self.get, self.put = self.entries.get, self.entries.__setitem__


def encode(encoder, cache):
    return encoding.encode_all(encoder, [Text(TITLE, PARAGRAPHS)], Config(), cache=cache)[0]


def test_a_cached_article_needs_no_encoder(tiny_encoder, tmp_path):
    link, cache = tmp_path / "encoder", Memory()
    link.symlink_to(tiny_encoder)
    first = encode(Encoder(str(link), None), cache)
    link.unlink()
    second = encode(Encoder(str(link), None), cache)
    assert torch.equal(first.vectors, second.vectors)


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
    together = encoding.encode_all(tiny_parser.encoder, articles, Config(), cache=cache)
    monkeypatch.setattr(encoding, "CHARACTERS_AT_ONCE", 50)
    apart = encoding.encode_all(tiny_parser.encoder, articles, Config())
    for one, other in zip(together, apart, strict=True):
        torch.testing.assert_close(one.vectors, other.vectors, atol=0.05, rtol=0)
