import json
import zipfile

import pytest
from django.db import connection

from annotate.corpus.imports import import_files
from annotate.projects.services import create_project
from annotate.removal import undoing
from annotate.server.backups.writing import back_up
from inference.progress import silent
from tests.support.api import bulk, finish, post, run_jobs, save, upload
from tests.support.files import in_memory
from tests.support.judgments import as_line, crime
from tests.support.texts import LABELS, PARAGRAPHS, PLAIN, XML

pytestmark = pytest.mark.django_db


def articles(*numbers, **fields):
    records = [
        {"title": f"第{n}篇", "paragraphs": [f"{n}{one}" for one in PARAGRAPHS]} | fields
        for n in numbers
    ]
    return {"多篇.jsonl": "\n".join(map(json.dumps, records))}


def undo(client, project, **body):
    """What was foreseen of undoing the latest import, and what was done."""
    path = f"batches/{project.batches.latest('pk').pk}/undo"
    foreseen = post(client, f"{path}/preview").json()
    job = finish(client, post(client, path, **body))
    connection.check_constraints()
    return list(foreseen.values()), job["report"]["counts"]


@pytest.mark.parametrize("delete_work", [False, True])
def test_work_is_kept_unless_the_lead_says_otherwise(delete_work, project, admin, annotator):
    finish(admin, upload(admin, project, articles(0)))
    finish(admin, upload(admin, project, articles(0, 1, 2, 3)))
    [latest, _] = admin.get(f"/api/projects/{project.pk}/batches/").json()["results"]
    assert (latest["items"], latest["created_by"]) == (3, "admin")
    save(annotator, project.items.get(title="第1篇"))

    foreseen, done = undo(admin, project, delete_work=delete_work)
    assert foreseen == [2, 1, 0, 0, 0, 0]
    assert done == ({"deleted": 3} if delete_work else {"deleted": 2, "withdrawn": 1})
    assert project.items.in_corpus().get().title == "第0篇"
    assert project.items.filter(annotations__author=annotator.user).exists() != delete_work
    assert (project.batches.count(), project.events.get(action="undo_import").user) == (
        1,
        admin.user,
    )
    again = finish(admin, upload(admin, project, articles(1, 2, 3)))
    assert again["report"]["counts"]["imported"] == done["deleted"]


def test_labels_leave_earlier_texts_unless_someone_built_on_them(project, admin, annotator):
    finish(admin, upload(admin, project, articles(0, 1, 2)))
    _, drafted, corrected = items = project.items.order_by("pk")
    save(annotator, drafted)
    finish(admin, upload(admin, project, articles(0, 1, 2, **LABELS), gold=True, protect=True))
    save(annotator, corrected)

    assert undo(admin, project) == ([0, 0, 2, 1, 0, 3], {"removed": 2, "kept": 1})
    assert list(items.values_list("status", "is_protected")) == [
        ("predicted", False),
        ("started", False),
        ("finished", False),
    ]
    assert drafted.annotations.get().author == annotator.user


def test_earlier_texts_lose_the_part_and_protection_that_it_gave(project, admin):
    finish(admin, upload(admin, project, articles(0, 1, 2, **LABELS), gold=True))
    _, moved, kept = items = project.items.order_by("pk")
    bulk(admin, project, "protect", items=[kept.pk])
    bulk(admin, project, "part", items=[kept.pk], part="test")
    again = articles(0, 1, 2, split="test", **LABELS)
    finish(admin, upload(admin, project, again, gold=True, protect=True))
    bulk(admin, project, "part", items=[moved.pk], part="dev")

    assert undo(admin, project)[0] == [0, 0, 0, 0, 1, 2]
    assert list(items.values_list("status", "part", "is_protected")) == [
        ("finished", "", False),
        ("finished", "dev", False),
        ("finished", "test", True),
    ]


@pytest.mark.django_db(transaction=True)
def test_a_new_backup_holds_nothing_of_the_files(project, admin, tmp_path):
    finish(admin, upload(admin, project, {"旧.txt": PLAIN}))
    files = {
        "错件.txt": "绝密的标题\n绝密的第一段。\n绝密的第二段。",
        "绝密.txt": "",
        "a.xml": XML + "<!-- 绝密 -->",
    }
    finish(admin, upload(admin, project, files, gold=True))
    assert "绝密" in project.items.earliest("pk").original

    assert undo(admin, project)[1] == {"deleted": 1, "removed": 1}
    back_up(tmp_path / "backup.zip", silent)
    archive = zipfile.ZipFile(tmp_path / "backup.zip")
    assert [name for name in archive.namelist() if "绝密".encode() in archive.read(name)] == []
    assert sum(name.startswith("files/uploads/") for name in archive.namelist()) == 1


def test_an_imported_prediction_gives_way_to_the_one_before(project, admin):
    finish(admin, upload(admin, project, articles(0)))
    before = project.items.values("prediction", "confidence", "status").get()
    finish(admin, upload(admin, project, articles(0, 1, **LABELS), predictions="别家"))
    assert project.items.earliest("pk").prediction.opinions_in(project)[0].source == "别家"

    assert undo(admin, project) == ([1, 0, 1, 0, 0, 0], {"deleted": 1, "removed": 1})
    assert project.items.values(*before).get() == before
    assert project.model_versions.get().number == 1


def test_an_undo_is_whole_and_happens_once(project, admin, monkeypatch):
    finish(admin, upload(admin, project, articles(0, 1)))
    path = f"batches/{project.batches.get().pk}/undo"
    job = post(admin, path).json()
    assert post(admin, path).status_code == 409
    with monkeypatch.context() as patch:
        patch.setattr(undoing, "describe", None)
        run_jobs()
    assert (project.items.count(), project.batches.count()) == (2, 1)
    finish(admin, post(admin, f"jobs/{job['id']}/retry"))
    assert (project.items.count(), post(admin, path).status_code) == (0, 404)


def test_the_command_undoes_an_import_of_gold_judgments(wenmai, tmp_path):
    project, path = create_project("文书", kind="judgments"), tmp_path / "已标.jsonl"
    path.write_text("\n".join(json.dumps(as_line(crime(seed))) for seed in range(3)))
    command = "import_corpus", "文书", path, "--kind", "judgments", "--gold"
    first = wenmai(*command)
    number = wenmai("undo_import", "文书").split("\t")[0]
    assert "withdrawn: 0" in wenmai("undo_import", "文书", number)
    assert not project.items.exists()
    assert wenmai(*command) == first


def test_the_history_has_one_row_for_each_import_however_it_ended(project, admin):
    def history():
        rows = admin.get(f"/api/projects/{project.pk}/import-history/").json()["results"]
        return [
            (row["name"], row["batch"] and row["batch"]["items"], row["is_undone"]) for row in rows
        ]

    list(import_files(project, [in_memory(*articles(0, 1).popitem())], gold=False))  # with no job
    finish(admin, upload(admin, project, {"坏.xml": "<DOC>"}))
    finish(admin, upload(admin, project, {"气象站.txt": PLAIN}))
    earlier = [("坏.xml", None, False), ("多篇.jsonl", 2, False)]
    assert history() == [("气象站.txt", 1, False), *earlier]
    undo(admin, project)
    assert history() == [("", None, True), *earlier]


def test_all_but_one_are_selected(project, admin):
    finish(admin, upload(admin, project, articles(0, 1, 2)))
    spared = project.items.get(title="第1篇").pk
    assert bulk(admin, project, "withdraw", {"without": [spared]})["changed"] == 2
    assert project.items.in_corpus().get().pk == spared
