"""A tagger as the parent of one that learns another scheme."""

import copy
from collections.abc import Callable, Sequence

from inference.predicate.network import event_layer
from inference.predicate.tagger import Tagger
from inference.schemes import Scheme
from inference.schemes.mapping import sources
from inference.training.label_rows import pick_outputs


def adapt(tagger: Tagger, scheme: Scheme) -> Tagger:
    """A copy that finds the same heads. The labels that it did not know are still to learn."""
    adapted = copy.copy(tagger)
    adapted.network = network = copy.deepcopy(tagger.network)
    adapted.scheme = network.scheme = scheme
    network.patterns = scheme.names
    patterns = [None if at is None else at + 1 for at in sources(tagger.scheme, scheme)]
    pick_outputs(network.classify.get_submodule("2"), [0, *patterns])  # 0 scores the head itself
    events = _sources(tagger.scheme.event_names, scheme.event_names, scheme.current_event)
    network.events = scheme.event_names
    if network.typify and events:
        pick_outputs(network.typify, [0, *(None if at is None else at + 1 for at in events)])
    else:
        inputs = network.classify.get_parameter("0.weight").shape[1]
        network.typify = event_layer(inputs, len(events))
    arguments = copy.deepcopy(tagger.arguments) if scheme.roles else None
    roles = _sources(tagger.scheme.role_names, scheme.role_names, scheme.current_role)
    for member in arguments.each() if arguments else ():
        member.pick_roles(roles)
    return adapted.with_network(arguments)


def _sources(
    known: Sequence[str], wanted: Sequence[str], current: Callable[[str], str | None]
) -> list[int | None]:
    """As `sources` does for patterns."""
    places = {current(name): at for at, name in reversed(list(enumerate(known)))}
    places |= {name: at for at, name in enumerate(known)}
    return [places.get(name) for name in wanted]


def under_current_names(tagger: Tagger, scheme: Scheme) -> Tagger:
    """The same tagger, after its labels were renamed or merged."""
    renamed = copy.copy(tagger)
    renamed.network = copy.copy(tagger.network)
    renamed.network.patterns = [scheme.current(name) or name for name in tagger.network.patterns]
    renamed.network.events = [one and scheme.current_event(one) for one in tagger.network.events]
    renamed.drafter = tagger.drafter and tagger.drafter.named_as_in(scheme)
    renamed.scheme = scheme
    return renamed
