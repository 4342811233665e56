"""Making and deleting a release."""

import tempfile
from collections.abc import Mapping
from functools import partial
from itertools import count

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.selectors import CHUNK
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from annotate.releases import manifest
from annotate.releases.archive import write_zip
from annotate.releases.card import count_release
from annotate.releases.exporting import Export, as_mapped, changed_meanwhile, check_export
from annotate.releases.mapping import with_classes
from annotate.releases.models import Release, ReleasedItem
from annotate.releases.splitting import Split
from annotate.reports.agreement import Pairs
from inference.progress import Progress


@transaction.atomic
def start_release(
    project: Project,
    *,
    format: str,
    name: str = "",
    split: Json | None = None,
    per_annotator: bool = False,
    anonymous: bool = False,
    labels_only: bool = False,
    mapping: Mapping[str, str] = {},
    classes: bool = False,
    user: User,
) -> Job:
    locked_project(project)  # releases that start together must not take one name
    mapping = with_classes(project.get_kind().scheme, mapping) if classes else mapping
    kind, _ = as_mapped(project, mapping)
    check_export(project, kind, format, split=_split(split), per_annotator=per_annotator)
    started = project.jobs.filter(kind=EXPORT.name).values_list("params__name", "status")
    taken = set(project.releases.values_list("name", flat=True))
    taken |= {asked for asked, status in started if status in ACTIVE}
    # A deleted release may have been published, so its name is never the default again.
    used = taken | {asked for asked, status in started if status == Job.Status.SUCCEEDED}
    name = name or next(f"v{number}" for number in count(1) if f"v{number}" not in used)
    if name in taken:
        raise _taken(name)
    params: Json = {"format": format, "name": name, "split": split}
    params |= {"per_annotator": per_annotator, "anonymous": anonymous}
    params |= {"labels_only": labels_only, "mapping": mapping}
    return jobs.enqueue(EXPORT, project.pk, params=params, user=user)


def run_release(job: Job, progress: Progress) -> Report:
    """If the job runs twice, the first release stands."""
    project, params = job.project, {"name": f"export {job.pk}", **job.params}
    if "sha256" in params:  # an earlier run may have been killed with its zip stored
        _delete_unless_used(params["sha256"])
    export = Export(
        project,
        params["format"],
        split=_split(params.get("split")),
        per_annotator=params.get("per_annotator", False),
        anonymous=params.get("anonymous", False),
        labels_only=params.get("labels_only", False),
        mapping=params.get("mapping", {}),
        progress=progress,
    )
    pairs = Pairs(project.items.all())
    summary, statistics = manifest.summarise(export, pairs, params), count_release(export, pairs)
    with tempfile.TemporaryFile() as stream:
        sha256 = write_zip(stream, export, summary, statistics)
        Job.objects.filter(pk=job.pk).update(params=job.params | {"sha256": sha256})
        release = Release(
            project=project,
            job=job,
            name=params["name"],
            sha256=sha256,
            summary=summary,
            statistics=statistics,
        )
        try:
            default_storage.save(release.path, File(stream))
            _record(release, export)
        finally:
            _delete_unless_used(sha256)
    return export.report


@transaction.atomic
def _record(release: Release, export: Export) -> None:
    releases = locked_project(release.project).releases
    if releases.filter(job=release.job).exists():
        return
    if releases.filter(name=release.name).exists():
        raise _taken(release.name)
    extras = (export.unfinished, *export.answers.values())
    parts = {entry.item: "" for entries in extras for entry in entries}
    parts |= {entry.item: entry.part for entry in export.entries}
    if parts.keys() - set(release.project.items.values_list("pk", flat=True)):
        raise changed_meanwhile()
    release.save()
    ReleasedItem.objects.bulk_create(
        (ReleasedItem(release=release, item_id=item, part=part) for item, part in parts.items()),
        batch_size=CHUNK,
    )


@transaction.atomic
def delete_release(release: Release, user: User | None) -> None:
    """The zip goes once the row has, so no release is ever listed without its file."""
    if Release.objects.filter(pk=release.pk).delete()[0]:
        name = release.name
        message = tr("Deleted the release “{name}”.", name=name)
        log.record(release.project, user, "delete_release", message)
        transaction.on_commit(partial(_delete_unless_used, release.sha256))


def _delete_unless_used(sha256: str) -> None:
    if not Release.objects.filter(sha256=sha256).exists():
        default_storage.delete(Release(sha256=sha256).path)


def _split(fields: Json | None) -> Split | None:
    return Split(**fields) if fields else None


def _taken(name: str) -> ConflictError:
    return ConflictError(tr("There is already a release named “{name}”.", name=name))


EXPORT = register(JobType(name="export", queue="files", run=run_release))
