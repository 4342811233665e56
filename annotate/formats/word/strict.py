"""Strict Open XML (ISO 29500), whose text differs from the usual kind's only in its namespaces."""

import io
import re
import zipfile
from typing import IO

STRICT = re.compile(rb"""(=\s{0,9}["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
TRANSITIONAL = rb"\1http://schemas.openxmlformats.org/\2/2006/"


def as_transitional(stream: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(stream)
    if not STRICT.search(archive.read("_rels/.rels")):
        return stream
    with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            is_markup = name.endswith((".xml", ".rels"))
            copy.writestr(name, STRICT.sub(TRANSITIONAL, archive.read(name)) if is_markup else b"")
    return rewritten
