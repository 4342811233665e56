"""A saved web page: its headline and its article. The rest is reported as left out."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email import message_from_bytes
from typing import cast

from annotate.formats.files import Source
from annotate.formats.left_out import HIDDEN, LeftOut
from annotate.formats.markup import blocks
from annotate.formats.markup.body import find_body
from annotate.formats.markup.headline import find_headline, stated_titles
from annotate.formats.markup.page_lines import page_lines
from annotate.formats.record import Record, whole_file
from annotate.formats.text import decode
from annotate.messages import tr
from inference.errors import WenmaiError

START = re.compile(
    r"(?>\s+|<!--.*?-->|<\?.*?>)*+<(?:!doctype html|html|head|meta|body|div|p|h1|article)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
# WeChat's article starts hidden, as do some whole pages, until a script shows it.
SHOWN_BY_SCRIPT = "/html | //body | //*[@id='js_content' or contains(@class, 'rich_media_content')]"
WAY_BACK = re.compile(r"返回\w{0,8}(?:首页|，查看更多)\W*")  # portals put it in the last paragraph
SEVERAL_TEXTS = tr(
    "The page holds other running text beside this article. Check what was left out."
)
MOSTLY_HIDDEN = tr(
    "The page shows no sentence, and its hidden text was not read. If that is the article, open "
    "the page in a browser and save it from there."
)


def read(source: Source) -> Iterator[Record]:
    return _article(source, source.text)


def read_archive(source: Source) -> Iterator[Record]:
    return _article(source, page_in_archive(source))


def page_in_archive(source: Source) -> str:
    """An MHTML file holds a page and its pictures, as an e-mail holds its attachments."""
    try:
        parts = message_from_bytes(source.data.removeprefix(BOM_UTF8)).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
    except (StopIteration, RecursionError):
        raise WenmaiError(tr("It holds no web page. Save the page again.")) from None
    text, source.encoding = decode(
        cast(bytes, page.get_payload(decode=True)), source.options.encoding
    )
    return text


def _article(source: Source, markup: str) -> Iterator[Record]:
    root = blocks.parse(markup)
    for element in blocks.select(root, SHOWN_BY_SCRIPT):
        element.set("style", "")
    for link in blocks.select(root, "//a[not(.//a)]"):
        if WAY_BACK.fullmatch(blocks.text_in(link)):
            link.tag = "nav"
    titles = stated_titles(root)
    page = blocks.render(root)
    lines = page_lines(page.shown, titles)
    body = find_body(lines)
    headline, at = find_headline(lines, body, titles)
    kept = body.lines_under(at[-1] if at else None) | set(at)
    left_out = [LeftOut(line.text, blocks.FURNITURE) for line in lines if line.number not in kept]
    warnings = [SEVERAL_TEXTS] if body.has_rival else []
    is_hidden = any(one.reason == HIDDEN and "。" in one.text for one in page.left_out)
    if is_hidden and not any(line.is_prose for line in lines):
        warnings.append(MOSTLY_HIDDEN)
    texts = [headline] * bool(at) + [lines[n].shown for n in sorted(kept - set(at))]
    yield whole_file(source, texts, page.left_out + left_out, heading=headline, warnings=warnings)
