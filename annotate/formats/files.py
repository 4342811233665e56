"""Opens files, folders and zips, and hands each file to the reader for its type."""

import io
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeVar

from annotate.formats.options import AUTOMATIC, Reading, ReadOptions, find_column
from annotate.formats.streams import PIECE, as_text, find_encoding, lines_of
from annotate.formats.text import decode
from annotate.formats.zips import MB, check_members, member_names, open_member, open_zip
from annotate.messages import tr
from inference.errors import WenmaiError

MAX_FILE_SIZE = 50 * MB  # of one that is read whole
LONG = MB
CLUTTER = {
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "LICENSE",
    "README",
    "README.md",
    "manifest.json",
    "annotation.conf",  # brat's, as are the next three
    "visual.conf",
    "tools.conf",
    "kb_shortcuts.conf",
}

UNREADABLE = (OSError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)
DAMAGED = tr("It cannot be opened: it is damaged, or was packed in an unusual way. Pack it again.")

T = TypeVar("T")
# For a suffix, those of the files that belong to such a file if they have its stem.
Twins = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    path: Path | None = None  # if it is on this disk
    root: str = ""  # the folder that `name` starts below
    twins: Sequence["File"] = ()  # other forms of its document, which lie beside it


@dataclass(frozen=True)
class Refusal:
    """A file, or a line of one, that could not be read."""

    source: str
    error: WenmaiError

    def __str__(self) -> str:
        return f"{self.source}: {self.error}"


class Source:
    """A file as its reader gets it. What the reader finds out is noted here, for a preview."""

    def __init__(self, file: File, options: ReadOptions, reading: Reading = AUTOMATIC) -> None:
        self._file = file
        self.name = file.name
        self.suffix = _suffix(file.name)
        self.folders = tuple(filter(None, (file.root, *re.split(r"[/\\]", file.name)[:-1])))
        self.options = options
        self.reading = reading  # what holds for the whole batch
        self.encoding: str | None = None
        self.columns: list[str] = []
        self.unread_keys: set[str] = set()  # those that have been reported

    @property
    def data(self) -> bytes:
        with self._file.open() as stream:
            data = stream.read(MAX_FILE_SIZE + 1)
        if len(data) > MAX_FILE_SIZE:
            megabytes = MAX_FILE_SIZE // MB
            raise WenmaiError(
                tr("The file is over {megabytes} MB. Divide it.", megabytes=megabytes)
            )
        return data

    @cached_property
    def text(self) -> str:
        text, self.encoding = decode(self.data, self.options.encoding)
        return text

    @cached_property
    def is_long(self) -> bool:
        """If so, a reader that can takes it a piece at a time, and not through `text`."""
        if not self.reading.streams:
            return False
        with self._file.open() as stream:
            return len(stream.read(LONG + 1)) > LONG

    @cached_property
    def opening(self) -> str:
        """Of a long file."""
        with self.open_text() as text:
            return text.read(PIECE).removeprefix("\ufeff")

    @contextmanager
    def open_text(self) -> Iterator[IO[str]]:
        """Of a long file."""
        if not self.encoding:
            with self._file.open() as stream:
                self.encoding = self.options.encoding or find_encoding(stream)
        with as_text(self._file.open(), self.encoding) as text:
            yield text

    def lines(self) -> Iterator[str]:
        """With their ends. Only CR and LF end one: U+2028 may stand inside a JSON string."""
        if self.is_long:
            with self.open_text() as text:
                yield from lines_of(text)
        else:
            yield from io.StringIO(self.text, newline=None)

    def twin(self, suffix: str) -> "Source | None":
        file = next((one for one in self._file.twins if _suffix(one.name) == suffix), None)
        return Source(file, self.reading.of(file.name), self.reading) if file else None

    def find_text_column(self, columns: Iterable[str]) -> str | None:
        return find_column(columns, self.options.text_columns)


Reader = Callable[[Source], Iterable[T | Refusal]]


def find_files(paths: Iterable[Path]) -> Iterator[File | Refusal]:
    """The files that the paths name, with folders searched to any depth."""
    for path in paths:
        if not path.exists():
            yield Refusal(str(path), WenmaiError(tr("There is no such file.")))
        elif not path.is_dir():
            yield File(_printable(path.name), partial(_open, path), path, _folder_of(path))
        elif files := [
            File(_printable(name), partial(_open, file), file, _printable(path.absolute().name))
            for file in sorted(path.rglob("*"))
            if file.is_file() and not is_clutter(name := file.relative_to(path).as_posix())
        ]:
            yield from files
        else:
            yield Refusal(str(path), WenmaiError(tr("The folder is empty.")))


