"""A Markdown file, as CommonMark defines it, with tables and front matter."""

import re
from collections.abc import Iterator

from annotate.formats.files import Source
from annotate.formats.layout import soft_breaks
from annotate.formats.left_out import LeftOut
from annotate.formats.markup import blocks
from annotate.formats.record import Record, whole_file
from annotate.messages import tr
from inference.errors import WenmaiError

MAX_LENGTH = 1_000_000
MAX_NESTING = 50
FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[^\n]*\n){1,100}?)---[ \t]*\n")
FIELD = re.compile(r"([\w-]+)\s*[:：]\s*(.*)")
UNREAD_FIELD = tr("Front matter")
# CommonMark sees no emphasis in **开学。**学员, since no space follows the full stop.
MISSED_EMPHASIS = re.compile(r"\*\*([^*\s][^*]{0,500}[^*\w\s]|[^*\w\s][^*]{0,500})\*\*")


def read(source: Source) -> Iterator[Record]:
    text = re.sub(r"\r\n?", "\n", source.text)
    if len(text) > MAX_LENGTH:
        raise WenmaiError(tr("It is over {limit:,} characters. Divide it.", limit=MAX_LENGTH))
    fields, unread, text = _front_matter(text)
    root = blocks.parse(_as_html(text))
    page = blocks.render(root)
    lines = [MISSED_EMPHASIS.sub(r"\1", line) for line in soft_breaks.resolve(page.lines)]
    first = root.find("body/*")
    is_headed = first is not None and first.tag in ("h1", "h2", "h3") and blocks.text_in(first)
    heading = lines[0] if is_headed and lines else ""
    yield whole_file(source, lines, [*unread, *page.left_out], heading=heading, fields=fields)


def _front_matter(text: str) -> tuple[dict[str, str], list[LeftOut], str]:
    """Its “key: value” lines, its other lines, and the text below it."""
    found = FRONT_MATTER.match(text)
    lines = list(filter(str.strip, found[1].split("\n"))) if found else []
    if not found or not lines or not FIELD.fullmatch(lines[0]):
        return {}, [], text
    fields, unread = {}, []
    for line in lines:
        if (field := FIELD.fullmatch(line)) and field[1] not in (
            "text",
            "paragraphs",
            "nodes",
            "units",
        ):
            fields[field[1]] = field[2].strip().strip("\"'")
        else:
            unread.append(LeftOut(line.strip(), UNREAD_FIELD))
    return fields, unread, text[found.end() :]


def _as_html(text: str) -> str:
    from markdown_it import MarkdownIt

    # Four spaces in front of a Chinese paragraph are its indent, and do not make it code.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).disable("code")
    parser.enable(["table", "strikethrough"])
    for name in ("softbreak", "hardbreak"):
        parser.add_render_rule(name, lambda *_: soft_breaks.SOFT_BREAK)
    parser.add_render_rule("s_open", lambda *_: "<del>")
    parser.add_render_rule("s_close", lambda *_: "</del>")
    tokens = parser.parse(text)
    if any(token.level >= MAX_NESTING - 1 for token in tokens):  # it skips what lies deeper
        raise WenmaiError(tr("Its lists or quotations are nested too deeply."))
    return str(parser.renderer.render(tokens, parser.options, {}))
