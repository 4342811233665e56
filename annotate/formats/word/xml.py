"""The names and small values of WordprocessingML."""

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"


def find(element: Element | None, path: str, namespace: str = W) -> Element | None:
    """The element at a path such as “pPr/numPr”."""
    for name in path.split("/"):
        if element is not None:
            element = next(element.iterchildren(namespace + name), None)
    return element


def value(element: Element | None, path: str, namespace: str = W) -> str | None:
    found = find(element, path, namespace)
    return None if found is None else found.get(f"{namespace}val", "")


def switch(element: Element | None, path: str) -> bool | None:
    """An on/off property, which is on if it has no value. None if it is not there."""
    found = value(element, path)
    return None if found is None else found not in ("0", "false", "off")


def all_text(element: Element) -> str:
    texts = element.iter(f"{W}t", f"{W}delText", f"{M}t")
    return "".join(text.text or "" for text in texts).strip()
