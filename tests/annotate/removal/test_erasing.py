"""Erasure is tested by searching for the text. The tests commit, as VACUUM needs."""

import io
import json
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from annotate.jobs.models import Job
from annotate.projects.guideline import save_guideline
from annotate.projects.services import configure, create_project
from annotate.releases.models import Release, ReleasedItem
from annotate.removal import files, rows, traces
from annotate.server.scheduling import tidy
from annotate.talk.models import Remark
from annotate.work import stepwise
from tests.support.api import finish, post, release, run_jobs, save, upload, work
from tests.support.judgments import JUDGMENT
from tests.support.searching import add_gold, add_team_records, search
from tests.support.texts import LABELS, PARAGRAPHS

pytestmark = pytest.mark.django_db(transaction=True)

SECRET = "鄢虚构"
RECORD = {
    "title": f"{SECRET}之事",
    "paragraphs": [SECRET + text for text in PARAGRAPHS],
    "人": SECRET,
}


@pytest.fixture(autouse=True)
def _as_most_sqlite_builds_are():
    """Debian's overwrites deleted rows, which would hide a fault here."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA secure_delete = OFF")


@pytest.fixture
def copies(settings):
    """Where the secret is: tables, files, and members of zips."""
    forms = SECRET.encode(), json.dumps(SECRET)[1:-1].encode()

    def holds(data):
        if zipfile.is_zipfile(io.BytesIO(data)):
            archive = zipfile.ZipFile(io.BytesIO(data))
            data += b"".join(map(archive.read, archive.namelist()))
        return any(form in data for form in forms)

    def copies():
        paths = [*Path(settings.WENMAI_HOME).rglob("*"), *Path(settings.MEDIA_ROOT).rglob("*")]
        return {
            *(["pg_stats"] if holds(_statistics()) else []),
            *(one.__name__ for one in apps.get_models() if holds(_dump(one))),
            *(str(path) for path in paths if path.is_file() and holds(path.read_bytes())),
        }

    return copies


def _dump(model):
    return repr(list(model.objects.values_list())).encode()


def _statistics():
    if connection.vendor == "sqlite":
        return b""
    with connection.cursor() as cursor:
        cursor.execute("SELECT string_agg(pg_stats::text, '') FROM pg_stats")
        return str(cursor.fetchone()).encode()


def erase(client, project, **body):
    body = {"filter": {}, "confirm": project.name} | body
    return post(client, f"projects/{project.pk}/erasures", **body)


def foresee(client, project, **body):
    return post(client, f"projects/{project.pk}/erasures/preview", **{"filter": {}} | body).json()


def test_an_erased_article_leaves_no_copy(project, admin, annotator, treebank, copies):
    finish(admin, upload(admin, project, {"树库.jsonl": treebank.read_text()}, gold=True))
    release(admin, project, "jsonl", name="before")
    line = json.dumps(RECORD, ensure_ascii=False)
    for _ in range(2):  # the second is a duplicate
        finish(admin, upload(admin, project, {f"{SECRET}.jsonl": line}))
    upload(admin, project, {"未导入.jsonl": line}, to="uploads")
    item = project.items.latest("pk")
    work(annotator, item)
    labels = LABELS | {"lead": f"{SECRET}的导语"}
    save(annotator, item, labels=labels, submit=True, prediction=item.prediction_id)
    finish(admin, post(admin, f"projects/{project.pk}/trainings"))
    learned = project.model_versions.get(number=2)
    learned.revisions.append(project.items.get(pk=item.pk).final_id)  # it may have been held out
    learned.comparison["examples"].append({"item": item.pk, "title": item.title})
    learned.save()
    project.model_versions.create(number=3, parent=learned, folder=learned.folder)
    release(admin, project, "mcdtb", name="with it")
    post(annotator, f"items/{item.pk}/flags", text=f"{SECRET}是真名吗？")
    steps = [{"action": "mask", "old": SECRET, "new": "鄢某"}]
    assert post(admin, f"items/{item.pk}/text", edition=0, steps=steps).status_code < 300
    admin.post(
        f"/api/projects/{project.pk}/imports/",
        {"files": [ContentFile(b"{", f"{SECRET}.jsonl")]},
        headers={"Idempotency-Key": "1"},
    )
    run_jobs()
    Job.objects.filter(kind="import").update(error={"en": SECRET, "zh": SECRET})
    apps.get_model("accounts.Receipt").objects.update(body=SECRET)
    default_storage.save(f"checkpoints/{project.pk}/checkpoint-a.safetensors", ContentFile(b"x"))
    default_storage.save(f"exports/{Release.objects.first().job_id}.zip", ContentFile(line))
    assert {"TextVersion", "Job", "Receipt", "ModelVersion", "Note"} <= copies()
    assert list(files.under("encodings"))

    going = foresee(admin, project, items=[item.pk])
    assert (going["releases"], going["models"]) == (["with it"], [2, 3])
    counted = ("items", "earlier_texts", "annotations", "notes", "uploads")
    assert [going[name] for name in counted] == [1, 1, 1, 1, 6]
    job = finish(admin, erase(admin, project, items=[item.pk], count=1))

    assert (job["status"], job["report"]["counts"]) == ("succeeded", {"erased": 1})
    assert copies() == set()
    assert [*files.under("encodings"), *files.under("checkpoints"), *files.under("uploads")] == []
    assert [one.name for one in project.releases.all()] == ["before"]
    assert project.items.count() == 12
    assert project.events.latest("pk").message["en"] == f"Erased for good. Texts: #{item.pk}."
    for page in ("jobs", "models", "dashboard", "batches", "releases"):
        assert admin.get(f"/api/projects/{project.pk}/{page}/").status_code == 200


def test_the_index_and_the_comments_of_an_erased_article_go_too(project, admin, copies):
    [item] = add_gold(project, [RECORD | LABELS])
    assert search(admin, project, text=SECRET)["hits"]
    add_team_records(item)
    Remark.objects.update(text=SECRET)
    assert {"Words", "Piece", "Remark"} <= copies()
    finish(admin, erase(admin, project))
    assert copies() == set()
    assert search(admin, project, text=SECRET)["hits"] == []


@pytest.mark.parametrize("route", ["erasures", "deletion"])
def test_the_last_texts_leave_nothing_in_caches_statistics_or_free_space(
    route, project, admin, copies, settings
):
    add_gold(project, [RECORD | LABELS | {"title": f"{SECRET}{n}"} for n in range(3)])
    finish(admin, upload(admin, project, {"新.jsonl": json.dumps(RECORD)}))
    search(admin, project, text=SECRET)
    save_guideline(project, SECRET * (route == "deletion"), by=admin.user)
    connection.cursor().execute("ANALYZE")
    assert ("pg_stats" in copies()) == (connection.vendor == "postgresql")
    assert list(files.under("encodings"))

    post(admin, f"projects/{project.pk}/{route}", filter={}, confirm=project.name)
    run_jobs()
    assert not Job.objects.exclude(status="succeeded").exists()
    assert (copies(), list(files.under("encodings"))) == (set(), [])
    stored = b"".join(path.read_bytes() for path in settings.WENMAI_HOME.glob("*.sqlite3*"))
    assert SECRET[0].encode() not in stored + _statistics()  # the index holds single characters


def test_a_long_judgment_is_erased_with_all_its_parts(join, copies, wenmai):
    owner, project = join("owner", is_superuser=True), create_project("文书", kind="judgments")
    long = "".join(f"被告人{SECRET}第{number}次窃取财物。" for number in range(250))
    finish(owner, upload(owner, project, {"长.txt": long, "短.txt": JUDGMENT}, take="whole"))
    parts = project.items.filter(source__startswith="长")
    assert parts.count() > 1
    assert "Item" in copies()
    configure(project, is_archived=True)

    command = "erase_items", "文书", "--id", parts.latest("pk").pk
    for confirmation in ([], ["--confirm", "文"]):
        with pytest.raises(CommandError, match="Nothing was deleted"):
            wenmai(*command, *confirmation)
    assert f"Texts: {parts.count()} (" in wenmai(*command, "--confirm", "文书")
    assert copies() == set()
    assert project.items.get().source == "短.txt"


def test_nothing_is_erased_but_what_was_confirmed(project, add_items, admin):
    add_items(2)
    assert erase(admin, project, confirm="别的").status_code == 400
    assert erase(admin, project, count=1).status_code == 409
    assert erase(admin, project, filter={"search": "无"}).status_code == 400
    upload(admin, project, {"新.txt": "一。\n二。"})
    assert "import is under way" in erase(admin, project).json()["detail"]
    assert not project.jobs.filter(kind="erase").exists()


@pytest.mark.parametrize("failing", [(rows, "delete_items"), (files, "delete")])
def test_an_erasure_that_a_fault_stops_is_finished(failing, project, admin, copies, monkeypatch):
    monkeypatch.setattr(stepwise, "AT_ONCE", 2)
    lines = [json.dumps(RECORD | {"title": f"第{n}篇"}) for n in range(3)]
    finish(admin, upload(admin, project, {"三篇.jsonl": "\n".join(lines)}))
    real = getattr(*failing)

    def fail_at_the_end(*args):
        if project.items.count() < 2:
            raise OSError("fictional fault")
        return real(*args)

    with monkeypatch.context() as patch:
        patch.setattr(*failing, fail_at_the_end)
        assert finish(admin, erase(admin, project))["status"] == "failed"
    tidy()
    run_jobs()
    assert copies() == set()
    assert project.events.filter(action="erase").count() == 1


def test_what_a_fault_or_a_stopped_job_left_goes_too(
    project, admin, annotator, copies, monkeypatch
):
    monkeypatch.setattr(files, "SETTLES_IN", timedelta(0))
    finish(admin, upload(admin, project, {"一篇.jsonl": json.dumps(RECORD)}))
    save(annotator, project.items.get(), submit=True)
    release(admin, project, "jsonl")
    Release.objects.all().delete()  # its zip stays
    default_storage.save("uploads/lost/0.half.part", ContentFile(SECRET))
    training = post(admin, f"projects/{project.pk}/trainings").json()
    Job.objects.filter(pk=training["id"]).update(status="running")
    assert foresee(admin, project)["stopped_jobs"] == 1
    finish(admin, erase(admin, project))
    assert copies() == set()
    assert Job.objects.get(pk=training["id"]).status == "cancelled"

    default_storage.save("encodings/ab/late.safetensors", ContentFile(b"x"))
    monkeypatch.setattr(files, "SETTLES_IN", timedelta(minutes=10))
    monkeypatch.setattr(files, "settled", timezone.now)
    tidy()
    assert [*files.under("encodings"), *files.under(traces.PENDING)] == []


@pytest.mark.parametrize("is_old", [False, True])
def test_a_release_is_named_if_it_holds_the_text_and_not_for_a_namesake(
    is_old, project, admin, annotator
):
    def add(title):
        finish(admin, upload(admin, project, {"同名.jsonl": json.dumps(RECORD | {"title": title})}))
        return project.items.latest("pk")

    def holding(item):
        return foresee(admin, project, items=[item.pk])["releases"]

    save(annotator, released := add("甲"), submit=True)
    release(admin, project, "jsonl")
    if is_old:
        ReleasedItem.objects.all().delete()
    assert (holding(released), holding(add("乙"))) == (["v1"], [])
    finish(admin, post(admin, f"batches/{released.batch_id}/undo", delete_work=True))
    assert holding(add("甲")) == ["v1"]
