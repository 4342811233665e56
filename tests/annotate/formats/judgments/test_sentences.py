import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.formats import jsonl
from annotate.formats.judgments import bio
from annotate.formats.judgments.judgment import SENTENCES_PER_PART
from inference.predicate.units import PATTERNS, Unit
from tests.support.files import judgments
from tests.support.judgments import as_line, marked

GOOD = json.dumps(as_line(marked("𠮷某持刀[抢劫]", "甲")))


@st.composite
def labelled_sentences(draw):
    pieces = st.text("甲𠮷a1，# \t　\n\u2028O", min_size=1, max_size=5)
    text, units = "", []
    for piece in ["乙", *draw(st.lists(pieces, max_size=3))][:: draw(st.sampled_from([1, -1]))]:
        first = len(text) + draw(st.integers(0, len(piece) - 1))
        head = first, draw(st.integers(first + 1, len(text + piece)))
        pattern = draw(st.sampled_from([None, *PATTERNS]))
        units.append(Unit(len(text), len(text := text + piece), head, pattern).to_dict())
    return {"document": "甲", "text": text, "units": units * draw(st.booleans())}


@pytest.mark.parametrize(("name", "write"), [("a.jsonl", jsonl.write), ("a.bio", bio.write)])
@given(lines=st.lists(labelled_sentences(), min_size=1, max_size=3))
def test_what_is_written_reads_back_unchanged(name, write, lines):
    [judgment] = judgments(name, b"".join(map(write, lines)))
    assert list(judgment.to_fields()) == lines


def test_bio_has_a_line_for_each_code_point():
    lines = bio.write(json.loads(GOOD)).decode().splitlines()
    assert lines[2:] == ["𠮷\tO", "某\tO", "持\tO", "刀\tO", "抢\tB-single", "劫\tI-single", ""]


def test_bio_from_another_tool_gets_units_from_its_commas():
    tags = zip("当日，他来，又走了。", "OOOOBOOBIO", strict=True)
    [judgment] = judgments("a.bio", "".join(f"{character} {tag}\r\n" for character, tag in tags))
    assert judgment.sentences[0].units == marked("当日，他[来]，|又[走了]。").units


@pytest.mark.parametrize(
    ("line", "cause"), [("走 I", "I tag must follow"), ("走了 B", "one character")]
)
def test_a_bad_bio_line_is_named(line, cause):
    refusal, judgment = judgments("a.bio", f"他 O\n{line}\n\n来 B\n")
    assert str(refusal).startswith("a.bio: Line 2: ")
    assert cause in str(refusal)
    assert judgment.sentences[0].text == "来"


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([{"start": 0, "end": 7, "head": [5, 7]}], "code points"),
        ([{"start": 1, "end": 6, "head": [4, 6]}], "must start at 0"),
        ([{"start": 0, "end": 6, "head": [4, 4]}], "is empty"),
        ([{"start": 0, "end": 6, "head": [4, 6], "pattern": "S"}], "pattern must be"),
        ([{"start": 0, "end": 6, "head": "抢劫"}], "pair of integers"),
        (3, "must be a list"),
    ],
)
def test_bad_labels_are_named_and_the_rest_are_read(units, cause):
    bad = json.dumps(json.loads(GOOD) | {"units": units})
    refusal, judgment = judgments("a.jsonl", f"{GOOD}\n{bad}\n{GOOD}")
    assert str(refusal).startswith("a.jsonl: Line 2: ")
    assert cause in str(refusal)
    assert len(judgment.sentences) == 2


def test_a_long_judgment_is_cut_into_parts_that_lose_nothing():
    text = "经审理查明：" + "".join(f"张某盗窃{n}元。" for n in range(SENTENCES_PER_PART + 1))
    first, second = judgments("a.txt", text)
    assert (len(second.sentences), second.part, second.offset) == (1, 2, len(first.text))
    assert first.text + second.text == text


def test_each_line_can_be_taken_as_it_stands():
    [judgment] = judgments("a.txt", "他来了。她走了。\n\n被告人  张某盗窃\n", take="lines")
    assert [one.text for one in judgment.sentences] == ["他来了。她走了。", "被告人  张某盗窃"]
