"""Where versions come from, how they go, and what happens when their files are damaged."""

import json
import shutil
import subprocess
import sys
import tempfile

import pytest
from django.core.management import CommandError

from annotate.corpus.imports import import_files
from annotate.learning.storage import damage_in
from annotate.projects.models import Project
from annotate.projects.services import create_project
from inference import DEFAULT_ENCODER
from inference.schemes import MCDTB
from tests.support.api import finish, post, release, run_jobs, save, work
from tests.support.files import as_upload, in_memory, zipped
from tests.support.judgments import as_line, crime
from tests.support.models import active, add_trees, orphaned_models, retrain, tree_lines
from tests.support.texts import PLAIN

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner(join):
    return join("owner", is_superuser=True)


def files_of(folder, **settings):
    header = json.loads((folder / "config.json").read_bytes())
    header["settings"] |= settings
    weights = (folder / "model.safetensors").read_bytes()
    return {"config.json": json.dumps(header), "model.safetensors": weights}


def send(client, project, files):
    data = zipped(files) if isinstance(files, dict) else files
    return client.post(f"/api/projects/{project.pk}/models/", {"file": as_upload("模型.zip", data)})


def log_of(project):
    return [event.message["en"] for event in project.events.exclude(action="import").order_by("pk")]


def test_a_project_without_a_model_trains_one_of_its_own_scheme(
    owner, project, wenmai, tiny_encoder, tiny_model, tmp_path
):
    scheme = json.loads(json.dumps(MCDTB.to_dict()).replace('"Background"', '"背景"'))
    own = create_project("自有", kind="articles", has_starter=False)
    Project.objects.filter(pk=own.pk).update(scheme=scheme)
    own.refresh_from_db()
    add_trees(own, range(100, 103), "背景")
    list(import_files(own, [in_memory("气象站.txt", PLAIN)], gold=False))
    version, _ = retrain(owner, own, encoder=str(tiny_encoder), epochs=2)
    assert (version["number"], version["is_active"], version["comparison"]) == (1, True, None)
    assert work(owner, own.items.latest("pk"))["prediction"]["model_version"] == 1
    assert retrain(owner, own, epochs=1)[0]["comparison"]["against"] == 1

    wenmai("models", "自有", "--download", 1, "--out", model := tmp_path / "own.zip")
    (trees := tmp_path / "树.jsonl").write_text(tree_lines([1], "背景"))
    assert wenmai("evaluate", trees, "--model", model).startswith("1 articles")
    quick = ("--encoder", tiny_encoder, "--epochs", 1)
    assert wenmai("evaluate", "--project", "自有", "--folds", 2, *quick).startswith("3 articles")
    wenmai(
        "train",
        "--project",
        "自有",
        "--parent",
        tiny_model,
        "--epochs",
        1,
        "--out",
        tmp_path / "out",
    )
    assert "背景" in (tmp_path / "out" / "config.json").read_text(encoding="utf-8")
    assert "does not match" in send(owner, project, model.read_bytes()).json()["detail"]


def test_an_uploaded_tagger_pre_annotates_and_is_trained_onward(owner, tiny_tagger_model):
    project = create_project("文书", kind="judgments", has_starter=False)
    for seed, gold in ((1, True), (9, False)):
        line = json.dumps(as_line(crime(seed)))
        list(import_files(project, [in_memory("句.jsonl", line)], gold=gold))
    files = {f"tagger/{name}": data for name, data in files_of(tiny_tagger_model).items()}
    first, again = (send(owner, project, files) for _ in range(2))
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    assert (first.json()["origin"], first.json()["is_active"]) == ("uploaded", True)
    assert log_of(project) == ["Uploaded model version 1.", "Activated model version 1."]
    run_jobs()
    assert work(owner, project.items.latest("pk"))["prediction"]["model_version"] == 1
    assert retrain(owner, project, epochs=1)[0]["parent_number"] == 1


def test_a_bad_upload_is_refused_by_its_name(project, admin, tiny_model, tiny_tagger_model):
    good = files_of(tiny_model, encoder=DEFAULT_ENCODER)
    for files, status, reason in (
        (b"no zip", 400, "模型.zip is not a parser's model folder"),
        (files_of(tiny_tagger_model), 400, "it is a tagger"),
        (good | {"pytorch_model.bin": b"x"}, 400, "pytorch_model.bin"),
        (good | {"model.safetensors": good["model.safetensors"][:-9]}, 400, "模型.zip"),
        ({"config.json": good["config.json"]}, 400, "no model.safetensors"),
        (files_of(tiny_model), 403, "Only a superuser"),
    ):
        answer = send(admin, project, files)
        assert (answer.status_code, reason in answer.json()["detail"]) == (status, True), reason
        assert tempfile.gettempdir() not in answer.json()["detail"] or status == 403
    assert (project.model_versions.count(), orphaned_models()) == (1, set())
    assert (send(admin, project, good).json()["number"], active(project)) == (2, 1)


