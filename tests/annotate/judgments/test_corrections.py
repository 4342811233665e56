import json
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.corpus.editions import Edition, change_across
from annotate.corpus.imports import import_files
from annotate.formats.options import AUTOMATIC
from annotate.judgments.corrections.rules import JudgmentText
from annotate.projects.services import configure
from tests.support.api import release, run_jobs, save, work
from tests.support.corrections import (
    correct,
    final_labels,
    join_step,
    mask,
    preview,
    rewrite,
    split,
)
from tests.support.files import in_memory
from tests.support.judgments import CHARGE, EVIDENCE, FACTS, JUDGMENT, as_line, marked

pytestmark = pytest.mark.django_db

MARKED = [
    "经审理查明：2031年3月7日17:30，𠮷某持刀[抢劫]，|[劫得]人民币3，000元。",
    "被告人  张某[盗窃]手机一部。",
    "李某再审[称]其无罪。",
]
LABELS = {
    "sentences": [{"units": as_line(marked(one))["units"], "accepted": True} for one in MARKED]
}
SECOND_UNIT = FACTS[0].index("劫得")


def passage(action, words):
    start = JUDGMENT.index(words)
    return {"action": action, "start": start, "end": start + len(words)}


def heads(content, labels):
    return [
        [unit["head"] and sentence["text"][slice(*unit["head"])] for unit in row["units"]]
        for sentence, row in zip(content["sentences"], labels["sentences"], strict=True)
    ]


def final_heads(item):
    item.refresh_from_db()
    return heads(item.content, final_labels(item))


@pytest.fixture
def finished(item, annotator):
    assert save(annotator, item, labels=LABELS, submit=True).status_code == 201
    return item


def test_heads_follow_a_mask_and_the_name_is_gone(project, finished, admin):
    correct(admin, finished, mask("𠮷某", "某某某"), mask("青禾", "某"), mask("抢劫案", "案"))
    assert final_heads(finished) == [["抢劫", "劫得"], ["盗窃"], ["称"]]
    text = finished.content["text"]
    assert all(text.startswith(one["text"], one["start"]) for one in finished.content["sentences"])
    shown = json.dumps(work(admin, finished), ensure_ascii=False)
    for format in ("jsonl", "bio"):
        files = release(admin, project, format)
        shown += "".join([*files, *(data.decode() for data in files.values())])
    assert not any(secret in shown for secret in ("𠮷", "青禾", "抢劫案"))


@pytest.mark.parametrize(
    ("step", "after"),
    [
        (rewrite(2, "被告人张某盗窃手机两部。"), [["抢劫", "劫得"], ["盗窃"], ["称"]]),
        (split(1, SECOND_UNIT), [["抢劫"], ["劫得"], ["盗窃"], ["称"]]),
        (join_step(2), [["抢劫", "劫得"], ["盗窃", "称"]]),
        (passage("drop", FACTS[1]), [["抢劫", "劫得"], ["称"]]),
    ],
)
def test_work_stays_finished_while_its_heads_and_units_stay_whole(finished, admin, step, after):
    correct(admin, finished, step)
    assert final_heads(finished) == after


@pytest.mark.parametrize(
    ("step", "unaccepted"),
    [
        (rewrite(2, "被告人  张某盗走手机一部。"), [2]),
        (split(3, 2), [3, 4]),
        (passage("add", EVIDENCE), [4]),
        (passage("add", CHARGE), [1]),
    ],
)
def test_only_the_sentences_that_are_touched_go_back(finished, admin, annotator, step, unaccepted):
    correct(admin, finished, step)
    rows = work(annotator, finished)["labels"]["sentences"]
    assert final_labels(finished) is None
    assert [at for at, row in enumerate(rows, 1) if not row["accepted"]] == unaccepted


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("李某再审称其无罪，随后逃离。", ["称", None]),
        ("李某逃跑，李某再审称其无罪。", [None, "称"]),
        ("李某再审称其并无罪责。", ["称"]),
        ("李某，再审称其无罪。", ["称"]),
    ],
)
def test_a_clause_that_is_typed_in_waits_for_its_head(finished, admin, annotator, text, after):
    correct(admin, finished, rewrite(3, text))
    opened = work(annotator, finished)
    assert heads(opened["content"], opened["labels"])[2] == after
    assert (final_labels(finished) is None) == (None in after)


