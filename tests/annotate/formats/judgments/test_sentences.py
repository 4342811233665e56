import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.formats import jsonl
from annotate.formats.judgments import bio
from annotate.formats.judgments.judgment import SENTENCES_PER_PART
from inference.predicate.units import Unit
from inference.schemes import HEADS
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
        pattern = draw(st.sampled_from([None, *HEADS.names]))
        units.append(Unit(len(text), len(text := text + piece), head, pattern).to_dict())
    return {"document": "甲", "text": text, "units": units * draw(st.booleans())}


@pytest.mark.parametrize(("name", "write"), [("a.jsonl", jsonl.write), ("a.bio", bio.write)])
@given(lines=st.lists(labelled_sentences(), min_size=1, max_size=3))
def test_what_is_written_reads_back_unchanged(name, write, lines):
    [judgment] = judgments(name, b"".join(map(write, lines)))
    assert list(judgment.to_fields()) == lines


@given(lines=st.lists(labelled_sentences(), min_size=1, max_size=3))
def test_the_conll_form_reads_back_with_its_heads_and_its_judgments_apart(lines):
    read = judgments("a.bio", bio.write_conll(lines) * 2)
    assert [judgment.document for judgment in read] == ["a.bio#1", "a.bio#2"]
    for line, back in zip(lines, read[1].to_fields(), strict=True):
        assert back["text"] == line["text"]
        assert [(unit["head"], unit.get("pattern")) for unit in back["units"]] == [
            (unit["head"], unit.get("pattern")) for unit in line["units"]
        ]


def test_spacys_converter_reads_the_conll_form():
    from spacy.training.converters import conll_ner_to_docs

    texts = [("#1 房　的张某[盗走]手机。", "甲"), ("𠮷某[殴打辱骂]他人", "甲"), ("他[逃]", "乙")]
    lines = [as_line(marked(*text)) for text in texts]
    written = (bio.write_conll(lines[:2]) + bio.write_conll(lines[2:])).decode()
    first, second = conll_ner_to_docs(written, no_print=True)
    assert [len(sentence) for sentence in first.sents] == [13, 8]
    assert [token.text for token in first[:5]] == ["#", "1", "U+0020", "房", "U+3000"]
    heads = [(head.start, head.end, head.label_) for head in (*first.ents, *second.ents)]
    assert heads == [(8, 10, "modified"), (15, 19, "coordinated"), (1, 2, "HEAD")]


@pytest.mark.parametrize("line", ["张 B-PER", "张\tS-LOC", "张某 NR B-ORG", "走 E-single"])
def test_a_bio_file_with_another_tag_is_refused_whole(line):
    [refusal] = judgments("a.bio", f"他 O\n来 O\n\n{line}\n\n走 B-HEAD\n")
    assert str(refusal).startswith(f"a.bio: Line 4: The tag “{line.split()[-1]}” ")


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


def test_texts_pasted_without_a_title_are_different_documents():
    def pasted(**fields):
        [judgment] = judgments("pasted.jsonl", json.dumps(fields))
        return judgment

    texts = ["经审理查明，张某盗窃。后逃离。", "经审理查明，李某抢劫。后逃离。"]
    first, second, again = (pasted(title="", text=text).document for text in [*texts, texts[0]])
    assert first == again != second
    named = pasted(title="张某案", document="张某案", text=texts[0])
    assert (named.title, named.document) == ("张某案", "张某案")


@pytest.mark.parametrize("number", [12, 12.0, "12"])
def test_a_case_number_may_be_a_number(number):
    [judgment] = judgments(
        "a.jsonl", json.dumps({"案号": number, "全文": "经审理查明，张某盗窃。"})
    )
    assert judgment.document == "12"


def test_sentences_of_one_document_in_two_splits_stay_apart():
    lines = [json.dumps(json.loads(GOOD) | {"split": split}) for split in ("train", "test")]
    assert [one.split for one in judgments("a.jsonl", "\n".join(lines))] == ["train", "test"]


def test_each_line_can_be_taken_as_it_stands():
    [judgment] = judgments("a.txt", "他来了。她走了。\n\n被告人  张某盗窃\n", take="lines")
    assert [one.text for one in judgment.sentences] == ["他来了。她走了。", "被告人  张某盗窃"]
