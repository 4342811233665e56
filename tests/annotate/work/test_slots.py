"""Who holds an item that was opened from the list, assigned or withdrawn."""

import pytest

from annotate.projects.services import configure
from annotate.work.item_actions import assign
from tests.support.api import approve, at_once, review, save, send_back, take, work
from tests.support.texts import RIVAL

pytestmark = pytest.mark.django_db


def test_an_opened_item_is_held_until_another_is_opened(project, add_items, annotator, colleague):
    first, second, third = add_items(3)
    work(annotator, first)
    assert annotator.get(f"/api/items/{second.pk}/", {"peek": True}).json()["lock"] is None
    assert (work(colleague, first)["lock"], take(colleague, project)) == ("taken", second.pk)
    save(colleague, second, submit=True)
    work(annotator, third)
    assert take(colleague, project) == first.pk


def test_an_assignment_goes_before_one_who_only_looks(project, item, annotator, colleague):
    work(annotator, item)
    assert assign(project.items.all(), colleague.user) == 1
    refused = save(annotator, item, labels=RIVAL, submit=True)
    assert (refused.status_code, "Others have" in refused.json()["detail"]) == (409, True)
    assert save(annotator, item, labels=RIVAL).status_code == 201
    assert [work(annotator, item)[name] for name in ("lock", "labels")] == ["taken", RIVAL]
    assert take(colleague, project) == item.pk


def test_a_queue_of_assigned_items_hands_out_no_others(project, add_items, annotator, wenmai):
    first, second = add_items(2)
    wenmai("configure_project", project.name, "--assigned-only")
    assert (take(annotator, project), work(annotator, first)["lock"]) == (None, "unassigned")
    assert [save(annotator, first, n, submit=bool(n)).status_code for n in (0, 1)] == [201, 409]
    assign(project.items.filter(pk=second.pk), annotator.user)
    assert take(annotator, project) == second.pk
    assert save(annotator, second, submit=True).status_code == 201
    assert take(annotator, project) is None


def test_a_withdrawn_item_leaves_the_queues_and_keeps_drafts(
    project, disputed, annotator, reviewer
):
    opened = review(reviewer, disputed)
    project.items.update(is_withdrawn=True)
    assert take(reviewer, project, review=True) is None
    for refused in (
        approve(reviewer, disputed, opened=opened),
        send_back(reviewer, disputed, annotator),
        save(annotator, disputed, base=1, labels=RIVAL, submit=True),
    ):
        assert (refused.status_code, "withdrawn" in refused.json()["detail"]) == (409, True)
    assert save(annotator, disputed, base=1, labels=RIVAL).status_code == 201
    project.items.update(is_withdrawn=False)
    assert [work(annotator, disputed)[name] for name in ("lock", "labels")] == [None, RIVAL]


@pytest.mark.django_db(transaction=True)
def test_of_six_at_once_only_as_many_get_in_as_there_are_slots(project, item, join):
    configure(project, double_percent=100, overlap=3)
    users = [join(f"person{number}", "annotator").user for number in range(6)]
    locks = at_once(users, lambda tab: work(tab, item)["lock"])
    assert (locks.count(None), locks.count("taken")) == (3, 3)
    statuses = at_once(users, lambda tab: save(tab, item, submit=True).status_code)
    assert sorted(statuses) == [201] * 3 + [409] * 3
    assert project.items.values_list("slots", "settled_by").get() == (3, "agreement")


@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_decisions_one_stands(disputed, annotator, join):
    reviewers = [join(f"reviewer{number}", "reviewer") for number in range(4)]
    opened = review(reviewers[0], disputed)
    approves = [True, False, True, False]

    def decide(tab):
        if approves.pop():
            return approve(tab, disputed, opened=opened).status_code
        return send_back(tab, disputed, annotator, opened=opened).status_code

    winner, *losers = sorted(at_once([one.user for one in reviewers], decide))
    disputed.refresh_from_db()
    assert losers == [409] * 3
    assert (winner, disputed.status, disputed.notes.count()) in [
        (201, "finished", 0),
        (204, "started", 1),
    ]
