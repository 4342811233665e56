"""How the log tells of changes to items. It names them by number, and quotes nothing of them."""

from collections.abc import Sequence

from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import Message
from inference.messages import joined

MAX_NAMED = 10


def name_texts(count: int, ids: Sequence[int] = ()) -> Message:
    """By their numbers, if `ids` are just those that were changed, and few."""
    numbers = ", ".join(f"#{pk}" for pk in sorted(ids))
    if not 0 < count == len(ids) <= MAX_NAMED:
        return tr("Texts: {count}.", count=count)
    return tr("Texts: {numbers}.", numbers=numbers)


def retitled(item: int) -> Message:
    return joined(tr("Changed the title."), name_texts(1, [item]))


def describe(action: str, texts: Message, given: Json) -> Message:
    person, part = given["person"] or "—", given["part"]
    slots = {"single": 1, "double": 2}.get(action, given["slots"])
    people = tr("Set the number of annotators to {slots}.", slots=slots)
    deeds = {
        "assign": tr("Assigned to {person}.", person=person),
        "unassign": tr("Unassigned."),
        **dict.fromkeys(("single", "double", "slots"), people),
        "unflag": tr("Cleared the flags."),
        "withdraw": tr("Withdrew from the corpus."),
        "restore": tr("Restored to the corpus."),
        "protect": tr("Protected."),
        "unprotect": tr("Lifted the protection."),
        "part": tr("Set the part to {part}.", part=part) if part else tr("Set the part to none."),
        "metadata": tr("Changed the metadata."),
    }
    return joined(deeds[action], texts)
