"""Finished work out, as files."""

import tempfile
import zipfile
from collections.abc import Iterator

from django.core.files import File
from django.core.files.storage import default_storage

from annotate.accounts.models import User
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.projects.kinds import Document
from annotate.projects.models import Project
from annotate.projects.selectors import disputed_items, finished_items, in_chunks, require_finished
from inference.errors import Message, WenmaiError
from inference.progress import Progress

DISPUTED = Message(
    en="People submitted different answers; the latest was exported.",
    zh="多人提交的结果不一致，已导出最新提交的一份。",
)


def check_export(project: Project, format: str) -> None:
    if format not in project.rules.writers:
        known = ", ".join(project.rules.writers)
        raise WenmaiError(
            f"This project cannot be exported as “{format}”. Its formats are: {known}",
            f"该项目不能导出为“{format}”。可用格式：{known}",
        )
    require_finished(project)


def export_files(
    project: Project, format: str, *, report: Report, progress: Progress
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and contents."""
    items = finished_items(project)
    total = items.count()

    def documents() -> Iterator[Document]:
        for done, item in enumerate(in_chunks(items), 1):
            yield item.to_document()
            report.add(item.source, "exported")
            progress("export", done, total)

    yield from project.rules.writers[format](documents())
    for item in disputed_items(project):
        report.add(item.source, "disputed", DISPUTED)


def start_export(project: Project, format: str, *, user: User) -> Job:
    check_export(project, format)
    return jobs.enqueue(project, Job.Kind.EXPORT, params={"format": format}, user=user)


def run_export(job: Job, progress: Progress) -> Report:
    report = Report()
    files = export_files(job.project, job.params["format"], report=report, progress=progress)
    with tempfile.TemporaryFile() as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files:
                archive.writestr(name, data)
        default_storage.save(job.output_path, File(stream))
    return report
