"""The automatic numbers of paragraphs, which a file holds as rules and not as text (§17.9)."""

import re
from collections import defaultdict

from lxml.etree import _Element as Element

from annotate.formats.word.numerals import numeral
from annotate.formats.word.styles import Styles
from annotate.formats.word.xml import W, find, switch, value

LEVELS = 9
MAX_PATTERN_LENGTH = 100


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._lists = _by_id(root, "num", "numId")
        self._definitions = _by_id(root, "abstractNum", "abstractNumId")
        # Lists with one definition count on from each other, unless one overrides the start.
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def next(self, properties: Element | None) -> str:
        """The number of the paragraph that has these properties. A bullet has none."""
        name, depth = self._styles.list_of(properties)
        instance = self._lists.get(name)
        if instance is None or (definition := self._definition(instance)) is None:
            return ""
        at = int(depth) if depth else _depth_of_style(definition, value(properties, "pStyle"))
        if (level := _level(instance, definition, at)) is None:
            return ""
        counts = self._count(instance, definition, at)

        def shown(place: re.Match[str]) -> str:
            other = _level(instance, definition, index := int(place[1]) - 1)
            form = "decimal" if switch(level, "isLgl") else value(other, "numFmt")
            return numeral(counts.get(index, int(value(other, "start") or 0)), form or "decimal")

        pattern = "" if value(level, "numFmt") == "bullet" else value(level, "lvlText") or ""
        return re.sub("%([1-9])", shown, pattern[:MAX_PATTERN_LENGTH])

    def _definition(self, instance: Element) -> Element | None:
        definition = self._definitions.get(value(instance, "abstractNumId"))
        for style in self._styles.chain(value(definition, "numStyleLink")):
            linked = self._lists.get(value(style, "pPr/numPr/numId"))
            return self._definitions.get(value(linked, "abstractNumId"))
        return definition

    def _count(self, instance: Element, definition: Element, at: int) -> dict[int, int]:
        counts = self._counts[definition]
        start = value(_child(instance, "lvlOverride", at), "startOverride")
        if at not in counts or (start and (instance, at) not in self._begun):
            counts[at] = int(start or value(_level(instance, definition, at), "start") or 0)
        else:
            counts[at] += 1
        self._begun.add((instance, at))
        for deeper in [index for index in counts if index > at]:
            if at < int(value(_level(instance, definition, deeper), "lvlRestart") or LEVELS):
                del counts[deeper]
        return counts


def _by_id(root: Element | None, tag: str, key: str) -> dict[str | None, Element]:
    return {} if root is None else {one.get(W + key, ""): one for one in root.iterchildren(W + tag)}


def _child(parent: Element, tag: str, at: int) -> Element | None:
    children = zip(range(LEVELS), parent.iterchildren(W + tag), strict=False)
    return next((child for _, child in children if child.get(f"{W}ilvl") == str(at)), None)


def _level(instance: Element, definition: Element, at: int) -> Element | None:
    overriding = find(_child(instance, "lvlOverride", at), "lvl")
    return _child(definition, "lvl", at) if overriding is None else overriding


def _depth_of_style(definition: Element, style: str | None) -> int:
    depths = (at for at in range(LEVELS) if value(_child(definition, "lvl", at), "pStyle") == style)
    return next(depths, 0) if style else 0
