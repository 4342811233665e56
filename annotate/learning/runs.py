"""One retraining run, in a worker. Until its last step, it changes no model version."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from django.db.models import Max

from annotate.corpus.models import Item
from annotate.corpus.selectors import finished_items, require_finished
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.learning.comparison import compare
from annotate.learning.heldout import divide
from annotate.learning.learners import learner_of
from annotate.learning.models import ModelVersion
from annotate.learning.storage import StoredShelf, local_copy
from annotate.learning.training import TrainingOptions
from annotate.learning.versions import add_version, describe_folder
from inference.checkpoints import discard
from inference.progress import Progress


def run_training(job: Job, progress: Progress) -> Report:
    version = ModelVersion.objects.filter(job=job).first() or _train(job, progress)
    report = Report()
    report.counts.update(trained=len(version.revisions), held_out=len(version.held_out))
    return report


def _train(job: Job, progress: Progress) -> ModelVersion:
    project, changes = job.project, job.params.get("changes", {})
    taught, held_out = divide(project, _snapshot(job))
    versions = project.model_versions.order_by("-is_active", "number")
    recipe = job.params.get("recipe") or versions[0].recipe
    # The active version if it is of this recipe, else the starter if that is, else none.
    kin = [v for v in (versions[0], versions.get(number=1)) if v.recipe == recipe]
    parent = kin[0] if kin and "encoder" not in changes else None
    shelf = StoredShelf(f"checkpoints/{project.pk}")
    progress("encode", 0, len(taught))
    with ExitStack() as stack:
        out = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        start = str(stack.enter_context(local_copy(parent.folder))) if parent else None
        learner_of(project.rules).train_model(
            [item.to_document() for item in taught],
            TrainingOptions(
                model=start, recipe=recipe, changes=changes, checkpoints=shelf, progress=progress
            ),
            out,
            held_out=[item.to_document() for item in held_out],
        )
        rival = versions.get(is_active=True)
        active = project.rules.load(stack.enter_context(local_copy(rival.folder)))
        scores = compare(held_out, active, project.rules.load(out), progress)
        version = ModelVersion(
            project=project,
            parent=parent,
            job=job,
            revisions=[item.final_id for item in taught],
            held_out=[item.final_id for item in held_out],
            comparison={"against": rival.number, **scores},
            **describe_folder(out),
        )
    progress("evaluate", len(held_out), len(held_out))  # the last chance to be cancelled
    version = add_version(version)
    discard(shelf)
    return version


def _snapshot(job: Job) -> list[Item]:
    """What was final when the job first ran, and still is: a checkpoint fits only its own data."""
    require_finished(job.project)
    items = finished_items(job.project)
    if not items.filter(final__lte=job.params.get("until", 0)).exists():
        job.params["until"] = items.aggregate(latest=Max("final"))["latest"]
        job.save(update_fields=["params"])
    return list(items.filter(final__lte=job.params["until"]))
