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


_, *PARTS = re.split(r"(?m)^# (.*)\n", Path(__file__).with_name("worded.txt").read_text("utf-8"))
WORDED = {name: text.strip() for name, text in zip(PARTS[::2], PARTS[1::2], strict=True)}


def unmarked(text):
    return re.sub("[⟦⟧]", "", text)


def found_and_meant(marked):
    """Both without white space."""
    text = unmarked(marked)
    found = "".join(text[start:end] for start, end in select_facts(text).passages)
    return "".join(found.split()), "".join("".join(re.findall("⟦([^⟧]*)⟧", marked)).split())