@pytest.mark.parametrize(("split_units", "after"), [(True, ["抢劫", None]), (False, ["抢劫"])])
def test_a_clause_that_is_added_waits_for_its_head(project, item, annotator, split_units, after):
    configure(project, split_units=split_units)
    rest = FACTS[0][SECOND_UNIT:]
    correct(annotator, item, passage("drop", rest))
    first, *others = LABELS["sentences"]
    save(annotator, item, labels={"sentences": [first | {"units": first["units"][:1]}, *others]})
    correct(annotator, item, passage("add", rest))
    run_jobs()
    opened = work(annotator, item)
    assert heads(opened["content"], opened["labels"])[0] == after
    assert opened["prediction"]["result"]["sentences"][0]["split"]["units"][-1]["end"] == len(
        FACTS[0]
    )


@pytest.mark.parametrize("submit", [False, True])
def test_whoever_loses_labels_to_a_dropped_sentence_is_told(
    project, item, annotator, colleague, admin, submit
):
    configure(project, double_percent=100)
    dropper = admin if submit else annotator
    save(dropper, item, labels=LABELS)
    save(colleague, item, labels=LABELS, submit=submit)
    assert preview(dropper, item, passage("drop", EVIDENCE))["losing"] == 0
    assert preview(dropper, item, passage("drop", FACTS[2]))["losing"] == 1
    correct(dropper, item, passage("drop", FACTS[2]))
    correct(admin, item, mask("青禾", "云岭"))
    opened = work(colleague, item)
    assert "A passage was dropped" in opened["recheck"]
    assert (opened["submitted_revision"] is not None) == submit
    assert work(dropper, item)["recheck"] is None
    correct(admin, item, passage("add", FACTS[2]))
    opened = work(colleague, item)
    assert (opened["labels"], opened["recheck"]) == (LABELS, None)


def test_gold_that_a_correction_reopens_is_work_to_do(project, admin, annotator):
    lines = "\n".join(json.dumps(as_line(marked(one, "虚构"))) for one in MARKED)
    list(import_files(project, [in_memory("句子.jsonl", lines)], gold=True))
    item = project.items.get()
    assert work(annotator, item)["imported"]
    correct(admin, item, rewrite(2, "被告人  张某盗走手机一部。"))
    opened = work(annotator, item)
    assert (opened["imported"], opened["status"]) == (False, "started")
    save(annotator, item, labels=opened["labels"], submit=True)
    assert final_heads(item) == [["抢劫", "劫得"], ["盗走"], ["称"]]


def test_an_annotator_chooses_passages_but_not_words_or_under_anothers_answer(
    project, item, annotator, colleague, reviewer
):
    configure(project, double_percent=100)
    save(colleague, item, labels=LABELS)
    assert correct(annotator, item, passage("drop", FACTS[2])).status_code == 200
    assert len(work(colleague, item)["labels"]["sentences"]) == 2
    assert [correct(one, item, mask("张", "王")).status_code for one in (annotator, reviewer)] == [
        403
    ] * 2
    opened = work(colleague, item)
    save(colleague, item, opened["revision"], opened["labels"], submit=True)
    assert "only a reviewer" in preview(annotator, item, join_step(1))["detail"]
    assert correct(reviewer, item, join_step(1)).status_code == 200


def test_a_judgment_without_facts_is_given_its_passages_by_hand(project, annotator, wenmai):
    file = in_memory("便条.txt", "情况说明\n那天张某盗窃手机。李某抢劫他人。\n以上。")
    list(import_files(project, [file], gold=False, reading=replace(AUTOMATIC, keep_unfound=True)))
    run_jobs()
    item = project.items.get()
    refused = save(annotator, item, labels=work(annotator, item)["labels"], submit=True)
    assert "No passage" in refused.json()["detail"]
    wenmai(
        "correct_text", project.name, item.pk, "--add", "张某盗窃手机。李某抢", "--add", "劫他人。"
    )
    run_jobs()
    opened = work(annotator, item)
    assert [one["text"] for one in opened["content"]["sentences"]] == [
        "张某盗窃手机。",
        "李某抢劫他人。",
    ]
    assert len(opened["prediction"]["result"]["sentences"]) == 2


