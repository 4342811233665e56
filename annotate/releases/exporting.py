"""A project's final work, as files."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from django.db.models import Exists, Min, OuterRef, QuerySet

from annotate.corpus.metadata import keys_of, value_of
from annotate.corpus.models import Item, ItemStatus, TextVersion
from annotate.corpus.selectors import CHUNK, in_chunks, require_finished
from annotate.formats import jsonl
from annotate.formats.labels_only import LABELS, RESTORE
from annotate.formats.names import UniqueNames, safe_stem
from annotate.jobs.report import Report
from annotate.learning.groups import Groups, document_of
from annotate.messages import tr
from annotate.projects.documents import Document, Files, Json
from annotate.projects.kinds import Kind, get_kind, kind_names
from annotate.projects.models import Project
from annotate.projects.relabelling import Relabelling
from annotate.releases.labels_only import LabelsOnly
from annotate.releases.mapping import plan_mapping
from annotate.releases.splitting import PARTS, Piece, Split
from annotate.work.comments import open_flags
from annotate.work.models import Annotation, Revision
from inference.errors import Message, WenmaiError
from inference.messages import joined, listed
from inference.progress import Progress

LEFT_OUT = {
    "disputed": tr("Its answers differ and no reviewer has settled them, so it was left out."),
    "incomplete": tr("It still waits for an answer, so it was left out."),
    "flagged": tr("It has an open flag, so it was held back."),
}
FLAGGED_PIECE = tr("Another piece of its document has an open flag, so it was held back.")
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
    unconfirmed: dict[str, int] = field(default_factory=dict)  # suggested texts, by sort
    public_name: str = ""  # in a labels-only export


def formats_help() -> str:
    return "; ".join(
        f"{', '.join(get_kind(name).files.writers)} for {name}" for name in kind_names()
    )


def as_mapped(project: Project, mapping: Mapping[str, str]) -> tuple[Kind, Relabelling | None]:
    """Its kind, with the scheme that the export has."""
    if not mapping:
        return project.get_kind(), None
    change = plan_mapping(project.get_kind(), mapping)
    return get_kind(project.kind, change.scheme.to_dict(), project.options), change


def check_export(
    project: Project,
    kind: Kind,
    format: str,
    *,
    split: Split | None = None,
    per_annotator: bool = False,
) -> None:
    if format not in kind.files.writers:
        known = ", ".join(kind.files.writers)
        raise WenmaiError(
            tr(
                "This project cannot be exported as “{format}”. Its formats are: {known}",
                format=format,
                known=known,
            )
        )
    if obstacle := kind.files.obstacle(format):
        raise WenmaiError(
            tr(
                "This project cannot be exported as “{format}”. {obstacle} It can be as: {known}",
                format=format,
                obstacle=obstacle,
                known=", ".join(kind.files.formats),
            )
        )
    has_unfinished = format in kind.files.unfinished_formats and _unfinished(project).exists()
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
        mapping: Mapping[str, str] = {},
        labels_only: bool = False,
        progress: Progress,
    ) -> None:
        self.kind, self.change = as_mapped(project, mapping)
        check_export(project, self.kind, format, split=split, per_annotator=per_annotator)
        self.project, self.format, self._progress = project, format, progress
        self._unmapped, self.folder = project.get_kind(), "final/" if per_annotator else ""
        self.labels_only = LabelsOnly(self.kind, project.description) if labels_only else None
        self.report, self.entries = Report(), list[Entry]()
        self.held_back: set[int] = set()  # the flagged items that would otherwise have gone out
        self._groups = Groups(project)
        self._flagged = _flagged(project)
        submitted = Annotation.objects.filter(item=OuterRef("pk"), submitted_at__isnull=False)
        items = project.items.in_corpus().filter(Exists(submitted)).order_by("pk")
        rows = items.values_list("pk", "final", "source", "size", "settled_by", "status")
        for item, final, source, size, settled_by, status in rows:
            if self._holds_back(item, source):
                continue
            if final:
                self.entries.append(Entry(item, final, source, size, settled_by))
            else:
                reason = "disputed" if status == ItemStatus.DISPUTED else "incomplete"
                self.report.add(source, reason, LEFT_OUT[reason])
        self.unfinished = list(self._take_unfinished())
        self.answers = (
            _by_annotator(project, self._flagged, anonymous=anonymous) if per_annotator else {}
        )
        everything = [*self.entries, *self.unfinished, *chain(*self.answers.values())]
        if self.held_back and not everything:
            raise self._all_flagged()
        self._done, self._total = 0, len(everything)
        self._fix_parts(everything)
        if split:
            self._deal(split)
        self._report_overlaps()

    def files(self) -> Files:
        """Each file's path and contents. Parts and annotators are folders."""
        yield from self._write(self.folder, self.entries, "exported")
        for name, entries in self.answers.items():
            yield from self._write(f"annotators/{name}/", entries, "answers")
        yield from self._write("unfinished/", self.unfinished, "unfinished")
        if self.labels_only:
            yield RESTORE, [self.labels_only.write_restore()]

    def documents(self) -> Iterator[tuple[Entry, Document]]:
        """The final ones."""
        for entry, document in self._documents(self.entries):
            yield entry, document
            self._progress("export", self._done, self._total)

    def _documents(self, entries: list[Entry]) -> Iterator[tuple[Entry, Document]]:
        for entry, (_, document) in zip(entries, _load(self.project, entries), strict=True):
            if self.change:
                labels = self._unmapped.schemes.map_labels(document, self.change)
                document = replace(document, labels=labels)
            yield entry, document

    def _holds_back(self, item: int, source: str) -> bool:
        if item in self._flagged and item not in self.held_back:
            self.held_back.add(item)
            self.report.add(source, "flagged", self._flagged[item])
        return item in self._flagged

    def _all_flagged(self) -> WenmaiError:
        names = [note["source"] for note in self.report.notes if note["status"] == "flagged"]
        return WenmaiError(
            tr(
                "All that could be exported is held back for an open flag: {names}. Deal with "
                "the flags, and clear them.",
                names=listed([*names[:5], "…"] if names[5:] else names),
            )
        )

    def _take_unfinished(self) -> Iterator[Entry]:
        rows = _unfinished(self.project).order_by("item")
        for row in rows.values_list("item", "latest", "item__source", "item__size"):
            entry = Entry(*row)
            if self._holds_back(entry.item, entry.source):
                continue
            if self.format in self.kind.files.unfinished_formats:
                self.report.note(entry.source, "unfinished", UNFINISHED)
                yield entry
            else:
                self.report.note(entry.source, "warning", UNFIT)

    def _fix_parts(self, entries: Iterable[Entry]) -> None:
        """One without a part of its own follows its twins, and the other pieces of its document."""
        fixed, groups = (
            dict(self.project.items.exclude(part="").values_list("pk", "part")),
            self._groups,
        )
        for entry in entries:
            group = groups.by_item.get(entry.item, "")
            entry.part = fixed.get(entry.item) or groups.parts.get(group, "")

    def _deal(self, split: Split) -> None:
        loose, pieces = [entry for entry in self.entries if not entry.part], []
        names: dict[str, str] = {}  # of the groups, as the seed's draw knows them
        for item, document in _load(self.project, loose):
            group, name = self._groups.of(item), self.kind.files.origin(document) or item.digest
            names[group] = min(names.get(group, name), name)
            stratum = str(item.metadata.get(split.balance_by, "")) if split.balance_by else ""
            pieces.append(Piece(group, item.size, stratum))
            self._progress("export", 0, self._total)
        parts = split.deal(piece._replace(group=names[piece.group]) for piece in pieces)
        for entry, piece in zip(loose, pieces, strict=True):
            entry.part = parts[names[piece.group]]
        filled = {entry.part for entry in self.entries}
        for part, percent in zip(PARTS, split.percents, strict=True):
            if percent and part not in filled:
                self.report.add(f"{part}/", "empty_part", EMPTY_PART)

    def _report_overlaps(self) -> None:
        """Report near-duplicates in different parts. Fixed parts or stock sentences cause that."""
        strictest: dict[object, Entry] = {}
        parted = [entry for entry in self.entries if entry.part]
        for entry in sorted(parted, key=lambda entry: -PARTS.index(entry.part)):
            keys = self._groups.by_item.get(entry.item), self._groups.twins.get(entry.item)
            firsts = [strictest.setdefault(key, entry) for key in keys if key]
            if other := next((one for one in firsts if one.part != entry.part), None):
                message = tr(
                    "It is in {part}, but {name} in {other} is its near-duplicate or a piece of "
                    "the same document.",
                    part=entry.part,
                    name=other.source,
                    other=other.part,
                )
                self.report.add(entry.source, "overlapping", message)

    def _write(self, folder: str, entries: list[Entry], outcome: str) -> Files:
        for part in sorted({entry.part for entry in entries}):
            inside = [entry for entry in entries if entry.part == part]
            yield from self._write_part(folder + (part and f"{part}/"), inside, outcome)

    def _write_part(self, folder: str, entries: list[Entry], outcome: str) -> Files:
        lines: list[Json] = []

        def documents() -> Iterator[Document]:
            for entry, document in self._counted(entries, outcome):
                if self.labels_only:
                    lines.append(self.labels_only.add_text(document, _as_imported(entry.item)))
                    entry.public_name = lines[-1]["name"]
                yield document

        written = self.kind.files.writers[self.format](documents())
        files = ((folder + name, pieces) for name, pieces in written)
        if self.labels_only:
            self.labels_only.add_files(files)
            yield folder + LABELS, map(jsonl.write, lines)
        else:
            yield from files

    def _counted(self, entries: list[Entry], outcome: str) -> Iterator[tuple[Entry, Document]]:
        for entry, document in self._documents(entries):
            yield entry, document
            self.report.add(entry.source, outcome)
            if losses := self.kind.files.losses(self.format, document):
                self.report.add(entry.source, "warning", joined(*losses))
            self._done += 1
            self._progress("export", self._done, self._total)


def _flagged(project: Project) -> dict[int, Message]:
    """Why each item is held back. A flag holds back every piece of its document."""
    with_flag = project.items.in_corpus().filter(pk__in=open_flags().values("item"))
    flagged = {item.pk: document_of(item) for item in in_chunks(with_flag.select_related("final"))}
    documents = set(flagged.values())
    items = project.items.in_corpus().select_related("final") if flagged else with_flag
    pieces = [item.pk for item in in_chunks(items) if document_of(item) in documents]
    return {pk: LEFT_OUT["flagged"] if pk in flagged else FLAGGED_PIECE for pk in pieces}


def _as_imported(item: int) -> Json | None:
    """Its first content, if its text has been corrected."""
    versions = TextVersion.objects.filter(item=item).order_by("edition")
    return versions.values_list("content", flat=True).first()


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


def _by_annotator(
    project: Project, barred: Container[int], *, anonymous: bool
) -> dict[str, list[Entry]]:
    """By folder. People are numbered as they began, so a number means one person in each export."""
    answers: dict[str, list[Entry]] = defaultdict(list)
    fields = ("author__username", "item", "submission", "item__source", "item__size")
    for username, *entry in _answers(project).order_by("item").values_list(*fields):
        if entry[0] not in barred:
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
