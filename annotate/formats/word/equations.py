"""An equation (§22.1) written on one line, such as (a+b)/2 or x^2."""

from lxml.etree import _Element as Element

from annotate.formats.word.xml import M, W, find, value


def linear(element: Element | None) -> str:
    if element is None or element.tag in (f"{W}del", f"{W}moveFrom"):
        return ""

    def part(name: str, sign: str = "") -> str:
        text = linear(find(element, name, M))
        return text and sign + (text if text.isalnum() or len(text) == 1 else f"({text})")

    def mark(path: str, default: str) -> str:
        found = value(element, path, M)
        return default if found is None else found

    match element.tag.removeprefix(M):
        case "t":
            return element.text or ""
        case "f":
            return part("num") + part("den", "/")
        case "sSub" | "sSup" | "sSubSup":
            return linear(find(element, "e", M)) + part("sub", "_") + part("sup", "^")
        case "rad":
            return part("deg", "^") + part("e", "√")
        case "nary":
            return mark("naryPr/chr", "∫") + part("sub", "_") + part("sup", "^") + part("e", " ")
        case "d":
            inside = mark("dPr/sepChr", "|").join(map(linear, element.iterchildren(f"{M}e")))
            return mark("dPr/begChr", "(") + inside + mark("dPr/endChr", ")")
        case "m" | "mr" | "eqArr" | "oMathPara":
            return " ".join(filter(None, map(linear, element.iterchildren("*"))))
    return "".join(map(linear, element.iterchildren("*")))
