import json
import os
import shutil
import subprocess
import sys

import pytest
import safetensors.torch
import torch
from transformers import AutoModel, AutoTokenizer

from inference.encoder.cache import digest, recall, remember
from inference.encoder.device import choose_device, describe_device
from inference.encoder.frozen import Encoder
from inference.encoder.quantised import Int8Linear
from inference.encoder.tokens import read_texts
from inference.errors import ModelError
from inference.training.checkpoints import FolderStore


def encode(encoder, texts, *, depths):
    return [tokens.states for tokens in read_texts(encoder.load(), texts, depths)]


def test_every_token_is_read_however_long_the_text(tiny_encoder):
    states = encode(Encoder(str(tiny_encoder), None), ["茶" * 500, "", "茶园"], depths=(1, 0.5))
    assert [tuple(state.shape) for state in states] == [(2, 500, 16), (2, 0, 16), (2, 2, 16)]


def test_padding_does_not_change_a_text(tiny_encoder, monkeypatch):
    monkeypatch.setenv("WENMAI_PRECISION", "bf16")
    encoder, text = Encoder(str(tiny_encoder), None), "茶园采摘春叶" * 3
    [alone] = encode(encoder, [text], depths=[1])
    batched, _ = encode(encoder, [text, text + "渔港"], depths=[1])
    torch.testing.assert_close(alone, batched, atol=0.05, rtol=0)  # bfloat16


def test_the_device_is_the_argument_then_the_setting_then_the_best(monkeypatch):
    assert choose_device().type == ("cuda" if torch.cuda.is_available() else "cpu")
    monkeypatch.setenv("WENMAI_DEVICE", "cuda:99")
    assert choose_device("cpu").type == "cpu"
    with pytest.raises(ModelError, match="“cuda:99” cannot be used"):
        choose_device()


def test_a_card_that_torch_cannot_compute_on_is_passed_over_with_a_word(monkeypatch, caplog):
    """The meta device stands in for it: that holds tensors too, and computes nothing."""
    ones = torch.ones
    monkeypatch.delenv("WENMAI_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", lambda *shape, device: ones(*shape, device="meta"))
    assert choose_device().type == "cpu"
    assert "Using the CPU: the CUDA card cannot be used" in caplog.text
    assert describe_device().startswith("cpu, ")
    assert "the CUDA card cannot be used" in describe_device()
    with pytest.raises(ModelError, match="“cuda” cannot be used"):
        choose_device("cuda")


def test_no_kernels_are_fetched_from_the_hub(tiny_encoder, monkeypatch):
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    assert not Encoder(str(tiny_encoder), None).load().model.use_kernels


def test_a_cache_entry_counts_only_with_its_checksum(tmp_path):
    cache, vectors = FolderStore(tmp_path), torch.ones(4, 4).half()
    remember(cache, ["茶"], vectors)
    assert recall(cache, ["茶"]).equal(vectors)
    whole = cache.get(digest(["茶"]))
    for stored in (whole[:-1], whole[:-1] + b"x", safetensors.torch.save({"vectors": vectors})):
        cache.put(digest(["茶"]), stored)
        assert recall(cache, ["茶"]) is None


def test_each_code_point_gets_its_tokens_vector(tiny_encoder):
    """KTV is one unknown token, 𠮷 another, and a space is none."""
    [rows] = Encoder(str(tiny_encoder), None).encode_characters(["𠮷 KTV茶"], depth=1)
    assert rows[:, -2:].tolist() == [[1, 1], [0, 0], [1, 0], [0, 0], [0, 1], [1, 1]]
    assert not rows[1].any()
    assert rows[2, :-2].equal(rows[4, :-2])


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-5), ("bf16", 0.1), ("int8", 0.1)])
def test_each_precision_and_depth_gives_what_transformers_does(
    tiny_encoder, monkeypatch, precision, tolerance
):
    monkeypatch.setenv("WENMAI_PRECISION", precision)
    encoder, text = Encoder(str(tiny_encoder), None), "茶园采摘春叶"
    inputs = AutoTokenizer.from_pretrained(tiny_encoder)(text, return_tensors="pt")
    plain = AutoModel.from_pretrained(tiny_encoder)(**inputs, output_hidden_states=True)
    for layer in (1, 2):
        [found] = encode(encoder, [text], depths=[layer / 2])
        wanted = plain.hidden_states[layer][:, 1:-1]
        torch.testing.assert_close(found, wanted, atol=tolerance, rtol=0)


def test_texts_end_to_end_do_not_see_each_other(tiny_encoder):
    encoder, texts = Encoder(str(tiny_encoder), None), ["茶园采摘春叶" * 3, "渔港", "山路铺设石板"]
    for text, packed in zip(texts, encode(encoder, texts, depths=[1]), strict=True):
        torch.testing.assert_close(
            packed, encode(encoder, [text], depths=[1])[0], atol=0.02, rtol=0
        )


def test_the_layers_past_the_one_needed_do_not_run(tiny_encoder, monkeypatch):
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    encoder, ran = Encoder(str(tiny_encoder), None), []
    for number, layer in enumerate(encoder.load().model.encoder.layer, 1):
        layer.register_forward_hook(lambda *_, number=number: ran.append(number))
    encode(encoder, ["茶园"], depths=[0.5])
    encode(encoder, ["茶园"], depths=[1])
    assert ran == [1, 1, 2]


def test_int8_does_not_overflow_at_the_largest_weights_and_inputs():
    found = Int8Linear(torch.ones(16, 64), None)(torch.ones(8, 64))
    torch.testing.assert_close(found, torch.full((8, 16), 64.0))


def test_a_plain_bert_runs_without_transformers_and_reports_nothing(tiny_encoder):
    code = f"""
import os, sys
from inference.encoder.frozen import Encoder
Encoder({str(tiny_encoder)!r}, "cpu").encode_characters(["茶园"], depth=1)
print("transformers" in sys.modules, os.environ["ORT_DISABLE_TELEMETRY"])
"""
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", code], env=env, text=True) == "False 1\n"


@pytest.mark.parametrize(
    ("file", "changes"),
    [
        ("config.json", {}),
        ("config.json", {"hidden_act": "sigmoid"}),
        ("tokenizer_config.json", {"do_lower_case": False, "tokenize_chinese_chars": False}),
    ],
)
def test_int8_reads_a_folder_as_transformers_does(
    tiny_encoder, tmp_path, monkeypatch, caplog, file, changes
):
    shutil.copytree(tiny_encoder, tmp_path, dirs_exist_ok=True)
    (tmp_path / file).write_text(json.dumps(json.loads((tmp_path / file).read_text()) | changes))
    texts = ["茶园 KTV，𠮷[SEP]采摘\u200b２０３１", "茶" * 100]
    found = read_texts(Encoder(str(tmp_path), "cpu").load(), texts, [1])
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    wanted = read_texts(Encoder(str(tmp_path), "cpu").load(), texts, [1])
    torch.testing.assert_close(found, wanted, atol=0.01, rtol=0)
    assert not caplog.text


def test_if_int8_fails_the_encoder_runs_without_it_and_warns(tiny_encoder, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    [states] = encode(Encoder(str(tiny_encoder), "cpu"), ["茶园"], depths=[1])
    assert states.shape == (1, 2, 16)
    assert "int8 does not work here" in caplog.text
    assert "onnxruntime" in caplog.text
