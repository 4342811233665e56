"""Making a release."""

import hashlib
import json
import tempfile
import time
import zipfile
from collections.abc import Iterable
from itertools import count

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import IntegrityError

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.releases import manifest
from annotate.releases.exporting import Export, check_export
from annotate.releases.models import Release
from annotate.releases.splitting import Split
from inference.progress import Progress


def start_release(
    project: Project, *, format: str, name: str = "", split: Json | None = None, user: User
) -> Job:
    check_export(project, format)
    if split:
        Split(**split)
    under_way = project.jobs.filter(kind=EXPORT.name, status__in=ACTIVE)
    taken = {release.name for release in project.releases.only("name", "project")}
    taken |= {job.params.get("name", "") for job in under_way}
    name = name or next(f"v{number}" for number in count(1) if f"v{number}" not in taken)
    if name in taken:
        raise _taken(name)
    params = {"format": format, "name": name, "split": split}
    return jobs.enqueue(EXPORT, project.pk, params=params, user=user)


def run_release(job: Job, progress: Progress) -> Report:
    """If the job runs twice, the first release stands."""
    project, params = job.project, {"name": f"export {job.pk}", **job.params}
    split = Split(**params["split"]) if params.get("split") else None
    export = Export(project, params["format"], split=split, progress=progress)
    summary = manifest.summarise(project, export, params)
    with tempfile.TemporaryFile() as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            checksums = {}
            for path, pieces in export.files():
                checksums[path] = _add(archive, path, pieces)
            whole = summary | {"sha256": checksums} | manifest.list_contents(project, export)
            archive.writestr("manifest.json", json.dumps(whole, ensure_ascii=False, indent=1))
        stream.seek(0)
        sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        default_storage.save(Release(sha256=sha256).path, File(stream))
    fields = {"name": params["name"], "sha256": sha256, "summary": summary}
    try:
        project.releases.get_or_create(job=job, defaults=fields)
    except IntegrityError:
        raise _taken(params["name"]) from None
    return export.report


def _add(archive: zipfile.ZipFile, path: str, pieces: Iterable[bytes]) -> str:
    """Returns the file's SHA-256."""
    member, checksum = zipfile.ZipInfo(path, time.localtime()[:6]), hashlib.sha256()
    member.compress_type = archive.compression
    with archive.open(member, "w", force_zip64=True) as file:
        for piece in pieces:
            file.write(piece)
            checksum.update(piece)
    return checksum.hexdigest()


def _taken(name: str) -> ConflictError:
    return ConflictError(f"There is already a release named “{name}”.", f"已有名为“{name}”的发布。")


EXPORT = register(JobType(name="export", queue="files", run=run_release))
