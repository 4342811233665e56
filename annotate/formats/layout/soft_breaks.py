"""Line breaks inside a paragraph, which Word and Markdown tell from the end of one."""

from collections.abc import Iterable

from annotate.formats.layout.joining import ends_sentence, glue, is_cut

SOFT_BREAK = "\u2028"  # Unicode's line separator
INDENTS = ("\u3000", "  ", "\xa0\xa0", "\t")


def resolve(paragraphs: Iterable[str]) -> list[str]:
    """A soft break does not end a paragraph, unless its writer plainly used it to.

    That is so where an indent or an empty line follows it, and in a text that has more soft breaks
    after sentences than it has paragraphs, as one pasted from a web page does.
    """
    broken = [paragraph.split(SOFT_BREAK) for paragraph in paragraphs if paragraph.strip()]
    after_sentences = sum(ends_sentence(line.rstrip()) for lines in broken for line in lines[:-1])
    are_ends = len(broken) == 1 or after_sentences >= max(2, len(broken))
    groups: list[list[str]] = []
    for lines in broken:
        above = ""
        for line in lines:
            if text := line.strip():
                if not above or line.startswith(INDENTS) or (are_ends and not is_cut(above)):
                    groups.append([])
                groups[-1].append(text)
            above = text
    return [glue(group) for group in groups]
