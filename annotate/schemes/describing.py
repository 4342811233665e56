"""An edit of a scheme in sentences, for its preview and for the log."""

from collections.abc import Iterator

from annotate.messages import tr
from annotate.schemes.edits import Edit
from annotate.schemes.impact import Impact
from inference.errors import Message
from inference.messages import listed


def describe(edit: Edit) -> Iterator[Message]:
    before, after, moves = edit.before, edit.after, edit.change.moves
    if before.name != after.name:
        yield tr("The scheme is now called “{name}”.", name=after.name)
    taken = {name for name in before.names if name not in moves}
    for old, new in moves.items():
        if old in edit.change.retired:
            yield tr("“{old}” is retired, and its uses get “{new}”.", old=old, new=new)
        elif new in taken:
            yield tr("“{old}” is merged into “{new}”.", old=old, new=new)
        else:
            yield tr("“{old}” is renamed “{new}”.", old=old, new=new)
            taken.add(new)
    if added := [name for name in after.names if name not in taken]:
        yield tr("Added: {names}.", names=listed(added))
    if edit.narrowed:
        yield tr(
            "Fewer nuclearities or children are allowed: {names}.", names=listed(edit.narrowed)
        )
    kept = [name for name in before.names if name not in moves and name not in edit.narrowed]
    if edited := [name for name in kept if before[name] != after[name]]:
        yield tr("Edited: {names}.", names=listed(edited))
    if before.categories != after.categories:
        yield tr("The classes are changed.")
    if kept != [name for name in after.names if name in kept]:
        yield tr("The order is changed.")
    if edit.change.name(before.default) != after.default or before.default in edit.change.retired:
        yield tr("The default is now “{name}”.", name=after.default)
    if after.default_list not in (None, edit.change.name(before.default_list or "")):
        yield tr("The default for lists is now “{name}”.", name=after.default_list)


def count(impact: Impact) -> Message:
    return tr(
        "Labels that change: {uses}. Annotations: {annotations}. Texts: {items}.",
        uses=impact.uses.total(),
        annotations=impact.annotations,
        items=impact.items,
    )
