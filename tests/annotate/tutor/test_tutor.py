from importlib import import_module

import pytest
from django.apps import apps

from annotate.projects.models import Project
from annotate.projects.services import configure, create_project
from annotate.work.models import Annotation
from tests.support.api import bulk, post, run_jobs, save, take, work
from tests.support.clauses import as_segmented_record, causes, labels_of
from tests.support.corrections import correct, rewrite
from tests.support.searching import add_gold, place, search, station
from tests.support.texts import LABELS, PARAGRAPHS, RIVAL

pytestmark = pytest.mark.django_db


@pytest.fixture
def gold(project):
    items = add_gold(project, map(station, range(100, 104)), protect=True)
    return [item for item in items if item.is_protected]


def practise(client, project):
    return project.items.get(pk=post(client, f"projects/{project.pk}/practice").json()["item"])


def feedback(client, item):
    return post(client, f"items/{item.pk}/feedback").json()


def standing(admin, project, name="annotator"):
    people = admin.get(f"/api/projects/{project.pk}/standings/").json()["people"]
    return next(one for one in people if one["username"] == name)


def test_practice_hides_the_gold_until_it_is_submitted_and_is_never_corpus_work(
    project, gold, annotator, admin
):
    item = practise(annotator, project)
    assert practise(annotator, project) == item
    opened = work(annotator, item)
    assert (opened["is_practice"], opened["labels"]["nodes"], opened["lock"]) == (True, [], None)
    assert annotator.get(f"/api/items/{item.pk}/revisions/").json()["results"] == []
    for route in ("", "found/", "text/"):
        assert annotator.get(f"/api/revisions/{item.final_id}/{route}").status_code == 404
    assert item.pk not in {hit["item"] for hit in search(annotator, project)["hits"]}
    assert "once you submit" in feedback(annotator, item)["detail"]

    assert [
        save(annotator, item, labels=RIVAL, request_id="一").json()["number"] for _ in range(2)
    ] == [1, 1]
    assert save(annotator, item, labels=RIVAL).status_code == 409
    save(annotator, item, base=1, labels=RIVAL, submit=True)
    told = feedback(annotator, item)
    assert told["measures"] == {"span": 75, "nuclearity": 75, "relation": 50}
    assert [(one["place"], one["message"]["en"]) for one in told["mistakes"]] == [
        (place(1, 3), "1–3 divides into 1 | 2–3, as Elaboration, and not into 1–2 | 3."),
        (place(1, 5), "1–5 is Evaluation, and not Supplement."),
    ]
    save(annotator, item, base=2, submit=True)
    told = feedback(annotator, item)
    assert (told["score"], round(told["first_score"]), told["mistakes"]) == (100, 67, [])
    assert not Annotation.objects.filter(author=annotator.user).exists()
    assert admin.get(f"/api/projects/{project.pk}/dashboard/").json()["people"] == []


def test_feedback_names_the_right_move_in_the_trace(project, gold, annotator):
    item = practise(annotator, project)
    run_jobs()
    pin = {"span": [4, 5], "route": [{"action": "combine", "boundary": 4}]}
    asked = {"prediction": work(annotator, item)["prediction"]["id"], "pins": [pin]}
    parse = post(annotator, f"items/{item.pk}/reparse", **asked).json()
    save(annotator, item, labels={"nodes": parse["nodes"], "pins": asked["pins"]}, submit=True)
    first = feedback(annotator, item)["mistakes"][0]
    assert (first["step"], first["move"]["en"]) == (0, "At step 1, combine 2 with 3.")


def test_a_draft_follows_a_corrected_text(project, gold, annotator, admin):
    save(annotator, item := practise(annotator, project), labels=RIVAL)
    correct(admin, item, rewrite(1, PARAGRAPHS[0].replace("十二", "十三")))
    assert work(annotator, item)["labels"] == RIVAL


def test_the_queue_opens_with_a_passing_score(project, item, gold, annotator, admin):
    configure(project, pass_percent=90, pass_items=2)
    assert work(annotator, item)["lock"] == "unqualified"
    assert save(annotator, item).status_code == 409
    assert (work(annotator, gold[0])["labels"]["nodes"], search(annotator, project)["count"]) == (
        [],
        0,
    )
    for labels in (RIVAL, LABELS, LABELS):
        assert standing(admin, project)["standing"] == "held"
        given = project.items.get(pk=take(annotator, project))
        assert work(annotator, given)["is_practice"]
        save(annotator, given, labels=labels, submit=True)
    configure(project, pass_percent=100, pass_items=3)
    assert (take(annotator, project), standing(admin, project)["standing"]) == (item.pk, "passed")


