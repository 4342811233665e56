import json

import pytest
from django.core.management import CommandError
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.corpus.imports import import_files
from annotate.corpus.models import TextVersion
from annotate.corrections.correcting import change_text
from annotate.projects.services import configure
from annotate.work.models import Revision
from tests.support.api import approve, post, release, review, run_jobs, save, take, work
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
from tests.support.texts import LABELS, PARAGRAPHS, PLAIN, RIVAL, XML

pytestmark = pytest.mark.django_db

TYPO = rewrite(2, PARAGRAPHS[1].replace("九百", "八百"))
PINS = [{"span": [2, 3], "children": [[2, 2], [3, 3]]}, {"span": [1, 4], "relation": "Background"}]


def children(labels):
    return [node["children"] for node in labels["nodes"]]


def import_xml(project, name="气象站.xml", xml=XML):
    list(import_files(project, [in_memory(name, xml)], gold=True))
    return project.items.get()


def test_a_typo_leaves_work_finished_and_history_as_it_was(project, item, admin, annotator):
    topics = [None, "设在海拔九百米的云岭上。", None, None, None]
    save(annotator, item, labels=LABELS | {"topics": topics, "pins": PINS}, submit=True)
    first, released = Revision.objects.get(), release(admin, project, "jsonl")
    assert preview(admin, item, TYPO)["returned"] == []
    assert [correct(admin, item, TYPO, edition=0).json() for _ in range(2)] == [{"edition": 1}] * 2

    opened = work(annotator, item)
    assert (opened["status"], opened["revision"]) == ("finished", opened["submitted_revision"])
    assert opened["labels"]["pins"] == PINS
    assert opened["labels"]["topics"][1] == "设在海拔八百米的云岭上。"
    earlier = annotator.get(f"/api/revisions/{first.pk}/text/").json()
    assert (earlier["labels"], earlier["content"]["paragraphs"]) == (first.labels, PARAGRAPHS)
    assert earlier["carried"]["labels"] == opened["labels"]
    assert "九百" not in release(admin, project, "jsonl")["articles.jsonl"].decode()
    assert "九百" in released["articles.jsonl"].decode()
    assert project.events.filter(action="correct_text", user=admin.user).count() == 1


def test_a_split_goes_back_to_its_author_with_its_pins(project, item, admin, annotator, colleague):
    run_jobs()
    save(
        annotator,
        item,
        labels=LABELS | {"pins": PINS},
        submit=True,
        prediction=work(annotator, item)["prediction"]["id"],
    )
    assert correct(admin, item, split(1, 17), returning=[]).status_code == 409
    [returned] = preview(admin, item, split(1, 17))["returned"]
    assert correct(admin, item, split(1, 17), returning=[returned["id"]]).status_code == 200
    run_jobs()

    assert (final_labels(item), take(colleague, project)) == (None, None)
    assert take(annotator, project) == item.pk
    opened = work(annotator, item)
    assert "Paragraph 1 was split" in opened["recheck"]
    assert [pin["span"] for pin in opened["labels"]["pins"]] == [[3, 4], [1, 5]]
    body = {key: opened["labels"][key] for key in ("nodes", "pins")}
    parsed = post(
        annotator, f"items/{item.pk}/reparse", prediction=opened["prediction"]["id"], **body
    )
    assert [[3, 3], [4, 4]] in children(parsed.json())

    save(annotator, item, opened["revision"], opened["labels"], submit=True)
    assert [[1, 1], [2, 2]] in children(final_labels(item))
    assert work(annotator, item)["recheck"] is None


def test_a_join_sends_back_only_the_tree_that_parted_the_two(disputed, admin):
    assert [one["author"] for one in preview(admin, disputed, join_step(2))["returned"]] == [
        "colleague"
    ]
    assert [one["author"] for one in preview(admin, disputed, join_step(1))["returned"]] == [
        "annotator"
    ]


def test_a_touched_approval_does_not_give_way_to_what_it_overruled(
    item, admin, annotator, reviewer
):
    save(annotator, item, submit=True)
    approve(admin, item)
    approve(reviewer, item, RIVAL)
    correct(admin, item, join_step(2))
    assert final_labels(item) is None
    opened = review(admin, item)
    assert opened["labels"]["nodes"][0]["relation"] == "Supplement"
    approve(admin, item, opened["labels"])
    assert final_labels(item) == opened["labels"]


