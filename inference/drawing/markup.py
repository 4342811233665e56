"""What both drawings are made of. Elements are built, never pasted, so that text stays text."""

from collections.abc import Collection
from xml.etree.ElementTree import Element, SubElement, tostring

from inference.errors import UNPRINTABLE
from inference.schemes import BUILTIN, Scheme, builtin

# A notebook's theme may be light or dark, so text keeps the page's colour and fills are tints.
NEUTRAL = "#808b8e"
FRAME = f"1px solid {NEUTRAL}66"
FAINT = "opacity:.75;font-size:11px"


def figure() -> Element:
    """Its classes keep Jupyter from typesetting whatever stands between two dollar signs."""
    style = "font-size:14px;line-height:1.6;text-align:left;overflow:auto;padding:4px"
    return Element("div", {"class": "tex2jax_ignore mathjax_ignore"}, lang="zh", style=style)


def add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    element.text = text
    return element


def to_html(root: Element) -> str:
    return UNPRINTABLE.sub("\ufffd", tostring(root, encoding="unicode", method="html"))


def scheme_with(names: Collection[str]) -> Scheme | None:
    """The first built-in scheme that has all of these labels."""
    return next((one for one in map(builtin, BUILTIN) if all(n in one for n in names)), None)


def appearance(name: str, scheme: Scheme | None) -> tuple[str, str]:
    """A label's name, as the JSON has it and then in Chinese, and its colour."""
    if scheme is None or name not in scheme:
        return name, NEUTRAL
    label = scheme[name]
    return " ".join(dict.fromkeys([name, label.names["zh"]])), label.colour


def percent(chance: object) -> str:
    """Empty for anything but a probability: a person's labels have none."""
    return f"{chance:.0%}" if isinstance(chance, int | float) and 0 <= chance <= 1 else ""
