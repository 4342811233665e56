import hashlib
import json

import pytest
from django.core.management import CommandError

from annotate.jobs.models import Job
from annotate.projects.services import configure
from annotate.releases.exporting import Export
from tests.support.api import approve, finish, post, release, run_jobs, save, upload, work
from tests.support.files import canonical, read, zipped
from tests.support.texts import LABELS, MCDTB, NODES, RIVAL, RIVAL_NODES, needs_mcdtb

pytestmark = pytest.mark.django_db


def export(client, project, format="mcdtb", **body):
    return post(client, f"projects/{project.pk}/exports", format=format, **body)


def test_neither_a_prediction_nor_a_draft_is_exported(project, item, admin):
    run_jobs()
    save(admin, item)
    assert "Nothing in this project is finished" in export(admin, project).json()["detail"]


@pytest.mark.parametrize(("format", "name"), [("mcdtb", "气象站.xml"), ("jsonl", "articles.jsonl")])
def test_the_zip_holds_the_submission_and_imports_again(project, item, admin, format, name):
    save(admin, item, labels=LABELS | {"abstract": "我写的。"}, submit=True)
    files = release(admin, project, format)
    assert list(files) == [name, "README.md", "manifest.json"]
    [article] = read("export.zip", zipped(files))
    assert (article.labels.nodes, article.labels.abstract) == (NODES, "我写的。")


def test_what_is_unsettled_is_left_out_and_reported(project, disputed, add_items, admin, reviewer):
    _, waiting, agreed = add_items(2)
    for person, item in ((admin, waiting), (admin, agreed), (reviewer, agreed)):
        save(person, item, submit=True)
    report = finish(admin, export(admin, project))["report"]
    assert report["counts"] == {"exported": 1, "disputed": 1, "incomplete": 1}
    assert (report["notes"][0]["source"], report["notes"][0]["status"]) == (
        "气象站.txt",
        "disputed",
    )
    assert finish(admin, post(admin, f"projects/{project.pk}/trainings"))["report"]["counts"] == {
        "trained": 1,
        "held_out": 0,
    }


def test_the_manifest_says_what_is_inside(project, item, admin, annotator, colleague):
    configure(project, double_percent=100)
    run_jobs()
    seen = work(annotator, item)["prediction"]["id"]
    save(annotator, item, submit=True, prediction=seen)
    save(colleague, item, labels=RIVAL, submit=True, prediction=seen)
    approve(admin, item, RIVAL)
    files = release(admin, project, "mcdtb", name="第一版")
    manifest = json.loads(files["manifest.json"])
    assert read("a.xml", files["气象站.xml"])[0].labels.nodes == RIVAL_NODES
    assert manifest["sha256"] == {
        name: hashlib.sha256(files[name]).hexdigest() for name in ("气象站.xml", "README.md")
    }
    assert (manifest["name"], manifest["counts"]["size"]) == ("第一版", 5)
    assert manifest["agreement"]["shown"]["scores"]["span"] == 75
    assert manifest["items"] == [
        {"source": "气象站.txt", "part": None, "settled_by": "review", "pre_annotated_by": [1]}
        | {"answers": 2, "independent_answers": 2}
        | {"unconfirmed": {"topics": 5, "lead": 1, "abstract": 1}}
    ]


def test_suggested_texts_are_counted_by_whether_a_person_confirmed_them(project, add_items, admin):
    first, second = add_items(2)
    shown = save(admin, first).json()["suggestions"]
    save(admin, first, base=1, labels=LABELS | {"confirmed": shown}, submit=True)
    save(admin, second, labels=LABELS | {"abstract": "我写的。"}, submit=True)
    files = release(admin, project, "mcdtb")
    manifest = json.loads(files["manifest.json"])
    assert manifest["counts"]["suggestions"] == {
        "topics": {"written": 0, "confirmed": 5, "unconfirmed": 5},
        "lead": {"written": 0, "confirmed": 1, "unconfirmed": 1},
        "abstract": {"written": 1, "confirmed": 1, "unconfirmed": 0},
    }
    assert [one.get("unconfirmed") for one in manifest["items"]] == [None, {"topics": 5, "lead": 1}]
    assert "| Abstracts | 1 | 1 | 0 |" in files["README.md"].decode()


def test_a_release_keeps_its_name_and_its_bytes(project, item, admin):
    save(admin, item, submit=True)
    started = export(admin, project)
    assert export(admin, project, name="v1").status_code == 409
    job = finish(admin, started)
    save(admin, item, base=1, labels=RIVAL, submit=True)
    Job.objects.filter(pk=job["id"]).update(status="queued")  # as if its worker had died
    finish(admin, export(admin, project))
    second, first = admin.get(f"/api/projects/{project.pk}/releases/").json()
    download = admin.get(f"/api/jobs/{first['job']}/download/").getvalue()
    assert (first["name"], second["name"]) == ("v1", "v2")
    assert hashlib.sha256(download).hexdigest() == first["sha256"]
    assert read("v1.zip", download)[0].labels.nodes == NODES


def test_work_done_during_an_export_stays_out_of_it(project, item, admin):
    save(admin, item, submit=True)
    steps = []
    begun = Export(project, "mcdtb", progress=lambda *step: steps.append(step))
    save(admin, item, base=1, labels=RIVAL, submit=True)
    [(name, [data])] = begun.files()
    assert (read(name, data)[0].labels.nodes, steps) == (NODES, [("export", 1, 1)])


def test_the_command_splits_as_a_release_does(wenmai, project, admin, treebank, tmp_path):
    finish(admin, upload(admin, project, {"t.jsonl": treebank.read_bytes()}, gold=True))
    assert "add up to 100" in export(admin, project, split={"percents": [9, 9]}).json()["detail"]
    files = release(admin, project, "rs3", split={"percents": [50, 25, 25], "seed": 7})
    assert json.loads(files.pop("manifest.json"))["counts"]["parts"] == {
        "train": 6,
        "dev": 3,
        "test": 3,
    }
    del files["README.md"]
    out, options = tmp_path / "out", ["--split", 50, 25, 25, "--seed", 7]
    wenmai("export_corpus", project.name, "--format", "rs3", "--out", out, *options)
    assert {str(f.relative_to(out)): f.read_bytes() for f in out.rglob("*.rs3")} == files


def test_the_command_names_what_it_could_use(wenmai, project, tmp_path):
    with pytest.raises(CommandError, match="The projects are: 虚构语料"):
        wenmai("export_corpus", "absent", "--format", "mcdtb", "--out", tmp_path)
    with pytest.raises(CommandError, match="Its formats are: mcdtb"):
        wenmai("export_corpus", project.name, "--format", "bio", "--out", tmp_path)


@needs_mcdtb
def test_all_of_mcdtb_comes_out_as_it_went_in(wenmai, tmp_path):
    wenmai("import_corpus", "MCDTB", MCDTB, "--kind", "articles", "--gold")
    wenmai("export_corpus", "MCDTB", "--format", "mcdtb", "--out", tmp_path / "out")
    originals = list(MCDTB.rglob("*.xml"))
    assert len(originals) == len(list((tmp_path / "out").rglob("*.xml"))) == 576
    for file in originals:
        exported = tmp_path / "out" / file.relative_to(MCDTB)
        assert canonical(exported.read_bytes()) == canonical(file.read_bytes()), file.name
