import torch
from torch import nn

from inference.discourse.paper.recurrence import run_together


def test_it_gives_the_states_and_gradients_that_torchs_grus_do():
    torch.manual_seed(0)
    grus = [nn.GRU(5, 4, 3, bidirectional=True).double() for _ in range(2)]
    texts = [torch.randn(length, 5).double().requires_grad_() for length in (3, 7, 1)]
    inputs = [*texts, *(weight for gru in grus for weight in gru.parameters())]

    def with_gradients(states):
        return states, torch.autograd.grad(sum(one.sin().sum() for one in states), inputs)

    torch.testing.assert_close(
        with_gradients(run_together(grus, texts)),
        with_gradients([torch.stack([gru(text)[0] for gru in grus]) for text in texts]),
    )
