"""One retraining run, in a worker. Until its last step, it changes no model version."""

from contextlib import ExitStack
from pathlib import Path

from django.db.models import Max

from annotate.corpus.models import Item, Part
from annotate.corpus.selectors import finished_items, require_finished
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.learning.comparison import compare
from annotate.learning.examples import as_annotated
from annotate.learning.groups import RESERVED, Groups
from annotate.learning.heldout import Division, all_held_out, divide
from annotate.learning.learners import learner_of
from annotate.learning.lineage import Lineage
from annotate.learning.models import ModelVersion
from annotate.learning.seen import unseen
from annotate.learning.starters import for_retraining, is_outdated, version_of_starter
from annotate.learning.storage import SharedStore, local_copy, storing, temporary_folder
from annotate.learning.teaching import model_labelled
from annotate.learning.training import TrainingOptions
from annotate.learning.versions import active_version, add_trained, describe_folder, usual_recipe
from annotate.projects.documents import Json
from annotate.projects.models import Project
from inference.discourse.config import unit_of
from inference.encoder.frozen import release_encoders
from inference.folders.header import has_encoder
from inference.progress import Progress
from inference.training.checkpoints import discard

MAX_COMPARED = 300  # items


def run_training(job: Job, progress: Progress) -> Report:
    try:
        version = ModelVersion.objects.filter(job=job).first() or _train(job, progress)
    finally:
        release_encoders()  # pre-annotation may need the same card
    report = Report()
    report.counts.update(trained=len(version.revisions), held_out=len(version.held_out))
    return report


def _train(job: Job, progress: Progress) -> ModelVersion:
    project, kind = job.project, job.project.get_kind()
    recipe = job.params.get("recipe") or usual_recipe(project)
    division = divide(project, _snapshot(job), recipe)
    if not division.taught:
        raise all_held_out()
    parent, changes = _start(job, division, recipe)
    first = dict(model_labelled(project, division.groups)) if job.params.get("opinions") else {}
    store = SharedStore(f"checkpoints/{project.pk}")
    progress("encode", 0, len(division.taught))
    with ExitStack() as stack:
        out = stack.enter_context(temporary_folder(called="model"))
        training = TrainingOptions(
            model=str(stack.enter_context(local_copy(parent.folder))) if parent else None,
            recipe=recipe,
            changes=changes,
            model_labelled=list(first.values()),
            scheme=kind.scheme,
            unit=unit_of(kind.options),
            checkpoints=store,
            progress=progress,
        )
        learner_of(kind).train_model(
            [item.to_document() for item in division.taught],
            training,
            out,
            held_out=[item.to_document() for item in division.scored],
        )
        version = ModelVersion(
            project=project,
            parent=parent,
            job=job,
            opinions_learned=list(first),
            revisions=[item.final_id for item in division.taught],
            held_out=[item.final_id for item in division.scored],
            comparison=_compare_with_active(project, division, recipe, out, progress),
            **describe_folder(out),
        )
        version.folder = stack.enter_context(storing(out))
        count = len(division.scored)
        progress("evaluate", count, count)  # the last point at which the job can be cancelled
        version = add_trained(version)
    discard(store)
    return version


def _snapshot(job: Job) -> list[Item]:
    """What was final when the job first ran, and still is: a checkpoint fits only its own data."""
    require_finished(job.project)
    items = finished_items(job.project)
    if not items.filter(final__lte=job.params.get("until", 0)).exists():
        job.params["until"] = items.aggregate(latest=Max("final"))["latest"]
        job.save(update_fields=["params"])
    return list(map(as_annotated, items.filter(final__lte=job.params["until"])))


def _start(job: Job, division: Division, recipe: str) -> tuple[ModelVersion | None, Json]:
    """The version to train onward from, if there is one, and the changes to its settings.

    A version that was trained on texts that are now held out is replaced by its parent.
    """
    project, changes = job.project, job.params.get("changes", {})
    active = active_version(project)
    if not active or "encoder" in changes:
        return None, changes
    if starter := for_retraining(project, recipe):
        return version_of_starter(project, starter, job.created_by), changes
    lineage = Lineage(project, project.items.all())
    line = list(lineage.back_from(active)) if active.recipe == recipe else []
    groups = division.groups
    barred = {group for group, part in groups.parts.items() if part in RESERVED}
    barred |= set(map(groups.of, division.scored))
    for version in line:
        if _can_go_on(version, changes) and barred.isdisjoint(
            groups.of_items(lineage.items_learned(version))
        ):
            return version, changes
    # An uploaded model's base encoder is not trusted, so it is not loaded.
    if line and not (line[-1].is_uploaded and has_encoder(recipe, line[-1].settings)):
        return None, {"encoder": line[-1].settings["encoder"], **changes}
    return None, changes


def _can_go_on(version: ModelVersion, changes: Json) -> bool:
    """A fine-tuned encoder cannot be made the frozen one again."""
    before, after = (
        has_encoder(version.recipe, version.settings | changed) for changed in ({}, changes)
    )
    return bool(version.folder) and not is_outdated(version) and after >= before


def compare_starter(version: ModelVersion, progress: Progress) -> None:
    """On the latest finished work outside test, which no choice of a model may be made on."""
    project = version.project
    if not (version.folder and (rival := active_version(project))) or rival == version:
        return
    groups, finished = Groups(project), finished_items(project).exclude(part=Part.TEST)
    latest = map(as_annotated, finished.order_by("-final")[:MAX_COMPARED])
    items = [item for item in latest if groups.parts.get(groups.of(item)) != Part.TEST]
    try:
        with local_copy(rival.folder) as theirs, local_copy(version.folder) as candidate:
            models = (
                project.get_kind().models.load(theirs),
                project.get_kind().models.load(candidate),
            )
        scores = compare(items, *models, progress, groups, unseen(project, items, groups, None))
    finally:
        release_encoders()
    version.comparison = {"against": rival.number, "part": "", **scores, "test": None}
    version.save(update_fields=["comparison"])


def _compare_with_active(
    project: Project, division: Division, recipe: str, out: Path, progress: Progress
) -> Json | None:
    """The first held-out part gives the verdict. Test, beside dev, is only reported."""
    if not (rival := active_version(project)):
        return None
    fair = unseen(project, division.scored, division.groups, recipe)  # the rival may be new
    with local_copy(rival.folder) as folder:
        models = project.get_kind().models.load(folder), project.get_kind().models.load(out)
        first, *others = (
            {"part": part, **compare(items, *models, progress, division.groups, fair)}
            for part, items in division.held_out.items()
        )
    reported = [{key: one[key] for key in ("documents", "seen", "measures")} for one in others]
    return {"against": rival.number, **first, "test": reported[0] if reported else None}
