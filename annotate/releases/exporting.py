"""A project's final work, as files."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Exists, Min, OuterRef, QuerySet

from annotate.corpus.metadata import keys_of, value_of
from annotate.corpus.models import Item, ItemStatus
from annotate.corpus.selectors import CHUNK, require_finished
from annotate.formats.names import UniqueNames, safe_stem
from annotate.jobs.report import Report
from annotate.messages import tr
from annotate.projects.documents import Document, Files
from annotate.projects.kinds import get_kind, kind_names
from annotate.projects.models import Project
from annotate.releases.splitting import PARTS, Piece, Split
from annotate.work.models import Annotation, Note, Revision
from inference.errors import WenmaiError
from inference.messages import joined
from inference.progress import Progress

LEFT_OUT = {
    "disputed": tr("Its answers differ and no reviewer has settled them, so it was left out."),
    "incomplete": tr("It still waits for an answer, so it was left out."),
}
FLAGGED = tr("It was exported, though someone has flagged it and the flag is still open.")
UNFINISHED = tr("Nobody has finished its imported labels. They are in unfinished/, as they came.")
UNFIT = tr("Its imported labels are unfinished, which this format cannot hold, so it was left out.")
EMPTY_PART = tr("This part is empty: there are too few texts to draw its share from.")


@dataclass(slots=True)
class Entry:
    """An item with the revision that was final, or someone's answer, when the export began."""

    item: int
    revision: int
    source: str
    size: int
    settled_by: str = ""
    part: str = ""
    is_flagged: bool = False


def formats_help() -> str:
    return "; ".join(f"{', '.join(get_kind(name).writers)} for {name}" for name in kind_names())


def check_export(
    project: Project, format: str, *, split: Split | None = None, per_annotator: bool = False
) -> None:
    if format not in project.rules.writers:
        known = ", ".join(project.rules.writers)
        raise WenmaiError(
            tr(
                "This project cannot be exported as “{format}”. Its formats are: {known}",
                format=format,
                known=known,
            )
        )
    if obstacle := project.rules.obstacle(format):
        raise WenmaiError(
            tr(
                "This project cannot be exported as “{format}”. {obstacle} It can be as: {known}",
                format=format,
                obstacle=obstacle,
                known=", ".join(project.rules.formats),
            )
        )
    has_unfinished = format in project.rules.unfinished_formats and _unfinished(project).exists()
    if not (has_unfinished or (per_annotator and _answers(project).exists())):
        require_finished(project)
    if split and (key := split.balance_by):
        items = project.items.in_corpus().alias(value=value_of(key))
        if not items.filter(value__isnull=False).exists():
            keys = ", ".join(one.name for one in keys_of(project)) or "—"
            raise WenmaiError(
                tr("No text has the metadata “{key}”. There are: {keys}", key=key, keys=keys)
            )


def changed_meanwhile() -> WenmaiError:
    return WenmaiError(tr("A text was corrected or erased during the export. Please export again."))


