"""A long text is imported as several items, its pieces. Here they are treated as one again."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from django.db.models import Q, QuerySet

from annotate.corpus.models import Item
from annotate.projects.documents import Document
from annotate.projects.models import Project


def all_pieces(item: Item) -> QuerySet[Item]:
    """The pieces of the item's text, in order. Usually that is the item alone."""
    if item.first_piece is None:
        return Item.objects.filter(pk=item.pk)
    return Item.objects.filter(project=item.project_id, first_piece=item.first_piece).order_by("pk")


def with_pieces(project: Project, items: QuerySet[Item]) -> QuerySet[Item]:
    """The items, and all the other pieces of their texts."""
    is_wanted = Q(pk__in=items.values("pk")) | Q(pk__in=_others(project, items).values("pk"))
    return project.items.filter(is_wanted).order_by("pk")


def other_pieces(project: Project, items: QuerySet[Item], *, even_unlike: bool) -> list[int]:
    """The ids, in order. Sentences that each came with metadata of their own are `unlike`."""
    others = _others(project, items).order_by("pk")
    if even_unlike:
        return list(others.values_list("pk", flat=True))
    chosen = defaultdict(list)
    for first, metadata in _pieces_among(items).values_list("first_piece", "metadata"):
        chosen[first].append(metadata)
    rows = others.values_list("pk", "first_piece", "metadata")
    return [pk for pk, first, metadata in rows if metadata in chosen[first]]


def _pieces_among(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.filter(first_piece__isnull=False).order_by()


def _others(project: Project, items: QuerySet[Item]) -> QuerySet[Item]:
    chosen = _pieces_among(items)
    pieces = project.items.filter(first_piece__in=chosen.values("first_piece"))
    return pieces.exclude(pk__in=chosen.values("pk"))


class Linker:
    """Sets `first_piece`, as an import's documents go by."""

    def __init__(self, project: Project) -> None:
        self._rules = project.get_kind().text
        self._last: tuple[Document, Item] | None = None

    def link(
        self, stored: Iterable[tuple[Document, Item]], *, is_new: Callable[[Item], bool]
    ) -> None:
        """Link the pieces of each text. Some may have been stored by an earlier import."""
        texts = [[self._last[1]]] if self._last else []
        for document, item in stored:
            if self._last and self._rules and self._rules.continues(self._last[0], document):
                texts[-1].append(item)
            else:
                texts.append([item])
            self._last = document, item
        unlinked = []
        for pieces in texts:
            if len(pieces) > 1 and any(map(is_new, pieces)):
                known = (piece.first_piece for piece in pieces if piece.first_piece)
                first = next(known, pieces[0].pk)
                for piece in pieces:
                    if piece.first_piece is None:
                        piece.first_piece = first
                        unlinked.append(piece)
        Item.objects.bulk_update(unlinked, ["first_piece"])