def test_a_mask_reaches_every_part_of_a_long_judgment(project, admin):
    facts = "".join(f"张三丰盗窃第{number}部手机。" for number in range(120))
    list(import_files(project, [in_memory("长.txt", f"经审理查明：{facts}")], gold=False))
    last = project.items.latest("pk")
    assert preview(admin, last, mask("张三丰", "张某"))["other_parts"] == 1
    correct(admin, last, mask("张三丰", "张某"))
    parts = [item.content for item in project.items.order_by("pk")]
    whole = "".join(part["text"] for part in parts)
    assert whole == f"经审理查明：{facts}".replace("张三丰", "张某")
    assert all(
        whole.startswith(one["text"], one["start"]) for part in parts for one in part["sentences"]
    )


def test_loose_sentences_are_corrected_too(project, admin):
    lines = "\n".join(json.dumps(as_line(marked(one, "虚构"))) for one in MARKED)
    list(import_files(project, [in_memory("句子.jsonl", lines)], gold=True))
    item = project.items.get()
    correct(admin, item, mask("张某", "某"), join_step(2), split(1, SECOND_UNIT))
    assert final_heads(item) == [["抢劫"], ["劫得"], ["盗窃", "称"]]
    assert "without their judgment" in preview(admin, item, passage("drop", "青禾"))["detail"]


@st.composite
def step_and_reverse(draw, content):
    text, spans = JudgmentText().whole(content)
    number = draw(st.integers(1, len(spans)))
    start, end = spans[number - 1]
    old = text[start:end]
    at = draw(st.integers(0, len(old) - 1))
    new = (
        old[:at]
        + draw(st.text("改𠮷，", min_size=1, max_size=3))
        + old[at + draw(st.integers(0, 3)) :]
    )
    choices = [(rewrite(number, new), [rewrite(number, old)])]
    if old[:at].strip() and old[at:].strip():
        choices.append((split(number, at), [join_step(number)]))
    if number < len(spans) and spans[number][0] == end:
        choices.append((join_step(number), [split(number, len(old))]))
    if "某甲" not in text and old[at] not in "某甲 ":
        choices.append((mask(old[at], "某甲"), [mask("某甲", old[at])]))
    if (grey := text.find(EVIDENCE)) >= spans[-1][1]:
        place = {"start": grey, "end": grey + len(EVIDENCE)}
        choices.append(({"action": "add", **place}, [{"action": "drop", **place}]))
    return draw(st.sampled_from(choices))


def test_labels_stay_valid_through_edits_and_come_back_with_their_reverses(item):
    rules, kind = JudgmentText(), item.project.get_kind()

    @settings(max_examples=100, derandomize=True, deadline=None, database=None)
    @given(st.data())
    def check(data):
        editions, content, reverses = [], item.content, []
        for _ in range(data.draw(st.integers(1, 4))):
            step, reverse = data.draw(step_and_reverse(content))
            editions.append(Edition(content, [step]))
            content, reverses = rules.apply(content, step).content, [*reverse, *reverses]
            carried = change_across(rules, [*editions, Edition(content)]).carry(LABELS)
            kind.clean(content, carried.labels, complete=not carried.touched)
            if not carried.touched and not any(e.steps[0]["action"] == "mask" for e in editions):
                assert [*chain(*heads(content, carried.labels))] == ["抢劫", "劫得", "盗窃", "称"]
        back = rules.change(content, reverses).content
        editions += [Edition(content, reverses), Edition(back)]
        assert back == item.content
        assert change_across(rules, editions).carry(LABELS)[:2] == (LABELS, False)

    check()