def queue_of(admin, annotator, project, item):
    """How it stands by the lead's table, by the person's page and by the editor."""
    is_required = annotator.get(f"/api/projects/{project.pk}/practice/").json()["is_required"]
    return standing(admin, project)["standing"], is_required, work(annotator, item)["lock"]


CLOSED, OPEN = ("held", True, "unqualified"), ("passed", False, None)


@pytest.mark.parametrize("way", ["skip", "flags"])
def test_passing_over_practice_neither_opens_the_queue_nor_shows_the_gold(
    project, item, gold, annotator, admin, way
):
    configure(project, pass_percent=90)
    save(annotator, practise(annotator, project), submit=True)
    passed_over = []
    for _ in range(3):
        passed_over.append(practise(annotator, project))
        post(annotator, f"items/{passed_over[-1].pk}/{way}", text="看不懂。")
    assert len(set(passed_over)) == 3
    assert queue_of(admin, annotator, project, item) == CLOSED
    found = {hit["item"] for hit in search(annotator, project)["hits"]}
    assert found == {one.pk for one in gold if one not in passed_over}
    assert annotator.get(f"/api/revisions/{passed_over[0].final_id}/found/").status_code == 404

    bulk(admin, project, "unflag")
    for one in passed_over[:2]:
        assert take(annotator, project) == one.pk
        save(annotator, one, submit=True)
    assert queue_of(admin, annotator, project, item) == OPEN


def test_gold_that_was_seen_before_the_first_submission_is_not_scored(
    project, gold, reviewer, admin
):
    post(reviewer, f"items/{(item := practise(reviewer, project)).pk}/skip")
    assert item.pk in {hit["item"] for hit in search(reviewer, project)["hits"]}
    assert not work(reviewer, item)["is_practice"]
    save(reviewer, item, submit=True)
    assert standing(admin, project, "reviewer")["practice"]["count"] == 0


@pytest.mark.parametrize("first_mark", [0, 90])
def test_a_pass_that_a_lower_mark_gave_outlasts_a_higher_one(
    project, item, gold, annotator, admin, first_mark
):
    configure(project, pass_percent=first_mark, pass_items=1)
    save(annotator, practise(annotator, project), labels=RIVAL, submit=True)
    configure(project, pass_percent=60)
    configure(project, pass_percent=100)
    assert queue_of(admin, annotator, project, item) == OPEN


def test_the_upgrade_stores_a_pass_that_was_only_worked_out(
    project, gold, annotator, colleague, admin
):
    for person, labels in ((annotator, LABELS), (colleague, RIVAL)):
        save(person, practise(person, project), labels=labels, submit=True)
    Project.objects.update(pass_percent=90, pass_items=1)
    import_module("annotate.work.tutor.migrations.0002_store_passes").store_passes(apps, None)
    configure(project, pass_percent=100, pass_items=3)
    found = [standing(admin, project, name)["standing"] for name in ("annotator", "colleague")]
    assert found == ["passed", "held"]


def test_all_the_gold_will_do_where_there_is_too_little(project, item, gold, annotator, admin):
    configure(project, pass_percent=90)
    save(annotator, done := practise(annotator, project), submit=True)
    assert queue_of(admin, annotator, project, item) == CLOSED
    bulk(admin, project, "withdraw", items=[one.pk for one in gold if one != done])
    assert queue_of(admin, annotator, project, item) == OPEN


def test_a_lead_can_let_in_someone_whose_practice_texts_have_run_out(
    project, item, annotator, admin
):
    configure(project, pass_percent=90)
    assert (
        "No practice text is left"
        in post(annotator, f"projects/{project.pk}/next").json()["detail"]
    )
    post(admin, f"members/{standing(admin, project)['member']}/pass")
    assert take(annotator, project) == item.pk


