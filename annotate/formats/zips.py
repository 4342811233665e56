"""A zip's members, under their right names and within limits. Word and Excel files are zips too."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from annotate.messages import tr
from inference.errors import WenmaiError

MB = 2**20
MAX_UNPACKED_SIZE = 500 * MB
MAX_ZIP_FILES = 50_000
MAX_DIRECTORY_SIZE = 20 * MB
UTF8_FLAG = 0x800
ENCRYPTED_FLAG = 0x1
END, END_64 = b"PK\x05\x06", b"PK\x06\x06"
MAX_END_SIZE = 56 + 20 + 22 + 2**16  # both end records, the locator between them, and a comment
IN_ZIP64 = 0xFFFFFFFF
UNICODE_PATH = 0x7075
# Read as UTF-8, GBK's bytes give a jumble of alphabets: 学校 becomes ѧУ.
SURELY_UTF8 = re.compile("[\u3000-\u9fff]{2}|[a-zA-Z][À-ÿ]|[À-ÿ][a-z]{2}")


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """zipfile builds an object for each entry of the directory before anyone can count them."""
    if _directory_size(stream) > MAX_DIRECTORY_SIZE:
        raise _too_large(MAX_UNPACKED_SIZE)
    with _as_damage():
        return zipfile.ZipFile(stream)


def _directory_size(stream: IO[bytes]) -> int:
    """As the end records give it, in their plain and Zip64 forms (APPNOTE 4.3.14 and 4.3.16)."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - MAX_END_SIZE))
    end = stream.read()
    size = int.from_bytes(end[at + 12 : at + 16], "little") if (at := end.rfind(END)) >= 0 else 0
    if (at := end.rfind(END_64)) < 0:
        return size
    return max(int.from_bytes(end[at + 40 : at + 48], "little"), 0 if size == IN_ZIP64 else size)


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
        raise WenmaiError(tr("The zip holds no files."))
    if any(member.flag_bits & ENCRYPTED_FLAG for member in members):
        raise WenmaiError(tr("The zip has a password. Remove it."))
    # For these two methods, zipfile never inflates more than is asked for or was declared.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise WenmaiError(
            tr("The zip uses an unusual compression method. Pack it again with Deflate.")
        )
    if len(members) > MAX_ZIP_FILES or sum(m.file_size for m in members) > max_size:
        raise _too_large(max_size)


def _too_large(max_size: int) -> WenmaiError:
    megabytes = max_size // MB
    return WenmaiError(
        tr(
            "It may hold {limit:,} files and unpack to {megabytes} MB. Divide it.",
            limit=MAX_ZIP_FILES,
            megabytes=megabytes,
        )
    )


def member_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """One name that cannot be UTF-8 shows that the doubtful ones are GBK too."""
    raw = [_raw_name(member) for member in members if not member.flag_bits & UTF8_FLAG]
    is_gbk = any(_decoded(name, "utf-8") is None for name in raw)
    return [member_name(member, is_gbk=is_gbk) for member in members]


def member_name(member: zipfile.ZipInfo, *, is_gbk: bool = False) -> str:
    """Chinese Windows writes GBK names and macOS unflagged UTF-8; zipfile takes both for CP437."""
    if member.flag_bits & UTF8_FLAG:
        return member.filename
    raw = _raw_name(member)
    utf8 = _decoded(raw, "utf-8")
    if utf8 and SURELY_UTF8.search(utf8):
        gbk = None
    else:  # GB2312 holds the common characters, which UTF-8's bytes seldom give by chance
        gbk = _decoded(raw, "gb18030" if is_gbk or not utf8 else "gb2312")
    return _unicode_path(member) or gbk or utf8 or member.filename


def _unicode_path(member: zipfile.ZipInfo) -> str | None:
    """The name in Info-ZIP's extra field, unless the file was renamed since (APPNOTE 4.6.9)."""
    mark = struct.pack("<BI", 1, zlib.crc32(member.orig_filename.encode("cp437", "replace")))
    at = 0
    while at + 4 <= len(member.extra):
        kind, size = struct.unpack_from("<HH", member.extra, at)
        field = member.extra[at + 4 : (at := at + 4 + size)]
        if kind == UNICODE_PATH and field.startswith(mark):
            return _decoded(field.removeprefix(mark).partition(b"\0")[0], "utf-8")
    return None


def _raw_name(member: zipfile.ZipInfo) -> bytes:
    return member.orig_filename.partition("\0")[0].encode("cp437", "replace")


def _decoded(name: bytes, codec: str) -> str | None:
    try:
        return name.decode(codec)
    except UnicodeError:
        return None
