"""Trains a project's active model onward, on its submitted work."""

import tempfile
from pathlib import Path

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.learning.storage import local_copy, store_model
from annotate.learning.versions import add_version
from annotate.projects.models import Project
from annotate.projects.selectors import finished_items, require_finished
from inference.progress import Progress


def start_training(project: Project, *, user: User) -> Job:
    require_finished(project)
    if project.jobs.filter(kind=Job.Kind.TRAIN, status__in=ACTIVE).exists():
        raise ConflictError("This project is already retraining.", "该项目已在重新训练。")
    return jobs.enqueue(project, Job.Kind.TRAIN, user=user)


def run_training(job: Job, progress: Progress) -> Report:
    """The new version is not activated: that is the admin's decision."""
    parent = job.project.model_versions.get(is_active=True)
    items = list(finished_items(job.project))
    progress("encode", 0, len(items))
    with local_copy(parent.folder) as start, tempfile.TemporaryDirectory() as out:
        documents = [item.to_document() for item in items]
        job.project.rules.retrain(start, documents, Path(out), progress=progress)
        folder = store_model(Path(out))
    revisions = [item.final_id for item in items if item.final_id]
    add_version(parent, folder=folder, job=job, revisions=revisions)
    report = Report()
    report.counts["trained"] = len(items)
    return report
