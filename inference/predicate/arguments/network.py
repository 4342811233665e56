"""For each head, a BiLSTM reads the characters around it and scores them for each role."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from inference.predicate.arguments.drafter import LAYERS, LIMIT, PREFIX, STEP, Drafter
from inference.predicate.arguments.windows import CLASSES, Array, Windows
from inference.predicate.config import Config
from inference.training.label_rows import Sources, pick

PLACE_SIZE = 32
NEW_ROLE = (-4.0, -1.0, -4.0)  # scores with which it is never drafted until it is learned


class Member(nn.Module):
    """`Drafter` repeats `forward`, from the projected vectors on, in NumPy."""

    mean: Tensor
    spread: Tensor

    def __init__(self, config: Config, width: int, roles: int) -> None:
        super().__init__()
        hidden, size = config.argument_hidden, config.argument_vector
        self.dropout = config.argument_dropout
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.project = nn.Linear(width, size)
        self.places = nn.Parameter(0.5 * torch.randn(sum(CLASSES), PLACE_SIZE))
        self.head = nn.Linear(size, PLACE_SIZE)
        inputs = [size + PLACE_SIZE, *[2 * hidden] * (LAYERS - 1)]
        self.rightward, self.leftward = (
            nn.ModuleList(nn.LSTM(one, hidden, batch_first=True) for one in inputs) for _ in "rl"
        )
        self.roles = nn.Parameter(0.04 * torch.randn(roles, 3, 2 * hidden))
        self.biases = nn.Parameter(torch.zeros(roles, 3))

    def vectors(self, encodings: Tensor) -> Tensor:
        """What is kept of each character. It does not depend on the heads."""
        standard = (encodings.float() - self.mean) / self.spread
        projected: Tensor = self.project(self._drop(standard))
        return projected.clamp(-LIMIT, LIMIT)

    def forward(self, encodings: Sequence[Tensor], windows: Windows) -> Tensor:
        """[windows, characters, roles, 3], as `Chart` takes them."""
        vectors = self.vectors(pad_sequence(list(encodings), batch_first=True))
        is_head = torch.from_numpy(windows.is_head)[:, :, None]
        head = self.head((vectors * is_head).sum(dim=1) / is_head.sum(dim=1))
        places = nn.functional.embedding(torch.from_numpy(windows.places), self.places).sum(dim=2)
        states = torch.cat([self._drop(vectors), places + head[:, None]], dim=2)
        mirror = tuple(map(torch.from_numpy, windows.mirror))
        for layer in range(LAYERS):
            rightward = self.rightward[layer](states)[0]
            leftward = self.leftward[layer](states[mirror])[0][mirror]
            read = self._drop(torch.cat([rightward, leftward], dim=2))
            states = states + read if layer else read
        return torch.einsum("wch,rkh->wcrk", states, self.roles) + self.biases

    def pick_roles(self, sources: Sources) -> None:
        self.roles = pick(self.roles, sources)
        self.biases = pick(self.biases, sources, blank=torch.tensor(NEW_ROLE))

    def _drop(self, values: Tensor) -> Tensor:
        """Torch's own dropout draws its numbers several times slower on a CPU."""
        if not self.training:
            return values
        return values * ((torch.rand(values.shape) >= self.dropout) / (1 - self.dropout))


class ArgumentNetwork(nn.Module):
    """Its members are trained apart, and their scores are averaged."""

    calibration: Tensor  # the slope and intercept that correct an argument's log odds

    def __init__(self, config: Config, width: int, roles: int) -> None:
        super().__init__()
        self.members = nn.ModuleList(Member(config, width, roles) for _ in range(config.members))
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]))

    def each(self) -> list[Member]:
        return [member for member in self.members if isinstance(member, Member)]

    @torch.no_grad()
    def vectors(self, encoding: Tensor) -> Array:
        """[characters, members, size] of one sentence, in eight bits."""
        stacked = torch.stack([member.vectors(encoding) for member in self.each()], dim=1)
        return (stacked / STEP).round().to(torch.int8).numpy()

    def weights(self) -> dict[str, Tensor]:
        """As a model folder holds them."""
        return {PREFIX + name: weight.half() for name, weight in self.state_dict().items()}

    def drafter(self, roles: Sequence[str]) -> Drafter:
        return Drafter({name: weight.numpy() for name, weight in self.weights().items()}, roles)