@pytest.mark.parametrize("is_shared_out", [False, True])
def test_hidden_checks_look_like_work_and_only_the_lead_gets_their_scores(
    project, add_items, annotator, admin, is_shared_out
):
    real = add_items(8)
    if is_shared_out:
        items, people = [item.pk for item in real], [annotator.user.pk]
        post(admin, f"projects/{project.pk}/picks", items=items, people=people)
    add_gold(project, map(station, range(100, 110)), protect=True)
    configure(project, check_percent=34)
    handed, looks = [], set()

    def listed(pk, **wanted):
        rows = annotator.get(f"/api/projects/{project.pk}/items/", wanted).json()["results"]
        keys = ("status", "is_protected", "model_version", "holders", "confidence")
        return str([[row[key] for key in keys] for row in rows if row["id"] == pk])

    def in_lists(pk):
        filters = {"status": "predicted"}, {"status": "finished"}, {"mark": "protected"}
        filters += {"min_confidence": 0}, {"min_size": 1, "sort": "confidence"}
        return tuple(listed(pk, **one) for one in ({}, {"person": annotator.user.pk}, *filters))

    while run_jobs() or (pk := take(annotator, project)):
        assert take(annotator, project) == pk
        opened = work(annotator, item := project.items.get(pk=pk))
        keys = ("status", "is_protected", "is_practice", "imported", "lock", "revision")
        before = *map(opened.get, keys), opened["prediction"] is None, in_lists(pk)
        handed.append(item)
        save(annotator, item, labels=RIVAL, submit=True)
        looks.add((before, in_lists(pk)))
    checks = [item for item in handed if item not in real]
    assert len(looks) == 1
    assert 2 <= len(checks) <= 7  # one after every one to three answers, by the rows' ids
    assert post(annotator, f"items/{checks[0].pk}/feedback").status_code == 409
    figures = standing(admin, project)["checks"]
    assert (figures["count"], round(figures["score"])) == (len(checks), 67)
    assert Annotation.objects.filter(author=annotator.user).count() == 8


@pytest.mark.parametrize(("way", "mark"), [("flags", "flagged"), ("skip", "skipped")])
def test_a_check_that_is_flagged_or_skipped_does_as_real_work_does(
    project, add_items, annotator, way, mark
):
    real = add_items(6)
    add_gold(project, map(station, range(100, 104)), protect=True)
    configure(project, check_percent=50)

    def pass_over(pk):
        post(annotator, f"items/{pk}/{way}", text="有错字。")
        listed = f"/api/projects/{project.pk}/items/"
        [row] = [
            one
            for one in annotator.get(listed, {"mark": mark}).json()["results"]
            if one["id"] == pk
        ]
        own = annotator.get(listed, {"person": annotator.user.pk}).json()["results"]
        keys = ("status", "is_protected", "is_flagged", "holders")
        return take(annotator, project) == pk, *map(row.get, keys), row in own

    run_jobs()
    as_real_work = pass_over(take(annotator, project))
    while run_jobs() or (given := project.items.get(pk=take(annotator, project))) in real:
        save(annotator, given, submit=True)
    assert work(annotator, given)["next_item"]
    assert pass_over(given.pk) == as_real_work
    assert not as_real_work[0]


def test_wrong_cuts_and_wrong_heads_are_named(join):
    lead, right = join("lead", is_superuser=True), causes(1000)
    clauses = create_project("小句", kind="articles", unit="clause")
    add_gold(clauses, [as_segmented_record(right)], protect=True)
    labels = labels_of(right)
    labels["segments"][0]["end"] = labels["segments"][1]["start"] = 2
    save(lead, item := practise(lead, clauses), labels=labels, submit=True)
    extra, missing = (one["message"]["en"] for one in feedback(lead, item)["mistakes"])
    assert (extra.endswith("merge the two."), missing.startswith("A cut is missing")) == (
        True,
        True,
    )

    heads, unit = (
        create_project("文书", kind="judgments"),
        {"start": 0, "end": 10, "pattern": "modified"},
    )
    add_gold(
        heads, [{"text": "破案后，赃物未缴回。", "units": [unit | {"head": [7, 9]}]}], protect=True
    )
    labels = {"sentences": [{"units": [unit | {"head": [0, 2]}]}]}
    save(lead, item := practise(lead, heads), labels=labels, submit=True)
    told = feedback(lead, item)
    assert (told["score"], told["mistakes"][0]["message"]["en"]) == (
        0,
        "The head is “缴回”, and not “破案”.",
    )
