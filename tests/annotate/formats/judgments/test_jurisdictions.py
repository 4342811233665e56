import json
import re

import pytest
from opencc import OpenCC

from annotate.formats.files import Refusal
from annotate.formats.judgments import accounts
from annotate.formats.judgments.cues import ProjectPhrases
from annotate.formats.judgments.facts import select_facts
from annotate.formats.layout.joining import width_of
from tests.annotate.formats.judgments.marked import (
    FORMS,
    HONG_KONG,
    TAIWAN,
    found_and_meant,
    meant_in,
    unmarked,
)
from tests.support.files import judgments

OUTLINED = TAIWAN | HONG_KONG
OTHER_FORMS = FORMS | {"traditional": str, "simplified": OpenCC("t2s").convert}
PREAMBLE = (
    "裁判書\n上列被告因另案在押中，經檢察官提起公訴（120年度偵字第1號）及移送併辦，"
    "本院合併審理，判決如下："
)
DOUBTS = {
    "civil: small claims, told in one sentence with its proof": [accounts.ONLY_CLAIMS],
    "civil: by default": [accounts.ONLY_CLAIMS],
    "civil: the old form, with pleadings under 事實": [accounts.ONLY_CLAIMS],
    "sentence: a dated paragraph and nothing else": [accounts.LOOSE],
}


def as_published(text, width, space):
    """Taiwan's courts cut lines at a fixed width, and indent the rest of a numbered paragraph."""
    lines = []
    for paragraph in text.split("\n"):
        is_item = re.match(r"[一二三四五六壹貳甲乙]、", paragraph)
        is_inner = re.match(r"[㈠-㈩⒈-⒛(（]|\d\.", paragraph)
        is_heading = len(paragraph) < 10 and not (is_item or is_inner)
        hanging = space * 2 if is_item or is_inner else ""
        lines.append(space * (2 if is_heading else bool(is_inner)))
        for character in paragraph:
            if width_of(lines[-1] + character) > width:
                lines.append(hanging)
            lines[-1] += character
    return "\r\n".join(lines)


def doubts_of(*lines):
    return list(select_facts("\n".join(lines)).doubts)


@pytest.mark.parametrize("name", OUTLINED)
def test_a_judgment_gives_its_facts_in_every_form(name):
    for form, write in OTHER_FORMS.items():
        marked = OUTLINED[name]
        if form == "no breaks":
            marked = marked.replace("⟨", "⟦").replace("⟩", "⟧")
        found, meant = found_and_meant(write(marked))
        assert found == meant, form


@pytest.mark.parametrize("name", [name for name, text in OUTLINED.items() if "⟦" in text])
def test_clear_facts_leave_no_doubt(name):
    assert doubts_of(unmarked(OUTLINED[name])) == DOUBTS.get(name, [])


@pytest.mark.parametrize("name", TAIWAN)
def test_a_taiwanese_judgment_as_published_gives_whole_sentences(name):
    text = f"{PREAMBLE}\n{unmarked(TAIWAN[name])}"
    sentences = [text[start:end] for start, end in select_facts(text).sentences()]
    for width, space in [(28, "  "), (28, "　"), (31, "  ")]:
        [read] = judgments("a.txt", as_published(text, width, space))
        assert isinstance(read, Refusal) == (not meant_in(TAIWAN[name]))
        assert [one.text for one in getattr(read, "sentences", [])] == sentences, (width, space)


def test_a_wide_table_does_not_hide_the_wrapping():
    text = unmarked(TAIWAN["summary: notes and statutes after the evidence"])
    rows = ["│" + "現金一批，已發還" * 5 + "│"] * 20
    published = "\r\n".join([as_published(f"{PREAMBLE}\n{text}", 28, "  "), "附表：", *rows])
    [read] = judgments("a.json", json.dumps({"JID": "SXDM,121,簡,1", "JFULL": published}))
    assert [one.text[-9:] for one in read.sentences] == ["鎚敲破鄰居之車窗。", "嗣經鄰居報警查獲。"]


def test_spaces_around_figures_and_letters_make_no_headings():
    told = [
        "2. X 小姐於 2030 年 5 月報警。",
        "警方調查 3 天後拘捕被告人。",
        "被告人考慮 1 小時後認罪。",
    ]
    text = "\n".join(["區域法院", "判刑理由書", "案情", "".join(told), "求情"])
    assert [text[start:end] for start, end in select_facts(text).sentences()] == told


@pytest.mark.parametrize(
    "around",
    [
        ("经审理查明：", "本院认为，有罪。"),
        ("主文\n有罪。\n犯罪事實", "理由\n一、業據被告坦承。"),
        ("區域法院\n判刑理由書\n案情", "求情"),
    ],
)
@pytest.mark.parametrize(
    ("sentence", "is_doubtful"),
    [
        ("（二）刑法第268條。", True),
        ("另见《中华人民共和国刑法》第二百六十四条。", True),
        ("此舉違反《盜竊罪條例》第11(1)(b)條。", True),
        ("祁某犯盗窃罪，判处拘役三个月。", True),
        ("其餘部分諭知如主文。", True),
        ("祁某曾因犯盗窃罪，被判处拘役三个月。", False),
        ("合同第5条约定按月付款。", False),
        ("大麻係毒品危害防制條例第2條第2項第2款所列之毒品。", False),
    ],
)
def test_facts_that_hold_a_statute_or_an_order_are_doubtful(around, sentence, is_doubtful):
    doubts = doubts_of(around[0], "祁某拿走雨傘。", sentence, around[1])
    assert doubts == [accounts.HOLDS_LAW] * is_doubtful


def test_a_dated_paragraph_under_an_unknown_heading_is_a_doubt():
    lines = ["區域法院", "判案書", "背景", "1. 雙方是鄰居。", "圍牆", "2. 2030年，被告人拆去圍牆。"]
    assert doubts_of(*lines) == [accounts.MAY_GO_ON]


def test_two_taiwanese_judgments_in_one_text_are_a_doubt():
    text = unmarked(TAIWAN["criminal"])
    assert doubts_of(text, text) == [accounts.SEVERAL]


def test_a_projects_phrases_hold_in_any_jurisdiction():
    text = "主文\n駁回。\n理由\n一、本會調查發現，祁某於民國119年採砂。他雇了兩人，有筆錄為憑。"
    selection = select_facts(text, phrases=ProjectPhrases(["调查发现"], ["有笔录"]))
    [(start, end)] = selection.passages
    assert text[start:end] == "一、本會調查發現，祁某於民國119年採砂。他雇了兩人，"


@pytest.mark.parametrize("key", ["sentence", "text", "句子"])
def test_a_text_may_be_a_list_of_sentence_objects(key):
    told = ["经审理查明，祁某拿走雨伞。", "次日，祁某被抓获。"]
    listed = [{key: sentence, "tokens": list(sentence)} for sentence in told]
    [read] = judgments("a.jsonl", json.dumps({"title": "雨伞案", "content": listed}))
    assert [one.text for one in read.sentences] == told
