"""Pre-annotation for the tutor's exercises. Other finished items get no predictions."""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from annotate.corpus.models import Item
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.predicting import predict_out_of_turn
from annotate.projects.models import Project
from annotate.work.signals import exercises_chosen
from annotate.work.tutor.pool import current_predictions
from inference.progress import Progress


@receiver(exercises_chosen)
def prepare(project: Project, items: Iterable[int], **_: Any) -> None:
    wanted = set(items)
    made = current_predictions().filter(item__in=wanted)
    wanted -= set(made.values_list("item", flat=True))
    wanted -= set(
        Item.objects.filter(pk__in=wanted, failures__isnull=False).values_list("pk", flat=True)
    )
    for params in project.jobs.filter(kind=PREPARE.name, status__in=ACTIVE).values_list(
        "params", flat=True
    ):
        wanted -= set(params["items"])
    if wanted and project.model_versions.filter(is_active=True).exists():
        jobs.enqueue(PREPARE, project.pk, params={"items": sorted(wanted)})


def _run(job: Job, progress: Progress) -> Report:
    items, report = list(job.project.items.filter(pk__in=job.params["items"])), Report()
    for done, item in enumerate(items):
        progress("predict", done, len(items))
        report.counts["predicted"] += predict_out_of_turn(job, item, progress)
    return report


PREPARE = register(JobType(name="prepare", queue="predict", run=_run))
