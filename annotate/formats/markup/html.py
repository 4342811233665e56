"""A saved web page."""

from collections.abc import Iterator

from annotate.formats.files import Source
from annotate.formats.markup import blocks
from annotate.formats.record import Record, whole_file


def read(source: Source) -> Iterator[Record]:
    root = blocks.parse(source.text)
    page = blocks.render(root, is_whole_page=True)
    title = next(map(blocks.text_in, root.iter("title")), "")
    first = next(filter(None, map(str.strip, page.lines)), "")
    # The window's title often has the site's name in it, so it is the last resort.
    heading = page.heading or (title if "。" in first else "")
    yield whole_file(source, page.lines, page.left_out, heading=heading)