def test_protected_labels_and_a_proposal_are_both_carried(project, admin, annotator):
    item = import_xml(project)
    project.items.update(is_protected=True)
    save(annotator, item, labels=RIVAL | {"lead": "青禾镇"}, submit=True)
    correct(admin, item, mask("青禾", "某地"), join_step(2))
    assert final_labels(item)["nodes"][0]["relation"] == "Evaluation"
    proposal = item.annotations.get(author=annotator.user).proposal
    assert (proposal.edition, proposal.labels["lead"]) == (1, "某地镇")
    assert work(annotator, item)["labels"] == proposal.labels


def test_touched_protected_labels_are_mended_under_review(project, admin, annotator):
    item = import_xml(project)
    project.items.update(is_protected=True)
    correct(admin, item, split(1, 17))
    assert take(annotator, project) == item.pk
    labels = work(annotator, item)["labels"]
    save(annotator, item, labels=labels, submit=True)
    assert final_labels(item) is None
    approve(admin, item, labels)
    assert final_labels(item) == labels


def test_a_step_that_is_taken_back_in_the_same_change_touches_nothing(item, admin, annotator):
    save(annotator, item, submit=True)
    correct(admin, item, split(1, 17), join_step(1), TYPO)
    assert final_labels(item) == LABELS


@st.composite
def step_and_reverse(draw, paragraphs):
    number = draw(st.integers(1, len(paragraphs)))
    text = paragraphs[number - 1]
    at = draw(st.integers(0, len(text) - 1))
    choices = [(rewrite(number, text[:at] + "𠮷改"), rewrite(number, text))]
    if at:
        choices.append((split(number, at), join_step(number)))
    if number < len(paragraphs):
        choices.append((join_step(number), split(number, len(text))))
    if not any("某甲" in one for one in paragraphs) and text[at] not in "某甲":
        choices.append((mask(text[at], "某甲"), mask("某甲", text[at])))
    return draw(st.sampled_from(choices))


def test_edits_and_their_reverses_give_back_the_same_annotations(
    project, item, admin, annotator, colleague
):
    configure(project, double_percent=100)
    save(annotator, item, labels=LABELS | {"lead": PARAGRAPHS[0], "pins": PINS}, submit=True)
    save(colleague, item, labels=RIVAL, submit=True)
    save(colleague, item, base=1, labels=RIVAL | {"nodes": RIVAL["nodes"][2:]})

    def state():
        item.refresh_from_db()
        answers = item.annotations.order_by("pk")
        return (
            item.content,
            item.status,
            [
                (one.latest.labels, one.submission.labels, one.recheck, one.is_returned)
                for one in answers
            ],
        )

    @settings(max_examples=8, derandomize=True, deadline=None, database=None)
    @given(st.data())
    def check(data):
        with transaction.atomic():
            before, reverses = state(), []
            for _ in range(data.draw(st.integers(1, 3))):
                item.refresh_from_db()
                step, reverse = data.draw(step_and_reverse(item.content["paragraphs"]))
                assert correct(admin, item, step).status_code == 200
                reverses.insert(0, reverse)
            for reverse in reverses:
                assert correct(admin, item, reverse).status_code == 200
            assert state() == before
            transaction.set_rollback(True)

    check()


@pytest.mark.parametrize("format", ["mcdtb", "rs3", "jsonl"])
def test_a_masked_name_is_nowhere_in_a_new_release(project, admin, format):
    xml = (
        XML.replace("虚构</NOTE>", "青禾<!-- 青禾 --></NOTE>").replace("<LEAD>", "<LEAD>青禾")
        + "<!-- 青禾 -->"
    )
    item = import_xml(project, "青禾.xml", xml.replace('Genre="虚构"', 'Genre="青禾志"'))
    project.items.update(metadata={"产地": ["青禾"], "青禾": 1, "某地": 2, "电话": 5550100})
    correct(admin, item, mask("青禾", "某地"), mask("5550100", "***"))
    files = release(admin, project, format)
    written = "".join([*files, *(data.decode() for data in files.values())])
    assert "某地镇" in written
    assert not any(secret in written for secret in ("青禾", json.dumps("青禾")[1:-1], "5550100"))
    assert ('Genre="某地志"' in written) == (format == "mcdtb")
    item.refresh_from_db()
    assert len(item.metadata) == 4
    assert "青禾" not in str(
        [item.title, item.source, *project.events.filter(action="correct_text").values()]
    )


