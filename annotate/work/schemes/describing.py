"""An edit of a scheme in sentences, for its preview and for the log."""

from collections.abc import Iterator

from annotate.messages import tr
from annotate.work.schemes.edits import Edit, is_narrower, most_similar, names_of
from annotate.work.schemes.impact import Impact
from inference.errors import Message
from inference.messages import listed


def describe(edit: Edit) -> Iterator[Message]:
    before, after, moves = edit.before, edit.after, edit.change.moves
    if before.name != after.name:
        yield tr("The scheme is now called “{name}”.", name=after.name)
    going = {old: new for old, new in moves.items() if old not in edit.change.retired}
    for old, new in moves.items():
        if old not in going and old not in before:
            yield tr("“{old}” is retired, and its uses are removed.", old=old)
            continue
        if old not in going:
            yield tr("“{old}” is retired, and its uses get “{new}”.", old=old, new=new)
            continue
        sources = (before.label(name) for name in going if going[name] == new)
        was_there = before.layer_of(new) and new not in moves
        if was_there or most_similar(after.label(new), sources).name != old:
            yield tr("“{old}” is merged into “{new}”.", old=old, new=new)
        else:
            yield tr("“{old}” is renamed “{new}”.", old=old, new=new)
        if is_narrower(after.label(new), before.label(old)):
            yield tr(
                "“{new}” allows fewer nuclearities or children than “{old}”. Nodes are changed to "
                "fit, also in files that are imported later.",
                old=old,
                new=new,
            )
    if added := edit.added:
        yield (
            tr("Added: {names}.", names=listed(added))
            if edit.restores is None
            else tr("Brought back: {names}.", names=listed(added))
        )
    if edit.narrowed:
        yield tr(
            "Fewer nuclearities or children are allowed: {names}.", names=listed(edit.narrowed)
        )
    kept = [name for name in names_of(before) if name not in moves and name not in edit.narrowed]
    if edited := [name for name in kept if before.label(name) != after.label(name)]:
        yield tr("Edited: {names}.", names=listed(edited))
    if before.categories != after.categories:
        yield tr("The classes are changed.")
    if kept != [name for name in names_of(after) if name in kept]:
        yield tr("The order is changed.")
    if edit.change.name(before.default) != after.default or before.default in edit.change.retired:
        yield tr("The default is now “{name}”.", name=after.default)
    if after.default_list not in (None, edit.change.name(before.default_list or "")):
        yield tr("The default for lists is now “{name}”.", name=after.default_list)


def describe_effects(edit: Edit, impact: Impact) -> Iterator[Message]:
    """The edit's effects, other than the number of labels that change."""
    if edit.restores is not None:
        yield tr("Work that has not been saved since gets its own labels back.")
    for what, number in impact.effects.values():
        yield tr("{what}: {count}.", what=what, count=number)
    if impact.lost_formats:
        yield tr("These export formats no longer fit: {names}.", names=listed(impact.lost_formats))
    retired = (
        one
        for one in edit.change.retired
        if edit.after.layers[edit.before.layer_of(one) or "labels"]
    )
    if refused := [*retired, *edit.narrowed]:
        yield tr(
            "A file is refused from now on if it uses what is taken away here: {names}.",
            names=listed(refused),
        )


def count(impact: Impact) -> Message:
    return tr(
        "Labels that change: {uses}. Annotations: {annotations}. Texts: {items}.",
        uses=impact.uses.total(),
        annotations=impact.annotations,
        items=impact.items,
    )
