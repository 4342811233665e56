"""What a paragraph or a run takes from its style."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from annotate.formats.word.xml import W, find, switch, value

MAX_CHAIN = 20  # styles can be based on each other in a circle


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.iterchildren(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in styles}

    def chain(self, name: str | None) -> Iterator[Element]:
        """The style, then the one that it is based on, and so on."""
        for _ in range(MAX_CHAIN):
            if not name or (style := self._styles.get(name)) is None:
                return
            yield style
            name = value(style, "basedOn")

    def is_heading(self, name: str | None) -> bool:
        names = (value(style, "name") or "" for style in self.chain(name))
        return any(name.lower().startswith(("title", "heading")) for name in names)

    def is_hidden(self, properties: Element | None, paragraph_style: str | None) -> bool:
        """Direct formatting decides. Between styles, “vanish” is a toggle (§17.7.3)."""
        if (direct := switch(properties, "vanish")) is not None:
            return direct
        return self._hides(value(properties, "rStyle")) != self._hides(paragraph_style)

    def list_of(self, properties: Element | None) -> tuple[str | None, str | None]:
        """The list that a paragraph is in and its level, as far as it or its style says."""
        holders = [properties, *(find(s, "pPr") for s in self.chain(value(properties, "pStyle")))]
        numbers = (value(holder, "numPr/numId") for holder in holders)
        levels = (value(holder, "numPr/ilvl") for holder in holders)
        return next(filter(None, numbers), None), next(filter(None, levels), None)

    def _hides(self, name: str | None) -> bool:
        settings = (switch(style, "rPr/vanish") for style in self.chain(name))
        return next((setting for setting in settings if setting is not None), False)
