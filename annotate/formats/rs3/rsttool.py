"""RSTTool's files are not quite XML: they name their encoding in the header, and leave & bare."""

import re

from annotate.formats.files import Source
from annotate.messages import tr
from inference.errors import WenmaiError

NAME = r"""(<encoding\s+name\s*=\s*["']|<\?xml\s[^<>]{0,40}encoding\s*=\s*["'])([\w-]+)"""
# The detector knows UTF-8, UTF-16 and the Chinese ones.
FOREIGN = re.compile(r"(?:cp|windows-)125\d|iso-?8859-\d\d?|latin-?\d|koi8-[ru]|macroman")
EAST_ASIAN = re.compile(r"cp932|cp949|euc-(?:jp|kr)|shift_?jis")
WESTERN = re.compile(r"(?:cp|windows-)1252|iso-?8859-15?|latin-?1")
BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)",
    re.DOTALL,
)


def well_formed_text(source: Source) -> str:
    return BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", _decoded(source))


def _decoded(source: Source) -> str:
    data = source.data
    names = [name.decode().lower() for _, name in re.findall(NAME.encode(), data[:4096])]
    name = next((n for n in reversed(names) if FOREIGN.fullmatch(n) or EAST_ASIAN.fullmatch(n)), "")
    if not name or source.options.encoding or _was_saved_anew(data, name):
        return source.text
    try:
        text = data.decode(name)
    except (UnicodeDecodeError, LookupError):
        raise WenmaiError(
            tr("It is not {name} text, as its header says. Save it as UTF-8.", name=name)
        ) from None
    return re.sub(NAME, r"\1utf-8", text)  # as it will be exported


def _was_saved_anew(data: bytes, name: str) -> bool:
    """An editor that changes a file's encoding leaves its header as it was."""
    is_utf8 = data.decode(errors="ignore").encode() == data
    return is_utf8 or bool(WESTERN.fullmatch(name) and re.search(rb"[\x80-\xff]{6}", data))
