"""The audit as a job, and the queue of its findings."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, get_args

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.dispatch import receiver

from annotate.accounts.models import User
from annotate.audit.models import Finding
from annotate.config.api import ConflictError
from annotate.corpus.anchors import case_rules
from annotate.corpus.models import Item
from annotate.corpus.selectors import require_finished
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.groups import RESERVED
from annotate.projects.cases import Place
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from annotate.search import relabelling, scope
from annotate.search.hits import Hit, read_hits
from annotate.search.models import IndexedCase
from annotate.search.signals import relabelling_undone
from inference.progress import Progress
from inference.schemes import Layer

if TYPE_CHECKING:
    from annotate.audit.ranking import Doubt

QUEUED = 1000  # findings, of one audit


@transaction.atomic
def start_audit(project: Project, user: User) -> Job:
    """While one is under way, asking again gives that one."""
    case_rules(project)
    require_finished(project)
    under_way = locked_project(project).jobs.filter(kind=AUDIT.name, status__in=ACTIVE).first()
    return under_way or jobs.enqueue(AUDIT, project.pk, user=user)


def findings_of(project: Project) -> QuerySet[Finding]:
    """Each with `label_now` and `proposed_now`. Stored names stay, as a change may be undone."""
    findings = Finding.objects.filter(project=project)
    earlier = findings.filter(scheme_version__lt=project.scheme_version)

    def now(field: str) -> Case:
        renamed = [
            When(scheme_version=version, **{field: label}, then=Value(name))
            for version, label in earlier.values_list("scheme_version", field).distinct()
            if (name := project.name_now(label, version)) != label
        ]
        return Case(*renamed, default=field)

    return findings.annotate(label_now=now("label"), proposed_now=now("proposed"))


def _standing(project: Project) -> QuerySet[Finding]:
    """Those whose cases are in finished work, each with its hit's key. The worst first."""
    case = IndexedCase.objects.filter(
        entry=OuterRef("item__final"),
        start=OuterRef("start"),
        end=OuterRef("end"),
        unit=OuterRef("unit"),
        label=OuterRef("label_now"),
    )
    found = findings_of(project).filter(Exists(case), item__is_withdrawn=False)
    found = found.annotate(final=F("item__final"), number=Subquery(case.values("number")[:1]))
    return found.order_by("-doubt", "pk")


def waiting(project: Project) -> QuerySet[Finding]:
    """Those that propose a change, and that nobody has kept or corrected."""
    proposes = ~Q(proposed_now=F("label_now")) | Q(reasons__has_key="instead")
    unkept = _standing(project).filter(proposes, kept_by=None)
    # A text may have been put in dev or test after the model scored it.
    return unkept.exclude(item__part__in=RESERVED, reasons__has_key="confidence")


def kept(project: Project) -> QuerySet[Finding]:
    return _standing(project).exclude(kept_by=None).select_related("kept_by")


def with_hits(project: Project, user: User, found: Iterable[Finding]) -> list[tuple[Finding, Hit]]:
    """Some that are `waiting` or `kept`. It is recorded that the person was shown them."""
    by_key = {(vars(one)["final"], vars(one)["number"]): one for one in found}
    scope.record_shown(user, (revision for revision, _ in by_key))
    return [(by_key[hit.key], hit) for hit in read_hits(project, by_key)]


def _kept(findings: QuerySet[Any]) -> QuerySet[Any]:
    return findings.exclude(kept_by=None).values_list("item", "start", "end", "unit", "label_now")


def not_kept(project: Project, doubts: Iterable["Doubt"]) -> Iterator[tuple["Doubt", Hit]]:
    settled = set(_kept(findings_of(project)))
    by_key = {doubt.key: doubt for doubt in doubts}
    for hit in read_hits(project, by_key):
        if (hit.item.pk, *hit.case.place, hit.case.unit, hit.case.label) not in settled:
            yield by_key[hit.key], hit


def keep(finding: Finding, user: User | None) -> None:
    """With None, it waits again."""
    Finding.objects.filter(pk=finding.pk).update(kept_by=user)


@transaction.atomic
def correct(finding: Finding, user: User, *, label: str, revision: int) -> relabelling.Outcome:
    """`revision` is the final one that the reviewer saw. What they chose counts as kept."""
    chosen = [(revision, finding.place, finding.unit)]
    outcome = relabelling.relabel(finding.project, user, chosen, label=label)
    for _, reason in outcome.left:
        raise ConflictError(reason)
    finding.pk, finding.label, finding.kept_by = None, label, user
    finding.scheme_version = finding.project.scheme_version
    finding.save()
    return outcome


@receiver(relabelling_undone)
def forget_corrections(item: Item, cases: Collection[tuple[Place, int, str]], **_: Any) -> None:
    """An undone correction no longer counts as kept, so the next audit may list it."""
    for one in Finding.objects.filter(item=item).exclude(kept_by=None):
        if (one.place, one.unit, item.project.name_now(one.label, one.scheme_version)) in cases:
            one.delete()


def _run(job: Job, progress: Progress) -> Report:
    from annotate.audit.ranking import rank  # it imports torch

    project, report = job.project, Report()
    doubts = rank(project, progress, layers=get_args(Layer))
    proposing = (
        (doubt, hit)
        for doubt, hit in not_kept(project, doubts)
        if doubt.proposed != hit.case.label or "instead" in doubt.reasons
    )
    found = [
        Finding(
            project=project,
            item=hit.item,
            start=hit.case.place[0],
            end=hit.case.place[1],
            unit=hit.case.unit,
            label=hit.case.label,
            proposed=doubt.proposed,
            scheme_version=project.scheme_version,
            doubt=doubt.doubt,
            reasons=doubt.reasons,
        )
        for doubt, hit in islice(proposing, QUEUED)
    ]
    with transaction.atomic():
        progress("audit", 1, 1)  # an erasure has cancelled it by now, or waits for it
        Finding.objects.filter(project=locked_project(project), kept_by=None).delete()
        settled = set(_kept(findings_of(project)))  # perhaps a moment ago
        Finding.objects.bulk_create(
            f for f in found if (f.item_id, *f.place, f.unit, f.label) not in settled
        )
    report.counts["audited"] = len(doubts)
    return report


AUDIT = register(JobType(name="audit", queue="train", run=_run))
