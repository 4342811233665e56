import pytest
import torch

from inference.device import choose_device
from inference.encoder import Encoder
from inference.errors import ModelError


def test_every_token_is_read_however_long_the_text(tiny_encoder):
    states = Encoder(str(tiny_encoder), None).encode(["茶" * 500, "", "茶园"], depths=(1, 0.5))
    assert [tuple(state.shape) for state in states] == [(2, 500, 16), (2, 0, 16), (2, 2, 16)]


def test_padding_does_not_change_a_text(tiny_encoder):
    encoder, text = Encoder(str(tiny_encoder), None), "茶园采摘春叶" * 3
    [alone] = encoder.encode([text], depths=[1])
    batched, _ = encoder.encode([text, text + "渔港"], depths=[1])
    torch.testing.assert_close(alone, batched, atol=0.05, rtol=0)  # bfloat16


def test_a_missing_encoder_says_what_to_set(tmp_path):
    with pytest.raises(ModelError, match=r"there is no folder.*HF_ENDPOINT.*WENMAI_ENCODER"):
        Encoder(str(tmp_path / "absent"), None).load()


def test_the_device_is_the_argument_then_the_setting_then_the_best(monkeypatch):
    assert choose_device().type == ("cuda" if torch.cuda.is_available() else "cpu")
    monkeypatch.setenv("WENMAI_DEVICE", "cuda:99")
    assert choose_device("cpu").type == "cpu"
    with pytest.raises(ModelError, match="“cuda:99” cannot be used"):
        choose_device()


def test_each_code_point_gets_its_tokens_vector(tiny_encoder):
    """KTV is one unknown token, 𠮷 another, and a space is none."""
    [rows] = Encoder(str(tiny_encoder), None).encode_characters(["𠮷 KTV茶"], depth=1)
    assert rows[:, -2:].tolist() == [[1, 1], [0, 0], [1, 0], [0, 0], [0, 1], [1, 1]]
    assert not rows[1].any()
    assert rows[2, :-2].equal(rows[4, :-2])