def test_the_imported_file_returns_with_its_paragraphs_but_not_past_a_mask(project, admin):
    item = import_xml(project)
    assert preview(admin, item, join_step(2))["drops_original"]
    for step in (join_step(2), split(2, len(PARAGRAPHS[1]))):
        correct(admin, item, step)
    assert 'Genre="虚构"' in project.items.get().original
    for step in (
        join_step(2),
        mask("虚构", "某"),
        mask("气象站建成。", "。"),
        split(2, len(PARAGRAPHS[1])),
    ):
        correct(admin, item, step)
    assert "虚构" not in project.items.get().original


def test_a_mask_of_words_that_only_the_imported_file_holds(project, admin):
    item = import_xml(project)
    assert correct(admin, item, mask("虚构", "某")).json() == {"edition": 1}
    assert "虚构" not in project.items.get().original


def test_an_edit_made_on_an_earlier_edition_is_refused_and_can_be_carried(item, admin, annotator):
    correct(admin, item, join_step(2))
    assert save(annotator, item, edition=0).status_code == 409
    carried = post(annotator, f"items/{item.pk}/text/carry", edition=0, labels=LABELS).json()
    assert children(carried["labels"]) == [[[1, 3], [4, 4]], [[1, 2], [3, 3]], [[1, 1], [2, 2]]]
    assert not carried["touched"]
    assert (
        save(annotator, item, labels=carried["labels"], edition=1, submit=True).status_code == 201
    )
    assert (
        post(annotator, f"items/{item.pk}/text/carry", edition=7, labels=LABELS).status_code == 400
    )


def test_carrying_does_not_show_a_newcomer_what_was_masked(item, admin, annotator, colleague):
    work(annotator, item)
    correct(admin, item, mask("青禾", "某地"))
    work(colleague, item)
    earlier, later = (
        post(one, f"items/{item.pk}/text/carry", edition=0, labels=LABELS | {"lead": "青禾"})
        for one in (annotator, colleague)
    )
    assert (earlier.json()["labels"]["lead"], later.status_code) == ("某地", 400)


def test_a_corrected_text_is_a_duplicate_as_imported_and_as_it_is(project, item, admin):
    correct(admin, item, TYPO)
    files = [in_memory("旧.txt", PLAIN), in_memory("新.txt", PLAIN.replace("九百", "八百"))]
    assert [one.status for one in import_files(project, files, gold=False)] == ["duplicate"] * 2
    list(import_files(project, [in_memory("别.txt", PLAIN.replace("九百", "七百"))], gold=False))
    refused = correct(admin, project.items.latest("pk"), TYPO)
    assert "duplicate of 气象站.txt" in refused.json()["detail"]


@pytest.mark.parametrize(
    "step",
    [
        rewrite(9, "字"),
        rewrite(1, " "),
        rewrite(1, "两\n行"),
        split(1, 0),
        split(1, 999),
        join_step(5),
        mask("", "某"),
        mask("青禾", "\x01"),
        {"action": "rewrite", "field": "paragraphs", "text": "字"},
        {"action": "add", "start": 0, "end": 3},
        {"action": "join"},
    ],
)
def test_a_bad_step_refuses_the_whole_change(item, admin, step):
    assert correct(admin, item, TYPO, step).status_code == 400
    assert not TextVersion.objects.exists()


def test_a_fault_midway_changes_nothing(disputed, admin, monkeypatch):
    monkeypatch.setattr("annotate.projects.log.record", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        change_text(disputed, admin.user, edition=0, steps=[join_step(2)])
    disputed.refresh_from_db()
    assert (disputed.edition, disputed.status, Revision.objects.count()) == (0, "disputed", 2)


def test_the_command_makes_its_changes_in_order(project, item, annotator, wenmai):
    save(annotator, item, submit=True)
    command = ("correct_text", project.name, "气象站")
    flags = (
        "--split",
        1,
        "它将",
        "--replace",
        3,
        "九百",
        "八百",
        "--replace",
        "title",
        "建成",
        "启用",
    )
    assert "Goes back for a look: annotator's answer" in wenmai(*command, *flags, "--dry-run")
    assert wenmai(*command).splitlines()[1] == f"2\t{PARAGRAPHS[1]}"
    wenmai(*command, *flags)
    assert wenmai(*command).splitlines()[2] == f"3\t{TYPO['text']}"
    assert project.items.get().title == "青禾镇启用山间气象站"
    with pytest.raises(CommandError, match="occurs 0 times"):
        wenmai(*command, "--replace", 3, "九百", "八百")
