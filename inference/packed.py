"""BERT for a CPU: texts end to end without padding, through int8 layers in few passes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from inference.grouping import runs_within
from inference.pretrained import CPU_BATCH, Pretrained
from inference.quantised import Int8Linear


class Layer:
    def __init__(self, layer: Any, heads: int) -> None:
        own, after = layer.attention.self, layer.attention.output
        # One product gives queries, keys and values, with attention's scale in the queries.
        parts = (own.query, (own.query.out_features / heads) ** -0.5), (own.key, 1), (own.value, 1)
        self.project = Int8Linear(
            torch.cat([part.weight * scale for part, scale in parts]),
            torch.cat([part.bias * scale for part, scale in parts]),
        )
        self.mix, self.widen, self.narrow = (
            Int8Linear(part.dense.weight, part.dense.bias)
            for part in (after, layer.intermediate, layer.output)
        )
        self.norms: Sequence[Callable[[Tensor], Tensor]]
        self.norms = after.LayerNorm, layer.output.LayerNorm
        self.activate = layer.intermediate.intermediate_act_fn
        self.heads = heads

    def __call__(self, states: Tensor, lengths: list[int]) -> Tensor:
        attended = torch.cat([self._attend(text) for text in self.project(states).split(lengths)])
        states = self.norms[0](self.mix(attended).add_(states))
        return self.norms[1](self.narrow(self.activate(self.widen(states))).add_(states))

    def _attend(self, text: Tensor) -> Tensor:
        """At these lengths, plain products take half as long as torch's fused attention."""
        # each [heads, tokens, width / heads]
        query, key, value = text.view(len(text), 3, self.heads, -1).permute(1, 2, 0, 3).contiguous()
        return torch.bmm(query.bmm(key.mT).softmax(dim=-1), value).transpose(0, 1).flatten(1)


class PackedBert(Pretrained):
    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        heads = model.config.num_attention_heads
        self.layers = [Layer(layer, heads) for layer in model.encoder.layer]
        model.encoder.layer, self._stacks = nn.ModuleList(), []  # frees the unquantised weights

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        rows = sorted(range(len(lengths)), key=lambda row: -lengths[row])
        return runs_within(CPU_BATCH, rows, lengths.__getitem__)

    def read(self, texts: Sequence[list[int]], layers: Sequence[int]) -> Sequence[Tensor]:
        lengths = [len(text) for text in texts]
        ids = torch.tensor([[token for text in texts for token in text]])
        positions = torch.cat([torch.arange(length) for length in lengths])[None]
        # each [tokens of all texts, width]
        states = [self.model.embeddings(ids, torch.zeros_like(ids), positions)[0]]
        for layer in self.layers[: max(layers)]:
            states.append(layer(states[-1], lengths))
        return torch.stack([states[layer] for layer in layers]).float().split_with_sizes(lengths, 1)
