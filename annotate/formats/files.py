"""Opens files, folders and zips, and hands each file to the reader for its type."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeVar

from annotate.formats.text import decode
from inference.errors import WenmaiError

MB = 2**20
MAX_FILE_SIZE = 50 * MB
MAX_UNPACKED_SIZE = 500 * MB
MAX_ZIP_FILES = 50_000
CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini", "LICENSE", "README", "README.md"}
ZIP_UTF8_FLAG = 0x800
ZIP_ENCRYPTED_FLAG = 0x1

T = TypeVar("T")


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    path: Path | None = None  # if it is on this disk


@dataclass(frozen=True)
class Refusal:
    """A file, or a line of one, that could not be read."""

    source: str
    error: WenmaiError

    def __str__(self) -> str:
        return f"{self.source}: {self.error}"


Reader = Callable[[str, str], Iterable[T | Refusal]]  # given a file's name and its text


def find_files(paths: Iterable[Path]) -> Iterator[File | Refusal]:
    """The files that the paths name, with folders searched to any depth."""
    for path in paths:
        if not path.exists():
            yield Refusal(str(path), WenmaiError("There is no such file.", "文件不存在。"))
        elif not path.is_dir():
            yield File(_printable(path.name), partial(_open, path), path)
        elif files := [
            File(_printable(name), partial(_open, file), file)
            for file in sorted(path.rglob("*"))
            if file.is_file() and not _is_clutter(name := file.relative_to(path).as_posix())
        ]:
            yield from files
        else:
            yield Refusal(str(path), WenmaiError("The folder is empty.", "文件夹为空。"))


def read_files(
    files: Iterable[File | Refusal], readers: Mapping[str, Reader[T]]
) -> Iterator[T | Refusal]:
    """Read each file by its suffix. A bad one yields a Refusal, and the rest go on."""
    for file in files:
        if isinstance(file, Refusal):
            yield file
        elif _suffix(file.name) == ".zip":
            yield from _or_refusal(file, _read_zip(file, readers))
        else:
            yield from _or_refusal(file, _read(file, readers))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _or_refusal(file: File, documents: Iterator[T | Refusal]) -> Iterator[T | Refusal]:
    try:
        yield from documents
    except WenmaiError as error:
        yield Refusal(file.name, error)
    except (OSError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error) as error:
        reason = WenmaiError(f"It cannot be opened ({error}).", f"无法打开（{error}）。")
        yield Refusal(file.name, reason)


def _read(file: File, readers: Mapping[str, Reader[T]]) -> Iterator[T | Refusal]:
    reader = readers.get(_suffix(file.name))
    if reader is None:
        raise WenmaiError(
            f"This type of file cannot be read. Use {', '.join(readers)}, or a zip of them.",
            f"无法读取此类文件。请使用 {'、'.join(readers)} 文件，或包含它们的 zip。",
        )
    with file.open() as stream:
        data = stream.read(MAX_FILE_SIZE + 1)
    if len(data) > MAX_FILE_SIZE:
        raise WenmaiError(
            f"The file is over {MAX_FILE_SIZE // MB} MB. Divide it.",
            f"文件超过 {MAX_FILE_SIZE // MB} MB，请拆分。",
        )
    yield from reader(file.name, decode(data))


def _read_zip(file: File, readers: Mapping[str, Reader[T]]) -> Iterator[T | Refusal]:
    """Members are read in memory, so their paths never reach the disk."""
    with file.open() as stream, zipfile.ZipFile(stream) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and not _is_clutter(m.filename)]
        _check_zip(members)
        for member in members:
            inner = File(f"{file.name}/{_member_name(member)}", partial(archive.open, member))
            yield from _or_refusal(inner, _read(inner, readers))


def _check_zip(members: list[zipfile.ZipInfo]) -> None:
    if not members:
        raise WenmaiError("The zip holds no files.", "压缩包中没有文件。")
    if any(member.flag_bits & ZIP_ENCRYPTED_FLAG for member in members):
        raise WenmaiError("The zip has a password. Remove it.", "压缩包设有密码，请去除。")
    # For these two methods, zipfile never inflates more than is asked for or was declared.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise WenmaiError(
            "The zip uses an unusual compression method. Pack it again with Deflate.",
            "压缩包使用了不常见的压缩算法，请用 Deflate 重新压缩。",
        )
    if len(members) > MAX_ZIP_FILES or sum(m.file_size for m in members) > MAX_UNPACKED_SIZE:
        raise WenmaiError(
            f"A zip may hold {MAX_ZIP_FILES:,} files and unpack to {MAX_UNPACKED_SIZE // MB} MB. "
            "Divide it.",
            f"压缩包最多包含 {MAX_ZIP_FILES:,} 个文件，解压后不超过 {MAX_UNPACKED_SIZE // MB} MB。"
            "请拆分。",
        )


def _member_name(member: zipfile.ZipInfo) -> str:
    """Chinese Windows writes GBK names and macOS unflagged UTF-8; zipfile takes both for CP437."""
    try:
        if not member.flag_bits & ZIP_UTF8_FLAG:
            raw = member.filename.encode("cp437")
            is_utf8 = raw.decode(errors="ignore").encode() == raw
            return raw.decode("utf-8" if is_utf8 else "gb18030")
    except UnicodeError:
        pass
    return member.filename


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part in CLUTTER or (part.startswith(".") and part != "..") for part in parts)


def _printable(name: str) -> str:
    """A name on disk need not be valid Unicode, but a stored one must."""
    return name.encode(errors="replace").decode()


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
