"""Only the first piece of a long judgment had its metadata, so a filter found only that."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations

PIECE_SIZE = 100
PARTS = ["", "train", "dev", "test"]
FIELDS = ("first_piece", "metadata", "part", "is_withdrawn")


def pieces_in_order(items: Any) -> Iterator[Any]:
    """Without their texts, and with no cursor left open."""
    items, last = items.only("project", "batch", "source", "size", "content", *FIELDS), 0
    while chunk := list(items.filter(pk__gt=last).order_by("pk")[:200]):
        for item in chunk:
            content, item.content = item.content, None
            item.name, item.number = content["document"], content["part"]
            item.has_text = bool(content["text"])
            yield item
        last = chunk[-1].pk


def continues(first: Any, second: Any) -> bool:
    is_one_text = first.has_text or first.source.rsplit(":", 1)[0] != first.name
    return bool(is_one_text and first.name == second.name and first.number < second.number)


def long_judgments(items: Any) -> Iterator[list[Any]]:
    latest: dict[tuple[int, int], list[Any]] = {}  # two imports may have run at once
    for item in pieces_in_order(items):
        pieces = latest.setdefault((item.project_id, item.batch_id), [])
        if pieces and not continues(pieces[-1], item):
            if len(pieces) > 1:
                yield list(pieces)
            pieces.clear()
        pieces.append(item)
    yield from (pieces for pieces in latest.values() if len(pieces) > 1)


def cut_for_length(pieces: list[Any]) -> list[list[Any]]:
    """Loose sentences also became items of their own wherever their metadata changed."""
    runs = [[pieces[0]]]
    for piece in pieces[1:]:
        if piece.has_text or not piece.metadata or runs[-1][-1].size >= PIECE_SIZE:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def make_whole(apps: Any, _: Any) -> None:
    items = apps.get_model("corpus", "Item").objects
    for pieces in long_judgments(items.filter(project__kind="judgments")):
        part = max((piece.part for piece in pieces), key=PARTS.index)
        for run in cut_for_length(pieces):
            metadata = {key: value for one in run[::-1] for key, value in one.metadata.items()}
            for piece in run:
                piece.first_piece = pieces[0].pk
                piece.metadata = metadata | piece.metadata
                piece.part = piece.part or part
                piece.is_withdrawn |= run[0].is_withdrawn
        items.bulk_update(pieces, FIELDS)


def note_protection(apps: Any, _: Any) -> None:
    """Undoing an import of finished labels lifted it, whoever had given it."""
    additions = apps.get_model("corpus", "Addition").objects
    additions.filter(prediction=None, item__is_protected=True).update(protects=True)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0009_pieces_and_additions")]

    operations = [
        migrations.RunPython(make_whole, migrations.RunPython.noop),
        migrations.RunPython(note_protection, migrations.RunPython.noop),
    ]
