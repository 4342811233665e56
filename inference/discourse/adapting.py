"""A paragraph parser as the parent of one that learns another scheme."""

import copy

import torch
from torch import nn

from inference.discourse.article_parser import ArticleParser
from inference.discourse.fast.network import Member
from inference.discourse.fast.parser import FastParser
from inference.discourse.paper.network import Network as PaperNetwork
from inference.discourse.paper.parser import PaperParser
from inference.discourse.span_scorer import center_table
from inference.label_rows import Sources, pick, pick_outputs
from inference.schemes import Scheme
from inference.schemes.mapping import sources


def adapt(parser: ArticleParser, scheme: Scheme) -> ArticleParser:
    """A copy with the same structure weights. The labels that it lacked are still to learn."""
    if not scheme.differences(parser.scheme):
        return parser
    assert isinstance(parser, FastParser | PaperParser)
    adapted, places = copy.copy(parser), sources(parser.scheme, scheme)
    adapted.network = copy.deepcopy(parser.network)
    adapted.scheme = adapted.network.scheme = scheme
    for module in adapted.network.modules():
        if isinstance(module, Member | PaperNetwork):
            pick_outputs(module.relation.output[-1], places)
            module.center = _centers(module.center, places, scheme)
        if isinstance(module, Member):
            votes = [pick(one.T, places).T for one in module.probe.chunk(3, dim=1)]
            module.probe = nn.Parameter(torch.cat(votes, dim=1).detach().contiguous())
    return adapted


def _centers(old: torch.Tensor, places: Sources, scheme: Scheme) -> nn.Parameter:
    usual = center_table(scheme).to(old.device)
    rows = [row if at is None else old[at] for row, at in zip(usual, places, strict=True)]
    return nn.Parameter(torch.stack(rows).detach())
