"""A zip's members, under their right names and within limits. Word and Excel files are zips too."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from inference.errors import WenmaiError

MB = 2**20
MAX_UNPACKED_SIZE = 500 * MB
MAX_ZIP_FILES = 50_000
MAX_DIRECTORY_SIZE = 20 * MB
UTF8_FLAG = 0x800
ENCRYPTED_FLAG = 0x1


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """zipfile builds an object for each entry of the directory before anyone can count them."""
    end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > MAX_DIRECTORY_SIZE:  # type: ignore[attr-defined]
        raise _too_large(MAX_UNPACKED_SIZE)
    with _as_damage():
        return zipfile.ZipFile(stream)


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    with _as_damage():
        return archive.open(member)


@contextmanager
def _as_damage() -> Iterator[None]:
    """zipfile passes on what seeking and decoding raise at a wrong offset or name."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile(error) from error


def check_members(members: list[zipfile.ZipInfo], *, max_size: int | None = None) -> None:
    """Refuse from the zip's directory alone, before anything is unpacked."""
    max_size = max_size or MAX_UNPACKED_SIZE
    if not members:
        raise WenmaiError("The zip holds no files.", "压缩包中没有文件。")
    if any(member.flag_bits & ENCRYPTED_FLAG for member in members):
        raise WenmaiError("The zip has a password. Remove it.", "压缩包设有密码，请去除。")
    # For these two methods, zipfile never inflates more than is asked for or was declared.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise WenmaiError(
            "The zip uses an unusual compression method. Pack it again with Deflate.",
            "压缩包使用了不常见的压缩算法，请用 Deflate 重新压缩。",
        )
    if len(members) > MAX_ZIP_FILES or sum(m.file_size for m in members) > max_size:
        raise _too_large(max_size)


def _too_large(max_size: int) -> WenmaiError:
    return WenmaiError(
        f"It may hold {MAX_ZIP_FILES:,} files and unpack to {max_size // MB} MB. Divide it.",
        f"最多包含 {MAX_ZIP_FILES:,} 个文件，解压后不超过 {max_size // MB} MB。请拆分。",
    )


def member_name(member: zipfile.ZipInfo) -> str:
    """Chinese Windows writes GBK names and macOS unflagged UTF-8; zipfile takes both for CP437."""
    try:
        if not member.flag_bits & UTF8_FLAG:
            raw = member.filename.encode("cp437")
            is_utf8 = raw.decode(errors="ignore").encode() == raw
            return raw.decode("utf-8" if is_utf8 else "gb18030")
    except UnicodeError:
        pass
    return member.filename
