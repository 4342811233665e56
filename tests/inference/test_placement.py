"""Tensors stay on the right device. The meta device stands in for a card, and computes nothing."""

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from inference import load_parser, load_tagger
from inference.discourse import config as parser_config
from inference.discourse import recipes as parser_recipes
from inference.discourse.examples import Corpus
from inference.encoder import pretrained
from inference.predicate import config as tagger_config
from inference.predicate import recipes as tagger_recipes
from inference.training.run import Run
from tests.support.judgments import crime
from tests.support.texts import two_subjects

aten = torch.ops.aten
# CUDA lets these take tensors from the CPU.
MAY_MIX = aten.copy_, aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_


class Card(TorchDispatchMode):
    """Refuses to mix devices as CUDA does. What is copied back from it is random numbers."""

    def __init__(self):
        super().__init__()
        self.products = 0

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        kwargs, name = kwargs or {}, function.overloadpacket
        tensors = [one for one in tree_leaves((args, kwargs)) if isinstance(one, torch.Tensor)]
        if any(one.is_meta for one in tensors):
            self.products += name is aten.addmm
            if name is aten._local_scalar_dense:
                return False if args[0].dtype == torch.bool else 1
            if name is aten._to_copy and kwargs.get("device") == torch.device("cpu"):
                return torch.rand(args[0].shape).to(kwargs.get("dtype", args[0].dtype))
            if name not in MAY_MIX and any(one.is_cpu and one.dim() for one in tensors):
                raise RuntimeError(f"{function} was given tensors on two devices")
        return function(*args, **kwargs)


@pytest.fixture
def card(monkeypatch):
    # The meta device has no fused optimiser, and no weights to save.
    adam = torch.optim.AdamW
    monkeypatch.setattr(torch.optim, "AdamW", lambda *a, fused, **k: adam(*a, **k, foreach=False))
    monkeypatch.setattr(pretrained.Pretrained, "save", lambda *_: None)
    with Card() as mode:
        yield mode
    assert mode.products


def test_the_stand_in_refuses_what_a_card_would(card):
    layer = torch.nn.Linear(2, 2).to("meta")
    assert layer(torch.ones(1, 2, device="meta")).cpu().isfinite().all()
    with pytest.raises(RuntimeError, match="two devices"):
        layer(torch.ones(1, 2))


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("fast", {}),
        ("paper", {"tuned_layers": -1}),
        ("paper", {"tuned_layers": 0}),
        ("paper", {"tuned_layers": 1}),
    ],
)
@pytest.mark.parametrize("kind", ["parser", "tagger"])
def test_each_recipe_trains_and_predicts(card, tiny_encoder, tmp_path, kind, recipe, settings):
    (tmp_path / "encoder").symlink_to(tiny_encoder)  # in place of the tuned one
    run = Run(out=tmp_path, device="meta")
    settings = settings | {"encoder": str(tiny_encoder), "hidden": 4, "epochs": 1}
    if kind == "parser":
        small = {"members": 1} if recipe == "fast" else {"paragraph_tokens": 1}
        config = parser_config.recipes_for("paragraph")[recipe](**settings, **small)
        parser_recipes.fit(Corpus(examples=[two_subjects(1), two_subjects(2)]), config, run)
        parser = load_parser(tmp_path, device="meta")
        assert parser.parse(["茶园", "渔港", "山路"]).nodes[0].span == (1, 3)
    else:
        tagger_recipes.fit([crime(1), crime(2)], tagger_config.RECIPES[recipe](**settings), run)
        [unit] = load_tagger(tmp_path, device="meta").tag("张某盗窃。", split=False).units
        assert unit.head
