"""A project's final work, as files."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from annotate.corpus.models import Item, ItemStatus
from annotate.corpus.selectors import CHUNK, require_finished
from annotate.jobs.report import Report
from annotate.projects.documents import Document, Files
from annotate.projects.kinds import get_kind, kind_names
from annotate.projects.models import Project
from annotate.releases.splitting import Piece, Split
from annotate.work.models import Annotation, Revision
from inference.errors import Message, WenmaiError
from inference.progress import Progress

LEFT_OUT = {
    "disputed": Message(
        en="Its answers differ and no reviewer has settled them, so it was left out.",
        zh="多人的答案不一致，且尚未经过审核，因此未导出。",
    ),
    "incomplete": Message(
        en="It still waits for an answer, so it was left out.",
        zh="仍在等待其他答案，因此未导出。",
    ),
}


@dataclass(slots=True)
class Entry:
    """An item with the revision that was final when the export began."""

    item: int
    revision: int
    source: str
    size: int
    settled_by: str
    part: str = ""


def formats_help() -> str:
    return "; ".join(f"{', '.join(get_kind(name).writers)} for {name}" for name in kind_names())


def check_export(project: Project, format: str) -> None:
    if format not in project.rules.writers:
        known = ", ".join(project.rules.writers)
        raise WenmaiError(
            f"This project cannot be exported as “{format}”. Its formats are: {known}",
            f"该项目不能导出为“{format}”。可用格式：{known}",
        )
    require_finished(project)


class Export:
    """One query fixes what goes out, so people can work on meanwhile."""

    def __init__(
        self, project: Project, format: str, *, split: Split | None = None, progress: Progress
    ) -> None:
        check_export(project, format)
        self._rules, self._format, self._progress = project.rules, format, progress
        self.report, self.entries = Report(), list[Entry]()
        submitted = Annotation.objects.filter(item=OuterRef("pk"), submitted_at__isnull=False)
        items = project.items.in_corpus().filter(Exists(submitted)).order_by("pk")
        rows = items.values_list("pk", "final", "source", "size", "settled_by", "status")
        for item, final, source, size, settled_by, status in rows:
            if final:
                self.entries.append(Entry(item, final, source, size, settled_by))
            else:
                reason = "disputed" if status == ItemStatus.DISPUTED else "incomplete"
                self.report.add(source, reason, LEFT_OUT[reason])
        if split:
            self._deal(split)

    def files(self) -> Files:
        """Each file's path and contents. The parts of a split are folders."""
        for part in sorted({entry.part for entry in self.entries}):
            documents = self._counted([entry for entry in self.entries if entry.part == part])
            for name, pieces in self._rules.writers[self._format](documents):
                yield f"{part}/{name}" if part else name, pieces

    def _deal(self, split: Split) -> None:
        pieces = []
        for item, document in _load(self.entries):
            pieces.append(Piece(self._rules.origin(document) or item.digest, item.size))
            self._progress("export", 0, len(self.entries))
        parts = split.deal(pieces)
        for entry, piece in zip(self.entries, pieces, strict=True):
            entry.part = parts[piece.group]

    def _counted(self, entries: list[Entry]) -> Iterator[Document]:
        for item, document in _load(entries):
            yield document
            self.report.add(item.source, "exported")
            self._progress("export", self.report.counts["exported"], len(self.entries))


def _load(entries: list[Entry]) -> Iterator[tuple[Item, Document]]:
    for at in range(0, len(entries), CHUNK):
        chunk = entries[at : at + CHUNK]
        items = Item.objects.in_bulk([entry.item for entry in chunk])
        revisions = Revision.objects.in_bulk([entry.revision for entry in chunk])
        for entry in chunk:
            item = items[entry.item]
            item.final = revisions[entry.revision]
            yield item, item.to_document()
