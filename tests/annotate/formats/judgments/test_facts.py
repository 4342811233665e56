import json
from pathlib import Path

import pytest

from annotate.formats.judgments.facts import select_facts
from tests.annotate.formats.judgments.marked import FORMS, WORDED, found_and_meant
from tests.support.files import judgments
from tests.support.judgments import CHARGE, CLOSING, EVIDENCE, FACTS, JUDGMENT, OPENING

REAL = Path(__file__).parents[5] / "shared" / "data" / "judgments"
AS_SAVED = {
    "clean": JUDGMENT,
    "GB18030": JUDGMENT.encode("gb18030"),
    "UTF-16": JUDGMENT.encode("utf-16"),
    "CRLF and indents": JUDGMENT.replace("\n", "\r\n\r\n　　"),
    "spaces for line breaks": JUDGMENT.replace("\n", " "),
    "spaced heading": JUDGMENT.replace("刑事判决书", "刑 事 判 决 书"),
    "no breaks at all": JUDGMENT.replace("\n", ""),
}
# Only their line breaks show that their headings are headings.
NEED_BREAKS = ("criminal: form as a table", "headings of a legal database")
THEFT, FRAUD = "2031年3月，张某盗窃手机。", "2031年4月，张某骗取现金。"


def facts(*lines):
    text = "\n".join([*OPENING, *lines, *CLOSING])
    return [text[start:end] for start, end in select_facts(text).sentences()]


@pytest.mark.parametrize("name", WORDED)
def test_a_judgment_gives_its_facts_in_every_form(name):
    for form, write in FORMS.items():
        if form != "no breaks" or name not in NEED_BREAKS:
            found, meant = found_and_meant(write(WORDED[name]))
            assert found == meant, form


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_judgment_as_people_save_it_gives_its_facts_and_their_places(form):
    [judgment] = judgments("a.txt", AS_SAVED[form])
    assert [sentence.text for sentence in judgment.sentences] == FACTS
    assert all(judgment.text.startswith(one.text, one.start) for one in judgment.sentences)


def test_quotations_and_times_are_not_cut():
    told = ["经审理查明，当晚20: 30，张某大喊“快跑！”，众人散去。", "“把钱拿来！”张某喊道。"]
    assert facts("".join(told)) == told


def test_spaces_from_ocr_end_no_sentence():
    told = [" ".join("经审理查明：张某盗窃；李某望风。"), " ".join("二人被抓获。")]
    assert facts(" ".join(told)) == told


def test_traditional_characters():
    told = ["經審理查明：張某盜竊手機。", "另查明，張某已退贓。"]
    lines = ["公訴機關指控，張某盜竊。", told[0], "上述事實，有書證。", told[1], "本院認為，有罪。"]
    [judgment] = judgments("a.txt", "\n".join(lines).encode("cp950"))
    assert [sentence.text for sentence in judgment.sentences] == told


@pytest.mark.parametrize(
    "opening",
    ["经审理查明：", "另查明，", "经复核确认：", "公诉机关指控，", "青禾县人民检察院指控："],
)
@pytest.mark.parametrize(
    "closing", [EVIDENCE, "以上事实，有书证证实。", "认定上述事实的证据有：\n1.证人证言。", ""]
)
def test_each_opening_and_closing(opening, closing):
    assert facts(opening + THEFT + FRAUD, closing) == [opening + THEFT, FRAUD]


def test_several_counts_each_lose_their_evidence():
    evidence = (
        "上述事实，有下列证据证实：\n1.证人王某的证言。2031年3月，我看见了张某。\n2.扣押清单。"
    )
    counts = [f"一、{THEFT}", f"二、{FRAUD}"]
    found = facts("经审理查明：", counts[0], evidence, counts[1], evidence, "另查明，张某已退赃。")
    assert found == ["经审理查明：", *counts, "另查明，张某已退赃。"]


def test_the_finding_stands_for_the_charge_unless_it_only_points_back():
    assert facts(CHARGE, "被告人辩称其无罪。", f"经审理查明，{THEFT}") == [f"经审理查明，{THEFT}"]
    assert facts(CHARGE, "经审理查明的事实与公诉机关指控一致。") == [CHARGE]


def test_a_charge_ends_before_its_legal_conclusion():
    assert facts(CHARGE + "公诉机关认为，应当追究其刑事责任。", "被告人对指控无异议。") == [CHARGE]


def test_without_a_section_it_says_so_and_offers_the_whole_text():
    [refusal] = judgments("a.txt", THEFT + FRAUD)
    assert "No facts section was found" in str(refusal)
    assert "whole text" in str(refusal)
    assert "--" not in "".join(refusal.error.message.values())
    [judgment] = judgments("a.txt", THEFT + FRAUD, take="facts-or-whole")
    assert ([one.text for one in judgment.sentences], judgment.lacks_facts) == (
        [THEFT, FRAUD],
        True,
    )


@pytest.mark.parametrize("column", ["fact", "Fact"])
def test_cail_holds_facts_that_need_no_opening(column):
    line = json.dumps({column: f"{THEFT}\r\n{EVIDENCE}", "meta": {"accusation": ["盗窃"]}})
    [judgment] = judgments("cail.json", line)
    assert [sentence.text for sentence in judgment.sentences] == [THEFT]
    assert judgment.metadata == {"accusation": ["盗窃"]}


@pytest.mark.skipif(not REAL.is_dir(), reason="../shared/data/judgments is absent")
@pytest.mark.parametrize(("number", "count"), list(enumerate([8, 1, 3, 2, 3, 3], 1)))
def test_real_judgments_give_the_stretch_from_their_last_account_to_the_evidence(number, count):
    [judgment] = judgments("a.txt", (REAL / f"0{number}.txt").read_bytes())
    first, last = judgment.sentences[0], judgment.sentences[-1]
    end = last.start + len(last.text)
    assert len(judgment.sentences) == count
    assert ("经审理查明" if "经审理查明" in judgment.text else "指控") in first.text[:16]
    assert judgment.text[end:].lstrip().startswith(("上述事实", "以上事实", "认定上述事实"))
    found = "".join(sentence.text for sentence in judgment.sentences)
    assert found.replace(" ", "") == judgment.text[first.start : end].replace(" ", "")
