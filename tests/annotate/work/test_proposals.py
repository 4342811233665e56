import json

import pytest
from django.core.management import CommandError

from annotate.corpus.imports import import_files
from annotate.projects.services import create_project
from tests.support.api import approve, post, review, save, send_back, take, work
from tests.support.files import in_memory
from tests.support.judgments import as_line, marked
from tests.support.texts import LABELS, RIVAL

pytestmark = pytest.mark.django_db


@pytest.fixture
def protected(project, item, admin):
    save(admin, item, submit=True)
    project.items.update(is_protected=True)
    return item


def final(item):
    item.refresh_from_db()
    return item.status, item.final.labels


def waiting(client, project):
    return client.get(f"/api/projects/{project.pk}/to-review/").json()["proposed"]


def test_a_change_waits_for_a_reviewer_even_if_it_is_the_authors(
    project, protected, admin, reviewer, annotator
):
    opened = work(annotator, protected)
    assert (opened["is_protected"], opened["lock"], opened["labels"]) == (True, None, LABELS)
    save(annotator, protected, submit=True)  # which changes nothing
    assert (waiting(reviewer, project), take(reviewer, project, review=True)) == (0, None)
    for person in (admin, annotator):
        assert save(person, protected, base=1, labels=RIVAL, submit=True).json()["is_proposal"]
    assert final(protected) == ("finished", LABELS)
    assert work(annotator, protected)["submitted_labels"] == RIVAL

    assert (waiting(reviewer, project), take(reviewer, project, review=True)) == (1, protected.pk)
    sides = [(one["username"], one["labels"]) for one in review(reviewer, protected)["answers"]]
    assert sides == [("Protected labels", LABELS), ("admin", RIVAL), ("annotator", RIVAL)]
    approve(reviewer, protected, RIVAL)
    assert (final(protected), waiting(reviewer, project)) == (("finished", RIVAL), 0)


def test_a_proposal_is_sent_back_turned_down_and_made_again(
    project, protected, admin, reviewer, annotator
):
    save(annotator, protected, labels=RIVAL, submit=True)
    assert "protected" in send_back(reviewer, protected, admin).json()["detail"]
    send_back(reviewer, protected, annotator)
    assert (final(protected), waiting(reviewer, project)) == (("finished", LABELS), 0)
    assert take(annotator, project) == protected.pk
    assert work(annotator, protected)["notes"]
    save(annotator, protected, base=1, labels=RIVAL, submit=True)
    assert take(annotator, project) is None

    approve(reviewer, protected, LABELS)
    opened = work(annotator, protected)
    assert (opened["labels"], opened["submitted_labels"], opened["lock"]) == (LABELS, None, None)
    save(annotator, protected, base=2, labels=RIVAL, submit=True)
    assert (final(protected), waiting(reviewer, project)) == (("finished", LABELS), 1)
    assert review(reviewer, protected)["submitted_revision"] is None


def test_a_proposal_that_was_sent_back_and_skipped_is_dropped(
    project, protected, reviewer, annotator, colleague
):
    save(annotator, protected, labels=RIVAL, submit=True)
    send_back(reviewer, protected, annotator)
    post(annotator, f"items/{protected.pk}/skip")
    assert (final(protected), take(colleague, project)) == (("finished", LABELS), None)
    assert not protected.annotations.filter(is_returned=True).exists()


def test_imported_heads_stay_final_under_a_proposal(annotator):
    project = create_project("虚构文书", kind="judgments")
    project.members.create(user=annotator.user, role="annotator")
    gold, rival = (as_line(marked(text)) for text in ("𠮷某[持刀]抢劫。", "𠮷某持刀[抢劫]。"))
    list(import_files(project, [in_memory("已标.jsonl", json.dumps(gold))], gold=True))
    project.items.update(is_protected=True)
    item = project.items.get()
    labels = {"sentences": [{"units": rival["units"]}]}
    assert save(annotator, item, labels=labels, submit=True).status_code == 201
    item.refresh_from_db()
    [sentence] = item.final.labels["sentences"]
    assert (item.settled_by, sentence["units"][0]["head"]) == ("import", [2, 4])


def test_the_command_line_lists_and_decides(project, protected, reviewer, annotator, wenmai):
    def run(*args):
        return wenmai("review", project.name, protected.pk, "--as", "reviewer", *args)

    save(annotator, protected, labels=RIVAL, submit=True)
    assert json.loads(wenmai("review", project.name))["reason"] == "proposed"
    first = json.loads(run())["basis"]
    run("--basis", first, "--send-back", "annotator", "--comment", "请说明理由。")
    save(annotator, protected, base=1, labels=RIVAL, submit=True)
    with pytest.raises(CommandError, match="after you opened"):
        run("--basis", first, "--keep")
    with pytest.raises(CommandError, match="must name a reviewer"):
        run("--as", "annotator")
    run("--basis", json.loads(run())["basis"], "--approve", "annotator")
    assert (final(protected), wenmai("review", project.name)) == (("finished", RIVAL), "")
