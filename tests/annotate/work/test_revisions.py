import pytest
from django.db.models import ProtectedError

from annotate.work.models import Revision
from tests.support.api import at_once, run_jobs, save, work
from tests.support.texts import LABELS, PARAGRAPHS

pytestmark = pytest.mark.django_db

DRAFT = LABELS | {"nodes": LABELS["nodes"][2:]}


def test_work_starts_from_nothing_and_then_from_the_prediction(item, annotator):
    opened = work(annotator, item)
    assert opened["content"]["paragraphs"] == PARAGRAPHS
    assert (opened["prediction"], opened["labels"]["nodes"]) == (None, [])
    run_jobs()
    opened = work(annotator, item)
    predicted = opened["prediction"]["result"]["nodes"]
    assert [n["children"] for n in opened["labels"]["nodes"]] == [n["children"] for n in predicted]
    assert opened["prediction"]["result"]["trace"]


def test_a_prediction_never_replaces_saved_work(item, annotator):
    save(annotator, item, labels=DRAFT)
    run_jobs()
    assert work(annotator, item)["labels"] == DRAFT


def test_each_person_has_their_own_annotation(item, annotator, colleague):
    save(annotator, item, submit=True)
    assert work(colleague, item)["labels"]["nodes"] == []
    assert save(colleague, item, labels=DRAFT).status_code == 201
    assert work(annotator, item)["labels"] == LABELS


def test_an_invalid_tree_is_refused_with_the_reason_in_the_readers_language(item, annotator):
    assert "unfinished" in save(annotator, item, labels=DRAFT, submit=True).json()["detail"]
    annotator.credentials(HTTP_ACCEPT_LANGUAGE="zh-CN")
    skipping = {"nodes": [{"children": [[1, 1], [3, 3]], "relation": "Joint", "center": 3}]}
    response = save(annotator, item, labels=skipping)
    assert response.status_code == 400
    assert response.json()["detail"] == "节点 1–3：子节点遗漏了第 2 段。"
    assert not item.annotations.exists()


@pytest.mark.parametrize(
    "labels",
    [
        [],
        {"nodes": 1},
        LABELS | {"topics": ["一"]},
        LABELS | {"lead": 1},
        LABELS | {"lead": "\x00"},
    ],
)
def test_malformed_labels_are_refused(item, annotator, labels):
    assert save(annotator, item, labels=labels).status_code == 400


def test_a_late_autosave_does_not_undo_the_submission(item, annotator):
    save(annotator, item, submit=True)
    assert save(annotator, item, base=0, labels=DRAFT).status_code == 409
    assert work(annotator, item)["labels"] == LABELS


def test_a_draft_after_the_submission_is_not_finished_work(item, annotator):
    save(annotator, item, submit=True)
    save(annotator, item, base=1, labels=DRAFT)
    item.refresh_from_db()
    opened = work(annotator, item)
    assert item.final.labels == LABELS
    assert (opened["labels"], opened["revision"], opened["submitted_revision"]) == (DRAFT, 2, 1)


def test_the_same_request_twice_makes_one_revision(item, annotator):
    first, second = (save(annotator, item, request_id="once").json() for _ in range(2))
    assert first == second
    assert Revision.objects.count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("base", [0, 1])
def test_of_simultaneous_saves_one_wins_and_the_rest_conflict(item, annotator, base):
    if base:
        save(annotator, item)
    statuses = at_once([annotator.user] * 4, lambda tab: save(tab, item, base).status_code)
    assert sorted(statuses) == [201, 409, 409, 409]


def test_suggestions_follow_the_edited_topic_sentences(item, annotator):
    edited = LABELS | {"topics": ["建成了。", None, None, None, None]}
    assert save(annotator, item, labels=edited).json()["suggestions"]["lead"] == "建成了。"


def test_a_person_with_work_cannot_be_deleted(item, annotator):
    save(annotator, item)
    with pytest.raises(ProtectedError):
        annotator.user.delete()


def test_the_list_follows_an_item_through_its_statuses(project, item, annotator):
    def titles(**query):
        page = annotator.get(f"/api/projects/{project.pk}/items/", query).json()
        return [row["title"] for row in page["results"]]

    assert titles(status="new") == titles(search="气象") == [item.title]
    assert titles(search="%") == []
    run_jobs()
    assert (titles(status="new"), titles(status="predicted")) == ([], [item.title])
    save(annotator, item)
    assert titles(status="started") == [item.title]
    save(annotator, item, base=1, submit=True)
    counts = annotator.get(f"/api/projects/{project.pk}/").json()["counts"]
    assert counts == {"new": 0, "predicted": 0, "started": 0, "disputed": 0, "finished": 1}
