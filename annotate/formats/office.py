"""What Word and Excel files share."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from annotate.formats.text import check_parts
from annotate.formats.zips import MB, check_members, open_zip
from annotate.messages import tr
from inference.errors import WenmaiError

STREAMED = ("xl/worksheets/", "xl/sharedStrings")  # the other parts are parsed whole
MAX_STREAMED_TAGS = 10_000_000


@contextmanager
def opened(data: bytes, program: str, *, max_xml_size: int) -> Iterator[IO[bytes]]:
    """The file as a stream. Whatever goes wrong while it is read is reported as its fault."""
    try:
        archive = open_zip(stream := io.BytesIO(data))
        check_members(members := archive.infolist())
        markup = [member for member in members if member.filename.endswith((".xml", ".rels"))]
        check_members(markup or members, max_size=max_xml_size)
        _check_tags(archive)
        yield stream
    except WenmaiError:
        raise
    except Exception as error:  # the libraries pass on what their parsers and lookups raise
        raise WenmaiError(
            tr(
                "It is not a sound {program} file. Open it in {program}, and save it "
                "again without a password.",
                program=program,
            )
        ) from error


def _check_tags(archive: zipfile.ZipFile) -> None:
    streamed = whole = 0
    for member in archive.infolist():
        with archive.open(member) as part:
            while piece := part.read(MB):
                if member.filename.startswith(STREAMED):
                    check_parts(streamed := streamed + piece.count(b"<"), MAX_STREAMED_TAGS)
                else:
                    check_parts(whole := whole + piece.count(b"<") + piece.count(b"="))
