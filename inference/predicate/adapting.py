"""A tagger as the parent of one that learns another scheme."""

import copy

from inference.predicate.tagger import Tagger
from inference.schemes import Scheme
from inference.schemes.mapping import sources
from inference.training.label_rows import pick_outputs


def adapt(tagger: Tagger, scheme: Scheme) -> Tagger:
    """A copy that finds the same heads. The patterns that it did not know are still to learn."""
    adapted = copy.copy(tagger)
    adapted.network = network = copy.deepcopy(tagger.network)
    adapted.scheme = network.scheme = scheme
    network.patterns = scheme.names
    patterns = [None if at is None else at + 1 for at in sources(tagger.scheme, scheme)]
    pick_outputs(network.classify.get_submodule("2"), [0, *patterns])  # 0 scores the head itself
    return adapted


def under_current_names(tagger: Tagger, scheme: Scheme) -> Tagger:
    """The same tagger, after its patterns were renamed or merged."""
    renamed = copy.copy(tagger)
    renamed.network = copy.copy(tagger.network)
    renamed.network.patterns = [scheme.current(name) or name for name in tagger.network.patterns]
    renamed.scheme = scheme
    return renamed
