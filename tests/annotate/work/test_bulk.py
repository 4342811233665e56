import json
from itertools import count

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from annotate.corpus.models import Item
from annotate.jobs.models import Job
from annotate.projects.services import configure
from annotate.server.scheduling import tidy
from annotate.work import item_actions, stepwise
from tests.support.api import bulk, finish, post, release, run_jobs, save, send_back, take, upload
from tests.support.texts import RIVAL

pytestmark = pytest.mark.django_db


@pytest.fixture
def listed(project, admin):
    def listed(client=admin, **query):
        rows = client.get(f"/api/projects/{project.pk}/items/", query).json()["results"]
        return [row["title"] for row in rows]

    return listed


@pytest.fixture
def three_at_once(monkeypatch):
    monkeypatch.setattr(stepwise, "AT_ONCE", 3)


def logged(project):
    return [event.message["en"] for event in project.events.exclude(action="import").order_by("pk")]


def edit(client, item, **body):
    return client.patch(f"/api/items/{item.pk}/details/", body, format="json")


def fail_on_call(monkeypatch, name, number):
    """The change is made, and then the fault comes."""
    real, calls = getattr(item_actions, name), count(1)

    def failing(*args, **options):
        changed = real(*args, **options)
        if next(calls) == number:
            raise OSError("fictional fault")
        return changed

    monkeypatch.setattr(item_actions, name, failing)


@given(st.sets(st.integers(1, 40)), st.integers(1, 9))
def test_runs_give_back_every_id_once(ids, size):
    runs, taken = stepwise.as_runs(sorted(ids)), []
    assert stepwise.count(runs) == len(ids)
    while runs:
        some, runs = stepwise.take(runs, size)
        assert len(some) == size or (some and not runs)
        taken += some
    assert taken == sorted(ids)


def test_a_withdrawn_item_is_nowhere_until_it_is_restored(
    project, add_items, admin, annotator, listed
):
    kept, finished, waiting = add_items(3)
    for item in (kept, finished):
        save(annotator, item, submit=True)

    def seen():
        base = f"/api/projects/{project.pk}/"
        manifest = json.loads(release(admin, project, "jsonl")["manifest.json"])
        return (
            len(listed()),
            admin.get(base).json()["counts"]["finished"],
            sum(day["count"] for day in admin.get(f"{base}dashboard/").json()["days"]),
            manifest["counts"]["items"],
            take(annotator, project),
        )

    before = seen()
    assert before == (3, 2, 2, 2, waiting.pk)
    assert bulk(admin, project, "withdraw", items=[finished.pk, waiting.pk])["changed"] == 2
    assert seen() == (1, 1, 1, 1, None)
    assert listed(withdrawn=True) == ["第1篇", "第2篇"]
    assert listed(annotator, withdrawn=True) == []
    assert bulk(admin, project, "restore") == {"changed": 2, "matched": 2}
    assert seen() == before
    assert f"Withdrew from the corpus. Texts: #{finished.pk}, #{waiting.pk}." in logged(project)


def test_retraining_passes_over_withdrawn_items(project, admin, treebank):
    finish(admin, upload(admin, project, {"树库.jsonl": treebank.read_text()}, gold=True))
    bulk(admin, project, "withdraw", items=[item.pk for item in project.items.all()[:5]])
    finish(admin, post(admin, f"projects/{project.pk}/trainings"))
    version, kept = project.model_versions.get(number=2), project.items.in_corpus()
    assert {*version.revisions, *version.held_out} == {item.final_id for item in kept}


def test_parts_protection_and_metadata_are_set_and_filtered_by(
    project, add_items, admin, annotator, listed
):
    items = add_items(3)
    bulk(admin, project, "metadata", metadata={"体裁": "消息", "年份": "2031"})
    bulk(admin, project, "metadata", {"search": "第1"}, metadata={"体裁": "通讯", "年份": None})
    news = {"key": "体裁", "value": "消息"}
    assert listed(**news) == listed(key="年份") == ["第0篇", "第2篇"]
    bulk(admin, project, "part", news, part="test")
    bulk(admin, project, "part", items=[items[0].pk], part="none")
    bulk(admin, project, "protect", {"part": "test"})
    assert listed(part="test") == listed(mark="protected") == ["第2篇"]
    assert listed(part="none") == ["第0篇", "第1篇"]
    bulk(admin, project, "assign", {"key": "体裁", "value": "通讯"}, person=annotator.user.pk)
    assert take(annotator, project) == items[1].pk
    assert bulk(admin, project, "unprotect") == {"changed": 1, "matched": 3}
    assert len(logged(project)) == 7
    assert "通讯" not in str(logged(project))


def test_one_to_five_people_annotate_an_item(project, item, admin, annotator):
    save(annotator, item, submit=True)
    for slots, status in ((5, "started"), (1, "finished")):
        bulk(admin, project, "slots", slots=slots)
        assert project.items.values_list("slots", "status").get() == (slots, status)


