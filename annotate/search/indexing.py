"""Brings a project's index up to date: a little in the request that needs it, and much as a job."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from annotate.corpus.anchors import case_rules
from annotate.corpus.editions import content_at
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.projects.cases import Case, CaseRules, count_cases
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.search import neighbours
from annotate.search.models import Entry, IndexedCase, Piece, Words
from annotate.search.words import LONG_TEXT, fold, grams_of
from annotate.work import stepwise
from annotate.work.models import Annotation, Revision
from inference.grouping import runs_within
from inference.progress import Progress, silent

AT_ONCE = 1000  # paragraphs or sentences, in one transaction or one request
CHARACTERS_AT_ONCE = 2 * LONG_TEXT  # a text with more is left to a worker
OPENING = 24  # characters
LOOKAHEAD = 10  # a query may run on from one piece into the next


class Submission(NamedTuple):
    revision: Revision
    content: Json
    characters: int


class Rows(NamedTuple):
    entry: Entry
    words: Words
    cases: list[IndexedCase]
    pieces: list[Piece]


def catch_up(project: Project) -> int:
    """For a request. Returns how many submissions a worker has yet to index."""
    batches = list(_batches(project))
    pending = sum(map(len, batches))
    if pending and not project.jobs.filter(kind=INDEX.name, status=Job.Status.RUNNING).exists():
        short = [one for one in _read(project, batches[0]) if one.characters <= CHARACTERS_AT_ONCE]
        for run in islice(_runs(short), 1):
            _index(project, run)
            pending -= len(run)
    if pending and not project.jobs.filter(kind=INDEX.name, status__in=ACTIVE).exists():
        jobs.enqueue(INDEX, project.pk)
    return pending


def index_all(project: Project, progress: Progress = silent) -> None:
    batches, done = list(_batches(project)), 0
    total = sum(map(len, batches))
    for batch in batches:
        for run in _runs(_read(project, batch)):
            progress("index", done, total)
            _index(project, run)
            done += len(run)
    progress("index", total, total)


def _current(project: Project) -> QuerySet[Entry]:
    return Entry.objects.filter(project=project, scheme_version__gte=project.scheme_version)


def _batches(project: Project) -> Iterator[list[int]]:
    """The ids of the missing submissions, the latest first."""
    case_rules(project)
    submitted = Annotation.objects.filter(item__project=project, submission__isnull=False)
    missing = submitted.exclude(submission__in=_current(project).values("pk"))
    rows = sorted(missing.values_list("submission", "item__size"), reverse=True)
    return ([pk for pk, _ in run] for run in runs_within(AT_ONCE, rows, lambda row: row[1] + 1))


def _read(project: Project, ids: Sequence[int]) -> Iterator[Submission]:
    rules = case_rules(project)
    revisions = Revision.objects.filter(pk__in=ids).select_related("annotation__item")
    for revision in revisions.defer("annotation__item__original").order_by("-pk"):
        content = content_at(revision.annotation.item, revision.edition)
        yield Submission(revision, content, sum(map(len, rules.lines(content))))


def _runs(submissions: Iterable[Submission]) -> Iterator[list[Submission]]:
    return runs_within(CHARACTERS_AT_ONCE, submissions, lambda one: one.characters)


def _index(project: Project, submissions: Sequence[Submission]) -> None:
    rules = case_rules(project)
    made = [_rows(project, rules, one.revision, one.content) for one in submissions]
    with transaction.atomic():
        # Two searches race here, and the second finds the entries made. So may an erasure.
        items = stepwise.lock([one.entry.item_id for one in made])
        standing = Annotation.objects.filter(item__in=items, submission__isnull=False)
        wanted = set(standing.values_list("submission", flat=True))
        entries = Entry.objects.filter(item__in=items)
        entries.filter(~Q(pk__in=wanted) | Q(scheme_version__lt=project.scheme_version)).delete()
        wanted -= set(entries.values_list("pk", flat=True))
        made = [one for one in made if one.entry.pk in wanted]
        Entry.objects.bulk_create(one.entry for one in made)
        Words.objects.bulk_create(one.words for one in made)
        IndexedCase.objects.bulk_create(case for one in made for case in one.cases)
        Piece.objects.bulk_create(piece for one in made for piece in one.pieces)


def _rows(project: Project, rules: CaseRules, revision: Revision, content: Json) -> Rows:
    item, pk = revision.annotation.item, revision.pk
    lines, cases = rules.lines(content), rules.find_all(content, revision.labels_in(project))
    labels = [case.label for case in cases]
    entry = Entry(
        pk=pk,
        project=project,
        item=item,
        scheme_version=project.scheme_version,
        traits=neighbours.pack(neighbours.encode(rules.describe(content, cases)), labels),
        tally=count_cases(rules, lines, cases),
    )
    text, folded = "".join(lines), "\n".join(map(fold, lines))
    ends = list(accumulate(map(len, lines)))

    def opening(at: int) -> str:
        return "\n" + fold(text[at : min(at + 4 * OPENING, ends[bisect_right(ends, at)])])[:OPENING]

    def openings(case: Case) -> str:
        """An argument's are its whole words, in which a search looks."""
        if case.layer == "roles":
            return "\n" + fold(text[slice(*case.place)])
        return "".join(map(opening, case.openings))

    rows = [
        IndexedCase(
            entry_id=pk,
            number=number,
            start=case.place[0],
            end=case.place[1],
            extent_start=case.extent[0],
            extent_end=case.extent[1],
            label=case.label,
            nuclearity=case.nuclearity,
            depth=case.depth,
            unit=case.unit,
            head="" if rules.has_depth else fold(text[slice(*case.head or case.place)]),
            openings=openings(case),
        )
        for number, case in enumerate(cases)
    ]
    words = Words(entry_id=pk, text=folded, grams=grams_of(folded))
    return Rows(entry, words, rows, list(_pieces(pk, text, ends, folded, cases)))


def _pieces(
    entry: int, text: str, ends: Sequence[int], folded: str, cases: Sequence[Case]
) -> Iterator[Piece]:
    passed, reached = 0, 0  # folded characters before an offset, less the line breaks
    for (start, end), number in sorted((p, n) for n, case in enumerate(cases) for p in case.pieces):
        passed, reached = passed + len(fold(text[reached:start])), start
        offset, length = passed + bisect_right(ends, start), len(fold(text[start:end]))
        words = folded[offset : offset + length + LOOKAHEAD - 1].partition("\n")[0]
        yield Piece(
            entry_id=entry, number=number, start=start, offset=offset, length=length, text=words
        )


def _run(job: Job, progress: Progress) -> Report:
    index_all(job.project, progress)
    return Report()


INDEX = register(JobType(name="index", queue="files", run=_run))
