"""Finds and deletes what the file storage holds of a project."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from posixpath import dirname

from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils import timezone

from annotate.corpus.imports import IMPORT
from annotate.corpus.models import Upload
from annotate.jobs.models import ACTIVE, Job
from annotate.projects.models import Project
from annotate.releases.models import Release
from annotate.releases.services import EXPORT

# After this time, a stored file has its row, and a stopped job writes no more files.
SETTLES_IN = timedelta(minutes=10)


def settled() -> datetime:
    return timezone.now() - SETTLES_IN


def under(folder: str) -> Iterator[str]:
    """Every file, half-written ones too. The folder need not exist."""
    with suppress(FileNotFoundError):
        folders, names = default_storage.listdir(folder)
        yield from (f"{folder}/{name}" for name in names)
        for inner in folders:
            yield from under(f"{folder}/{inner}")


def written(paths: Iterable[str], *, before: datetime) -> Iterator[str]:
    for path in paths:
        with suppress(FileNotFoundError):
            if default_storage.get_modified_time(path) < before:
                yield path


def delete(paths: Iterable[str]) -> None:
    for path in paths:
        default_storage.delete(path)
        if path.startswith("uploads/"):
            with suppress(OSError):  # it is not empty yet
                default_storage.delete(dirname(path))


def ended_imports() -> QuerySet[Job]:
    """Those that still keep their files."""
    return Job.objects.filter(kind=IMPORT.name, params__files__0__isnull=False).exclude(
        status__in=ACTIVE
    )


def paths_of(uploads: QuerySet[Upload], imports: QuerySet[Job]) -> set[str]:
    # In this order, since an import takes its files over from an upload.
    lists = [*uploads.values_list("files", flat=True)]
    lists += imports.filter(kind=IMPORT.name).values_list("params__files", flat=True)
    return {file["path"] for files in lists for file in files or ()}


def detach_from(imports: QuerySet[Job]) -> None:
    """Remove the files, and the options for each by name, from the jobs' parameters."""
    for job in imports:
        plain = {name: one for name, one in job.params.items() if not isinstance(one, dict | list)}
        Job.objects.filter(pk=job.pk).update(params=plain | {"files": []})


def unclaimed_uploads() -> list[str]:
    claimed = paths_of(Upload.objects.all(), Job.objects.all())
    unclaimed = (path for path in under("uploads") if path not in claimed)
    return list(written(unclaimed, before=settled()))


def nameless_exports(project: Project) -> list[str]:
    """Zips that are no release: from before exports had names, or of a job that was killed."""
    exports = project.jobs.filter(kind=EXPORT.name)
    paths = {f"exports/{job.pk}.zip" for job in exports}
    paths |= {Release(sha256=job.params.get("sha256")).path for job in exports.filter(release=None)}
    return sorted(paths.intersection([*under("exports"), *under("releases")]))
