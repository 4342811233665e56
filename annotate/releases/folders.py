"""Writes an export to a folder: whole or not at all, and in place of its own earlier files."""

import filecmp
import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from annotate.messages import tr
from annotate.projects.documents import Files
from annotate.releases.exporting import Export
from annotate.releases.models import ExportFolder
from annotate.releases.splitting import PARTS
from inference.errors import WenmaiError


def write_folder(export: Export, out: Path) -> list[Path]:
    """Returns the copies that were kept of other files which had the same names."""
    with _staged(export.files(), out) as (drafts, places):
        record, _ = ExportFolder.objects.get_or_create(
            project=export.project, format=export.format, path=str(out.resolve())
        )
        fingerprints = [_fingerprint(name, draft) for name, draft in drafts.items()]
        subfolders = {str(PurePosixPath(name).parent) for name in drafts}
        with _failing_at(out):
            earlier = list(_earlier_exports(out, record, list(drafts), fingerprints))
        # Both exports are on record meanwhile, in case the process is killed between two moves.
        _remember(record, {*record.subfolders, *subfolders}, record.fingerprints + fingerprints)
        kept = _swap(out, drafts, {file: next(places) for file in earlier})
    _remember(record, subfolders, fingerprints)
    for folder in {folder for file in earlier for folder in file.relative_to(out).parents[:-1]}:
        _remove_if_empty(out, folder)
    return kept


def write_files(files: Files, out: Path) -> list[Path]:
    """The same without a project, and so with no record of what was written there before."""
    with _staged(files, out) as (drafts, places):
        with _failing_at(out):
            same = [
                out / name
                for name, draft in drafts.items()
                if (out / name).is_file() and filecmp.cmp(out / name, draft, shallow=False)
            ]
        return _swap(out, drafts, {file: next(places) for file in same})


@contextmanager
def _staged(files: Files, out: Path) -> Iterator[tuple[dict[str, Path], Iterator[Path]]]:
    """Gives where each file's draft is, and more places that are deleted afterwards."""
    with _failing_at(out):
        out.mkdir(parents=True, exist_ok=True)
        staging = tempfile.TemporaryDirectory(prefix=".wenmai-", dir=out)
    with staging:
        places = (Path(staging.name, str(number)) for number in count())
        drafts = {}
        for name, pieces in files:
            drafts[name] = next(places)
            with _failing_at(out / name), drafts[name].open("wb") as file:
                file.writelines(pieces)
        yield drafts, places


def _earlier_exports(
    out: Path, record: ExportFolder, names: list[str], fingerprints: list[str]
) -> Iterator[Path]:
    """Files that an earlier export wrote: recorded ones, and exact copies of new ones."""
    written = {*record.fingerprints, *fingerprints}
    known_names = {fingerprint.partition(":")[0] for fingerprint in written}
    subfolders = {*record.subfolders, *(str(PurePosixPath(name).parent) for name in names)}
    if subfolders & set(PARTS):
        subfolders.update(PARTS)
    for subfolder in subfolders:
        for file in (out / subfolder).glob("*"):
            is_named = _digest(file.name) in known_names and file.is_file()
            if is_named and _fingerprint(file.name, file) in written:
                yield file


def _swap(out: Path, drafts: dict[str, Path], discarded: dict[Path, Path]) -> list[Path]:
    """Move the new files into place. On an error, every move is undone."""
    kept = []
    with ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            source.rename(target)
            undo.callback(target.rename, source)

        for file, place in discarded.items():
            with _failing_at(file):
                move(file, place)
        for name, draft in drafts.items():
            with _failing_at(target := out / name):
                if not target.parent.is_dir():
                    target.parent.mkdir(parents=True)
                    undo.callback(_remove_if_empty, out, Path(name).parent)
                if target.is_file():
                    copies = (out / f"{name}.{number}.bak" for number in count(1))
                    kept.append(next(copy for copy in copies if not copy.exists()))
                    move(target, kept[-1])
                move(draft, target)
        undo.pop_all()
    return kept


def _remove_if_empty(out: Path, folder: Path) -> None:
    with suppress(OSError):
        for one in (folder, *folder.parents[:-1]):
            (out / one).rmdir()


def _remember(record: ExportFolder, subfolders: set[str], fingerprints: list[str]) -> None:
    record.subfolders, record.fingerprints = sorted(subfolders), fingerprints
    record.save()


def _fingerprint(name: str, file: Path) -> str:
    with file.open("rb") as stream:
        contents = hashlib.file_digest(stream, "sha256").hexdigest()
    return f"{_digest(PurePosixPath(name).name)}:{contents[:16]}"


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]


@contextmanager
def _failing_at(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror
        raise WenmaiError(
            tr(
                "{path} could not be written: {cause}. Nothing was exported, and no file was "
                "changed.",
                path=path,
                cause=cause,
            )
        ) from error
