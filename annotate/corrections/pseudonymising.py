"""Gives stored texts their pseudonyms. Each gets a new edition, as with any other correction."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict
from typing import NamedTuple

from django.db.models import Min, Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.editions import NewEdition, text_rules
from annotate.corpus.models import Item, Omissions
from annotate.corpus.pieces import with_pieces
from annotate.corpus.signals import corpus_changed
from annotate.corrections.annotations import carry_over, plan_effects
from annotate.corrections.texts import pieces_of, store
from annotate.formats.pseudonyms.lexicon import lexicon
from annotate.formats.pseudonyms.replacing import Replacement, Wishes
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.models import Project
from annotate.projects.pseudonyms import Pseudonymised, PseudonymRules, Tally, tally
from annotate.projects.selectors import require_unarchived
from annotate.work import bulk_log, stepwise
from inference.errors import WenmaiError
from inference.messages import joined
from inference.progress import Progress

PREVIEWED_TEXTS, PREVIEWED_CHARACTERS = 50, 100_000


class Preview(NamedTuple):
    texts: int
    read: int
    replaced: list[Tally]


def preview(project: Project, items: QuerySet[Item], wishes: Wishes) -> Preview:
    firsts, found, read, characters = _first_pieces(project, items), list[Replacement](), 0, 0
    wording = project.get_kind().files.wording
    for item in firsts[:PREVIEWED_TEXTS]:
        if characters > PREVIEWED_CHARACTERS:
            break
        done, _ = _replaced(pieces_of(item), wishes)
        found += done.pseudonyms.found
        read, characters = read + 1, characters + sum(len(wording(d)) for d in done.documents)
    return Preview(firsts.count(), read, tally(found))


def start(project: Project, items: QuerySet[Item], wishes: Wishes, user: User) -> Job:
    require_unarchived(project)
    if not (runs := stepwise.as_runs(stepwise.ids_of(_first_pieces(project, items)))):
        raise WenmaiError(tr("No text matches."))
    return stepwise.start(PSEUDONYMS, project, runs, user, wishes=asdict(wishes))


def _rules(project: Project) -> PseudonymRules:
    if rules := project.get_kind().pseudonyms:
        return rules
    raise WenmaiError(tr("Only judgments can be given pseudonyms."))


def _first_pieces(project: Project, items: QuerySet[Item]) -> QuerySet[Item]:
    _rules(project)
    pieces = with_pieces(project, items)
    firsts = pieces.order_by().values("first_piece").annotate(first=Min("pk")).values("first")
    return pieces.filter(Q(first_piece=None) | Q(pk__in=firsts))


def _replaced(pieces: Sequence[Item], wishes: Wishes) -> tuple[Pseudonymised, list[Omissions]]:
    """With the rows whose left-out pieces have changed. Nothing is saved."""
    rows = list(Omissions.objects.filter(item__in=pieces))
    also = [piece["text"] for row in rows for piece in row.pieces]
    documents = [piece.to_document() for piece in pieces]
    done = _rules(pieces[0].project).replace(documents, wishes, also=also)
    for row in rows:
        row.pieces = [one | {"text": done.pseudonyms.replaced(one["text"])} for one in row.pieces]
    return done, rows


def _pseudonymise(first: Item, wishes: Wishes, user: User | None) -> Counter[str]:
    """Names are replaced even if that makes two texts the same."""
    pieces = pieces_of(first, lock=True)
    done, omissions = _replaced(pieces, wishes)
    if not done.pseudonyms.found:
        return Counter()
    editions = []
    for piece, steps, document in zip(pieces, done.steps, done.documents, strict=True):
        change = text_rules(piece).change(piece.content, steps)
        editions.append(NewEdition(piece, copy(piece), steps, change, change, document))
    planned = list(zip(editions, plan_effects(editions, user), strict=True))
    returned = sum(one.goes_back for _, effects in planned for one in effects)
    store(pieces[0].project, editions, user)
    carry_over(planned)
    Omissions.objects.bulk_update(omissions, ["pieces"])
    return Counter(changed=1, returned=returned)


def _run(job: Job, progress: Progress) -> Report:
    report = Report()

    def step(items: QuerySet[Item]) -> Counter[str]:
        for item in items:
            try:
                return _pseudonymise(item, Wishes(**job.params["wishes"]), job.created_by)
            except WenmaiError as error:  # it is raised before anything is stored
                report.note(f"#{item.pk}", "failed", error.message)
                return Counter(failed=1)
        return Counter()

    def end(counts: Counter[str]) -> None:
        del job.params["wishes"]  # they are names
        if counts["changed"]:
            texts = bulk_log.name_texts(counts["changed"])
            message = joined(tr("Replaced names and numbers."), texts)
            log.record(job.project, job.created_by, "pseudonymise", message)
            corpus_changed.send(Project, project=job.project)

    lexicon()  # loading it takes too long for a transaction
    report.counts = stepwise.work_through(job, progress, "change", step, end, at_once=1).counts
    return report


PSEUDONYMS = register(JobType(name="pseudonyms", queue="files", run=_run, must_finish=True))
