"""Fictional judgments with their facts marked, and the forms in which people have them."""

import re
from pathlib import Path

from opencc import OpenCC

from annotate.formats.judgments.facts import select_facts

RADICALS = str.maketrans("人一二十日月民见长", "⼈⼀⼆⼗⽇⽉⺠⻅⻓")
FORMS = {
    "lines": str,
    "spaces for breaks": lambda text: text.replace("\n", " "),
    "no breaks": lambda text: text.replace("\n", ""),
    "traditional": OpenCC("s2t").convert,
    "radicals": lambda text: text.translate(RADICALS),
    "narrow marks": lambda text: text.translate(str.maketrans("，：；（）", ",:;()")),
    "OCR spaces": lambda text: "\n".join(map(" ".join, text.split("\n"))),
}


def _marked(name):
    _, *parts = re.split(r"(?m)^# (.*)\n", Path(__file__).with_name(name).read_text("utf-8"))
    return {name: text.strip() for name, text in zip(parts[::2], parts[1::2], strict=True)}


WORDED, TAIWAN, HONG_KONG = map(_marked, ("worded.txt", "taiwan.txt", "hong_kong.txt"))


def unmarked(text):
    return re.sub("[⟦⟧⟨⟩]", "", text)


def meant_in(marked):
    """Without white space."""
    return "".join("".join(re.findall("⟦([^⟧]*)⟧", marked)).split())


def found_and_meant(marked):
    """Both without white space."""
    text = unmarked(marked)
    found = "".join(text[start:end] for start, end in select_facts(text).passages)
    return "".join(found.split()), meant_in(marked)
