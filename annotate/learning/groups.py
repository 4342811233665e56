"""What must stay on one side of any split: the pieces of a document, and near-duplicates."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from django.db.models import Exists, OuterRef, Q

from annotate.corpus.models import Item, Part
from annotate.corpus.near_duplicates import lowest_linked, twin_groups, twins_among
from annotate.corpus.selectors import CHUNK
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from annotate.projects.models import Project
from annotate.work.models import Revision

RESERVED = (Part.DEV.value, Part.TEST.value)  # never learned from; the first that exists decides


def document_of(item: Item) -> str:
    """The pieces of a judgment, and loose sentences that name it, are one document."""
    origin = item.project.get_kind().files.origin(item.to_document())
    return hashlib.sha256(origin.encode()).hexdigest() if origin else item.digest


def strictest(pieces: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each group's part, from its pieces'. Test goes before dev, and dev before train."""
    return dict(sorted(pieces, key=lambda piece: ["", *Part.values].index(piece[1])))


class Groups:
    """Of a project. A piece counts even while it is unfinished or withdrawn."""

    def __init__(self, project: Project) -> None:
        self.twins = twin_groups(project)
        documents, parts = {}, {}

        def pieces() -> Iterator[tuple[str, int, Document]]:
            for item in _items_in_question(project, self.twins):
                documents[item.pk], parts[item.pk] = document_of(item), item.part
                yield documents[item.pk], self.twins.get(item.pk, item.pk), item.to_document()

        self._firsts = _join(project.get_kind(), pieces())
        self.by_item = {item: self.of_document(name) for item, name in documents.items()}
        self.parts = strictest((self.by_item[item], part) for item, part in parts.items() if part)

    def of(self, item: Item) -> str:
        return self.by_item.get(item.pk) or self.of_document(document_of(item))

    def of_items(self, ids: Iterable[int]) -> set[str]:
        return {self.by_item[pk] for pk in ids if pk in self.by_item}

    def of_document(self, document: str) -> str:
        """A group is named after the first of its documents."""
        return self._firsts.get(document, document)


def group_documents(kind: Kind, documents: Sequence[Document]) -> list[str]:
    """The same, where there is no project: a name for each one's group."""
    names = [kind.files.origin(one) or f"\n{number}" for number, one in enumerate(documents)]
    twins = twins_among([kind.files.wording(one) for one in documents])
    firsts = _join(kind, zip(names, twins, documents, strict=True))
    return [firsts.get(name, name) for name in names]


def _items_in_question(project: Project, twins: Iterable[int]) -> Iterator[Item]:
    submitted = Revision.objects.filter(annotation__item=OuterRef("pk"), submitted=True)
    items = project.items.filter(Exists(submitted) | ~Q(part=""))
    ids = sorted({*items.values_list("pk", flat=True), *twins})
    for at in range(0, len(ids), CHUNK):
        chunk = project.items.filter(pk__in=ids[at : at + CHUNK])
        yield from chunk.select_related("final").order_by("pk")


def _join(kind: Kind, pieces: Iterable[tuple[str, int, Document]]) -> dict[str, str]:
    """A piece comes with its document's name, and a number that it shares with its twins.

    Stock sentences would chain all judgments into one, so loose sentences that name their
    document are compared a document at a time.
    """
    alike: dict[int, list[str]] = defaultdict(list)
    sentences: dict[str, list[str]] = defaultdict(list)
    first_loose: dict[int, str] = {}
    for name, twin, document in pieces:
        if document.size == 1 and kind.files.origin(document):
            sentences[name].append(kind.files.wording(document))
            first_loose.setdefault(twin, name)
        else:
            alike[twin].append(name)
    for twin, name in first_loose.items():
        alike[twin].append(name)
    pairs = [pair for names in alike.values() for pair in pairwise(names)]
    loose = list(sentences)
    twins = twins_among(["\n".join(texts) for texts in sentences.values()])
    pairs += [(name, loose[twin]) for name, twin in zip(loose, twins, strict=True)]
    names = sorted({name for pair in pairs for name in pair})
    numbers = {name: number for number, name in enumerate(names)}
    lowest = lowest_linked((numbers[one], numbers[other]) for one, other in pairs)
    return {names[number]: names[first] for number, first in lowest.items()}