class Export:
    """What goes out is fixed at the start, so people can work on meanwhile."""

    def __init__(
        self,
        project: Project,
        format: str,
        *,
        split: Split | None = None,
        per_annotator: bool = False,
        anonymous: bool = False,
        progress: Progress,
    ) -> None:
        check_export(project, format, split=split, per_annotator=per_annotator)
        self.project, self.format, self._progress = project, format, progress
        self._rules, self._folder = project.rules, "final/" if per_annotator else ""
        self.report, self.entries = Report(), list[Entry]()
        self.answers = _by_annotator(project, anonymous=anonymous) if per_annotator else {}
        submitted = Annotation.objects.filter(item=OuterRef("pk"), submitted_at__isnull=False)
        flags = Note.objects.filter(item=OuterRef("pk"), recipient=None, is_open=True)
        items = project.items.in_corpus().filter(Exists(submitted)).order_by("pk")
        rows = items.values_list(
            "pk", "final", "source", "size", "settled_by", "status", Exists(flags)
        )
        for item, final, source, size, settled_by, status, is_flagged in rows:
            if not final:
                reason = "disputed" if status == ItemStatus.DISPUTED else "incomplete"
                self.report.add(source, reason, LEFT_OUT[reason])
                continue
            self.entries.append(Entry(item, final, source, size, settled_by, is_flagged=is_flagged))
            if is_flagged:
                self.report.add(source, "flagged", FLAGGED)
        self.unfinished = list(self._take_unfinished())
        groups = (self.entries, self.unfinished, *self.answers.values())
        self._done, self._total = 0, sum(map(len, groups))
        if split:
            self._deal(split)

    def files(self) -> Files:
        """Each file's path and contents. The parts of a split, and annotators, are folders."""
        for part in sorted({entry.part for entry in self.entries}):
            entries = [entry for entry in self.entries if entry.part == part]
            yield from self._write(self._folder + (part and f"{part}/"), entries, "exported")
        for name, entries in self.answers.items():
            yield from self._write(f"annotators/{name}/", entries, "answers")
        if self.unfinished:
            yield from self._write("unfinished/", self.unfinished, "unfinished")

    def documents(self) -> Iterator[tuple[Entry, Document]]:
        """The final ones."""
        for entry, (_, document) in zip(
            self.entries, _load(self.project, self.entries), strict=True
        ):
            yield entry, document
            self._progress("export", self._done, self._total)

    def _take_unfinished(self) -> Iterator[Entry]:
        rows = _unfinished(self.project).order_by("item")
        for row in rows.values_list("item", "latest", "item__source", "item__size"):
            entry = Entry(*row)
            if self.format in self._rules.unfinished_formats:
                self.report.note(entry.source, "unfinished", UNFINISHED)
                yield entry
            else:
                self.report.note(entry.source, "warning", UNFIT)

    def _deal(self, split: Split) -> None:
        pieces = []
        for item, document in _load(self.project, self.entries):
            group = self._rules.origin(document) or item.digest
            stratum = str(item.metadata.get(split.balance_by, "")) if split.balance_by else ""
            pieces.append(Piece(group, item.size, item.part, stratum))
            self._progress("export", 0, self._total)
        parts = split.deal(pieces)
        for entry, piece in zip(self.entries, pieces, strict=True):
            entry.part = piece.part or parts[piece.group]
        filled = {entry.part for entry in self.entries}
        for part, percent in zip(PARTS, split.percents, strict=True):
            if percent and part not in filled:
                self.report.add(f"{part}/", "empty_part", EMPTY_PART)

    def _write(self, folder: str, entries: list[Entry], outcome: str) -> Files:
        for name, pieces in self._rules.writers[self.format](self._counted(entries, outcome)):
            yield folder + name, pieces

    def _counted(self, entries: list[Entry], outcome: str) -> Iterator[Document]:
        for item, document in _load(self.project, entries):
            yield document
            self.report.add(item.source, outcome)
            if losses := self._rules.losses(self.format, document):
                self.report.add(item.source, "warning", joined(*losses))
            self._done += 1
            self._progress("export", self._done, self._total)


def _unfinished(project: Project) -> QuerySet[Annotation]:
    """Labels that were imported as a beginning. People's drafts are never exported."""
    items = project.items.in_corpus().filter(final=None)
    return Annotation.objects.filter(item__in=items, author=None, submitted_at=None)


def _answers(project: Project) -> QuerySet[Annotation]:
    return Annotation.objects.filter(
        item__in=project.items.in_corpus(),
        author__isnull=False,
        is_review=False,
        is_withheld=False,
        submission__isnull=False,
    )


def _by_annotator(project: Project, *, anonymous: bool) -> dict[str, list[Entry]]:
    """By folder. People are numbered as they began, so a number means one person in each export."""
    answers: dict[str, list[Entry]] = defaultdict(list)
    fields = ("author__username", "item", "submission", "item__source", "item__size")
    for username, *entry in _answers(project).order_by("item").values_list(*fields):
        answers[username].append(Entry(*entry))
    people = Annotation.objects.filter(item__project=project, author__isnull=False, is_review=False)
    begun = people.values_list("author__username").annotate(first=Min("pk")).order_by("first")
    names = UniqueNames()
    return {
        names.take(f"annotator-{number}" if anonymous else safe_stem(username), ""): answers[
            username
        ]
        for number, (username, _) in enumerate(begun, 1)
        if username in answers
    }


def _load(project: Project, entries: list[Entry]) -> Iterator[tuple[Item, Document]]:
    for at in range(0, len(entries), CHUNK):
        chunk = entries[at : at + CHUNK]
        items = project.items.in_bulk([entry.item for entry in chunk])
        revisions = Revision.objects.in_bulk([entry.revision for entry in chunk])
        for entry in chunk:
            item, revision = items.get(entry.item), revisions.get(entry.revision)
            if not (item and revision and revision.edition == item.edition):
                raise changed_meanwhile()
            item.final = revision
            yield item, item.to_document()
