import io
import zipfile

from lxml import etree

from annotate.formats.files import File
from annotate.formats.readers import read_articles


def in_memory(name, data):
    return File(name, lambda: io.BytesIO(data.encode() if isinstance(data, str) else data))


def read(name, data, **options):
    """Every article and refusal that one file gives."""
    return list(read_articles([in_memory(name, data)], **options))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def canonical(xml):
    return etree.tostring(etree.fromstring(xml), method="c14n")
