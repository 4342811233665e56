"""Linear layers in 8-bit integers, through oneDNN. On x86 they are the fastest that a CPU has."""

import torch
from torch import Tensor, nn

ZERO = 128  # inputs are unsigned
INPUT_LEVELS = 126  # one short of the range, since bfloat16 may round up


class Int8Linear(nn.Module):
    """Each token and each output has a scale of its own, so no text depends on its batch."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        # Without VNNI, pairs of products are summed in 16 bits, which full weights overflow.
        levels = 127 if torch.cpu._is_vnni_supported() else 63
        self.bias = weight.new_zeros(len(weight)) if bias is None else bias.detach().clone()
        weight = weight.detach().float()
        self.scales = weight.abs().amax(dim=1).clamp(min=1e-8) / levels
        whole = (weight / self.scales[:, None]).round().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(whole, None)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)

    def forward(self, inputs: Tensor) -> Tensor:
        # Passes over the activations cost as much as the product does, so they are few.
        rows = inputs.flatten(0, -2)
        scratch = rows.abs()
        # [rows, 1]. Positive floats sort as their bits do, and integers are compared faster.
        bits = scratch.view(torch.int16 if rows.element_size() == 2 else torch.int32)
        steps = bits.amax(dim=1, keepdim=True).view(rows.dtype).clamp_(min=1e-8) / INPUT_LEVELS
        torch.mul(rows, 1 / steps, out=scratch).round_()
        # Only the conversion to signed bytes is vectorised.
        whole = scratch.to(torch.int8).view(torch.uint8).add_(ZERO)
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, ZERO),
            *(self.packed, self.scales, self.zeros, None),
            *(1.0, 0, inputs.dtype, "none", [], ""),
        )
        return torch.addcmul(self.bias, outputs, steps, out=outputs).view(*inputs.shape[:-1], -1)


def quantise(model: nn.Module) -> None:
    for name, child in model.named_children():
        if isinstance(child, nn.Linear):
            setattr(model, name, Int8Linear(child.weight, child.bias))
        else:
            quantise(child)