@pytest.mark.parametrize(
    "body",
    [
        {"action": "slots", "slots": 6},
        {"action": "slots"},
        {"action": "part"},
        {"action": "metadata", "metadata": {"": "值"}},
        {"action": "metadata", "metadata": {"a\0": "值"}},
        {"action": "withdraw", "filter": {"value": "消息"}},
    ],
)
def test_a_faulty_action_changes_nothing(body, project, item, admin):
    assert post(admin, f"projects/{project.pk}/bulk", **{"filter": {}} | body).status_code == 400
    assert logged(project) == []


def test_an_items_details_change_together_or_not_at_all(project, item, admin, monkeypatch):
    project.items.update(metadata={"年份": 2031, "版面": "一版"})
    details = {"title": "新题", "part": "dev", "metadata": {"版面": None, "体裁": "消息"}}
    fail_on_call(monkeypatch, "set_metadata", 1)
    assert edit(admin, item, **details).status_code == 503
    assert (project.items.get().title, logged(project)) == (item.title, [])
    row = edit(admin, item, **details).json()
    assert (row["title"], row["part"]) == ("新题", "dev")
    assert row["metadata"] == {"年份": 2031, "体裁": "消息"}
    assert project.items.get().content == item.content
    assert edit(admin, item, title=" ").status_code == 400


@pytest.mark.usefixtures("three_at_once")
def test_a_large_action_is_a_job_that_always_ends(project, add_items, admin, monkeypatch):
    add_items(8)
    body = {"action": "withdraw", "filter": {}, "background": True}
    answer = post(admin, f"projects/{project.pk}/bulk", **body)
    assert (answer.status_code, answer.json()["matched"]) == (202, 8)
    job = Job.objects.get(pk=answer.json()["job"]["id"])
    assert post(admin, f"jobs/{job.pk}/cancel").status_code == 409
    late = add_items(9)[-1]

    fail_on_call(monkeypatch, "set_fields", 2)
    run_jobs()
    job.refresh_from_db()
    assert (job.status, project.items.in_corpus().count(), logged(project)) == ("failed", 6, [])
    tidy()
    run_jobs()
    job.refresh_from_db()
    assert (job.status, job.done, job.total) == ("succeeded", 8, 8)
    assert job.report["counts"] == {"changed": 8}
    assert list(project.items.in_corpus()) == [late]
    assert logged(project) == ["Withdrew from the corpus. Texts: 8."]


@pytest.mark.usefixtures("three_at_once")
def test_a_request_or_a_command_waits_for_its_job(project, add_items, admin, wenmai, monkeypatch):
    add_items(7)
    assert bulk(admin, project, "double") == {"changed": 7, "matched": 7}
    fail_on_call(monkeypatch, "set_fields", 2)
    with pytest.raises(CommandError):
        wenmai("change_items", project.name, "part", "dev", "--all")
    assert wenmai("change_items", project.name, "protect", "--part", "dev").startswith("7 changed")


def test_commands_select_as_the_list_does(project, add_items, annotator, wenmai):
    first, second = add_items(2)

    def change(*args):
        return wenmai("change_items", project.name, *args)

    change("metadata", "式=a=b", "--id", second.pk)
    change("retitle", "新题", "--where", "式=a=b")
    change("assign", "annotator", "--search", "新题")
    change("slots", 3, "--person", "annotator")
    change("withdraw", "--id", first.pk)
    [row] = map(json.loads, wenmai("list_items", project.name).splitlines())
    assert (row["title"], row["slots"], row["metadata"]) == ("新题", 3, {"式": "a=b"})
    change("restore", "--all")
    change("metadata", "式", "--all")
    assert list(Item.objects.in_corpus().values_list("metadata", flat=True)) == [{}, {}]
    configure(project, is_archived=True)
    for args, reason in (
        (["withdraw"], "Say which"),
        (["retitle", "题", "--all"], "2 match"),
        (["slots", "9", "--all"], "slots"),
        (["withdraw", "--all"], "archived"),
    ):
        with pytest.raises(CommandError, match=reason):
            change(*args)


def test_the_list_marks_sent_back_work_and_proposals_for_those_concerned(
    project, add_items, admin, annotator, colleague, listed
):
    returned, protected = add_items(2)
    save(annotator, returned, submit=True)
    send_back(admin, returned, annotator)
    save(colleague, protected, submit=True)
    bulk(admin, project, "protect", items=[protected.pk])
    save(colleague, protected, base=1, labels=RIVAL, submit=True)
    for client, marks in ((admin, [1, 1]), (annotator, [1, 0]), (colleague, [0, 1])):
        first, second = client.get(f"/api/projects/{project.pk}/items/").json()["results"]
        assert [first["is_returned"], second["is_proposed"]] == marks
        assert [len(listed(client, mark=mark)) for mark in ("returned", "proposed")] == marks