def test_checking_an_upload_needs_no_torch(tiny_model, tmp_path, monkeypatch):
    script = (
        "import sys, django; django.setup()\n"
        "from pathlib import Path\n"
        "import annotate.learning.views\n"
        "from annotate.learning.uploading import unpack_checked\n"
        "from annotate.projects.kinds import get_kind\n"
        "unpack_checked(get_kind('articles'), *map(Path, sys.argv[1:]))\n"
        "sys.exit('torch' in sys.modules)"
    )
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "annotate.config.settings")
    subprocess.run([sys.executable, "-c", script, tiny_model, tmp_path / "copy"], check=True)
    assert (tmp_path / "copy" / "model.safetensors").exists()


def test_a_deleted_version_loses_its_files_and_keeps_its_record(
    project, item, admin, annotator, wenmai, django_capture_on_commit_callbacks
):
    def delete(version):
        with django_capture_on_commit_callbacks(execute=True):
            return admin.delete(f"/api/models/{version.pk}/").status_code

    other = create_project("另一个", kind="articles")
    add_trees(project, [100])
    retrain(admin, project, epochs=1)
    starter, second = project.model_versions.order_by("number")
    wenmai("models", project.name, "--activate", 2)
    run_jobs()
    save(annotator, item, submit=True, prediction=work(annotator, item)["prediction"]["id"])
    assert (delete(second), delete(starter)) == (409, 204)
    assert damage_in(other.model_versions.get().folder) == []

    wenmai("models", project.name, "--retrain", "--epochs", 1)
    with pytest.raises(CommandError, match="in use"):
        wenmai("models", project.name, "--delete", 2)
    run_jobs()
    wenmai("models", project.name, "--activate", 3)
    dashboard = admin.get(f"/api/projects/{project.pk}/dashboard/").json()
    assert (delete(second), delete(second), orphaned_models()) == (204, 204, set())
    assert log_of(project).count("Deleted model version 2.") == 1
    assert post(admin, f"models/{second.pk}/activate").status_code == 409
    assert admin.get(f"/api/models/{second.pk}/download/").status_code == 409
    assert work(annotator, item)["prediction"]["model_version"] == 2
    assert admin.get(f"/api/projects/{project.pk}/dashboard/").json() == dashboard
    assert "trained\tfast\tdeleted" in wenmai("models", project.name).splitlines()[1]
    cited = json.loads(release(admin, project, "jsonl")["manifest.json"])["models"][1]
    assert (cited["digest"], cited["parent"], cited["deleted"]) == (second.digest, 1, True)


def test_imported_predictions_are_no_model(project, admin):
    list(
        import_files(
            project, [in_memory("树.jsonl", tree_lines([1]))], gold=False, predictions="他"
        )
    )
    version = admin.get(f"/api/projects/{project.pk}/models/").json()[0]
    assert (version["origin"], version["source"], version["recipe"]) == ("imported", "他", None)
    for method, path in (("POST", "activate/"), ("GET", "download/"), ("DELETE", "")):
        answer = admin.generic(method, f"/api/models/{version['id']}/{path}")
        assert (answer.status_code, "has no model" in answer.json()["detail"]) == (409, True)


def test_a_damaged_starter_is_made_again_and_another_model_is_named(project, owner, settings):
    def cut_short(version):
        path = settings.MEDIA_ROOT / version.folder / "model.safetensors"
        path.write_bytes(path.read_bytes()[:-9])

    cut_short(starter := project.model_versions.get())
    create_project("另一个", kind="articles")
    assert damage_in(starter.folder) == []
    shutil.rmtree(settings.MEDIA_ROOT / starter.folder)
    add_trees(project, [100])
    second = retrain(owner, project, epochs=1)[0]
    post(owner, f"models/{second['id']}/activate")
    kept = owner.get(f"/api/models/{second['id']}/download/").getvalue()

    cut_short(version := project.model_versions.get(number=2))
    reason = finish(owner, post(owner, f"projects/{project.pk}/trainings"))["error"]["en"]
    assert f": {version.folder}/model.safetensors. " in reason
    assert owner.get(f"/api/models/{version.pk}/download/").status_code == 400
    assert (send(owner, project, kept).json()["number"], damage_in(version.folder)) == (2, [])


def test_a_project_can_begin_with_the_starter_for_general_text(
    owner, wenmai, tiny_tagger_model, tmp_path, monkeypatch
):
    monkeypatch.setenv("WENMAI_STARTER_GENERAL_TAGGER", str(general := tmp_path / "general"))
    form = {"name": "通用", "kind": "judgments", "starter": "general"}
    assert [one["name"] for one in owner.get("/api/starters/").json()] == ["paper"]
    assert "no starter “general”" in post(owner, "projects", **form).json()["detail"]

    general.mkdir()
    for name, data in files_of(tiny_tagger_model, seed=99).items():
        (general / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    assert [one["name"] for one in owner.get("/api/starters/").json()] == ["paper", "general"]
    assert post(owner, "projects", **form).json()["split_units"] is False
    (text := tmp_path / "句.txt").write_text("张某盗窃手机。")
    wenmai(
        "import_corpus",
        "命令",
        text,
        "--kind",
        "judgments",
        "--take",
        "lines",
        "--starter",
        "general",
    )
    for project in Project.objects.filter(kind="judgments"):
        version = project.model_versions.get()
        assert (version.starter, version.settings["seed"]) == ("general", 99)
        assert project.get_kind().options == {"split_units": False}
