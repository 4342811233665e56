"""Loads a parser of formats 1 to 3."""

import re

import torch
from torch import Tensor
from torch.nn.functional import pad

from inference.discourse.decoding.links import DESCRIPTION_SIZE
from inference.discourse.parser import Parser
from inference.discourse.spans.features import CUES, Featuriser
from inference.discourse.spans.parser import SpanParser
from inference.folders.earlier.fast import FastParser
from inference.folders.earlier.paper import PaperParser
from inference.folders.saving import Saved

CUES_THEN = 36  # today's first
BIDIRECTIONAL = re.compile(r"(scoring\.\d+\.\w+)\.(\w+_l0)(_reverse)?")
PARSERS: dict[str, type[FastParser | PaperParser]] = {"fast": FastParser, "paper": PaperParser}


def restore_earlier(saved: Saved, device: str | None) -> Parser:
    if "unit" in saved.settings:
        return SpanParser.restore(saved._replace(weights=_of_clauses(saved.weights)), device)
    return PARSERS[saved.recipe](saved, device)


def _of_clauses(then: dict[str, Tensor]) -> dict[str, Tensor]:
    """It is today's network with fewer inputs. With zeros for the others, it parses as it did."""
    with torch.device("meta"):
        statistics = Featuriser(then["segmenting.0.project.weight"].shape[1]).state_dict()
    now = {
        f"featuriser.{name}": torch.full(one.shape, float("mean" not in name))
        for name, one in statistics.items()
    }
    for name, weight in then.items():
        if found := BIDIRECTIONAL.fullmatch(name):
            name = f"{found[1]}.ways.{int(bool(found[3]))}.{found[2]}"
        elif name.endswith((".cues.weight", ".layout.weight", ".posts.weight")):
            halves = weight.chunk(1 + name.endswith(".posts.weight"), dim=1)  # a post has two sides
            weight = torch.cat([pad(half, (0, CUES - CUES_THEN)) for half in halves], dim=1)
        elif name.endswith(".widths"):
            now[name.replace("widths", "described")] = torch.zeros(
                DESCRIPTION_SIZE, weight.shape[-1]
            )
        now[name] = weight
    return now
