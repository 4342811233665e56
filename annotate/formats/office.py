"""What Word and Excel files share."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from annotate.formats.zips import check_members
from inference.errors import WenmaiError


@contextmanager
def opened(data: bytes, program: str, *, max_xml_size: int) -> Iterator[IO[bytes]]:
    """The file as a stream. Whatever goes wrong while it is read is reported as its fault."""
    try:
        members = zipfile.ZipFile(stream := io.BytesIO(data)).infolist()
        check_members(members)
        markup = [member for member in members if member.filename.endswith((".xml", ".rels"))]
        check_members(markup or members, max_size=max_xml_size)
        yield stream
    except WenmaiError:
        raise
    except Exception as error:  # the libraries pass on what their parsers and lookups raise
        cause = str(error)[:200] or type(error).__name__
        raise WenmaiError(
            f"It is not a sound {program} file ({cause}). "
            f"Open it in {program}, and save it again without a password.",
            f"无法作为 {program} 文件读取（{cause}）。请用 {program} 打开，去除密码后重新保存。",
        ) from error
