import json

import pytest

from annotate.formats import jsonl
from annotate.formats.article_records import to_fields
from tests.support.files import judgments, read
from tests.support.judgments import JUDGMENT
from tests.support.texts import PARAGRAPHS, PLAIN, TITLE, XML

GOOD = json.dumps({"title": TITLE, "paragraphs": PARAGRAPHS}, ensure_ascii=False)


def test_both_shapes_of_line_give_the_same_article():
    articles = read("a.jsonl", f"\ufeff{GOOD}\r\n\r\n{json.dumps({'text': PLAIN})}")
    assert [(a.title, a.paragraphs) for a in articles] == [(TITLE, PARAGRAPHS)] * 2
    assert [(a.source, a.stem) for a in articles] == [("a.jsonl:1", "a-1"), ("a.jsonl:3", "a-3")]


@pytest.mark.parametrize(
    "text", [GOOD, f"[{GOOD}]", json.dumps(json.loads(GOOD), indent=2).replace("\n", "\r\n")]
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_json_file_holds_lines_a_list_or_one_object(name, text):
    assert [(a.title, a.paragraphs) for a in read(name, text)] == [(TITLE, PARAGRAPHS)]


def test_a_fault_in_a_json_list_is_placed():
    refusal, article = read("a.json", f"[3, {GOOD}]")
    assert (str(refusal), article.title) == ("a.json: Entry 1: It must be a JSON object.", TITLE)
    assert "line 3, column 1" in str(*read("a.json", f"[\n{GOOD}\n{GOOD}]"))
    assert "no documents" in str(*read("a.json", "[]"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": ', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "must be a JSON object"),
        ('{"paragraphs": [1]}', "must be a list of texts"),
        ('{"paragraphs": []}', "no paragraphs"),
        ('{"title": [3], "text": "甲。"}', "“title” must be text"),
        ('{"text": "甲\\ud800。"}', "U+D800"),
        ('{"paragraphs": ["甲", "乙"], "nodes": [{}]}', "A node needs"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_named_and_the_rest_are_read(line, cause):
    first, refusal, last = read("a.jsonl", f"{GOOD}\n{line}\n{GOOD}")
    assert first.title == last.title == TITLE
    assert str(refusal).startswith("a.jsonl: Line 2: ")
    assert cause in str(refusal)


def test_what_is_written_reads_back():
    [article] = read("气象站.xml", XML)
    [again] = read("out.jsonl", jsonl.write(to_fields(article)))
    for field in ("stem", "title", "dateline", "paragraphs"):
        assert getattr(again, field) == getattr(article, field)
    assert again.labels.to_dict() == article.labels.to_dict()


def test_other_keys_are_kept_as_metadata():
    line = json.dumps({"fact": PLAIN, "meta": {"accusation": ["虚构"]}, "编号": 7})
    [article] = read("cail.json", line)
    assert article.paragraphs == PARAGRAPHS
    assert article.metadata == {"accusation": ["虚构"], "编号": 7}


@pytest.mark.parametrize(
    "value",
    [
        [{"annotations": [{"result": [{"value": {"text": "青禾"}}]}], "data": {"text": PLAIN}}],
        {"content": {"title": TITLE, "text": PARAGRAPHS}},
        {"result": {"items": [{"title": TITLE, "paragraphs": [{"text": p} for p in PARAGRAPHS]}]}},
    ],
    ids=["Label Studio", "text as a list", "an API's answer"],
)
def test_the_text_is_found_inside_what_wraps_it(value):
    assert [(a.title, a.paragraphs) for a in read("a.json", json.dumps(value))] == [
        (TITLE, PARAGRAPHS)
    ]


def test_a_wrapper_may_hold_many_documents():
    texts = [{"text": "甲。"}, {"text": "乙。", "split": "test"}]
    found = read("a.json", json.dumps({"split": "train", "data": texts}))
    assert [(a.stem, a.split) for a in found] == [("a-1-1", "train"), ("a-1-2", "test")]
    found = read("a.json", json.dumps(dict(zip("xy", texts, strict=True))))
    assert [(a.metadata["id"], a.paragraphs) for a in found] == [("x", ["甲。"]), ("y", ["乙。"])]


@pytest.mark.parametrize("column", ["data.story", "story"])
def test_a_nested_text_can_be_chosen(column):
    line = json.dumps({"id": 1, "data": {"story": "甲。", "年": 2031}})
    assert "data.story" in str(*read("a.jsonl", line))
    [article] = read("a.jsonl", line, text_column=column)
    assert (article.paragraphs, article.metadata) == (["甲。"], {"id": 1, "年": 2031})


def test_a_tree_keeps_the_lines_that_it_counts():
    node = {"children": [[1, 1], [2, 2]], "relation": "Elaboration", "center": 1}
    [article] = read("a.jsonl", json.dumps({"text": "桥通了。\n编辑：某某", "nodes": [node]}))
    assert article.paragraphs == ["桥通了。", "编辑：某某"]


def test_a_case_number_may_be_a_number():
    assert judgments("a.jsonl", json.dumps({"案号": 12, "全文": JUDGMENT}))[0].document == "12"
