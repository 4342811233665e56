from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.formats.judgments import accounts
from annotate.formats.judgments.cues import ProjectPhrases
from annotate.formats.judgments.facts import all_sentences, select_facts
from annotate.formats.judgments.folding import Folded
from annotate.formats.judgments.reader import parts_of
from annotate.formats.judgments.selection import sentences_in
from annotate.formats.options import Reading, ReadOptions
from annotate.formats.readers import read_judgments
from inference.errors import WenmaiError
from tests.annotate.formats.judgments.marked import HONG_KONG, TAIWAN, WORDED, unmarked
from tests.support.files import in_memory, judgments
from tests.support.judgments import CHARGE, EVIDENCE, FACTS, JUDGMENT

TEXTS = WORDED | TAIWAN | HONG_KONG
LINES = sorted({line for text in TEXTS.values() for line in unmarked(text).split("\n")})
SCRAPS = [*"𠮷⼈審①㈠ 　\u200b\n。，：“”（）", "【本院查明】", "主　文", "经审理查明", "本院认为"]
jumbles = st.lists(st.sampled_from(LINES) | st.sampled_from(SCRAPS), max_size=12).map("".join)
LONG = "2031年3月，张某从北门进入仓库，" + "".join(f"搬走第{n}号货架上的电缆，" for n in range(6))


def chosen(selection):
    return [selection.text[start:end] for start, end in selection.sentences()]


def read(text, **choices):
    reading = Reading(ReadOptions(), {}, **choices)
    [judgment] = read_judgments([in_memory("a.txt", text)], reading=reading)
    return judgment


def test_a_judgment_comes_with_its_sections_and_its_passages():
    judgment = read(unmarked(WORDED["criminal: charge, defence, finding, evidence"]))
    selection = judgment.selection
    assert [(one.label, selection.text[one.start :][:4]) for one in selection.sections] == [
        ("header", "青禾县人"),
        ("parties", "公诉机关"),
        ("procedure", "青禾县人"),
        ("charge", "青禾县人"),
        ("defence", "被告人祁"),
        ("finding", "经审理查"),
        ("evidence", "上述事实"),
        ("reasoning", "关于被告"),
        ("order", "依照《中"),
        ("signatures", "审判员裴"),
    ]
    assert selection.passages == [(selection.sections[5].start, selection.sections[6].start - 1)]
    assert not judgment.warnings


def test_what_is_left_out_is_named_for_its_section():
    left_out = {one.reason["en"]: one.text for one in read(JUDGMENT).left_out}
    assert (left_out["Charge"], left_out["Evidence"]) == (CHARGE, EVIDENCE)
    assert "Finding" not in left_out


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        (["另查明，张某已退赃。", "本院认为，有罪。"], accounts.ONLY_ADDITION),
        (["经查，张某盗窃。", "本院认为，有罪。"], accounts.LOOSE),
        (["原告诉称，被告欠款。", "本院认为，应还。判决如下："], accounts.ONLY_CLAIMS),
        (["本院认为，应当查清。", "本院查明：传票已签收。", "综上，驳回。"], accounts.IN_REASONING),
        (["经审理查明，张某盗窃。"], accounts.NOT_CLOSED),
        ([f"原判认定，{LONG}。", "二审查明，李某已死亡。", EVIDENCE], accounts.BOTH_TAKEN),
        ([f"公诉机关指控，{LONG}。", "经审理查明，张某盗窃。", EVIDENCE], accounts.MUCH_SHORTER),
        (["二审查明的事实与一审一致。", "另查明，已退赃。", EVIDENCE], accounts.NOTHING_TO_APPROVE),
        ([FACTS[0], "本院认为，属实。", f"{LONG}。", "本院认为，有罪。"], accounts.MAY_GO_ON),
        ([FACTS[0], EVIDENCE, "审判员裴岚", FACTS[0], EVIDENCE], accounts.SEVERAL),
    ],
)
def test_the_reader_says_why_it_is_unsure(lines, doubt):
    assert doubt in read("\n".join(lines)).warnings


def test_a_judgment_without_facts_can_be_kept_and_chosen_from_by_hand():
    kept = read("通知\n张某来了。他拿走雨伞。特此通知。", keep_unfound=True)
    assert (kept.sentences, list(kept.warnings)) == ([], [accounts.NOT_FOUND])
    [mended] = parts_of(kept, kept.selection.adding(2, 15))
    assert [(one.text, one.start) for one in mended.sentences] == [
        ("张某来了。", 3),
        ("他拿走雨伞。", 8),
        ("特", 14),
    ]
    assert (mended.text, mended.warnings) == (kept.text, ())


def test_a_person_adds_and_drops_passages():
    selection = select_facts(JUDGMENT)
    charge, theft = JUDGMENT.index(CHARGE), JUDGMENT.index(FACTS[1])
    mended = selection.adding(charge, charge + len(CHARGE)).dropping(theft, theft + len(FACTS[1]))
    assert chosen(mended) == [CHARGE, FACTS[0], FACTS[2]]
    with pytest.raises(WenmaiError, match="not within"):
        selection.adding(0, len(JUDGMENT) + 1)


def test_a_project_may_add_phrases():
    text = "处罚决定书\n经本局調查 發現，张某采砂。他雇了两人，有笔录(附后)为凭。现决定罚款。"
    judgment = read(text, openers=["调查发现"], closers=["笔录（附后）"])
    assert [one.text for one in judgment.sentences] == [
        "经本局調查 發現，张某采砂。",
        "他雇了两人，",
    ]


def test_a_projects_closer_outranks_a_usual_opening():
    text = "经审理查明，张某盗窃。另查明，已退赃。本院认为，有罪。"
    assert chosen(select_facts(text, phrases=ProjectPhrases([], ["另查明"]))) == [
        "经审理查明，张某盗窃。"
    ]


@pytest.mark.parametrize("phrase", [".*", "(", "张.", "", " ", "\u200b"])
def test_a_projects_phrase_is_no_pattern(phrase):
    assert select_facts(JUDGMENT, phrases=ProjectPhrases([phrase + "|"], [phrase + "+"])).passages
    assert not select_facts("张某来了。", phrases=ProjectPhrases([phrase], [phrase])).passages


def test_the_whole_text_leaves_nothing_out():
    [judgment] = judgments("a.txt", JUDGMENT, take="whole")
    assert (judgment.selection.passages, judgment.left_out) == ([(0, len(judgment.text))], [])


@given(st.text() | jumbles)
def test_each_folded_character_leads_back_to_its_own(text):
    folded = Folded(text)
    spans = [folded.stored(at, at + 1) for at in range(len(folded.text))]
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert [Folded(text[start:end]).text for start, end in spans] == list(folded.text)


@given(jumbles)
def test_every_character_is_in_one_section_and_is_either_chosen_or_left_out(text):
    selection = select_facts(text)
    assert "".join(text[one.start : one.end] for one in selection.sections) == text
    assert set(selection.sentences()) <= set(all_sentences(text))
    pieces = [*chosen(selection), *(one.text for one in selection.left_out())]
    visible = [sorted(Folded(each).text.replace("\n", "")) for each in ("".join(pieces), text)]
    assert visible[0] == visible[1]


@given(jumbles, st.data())
def test_any_passages_give_sentences_of_just_their_characters(text, data):
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    passages = data.draw(st.lists(edges, max_size=4))
    spans = sentences_in(text, passages)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))

    def visible(spans):
        return {at for span in spans for at in range(*span) if Folded(text[at]).text.strip()}

    assert visible(spans) == visible(passages)
