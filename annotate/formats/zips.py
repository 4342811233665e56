"""A zip's members, under their right names and within limits. Word and Excel files are zips too."""

import zipfile

from inference.errors import WenmaiError

MB = 2**20
MAX_UNPACKED_SIZE = 500 * MB
MAX_ZIP_FILES = 50_000
UTF8_FLAG = 0x800
ENCRYPTED_FLAG = 0x1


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
        raise WenmaiError(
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
