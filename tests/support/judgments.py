"""Judgments for the tests. All of them, and their labels, are fictional."""

import random
import re

from inference.predicate.units import Example, Unit

OPENING = [
    "青禾县人民法院",
    "刑事判决书",
    "（2031）青0101刑初7号",
    "公诉机关青禾县人民检察院。",
    "青禾县人民检察院以青检刑诉（2031）7号起诉书指控被告人𠮷某犯抢劫罪，向本院提起公诉。",
]
CHARGE = "公诉机关指控，2031年3月，被告人𠮷某抢劫他人财物。"
FACTS = [
    "经审理查明：2031年3月7日17:30，𠮷某持刀抢劫，劫得人民币3，000元。",
    "被告人  张某盗窃手机一部。",
    "李某再审称其无罪。",
]
EVIDENCE = "上述事实，有被害人陈述、证人证言等证据证实。"
CLOSING = ["本院认为，被告人𠮷某的行为已构成抢劫罪。判决如下：", "被告人𠮷某犯抢劫罪。"]
JUDGMENT = "\n".join([*OPENING, CHARGE, "".join(FACTS), EVIDENCE, *CLOSING]) + "\n"

PEOPLE = ["张某", "李某", "被告人王某", "𠮷某"]
VERBS = {"盗窃": "single", "抢劫": "single", "盗走": "modified", "殴打辱骂": "coordinated"}
OBJECTS = ["手机", "电动车", "现金300元", "他人"]
FRAMES = ["", "案发后，", "当日，"]
WORDS = [*PEOPLE[:-1], *VERBS, *OBJECTS, *FRAMES]


def marked(text, document=""):
    """An example from a sentence with | between its units and [ ] around their heads."""
    units, start = [], 0
    for piece in text.split("|"):
        head = start + piece.index("["), start + piece.index("]") - 1
        word = piece[piece.index("[") + 1 : piece.index("]")]
        units.append(Unit(start, start := start + len(piece) - 2, head, VERBS.get(word)))
    return Example(re.sub(r"[][|]", "", text), units, document)


def crime(seed, template="{frame}{person}[{verb}]{thing}"):
    """A sentence of one to three units, by a rule that a tagger can learn."""
    chance = random.Random(seed)
    words = {"frame": FRAMES, "person": PEOPLE, "verb": list(VERBS), "thing": OBJECTS}
    units = [
        template.format(**{name: chance.choice(among) for name, among in words.items()})
        for _ in range(chance.randint(1, 3))
    ]
    return marked("，|".join(units) + "。", f"虚构{seed // 4}")


def as_line(example):
    units = [unit.to_dict() for unit in example.units]
    return {"document": example.document, "text": example.text, "units": units}
