"""The roles and event types that brat's files use, which a project without texts takes on."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from annotate.formats.files import UNREADABLE, Source
from annotate.formats.judgments import brat
from annotate.messages import tr
from annotate.projects.kinds import get_kind
from annotate.projects.rules import Setup
from annotate.projects.schemes import checked
from inference.errors import WenmaiError
from inference.messages import listed
from inference.schemes import ARGUMENTS, Label, Scheme


def setup_for(sources: Iterable[Source], scheme: Scheme) -> Setup | None:
    """A scheme that a lead has chosen or worked on is never changed."""
    if scheme != ARGUMENTS:
        return None
    roles, events = dict[str, None](), dict[str, None]()
    for source in (one for one in sources if one.suffix == ".ann"):
        with suppress(WenmaiError, *UNREADABLE):  # importing it gives the reason
            for event in brat.Standoff.of(source.text).events.values():
                events[event.kind] = None
                roles |= {brat.role_among(role, event, scheme): None for role, _ in event.links}
    events.pop(brat.HEAD, None)
    added = [role for role in roles if role not in scheme.role_names]
    if not (added or events):
        return None
    usual = scheme.roles if len(added) < len(roles) or not added else ()
    try:
        wanted = replace(scheme, roles=(*usual, *_labels(added)), events=_labels(events))
        wanted = checked(get_kind("judgments"), Scheme.from_dict(wanted.to_dict()))
    except WenmaiError:
        return None
    description = tr(
        "The project's scheme takes these roles and event types from the files: {names}.",
        names=listed([*added, *events]),
    )
    return Setup({}, wanted, description)


def _labels(names: Iterable[str]) -> tuple[Label, ...]:
    return tuple(Label.from_dict({"name": name}) for name in names)
