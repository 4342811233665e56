"""Lines that were wrapped at a fixed width, joined into their paragraphs again."""

from annotate.formats.text import clean_lines


def unwrap(text: str) -> list[str]:
    """The paragraphs of a text, without indents or blank lines."""
    return clean_lines(text)
