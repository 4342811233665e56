import json

import pytest

from annotate.formats import jsonl
from annotate.formats.article_records import to_fields
from tests.support.files import read
from tests.support.texts import PARAGRAPHS, PLAIN, TITLE, XML

GOOD = json.dumps({"title": TITLE, "paragraphs": PARAGRAPHS}, ensure_ascii=False)


def test_both_shapes_of_line_give_the_same_article():
    articles = read("a.jsonl", f"\ufeff{GOOD}\r\n\r\n{json.dumps({'text': PLAIN})}")
    assert [(a.title, a.paragraphs) for a in articles] == [(TITLE, PARAGRAPHS)] * 2
    assert [(a.source, a.stem) for a in articles] == [("a.jsonl:1", "a-1"), ("a.jsonl:3", "a-3")]


@pytest.mark.parametrize(
    "text", [GOOD, f"[{GOOD}]", json.dumps(json.loads(GOOD), indent=2).replace("\n", "\r\n")]
)
def test_a_json_file_holds_lines_a_list_or_one_object(text):
    assert [(a.title, a.paragraphs) for a in read("a.json", text)] == [(TITLE, PARAGRAPHS)]


def test_a_fault_in_a_json_list_is_placed():
    refusal, article = read("a.json", f"[3, {GOOD}]")
    assert (str(refusal), article.title) == ("a.json: Entry 1: It must be a JSON object.", TITLE)
    assert "line 3 column 1" in str(*read("a.json", f"[\n{GOOD}\n{GOOD}]"))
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
