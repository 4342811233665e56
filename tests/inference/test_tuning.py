"""The fine-tuning loop, by way of the tagger's `paper` recipe."""

from dataclasses import replace
from functools import partial

import pytest
import safetensors.torch
import torch

from inference import load_tagger
from inference.encoder import top_layers
from inference.encoder.device import choose_autocast
from inference.errors import ModelError
from inference.predicate import training
from inference.predicate.config import PaperConfig
from inference.predicate.recipes import fit
from inference.training import loop, stepping, tuning
from inference.training.checkpoints import FolderStore
from inference.training.run import Run
from tests.support.judgments import crime

EXAMPLES = [crime(seed) for seed in range(8)]


@pytest.fixture
def config(tiny_encoder):
    return PaperConfig(encoder=str(tiny_encoder), hidden=8, epochs=2, batch_size=120)


def weights(folder):
    return [(folder / name / "model.safetensors").read_bytes() for name in (".", "encoder")]


def test_the_tagger_learns_with_its_encoder_and_keeps_it(config, tmp_path):
    config = replace(config, hidden=32, dropout=0, epochs=8, batch_size=400)
    config = replace(config, learning_rate=0.02, encoder_rate=0.005)
    curve, unseen = [], [crime(seed) for seed in range(500, 510)]
    run = Run(out=tmp_path, progress=lambda *_, **losses: losses and curve.append(losses))
    fit([crime(seed) for seed in range(80)], config, run, watched=unseen)
    assert len(curve) == 8
    assert curve[-1]["held_out"] < curve[0]["held_out"] / 3
    taggings = load_tagger(tmp_path).tag_all([example.text for example in unseen])
    right = [[u.head for u in t.units] == e.heads for t, e in zip(taggings, unseen, strict=True)]
    assert sum(right) >= 8


def test_only_the_top_layer_changes_and_those_below_read_each_text_once(
    config, tiny_encoder, tmp_path, monkeypatch
):
    read, original = [], top_layers.read_framed

    def counting(encoder, texts, layers):
        read.extend({tuple(text) for text in texts})
        return original(encoder, texts, layers)

    monkeypatch.setattr(top_layers, "read_framed", counting)
    for name in ("first", "second"):
        run = Run(out=tmp_path / name, cache=FolderStore(tmp_path))
        fit(EXAMPLES, replace(config, tuned_layers=1), run)
    assert len(read) == len(set(read)) >= len(EXAMPLES)
    assert weights(tmp_path / "first") == weights(tmp_path / "second")
    before, after = (
        safetensors.torch.load_file(folder / "model.safetensors")
        for folder in (tiny_encoder, run.out / "encoder")
    )
    changed = {name[:15] for name in before if not before[name].equal(after[name])}
    assert changed == {"encoder.layer.1"}


def test_a_run_that_is_cut_off_goes_on_to_the_same_weights(config, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    fit(EXAMPLES, config, Run(out=tmp_path / "unbroken"))

    reports = []

    def crash(stage, done, total, **losses):
        reports.append(done)
        if reports.count(1) == 3:  # the first epoch's end, and two steps of the second
            raise KeyboardInterrupt

    run = Run(out=tmp_path / "broken", checkpoints=FolderStore(tmp_path), progress=crash)
    with pytest.raises(KeyboardInterrupt):
        fit(EXAMPLES, config, run)
    [whole] = tmp_path.glob("checkpoint-*")
    torn = "checkpoint-a" if whole.stem == "checkpoint-b" else "checkpoint-b"
    run.checkpoints.put(torn, whole.read_bytes()[:500])

    heard = []
    fit(EXAMPLES, config, replace(run, progress=lambda *_, **losses: heard.append(bool(losses))))
    # The first epoch's loss, the second's steps but one, and its loss
    assert heard == [True, *[False] * (len(heard) - 2), True]
    assert weights(tmp_path / "broken") == weights(tmp_path / "unbroken")

    steps = []  # that checkpoint is not of this data
    fit(EXAMPLES[1:], config, replace(run, progress=lambda _, done, *a, **k: steps.append(done)))
    assert steps[0] == 0


@pytest.mark.parametrize(("room", "parts"), [(5, [5]), (3, [3, 2]), (1, [1] * 5)])
def test_short_of_memory_a_batch_goes_in_parts_and_teaches_the_same(room, parts):
    weight, fitted = torch.zeros((), requires_grad=True), []

    def loss(batch):
        if len(batch) > room:
            torch.empty(2**50)
        fitted.append(len(batch))
        return (weight + 1) * sum(batch)

    stepper = stepping.Stepper(torch.optim.SGD([weight], lr=1))
    assert stepper.step(loss, [0.01, 0.02, 0.04, 0.08, 0.16]) == pytest.approx(0.31)
    assert (weight.item(), fitted[-len(parts) :]) == (pytest.approx(-0.31), parts)


def test_float16_scales_the_loss_and_skips_the_steps_that_overflow(tiny_encoder):
    encoder = tuning.load_for_tuning(str(tiny_encoder), Run(out=None))
    encoder.autocast, weight = torch.float16, torch.zeros((), requires_grad=True)
    optimiser = torch.optim.SGD([weight], lr=1)
    stepper = stepping.Stepper(optimiser, encoder)
    step = partial(stepper.step, lambda batch: weight.half().float() * sum(batch))
    step([1e-8])  # below float16's least number
    assert weight.item() == pytest.approx(-1e-8, rel=0.01)
    for _ in range(2):  # 3 × 65,536 and 3 × 32,768 are above its greatest
        step([3])
        assert weight.item() == pytest.approx(-1e-8, rel=0.01)
    step([3])
    assert weight.item() == pytest.approx(-1)  # clipped


def test_a_card_without_bfloat16_tunes_in_float16_unless_told_not_to(monkeypatch):
    monkeypatch.setattr(
        torch.cuda, "get_device_capability", lambda card: [(8, 6), (7, 5)][card.index]
    )
    assert choose_autocast(torch.device("cuda:0")) == torch.bfloat16
    assert choose_autocast(torch.device("cuda:1")) == torch.float16
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    assert choose_autocast(torch.device("cuda:1")) is None


def test_with_no_room_for_one_text_it_says_so(config, tmp_path, monkeypatch, caplog):
    def full(*args, **options):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(training, "total_loss", full)
    with pytest.raises(ModelError, match="too little memory"):
        fit(EXAMPLES, config, Run(out=tmp_path))
    assert "computing the encoder's layers twice" in caplog.text


def test_with_no_room_for_the_optimisers_state_it_says_so_too(config, tmp_path, monkeypatch):
    monkeypatch.setattr(torch, "zeros_like", lambda _: torch.empty(2**50))
    with pytest.raises(ModelError, match="too little memory"):
        fit(EXAMPLES, config, Run(out=tmp_path))


def test_a_step_makes_no_new_state():
    layer = torch.nn.Linear(2, 1)
    optimiser = stepping.new_optimiser([layer])
    before = [one.data_ptr() for state in optimiser.state.values() for one in state.values()]
    stepping.Stepper(optimiser).step(lambda batch: layer(torch.ones(2)).sum(), [1])
    assert [
        one.data_ptr() for state in optimiser.state.values() for one in state.values()
    ] == before
    assert optimiser.state[layer.bias]["step"] == 1
