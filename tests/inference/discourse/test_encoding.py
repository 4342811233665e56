import torch

from inference.discourse.encoding import encode
from inference.encoder import Encoder
from tests.support.texts import PARAGRAPHS, TITLE


class Memory:
    def __init__(self):
        self.entries = {}
        self.get, self.put = self.entries.get, self.entries.__setitem__


def test_a_cached_article_needs_no_encoder(tiny_encoder, tmp_path):
    link, cache = tmp_path / "encoder", Memory()
    link.symlink_to(tiny_encoder)
    first = encode(Encoder(str(link), None), TITLE, PARAGRAPHS, cache=cache)
    link.unlink()
    second = encode(Encoder(str(link), None), TITLE, PARAGRAPHS, cache=cache)
    assert torch.equal(first.vectors, second.vectors)


def test_a_half_written_entry_is_made_again(tiny_parser):
    cache = Memory()
    first = encode(tiny_parser.encoder, TITLE, PARAGRAPHS, cache=cache)
    [(key, whole)] = cache.entries.items()
    cache.put(key, whole[:50])
    second = encode(tiny_parser.encoder, TITLE, PARAGRAPHS, cache=cache)
    assert torch.equal(first.vectors, second.vectors)
    assert cache.get(key) == whole
