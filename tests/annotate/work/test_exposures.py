"""Figures follow from what each person was shown."""

from importlib import import_module

import pytest
from django.apps import apps

from annotate.projects.services import configure
from annotate.releases.manifest import provenance
from annotate.reports.models import Comparison, Departure
from annotate.work.item_actions import set_slots
from annotate.work.models import Annotation, Exposure
from tests.support.api import post, review, run_jobs, save, send_back, take, work
from tests.support.texts import LABELS, RIVAL

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("route", ["editor", "peek", "reparse"])
def test_one_who_saw_the_prediction_is_not_blind_whatever_the_share_becomes(
    project, item, annotator, colleague, route
):
    run_jobs()
    if route == "reparse":
        post(annotator, f"items/{item.pk}/reparse", prediction=item.predictions.get().pk)
    else:
        annotator.get(f"/api/items/{item.pk}/", {"peek": route == "peek"})
    configure(project, blind_percent=100, double_percent=100)
    assert [work(c, item)["is_blind"] for c in (annotator, colleague)] == [False, True]
    for person in (annotator, colleague):
        save(person, item, submit=True)  # and neither says what they saw
    saw = Departure.objects.values_list("annotation__author__username", "saw_prediction")
    assert dict(saw) == {"annotator": True, "colleague": False}
    assert Comparison.objects.get().saw_prediction is None
    assert provenance(project)[item.pk]["pre_annotated_by"] == [1]


def test_a_prediction_first_seen_after_submitting_swayed_nothing(
    project, item, annotator, colleague
):
    configure(project, double_percent=100)
    save(annotator, item, submit=True)
    run_jobs()
    save(annotator, item, base=1, submit=True, prediction=work(annotator, item)["prediction"]["id"])
    save(colleague, item, submit=True)
    assert Comparison.objects.get().saw_prediction is False
    assert provenance(project)[item.pk] == {
        "answers": 2,
        "independent_answers": 2,
        "pre_annotated_by": [],
    }


@pytest.mark.parametrize("route", ["review", "revision"])
def test_one_who_has_read_an_answer_is_no_second_opinion(project, item, annotator, reviewer, route):
    save(annotator, item, submit=True)
    if route == "review":
        review(reviewer, item)
    else:
        reviewer.get(f"/api/revisions/{item.annotations.get().submission_id}/")
    set_slots(project.items.all(), 2)
    assert take(reviewer, project) is None
    save(reviewer, item, submit=True)  # from the list
    assert (project.items.get().status, Comparison.objects.count()) == ("disputed", 0)
    assert [one["is_independent"] for one in review(reviewer, item)["answers"]] == [True, False]


def test_only_a_reviewer_ends_a_dispute(project, disputed, colleague):
    save(colleague, disputed, base=1, labels=LABELS, submit=True)
    assert project.items.values_list("status", "settled_by").get() == ("disputed", "")
    assert provenance(project)[disputed.pk]["independent_answers"] == 1


def test_work_from_before_the_record_gets_one(project, add_items, reviewer, annotator, colleague):
    configure(project, double_percent=100)
    redone, taken_over, agreed = add_items(3)
    run_jobs()
    for item in (redone, taken_over, agreed):
        predicted = work(annotator, item)["labels"]
        save(annotator, item, labels=predicted, submit=True)
        save(colleague, item, labels=predicted if item == agreed else RIVAL, submit=True)
    for item in (redone, taken_over):
        send_back(reviewer, item, annotator)
    work(annotator, redone)
    save(annotator, redone, base=1, labels=RIVAL, submit=True)
    post(annotator, f"items/{taken_over.pk}/skip")
    work(reviewer, taken_over)
    save(reviewer, taken_over, labels=RIVAL, submit=True)

    def facts():
        pairs = set(Comparison.objects.values_list("item", "first", "second"))
        departures = list(Departure.objects.order_by("pk").values("corrections", "tally"))
        return provenance(project), pairs, departures

    sound = facts()
    assert [sound[0][item.pk]["independent_answers"] for item in (redone, agreed)] == [1, 2]
    # As the first release left it: no record, the reviewer in a pair, and the second round counted.
    Exposure.objects.all().delete()
    Annotation.objects.update(is_independent=True)
    Comparison.objects.create(
        project=project, item=taken_over, first=reviewer.user, second=colleague.user, tally={}
    )
    second_round = {"annotation__item": redone, "annotation__author": annotator.user}
    Departure.objects.filter(**second_round).update(corrections=4, tally={})
    import_module("annotate.work.migrations.0005_earlier_exposures").record(apps, None)
    import_module("annotate.reports.migrations.0002_first_rounds").restore(apps, None)
    assert facts() == sound
