"""Several BiGRUs over a batch of texts at once, for a CPU.

There torch runs a GRU one step, one direction and one operation at a time, and the bookkeeping
takes far longer than the arithmetic. Here all directions share each step.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout
from torch.nn.utils.rnn import pad_sequence


def run_together(grus: Sequence[nn.GRU], texts: Sequence[Tensor]) -> list[Tensor]:
    """What each BiGRU gives for each [tokens, width] text: [grus, tokens, 2 * hidden]."""
    lengths = torch.tensor([len(text) for text in texts])
    steps, count, first = int(lengths.max()), len(texts), grus[0]
    # Row r of the flattened [steps, texts] trades places with row mirror[r], reversing each text.
    backwards = (lengths - 1 - torch.arange(steps)[:, None]) % steps
    mirror = (backwards * count + torch.arange(count)).flatten()

    def turned(both: Tensor) -> Tensor:
        """[grus, 2, rows, width], with the second direction's rows reversed."""
        rightward, leftward = both.unbind(1)
        return torch.stack([rightward, leftward.index_select(1, mirror)], dim=1)

    # [grus, rows, width]
    states = pad_sequence(list(texts)).flatten(0, 1).expand(len(grus), -1, -1)
    for layer in range(first.num_layers):
        on_input, on_state, input_bias, state_bias = (
            torch.stack(
                [getattr(g, f"{name}_l{layer}{way}") for g in grus for way in ("", "_reverse")]
            )
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        inputs = dropout(states, first.dropout, first.training and layer > 0)
        weights = on_input.view(len(grus), -1, inputs.shape[-1])
        fed = torch.baddbmm(input_bias.view(len(grus), 1, -1), inputs, weights.mT)
        fed = turned(torch.unflatten(fed, 2, (2, -1)).transpose(1, 2))
        fed = fed.view(2 * len(grus), steps, count, -1).transpose(0, 1)
        found = Recurrence.apply(fed, on_state, state_bias)  # type: ignore[no-untyped-call]
        found = turned(found.transpose(0, 1).reshape(len(grus), 2, steps * count, -1))
        states = found.transpose(1, 2).flatten(2)
    rows = torch.unflatten(states, 1, (steps, count)).unbind(2)
    return [own[:, :length] for own, length in zip(rows, lengths.tolist(), strict=True)]


class Recurrence(torch.autograd.Function):
    """A GRU's steps, as torch defines them. Tensors are [steps, directions, texts, width]."""

    @staticmethod
    def forward(ctx: Any, fed: Tensor, weights: Tensor, biases: Tensor) -> Tensor:
        """`fed` is the inputs through their weights. The `weights` are those on the state."""
        hidden, biases, across = weights.shape[-1], biases[:, None], weights.mT.contiguous()
        states = fed.new_zeros(len(fed) + 1, *fed.shape[1:3], hidden)
        own = fed.new_empty(fed.shape)
        gates, news = (part.contiguous().clone() for part in torch.split(fed, 2 * hidden, -1))
        resets, updates = gates.chunk(2, dim=-1)
        parts = own, *torch.split(own, 2 * hidden, -1), gates, resets, updates, news
        for state, following, sums, for_gates, for_new, gate, reset, update, new in zip(
            states[:-1], states[1:], *parts, strict=True
        ):
            torch.baddbmm(biases, state, across, out=sums)
            gate.add_(for_gates).sigmoid_()
            torch.lerp(new.addcmul_(reset, for_new).tanh_(), state, update, out=following)
        ctx.save_for_backward(weights, states, own[..., 2 * hidden :], resets, updates, news)
        return states[1:].clone()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        weights, states, for_new, resets, updates, news = ctx.saved_tensors
        before, totals = states[:-1], gradients[0].contiguous().clone()
        # How a state changes with the sum inside each of its gates
        by_new = (1 - updates) * (1 - news * news)
        by_reset = by_new * for_new * resets * (1 - resets)
        by_update = (before - news) * updates * (1 - updates)
        own = torch.stack([by_reset, by_update, by_new * resets], dim=3)
        carried = torch.zeros_like(totals[0])
        for total, sums, update in reversed(list(zip(totals, own, updates, strict=True))):
            sums.mul_(total.add_(carried)[:, :, None])
            carried = torch.baddbmm(total * update, sums.flatten(2), weights)
        fed = torch.cat([own[..., :2, :].flatten(3), by_new * totals], dim=3)
        # each [directions, steps * texts, width]
        own, before = (one.transpose(0, 1).flatten(1, 2) for one in (own.flatten(3), before))
        return fed, own.mT @ before, own.sum(dim=1)
