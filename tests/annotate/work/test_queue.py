from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from annotate.projects.services import configure
from annotate.work.models import Assignment
from tests.support.api import at_once, bulk, post, run_jobs, save, take, work
from tests.support.texts import RIVAL

pytestmark = pytest.mark.django_db


def let_leases_lapse():
    Assignment.objects.filter(state="leased").update(until=timezone.now())


def drain(client, project):
    handed = []
    while pk := take(client, project):
        handed.append(pk)
        post(client, f"items/{pk}/skip")
    return handed


def test_an_item_is_one_persons_until_they_submit_it(project, add_items, annotator, colleague):
    first, second, third = add_items(3)
    assert [take(c, project) for c in (annotator, annotator, colleague)] == [first.pk] * 2 + [
        second.pk
    ]
    assert work(annotator, first)["next_item"] == third.pk
    assert [work(c, first)["lock"] for c in (annotator, colleague)] == [None, "taken"]
    save(annotator, first, submit=True)
    assert take(annotator, project) == third.pk


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("percent", "each"), [(0, [1] * 6), (100, [2] * 3)])
def test_simultaneous_calls_get_different_slots(project, add_items, join, percent, each):
    configure(project, double_percent=percent)
    add_items(6)
    users = [join(f"person{number}", "annotator").user for number in range(6)]
    assert list(Counter(at_once(users, lambda tab: take(tab, project))).values()) == each


def test_saving_renews_a_lease_and_a_lapsed_one_goes_to_another(
    project, item, annotator, colleague
):
    take(annotator, project)
    let_leases_lapse()
    save(annotator, item)
    assert item.assignments.get().until > timezone.now() + timedelta(minutes=59)
    assert take(colleague, project) is None
    let_leases_lapse()
    assert [take(colleague, project), take(annotator, project)] == [item.pk, None]


def test_work_after_a_lost_lease_is_kept_as_a_draft(project, item, annotator, colleague):
    save(annotator, item)
    let_leases_lapse()
    take(colleague, project)
    save(colleague, item, labels=RIVAL, submit=True)
    assert save(annotator, item, base=1, submit=True).status_code == 409
    assert save(annotator, item, base=1).status_code == 201
    item.refresh_from_db()
    assert (item.status, item.final.labels, item.slots) == ("finished", RIVAL, 1)


def test_the_three_orders(project, add_items, join):
    items = add_items(8)
    pks = [item.pk for item in items]
    assert drain(join("a", "annotator"), project) == pks
    configure(project, order="random")
    shuffled = drain(join("b", "annotator"), project)
    assert sorted(shuffled) == pks != shuffled
    run_jobs()
    assert all(0 < item.confidence <= 1 for item in project.items.all())
    for item, confidence in zip(items, [None, 0.9, 0.2, 0.5, 1, 1, 1, 1], strict=True):
        project.items.filter(pk=item.pk).update(confidence=confidence)
    configure(project, order="confidence")
    assert drain(join("c", "annotator"), project) == [pks[at] for at in (2, 3, 1, 4, 5, 6, 7, 0)]


def test_a_skipped_item_goes_to_others_and_keeps_the_draft(project, item, annotator, colleague):
    save(annotator, item, labels=RIVAL)
    post(annotator, f"items/{item.pk}/skip")
    assert [take(annotator, project), take(colleague, project)] == [None, item.pk]
    assert work(annotator, item)["labels"] == RIVAL
    save(colleague, item, submit=True)
    assert post(colleague, f"items/{item.pk}/skip").status_code == 409


def test_a_flag_holds_an_item_back_until_it_is_cleared(
    project, item, annotator, colleague, reviewer
):
    flags = f"items/{item.pk}/flags"
    assert post(annotator, flags, text=" ").status_code == 400
    post(annotator, flags, text="分段有误")
    notes = [[n["text"] for n in work(c, item)["notes"]] for c in (annotator, colleague, reviewer)]
    assert notes == [["分段有误"], [], ["分段有误"]]
    colleague.delete(f"/api/{flags}/")
    assert take(colleague, project) is None
    reviewer.delete(f"/api/{flags}/")
    assert take(colleague, project) == item.pk


def test_what_is_assigned_by_hand_comes_first_and_does_not_lapse(
    project, add_items, admin, annotator, colleague, outsider
):
    first, second = add_items(2)

    def assign(person, **body):
        return bulk(admin, project, "assign", person=person.user.pk, **body)

    assert "in this project" in assign(outsider)["detail"]
    assert assign(annotator, items=[second.pk]) == {"changed": 1, "matched": 1}
    assert take(annotator, project) == second.pk
    let_leases_lapse()
    assert assign(colleague) == {"changed": 1, "matched": 2}
    assert bulk(admin, project, "unassign", {"person": colleague.user.pk})["changed"] == 1
    assert take(admin, project) == first.pk


def test_the_shares_are_met_apart_and_spare_begun_items(project, add_items, admin, annotator):
    def set_shares(**shares):
        assert admin.patch(f"/api/projects/{project.pk}/", shares, format="json").status_code == 200
        return Counter(project.items.values_list("slots", "is_blind"))

    set_shares(double_percent=20, blind_percent=50)
    items = add_items(100)
    dealt = set_shares()
    # The least and the most over every first id: PostgreSQL's ids go on from earlier tests.
    assert 18 <= dealt[2, True] + dealt[2, False] <= 21
    assert 49 <= dealt[1, True] + dealt[2, True] <= 51
    assert 6 <= dealt[2, True] <= 15
    save(annotator, next(item for item in items if (item.slots, item.is_blind) == (2, True)))
    bulk(admin, project, "double", items=[next(item.pk for item in items if item.slots == 1)])
    assert set_shares(double_percent=0, blind_percent=0) == {
        (1, False): 98,
        (2, True): 1,
        (2, False): 1,
    }


def test_a_second_answer_can_be_asked_for_and_waived(project, item, admin, annotator, colleague):
    save(annotator, item, submit=True)
    bulk(admin, project, "double")
    assert take(colleague, project) == item.pk
    assert bulk(admin, project, "single")["changed"] == 0
    bulk(admin, project, "unassign")
    bulk(admin, project, "single")
    assert project.items.get().status == "finished"


def test_the_list_filters_and_takes_the_same_queries_at_any_length(
    project, add_items, admin, annotator, colleague, django_assert_max_num_queries
):
    first, second, *_ = add_items(60)
    bulk(admin, project, "assign", {"search": "第1"}, person=annotator.user.pk)
    post(annotator, f"items/{first.pk}/flags", text="？")

    def rows(client, **query):
        return client.get(f"/api/projects/{project.pk}/items/", query).json()["results"]

    assert [(row["id"], row["is_flagged"]) for row in rows(admin, mark="flagged")] == [
        (first.pk, True)
    ]
    assert [len(rows(c, person=annotator.user.pk)) for c in (admin, annotator, colleague)] == [
        11,
        11,
        0,
    ]
    with django_assert_max_num_queries(10):
        assert rows(admin)[1]["holders"] == [{"username": "annotator", "state": "assigned"}]
    assert (rows(colleague)[1]["id"], rows(colleague)[1]["holders"]) == (second.pk, [])
    assert "person" in bulk(admin, project, "unflag", {"person": 10**30})["detail"]
    assert bulk(admin, project, "unflag") == {"changed": 1, "matched": 60}
    assert rows(admin, mark="flagged") == []