def read_files(
    files: Iterable[File | Refusal],
    readers: Mapping[str, Reader[T]],
    reading: Reading,
    twins: Twins | None = None,
) -> Iterator[T | Refusal]:
    """Read each file by its suffix. A bad one yields a Refusal, and the rest go on."""
    for source in open_sources(files, reading, twins):
        yield from [source] if isinstance(source, Refusal) else read_source(source, readers)


def open_sources(
    files: Iterable[File | Refusal], reading: Reading, twins: Twins | None = None
) -> Iterator[Source | Refusal]:
    """The files, with each zip's members in its place. Read one before asking for the next."""
    for file in _with_twins(files, twins):
        unpacked: Iterable[File | Refusal] = [file]
        if isinstance(file, File) and _suffix(file.name) == ".zip":
            unpacked = _or_refusal(file.name, _unpack(file, twins, reading))
        for one in unpacked:
            yield one if isinstance(one, Refusal) else Source(one, reading.of(one.name), reading)


def read_source(source: Source, readers: Mapping[str, Reader[T]]) -> Iterator[T | Refusal]:
    return _or_refusal(source.name, _read(source, readers))


def _folder_of(path: Path) -> str:
    """The folder as it was typed, so that train/*.txt reads like train."""
    return _printable(path.parent.name)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _or_refusal(name: str, documents: Iterator[T | Refusal]) -> Iterator[T | Refusal]:
    try:
        yield from documents
    except WenmaiError as error:
        yield Refusal(name, error)
    except UNREADABLE as error:
        reason = DAMAGED
        if cause := getattr(error, "strerror", None):  # the system's words, and not a library's
            reason = tr("It cannot be opened ({error}).", error=cause)
        yield Refusal(name, WenmaiError(reason))


def _read(source: Source, readers: Mapping[str, Reader[T]]) -> Iterator[T | Refusal]:
    if source.suffix not in readers:
        suffixes = ", ".join(readers)
        raise WenmaiError(
            tr(
                "This type of file cannot be read. Use {suffixes}, or a zip of them.",
                suffixes=suffixes,
            )
        )
    yield from readers[source.suffix](source)


def _with_twins(files: Iterable[File | Refusal], twins: Twins | None) -> Iterable[File | Refusal]:
    """Attach each file's twins to it. On disk, they are found even if they were not named."""
    if not twins:
        return files
    files = list(files)
    if not any(isinstance(one, File) and _suffix(one.name) in twins for one in files):
        return files
    known = {_key(one): one for one in files if isinstance(one, File)}
    taken = set()
    for at, file in enumerate(files):
        if isinstance(file, File) and (suffixes := twins.get(_suffix(file.name))):
            keys = [(_key(file)[0], suffix) for suffix in suffixes]
            found = (known.get(key) or _on_disk(file, key[1]) for key in keys)
            files[at] = replace(file, twins=tuple(filter(None, found)))
            taken.update(keys)
    return [one for one in files if isinstance(one, Refusal) or _key(one) not in taken]


def _key(file: File) -> tuple[str, str]:
    name = file.path.absolute().as_posix() if file.path else file.name
    return name[: len(name) - len(suffix := _suffix(name))], suffix


def _on_disk(file: File, suffix: str) -> File | None:
    if not (file.path and (path := file.path.with_suffix(suffix)).is_file()):
        return None
    return File(str(PurePosixPath(file.name).with_suffix(suffix)), partial(_open, path), path)


def _unpack(file: File, twins: Twins | None, reading: Reading) -> Iterator[File | Refusal]:
    """Members are read in memory, so their paths never reach the disk."""
    with file.open() as stream, open_zip(stream) as archive:
        listed = zip(member_names(archive.infolist()), archive.infolist(), strict=True)
        members = [(name, m) for name, m in listed if not m.is_dir() and not is_clutter(name)]
        max_size = sys.maxsize if reading.streams else None
        check_members([member for _, member in members], max_size=max_size)
        files = (
            File(f"{file.name}/{name}", partial(open_member, archive, member), root=file.root)
            for name, member in members
        )
        yield from _with_twins(files, twins)


def is_clutter(name: str) -> bool:
    """Hidden files count, and so do the ~$ files that Word and Excel keep beside an open one."""
    parts = PurePosixPath(name).parts
    return any(part in CLUTTER or (part.startswith((".", "~$")) and part != "..") for part in parts)


def _printable(name: str) -> str:
    """A name on disk need not be valid Unicode, but a stored one must."""
    return name.encode(errors="replace").decode()


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
