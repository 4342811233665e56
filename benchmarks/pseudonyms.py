"""How many names `wenmai pseudonymise` leaves, and what else it changes.

Usage: python -m benchmarks.pseudonyms DATA [--errors PART]

DATA holds predicate-heads/ and judgments/, whose names are masked. Each masked name gets an
invented one, the same throughout its judgment. The given names are those of mimesis, which the
finder knows nothing of. Train has half of them, and the other parts have the other half.
"""

import json
import random
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from opencc import OpenCC

from annotate.formats.pseudonyms.replacing import Pseudonyms

PERSON = json.loads((files("mimesis") / "datasets/zh/person.json").read_text(encoding="utf-8"))
GIVEN = sorted({name for names in PERSON["names"].values() for name in names if len(name) == 2})
SURNAMES = "".join(one for one in PERSON["surnames"] if len(one) == 1) + "付肖闫覃佘矫"
COMPOUND = ["欧阳", "司马", "上官", "诸葛", "皇甫", "令狐", "司徒", "慕容"]
FIRST = [
    "阿卜杜拉",
    "麦麦提",
    "艾尔肯",
    "古丽娜尔",
    "吐尔逊",
    "热依拉",
    "努尔兰",
    "叶尔波力",
    "玉山江",
    "帕提古丽",
]
SECOND = [
    "艾山",
    "托合提",
    "库尔班",
    "司马义",
    "哈斯木",
    "吾守尔",
    "赛力克",
    "马合木提",
    "尼亚孜",
    "肉苏力",
]
UNDOTTED = [
    "扎西多吉",
    "次仁央宗",
    "巴特尔",
    "格桑曲珍",
    "吉克拉布",
    "乌云其木格",
    "洛桑丹巴",
    "阿西木呷",
]
# Places and firms are masked in the same way.
MASKED = re.compile(
    f"(?<![某×X])[{SURNAMES}](?:某某?[甲乙丙丁戊己庚]|某某?[1-9](?![0-9.万千年月日号次人元个克时])|某某?)"
    "(?![某×X]|.{0,2}(?:公司|酒店|宾馆|饭店|超市|网吧|小区|[镇村路街区市县厂店桥]))"
)
Span = tuple[int, int]


def judgments(data: Path, part: str) -> list[str]:
    if part == "judgments":
        return [path.read_text(encoding="utf-8") for path in sorted((data / part).glob("*.txt"))]
    sentences = defaultdict(list)
    for line in (data / f"predicate-heads/{part}.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        sentences[record["document"]].append(record["text"])
    return ["\n".join(texts) for texts in sentences.values()]


def invent(surname: str, half: int, chance: random.Random) -> tuple[str, str]:
    given = chance.choice(GIVEN[half::2])
    shapes = {
        "three": surname + given,
        "two": surname + given[1],
        "compound": chance.choice(COMPOUND) + given[chance.randrange(2) :],
        "dotted": f"{chance.choice(FIRST[half::2])}·{chance.choice(SECOND[half::2])}",
        "undotted": chance.choice(UNDOTTED[half::2]),
    }
    return chance.choices(list(shapes.items()), [62, 29, 4, 3, 2])[0]


def unmasked(text: str, half: int, chance: random.Random) -> tuple[str, dict[Span, str]]:
    """With each mention's shape."""
    people: dict[str, tuple[str, str]] = {}
    after, mentions, reached = "", {}, 0
    for found in MASKED.finditer(text):
        shape, name = people.setdefault(found[0], invent(found[0][0], half, chance))
        after += text[reached : found.start()] + name
        mentions[len(after) - len(name), len(after)], reached = shape, found.end()
    return after + text[reached:], mentions


def outcomes(text: str, mentions: dict[Span, str]) -> Iterator[tuple[str, Span]]:
    """A mention is left if any character of it but the first is."""
    found = Pseudonyms([text]).replacements(text)
    covered = {at for one in found for at in range(one.start, one.end)}
    for (start, end), shape in mentions.items():
        yield shape, (start, end)
        if not covered.issuperset(range(start + 1, end)):
            yield f"{shape} left", (start, end)
    named = {at for span in mentions for at in range(*span)}
    for one in found:
        for at in set(range(one.start, one.end)) - named:
            yield "other" if one.type == "name" else "numbers", (at, at + 1)


def measure(data: Path, part: str, *, is_traditional: bool = False, shows: bool = False) -> str:
    counts, characters, began = Counter[str](), 0, time.process_time()
    convert = OpenCC("s2t").convert if is_traditional else str
    texts = judgments(data, part)
    for seed in range(1 if part == "train" else 5):
        chance = random.Random(seed)
        for masked in texts:
            text, mentions = unmasked(masked, part != "train", chance)
            text, characters = convert(text), characters + len(text)
            for outcome, (start, end) in outcomes(text, mentions):
                counts[outcome] += 1
                if shows and (outcome.endswith("left") or outcome == "other"):
                    before, after = text[max(0, start - 7) : start], text[end : end + 6]
                    print(outcome, repr(f"{before}【{text[start:end]}】{after}"))
    shapes = ("two", "three", "compound", "dotted", "undotted")
    total, left = (sum(counts[shape + end] for shape in shapes) for end in ("", " left"))
    by_shape = ", ".join(f"{one} {counts[f'{one} left']}/{counts[one]}" for one in shapes)
    return (
        f"{part}{' (traditional)' * is_traditional}: {left / total:.2%} of {total:,} mentions left "
        f"({by_shape}); of {characters:,} characters, {counts['other'] / characters:.2%} more were "
        f"taken for names, and {counts['numbers'] / characters:.2%} for numbers and addresses; "
        f"{characters / (time.process_time() - began):,.0f} characters a second"
    )


def main(data: str, flag: str = "", part: str = "train") -> None:
    if flag == "--errors":
        print(measure(Path(data), part, shows=True))
        return
    for part in ("train", "dev", "judgments"):
        print(measure(Path(data), part), flush=True)
    print(measure(Path(data), "dev", is_traditional=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
