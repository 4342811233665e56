"""What a retraining run holds out, records and decides."""

import errno
import json
from unittest.mock import Mock

import pytest

from annotate.articles.documents import to_example
from annotate.config.api import NO_SPACE
from annotate.config.storage import Folder
from annotate.corpus.imports import import_files
from annotate.corpus.selectors import finished_items
from annotate.jobs import runner
from annotate.learning import comparison, runs
from annotate.learning.heldout import divide
from annotate.learning.storage import local_copy
from annotate.projects import log
from annotate.projects.services import configure, create_project
from annotate.work.models import Revision
from inference import load_parser
from inference.schemes import MCDTB
from inference.training import loop
from inference.training.stepping import Stepper
from tests.support.api import finish, post, run_jobs, save, work
from tests.support.files import in_memory
from tests.support.models import active, add_trees, add_twins, orphaned_models, retrain
from tests.support.texts import PLAIN

pytestmark = pytest.mark.django_db


def test_what_is_held_out_stays_held_out_and_no_version_trains_on_it(project, admin):
    add_trees(project, range(100, 110))
    first, job = retrain(admin, project, seed=7, epochs=70)
    assert job["report"]["counts"] == {"trained": 8, "held_out": 2}
    assert len(job["held_out_losses"]) == len(job["losses"]) == 70
    assert (first["recipe"], first["seed"], first["parent_number"]) == ("fast", 7, 1)
    assert (first["comparison"]["verdict"], first["comparison"]["documents"]) == ("too_few", 2)

    post(admin, f"models/{first['id']}/activate")
    add_trees(project, range(110, 120))
    second, _ = retrain(admin, project, epochs=1)
    assert set(first["held_out"]) < set(second["held_out"])
    assert set(first["revisions"]) < set(second["revisions"])
    with local_copy(project.model_versions.get(number=3).folder) as folder:
        trained_on = load_parser(folder).trained_on
    for revision in Revision.objects.all():
        fingerprint = to_example(revision.annotation.item.to_document(), scheme=MCDTB).fingerprint
        assert (fingerprint in trained_on) == (revision.pk not in second["held_out"])


def test_a_judgments_sentences_stay_on_one_side(db):
    project = create_project("文书", kind="judgments")
    units = [{"start": 0, "end": 5, "head": [2, 4]}]
    rows = [{"document": f"案{n % 10}", "text": f"{n:02}盗窃。", "units": units} for n in range(30)]
    for part in (rows[:10], rows[10:20], rows[20:]):
        lines = "\n".join(map(json.dumps, part))
        list(import_files(project, [in_memory("句.jsonl", lines)], gold=True))
        division = divide(project, list(finished_items(project)))
        sides = division.taught, division.scored
        assert [len({item.content["document"] for item in side}) for side in sides] == [8, 2]
    assert len(sides[1]) == 6


def test_what_the_starter_was_trained_on_is_not_held_out(project, admin):
    add_twins(project, range(10))
    version, _ = retrain(admin, project, epochs=1)
    scores = version["comparison"]
    assert (version["trained_on"], scores["documents"], scores["measures"]) == (10, 0, [])


def test_only_a_better_candidate_is_activated_by_itself(project, admin, monkeypatch):
    monkeypatch.setattr(comparison, "MIN_DOCUMENTS", 4)
    add_trees(project, range(100, 130), "Evaluation")
    scores = retrain(admin, project)[0]["comparison"]
    assert (scores["verdict"], scores["against"], active(project)) == ("better", 1, 1)
    root = next(c for c in scores["examples"][0]["changes"] if c["right"]["nuclearity"] == "1")
    labels = [root[whose]["relation"] for whose in ("right", "active", "candidate")]
    assert labels == ["Evaluation", "Background", "Evaluation"]

    configure(project, activate_better=True)
    retrain(admin, project)
    assert active(project) == 3

    # The training side goes back to the old label, and the held-out side does not.
    for item in divide(project, list(finished_items(project))).taught:
        labels = item.final.labels
        labels["nodes"][0]["relation"] = "Background"
        save(admin, item, labels=labels, submit=True)
    assert retrain(admin, project)[0]["comparison"]["verdict"] == "worse"
    assert active(project) == 3


def test_retraining_starts_by_itself_after_every_so_many(
    project, add_items, annotator, django_capture_on_commit_callbacks
):
    configure(project, retrain_every=2)
    started = []
    for item in add_items(5):
        with django_capture_on_commit_callbacks(execute=True):
            save(annotator, item, submit=True)
        project.jobs.update(status="cancelled")
        started.append(project.jobs.filter(kind="train").count())
    assert started == [0, 1, 1, 2, 2]


@pytest.mark.parametrize("ending", ["failed", "cancelled"])
def test_a_run_that_ends_early_changes_no_version(project, admin, monkeypatch, ending):
    def end(*args):
        if ending == "failed":
            raise MemoryError
        post(admin, f"jobs/{project.jobs.get(kind='train').pk}/cancel")
        return {}

    add_trees(project, range(100, 102))
    monkeypatch.setattr(runs, "compare", end)
    assert finish(admin, post(admin, f"projects/{project.pk}/trainings"))["status"] == ending
    assert list(project.model_versions.values_list("number", "is_active")) == [(1, True)]


def test_only_a_superuser_names_an_encoder(project, admin):
    add_trees(project, [100])
    assert post(admin, f"projects/{project.pk}/trainings", encoder="/any").status_code == 403


def test_the_paper_recipe_from_a_resumed_job_to_pins_and_a_download(
    project, join, tiny_encoder, wenmai, settings, tmp_path, monkeypatch
):
    owner, steps, step = join("owner", is_superuser=True), [], Stepper.step

    def count(self, loss, batch, pull):
        steps.append([example for example, _ in batch])
        if len(steps) == 2:  # the worker is told to stop, and more work is finished meanwhile
            add_trees(project, [105])
            raise runner.Stopped
        return step(self, loss, batch, pull)

    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(Stepper, "step", count)
    add_trees(project, range(100, 105))
    form = {"recipe": "paper", "encoder": str(tiny_encoder), "epochs": 2, "tuned_layers": 1}
    version, _ = retrain(owner, project, **form)
    assert (version["tuned_layers"], version["epochs"]) == (1, 2)
    assert (len(steps), steps[1], version["trained_on"]) == (3, steps[2], 4)
    assert (version["recipe"], version["parent_number"]) == ("paper", None)
    assert not list((settings.MEDIA_ROOT / "checkpoints").rglob("*.safetensors"))

    post(owner, f"models/{version['id']}/activate")
    list(import_files(project, [in_memory("气象站.txt", PLAIN)], gold=False))
    run_jobs()
    item = project.items.latest("pk")
    prediction = work(owner, item)["prediction"]
    assert prediction["model_version"] == 2

    def reparse(*pins):
        return post(
            owner, f"items/{item.pk}/reparse", prediction=prediction["id"], pins=pins
        ).json()

    assert reparse() == prediction["result"]
    pinned = reparse({"span": [3, 4]})
    assert [[3, 3], [4, 4]] in [node["children"] for node in pinned["nodes"]]
    assert any(step["pinned"] for step in pinned["trace"])

    (tmp_path / "model.zip").write_bytes(
        owner.get(f"/api/models/{version['id']}/download/").getvalue()
    )
    (tmp_path / "a.txt").write_text(PLAIN, encoding="utf-8")
    parse = json.loads(wenmai("parse", tmp_path / "a.txt", "--model", tmp_path / "model.zip"))
    assert parse["trace"] == prediction["result"]["trace"]
    assert retrain(owner, project)[0]["parent_number"] == 2


def test_trying_again_learns_from_what_is_finished_now(project, admin, monkeypatch):
    def cancel(*_):
        post(admin, f"jobs/{project.jobs.get(kind='train').pk}/cancel")
        return {}

    add_trees(project, range(100, 102))
    with monkeypatch.context() as patch:
        patch.setattr(runs, "compare", cancel)
        first = finish(admin, post(admin, f"projects/{project.pk}/trainings", epochs=2))
    assert not orphaned_models()
    add_trees(project, range(102, 106))
    second = finish(admin, post(admin, f"jobs/{first['id']}/retry"))
    assert second["report"]["counts"] == {"trained": 5, "held_out": 1}
    assert len(second["losses"]) == 2


@pytest.mark.parametrize("failing", ["weights", "row"])
def test_a_write_that_fails_leaves_no_version_and_no_file(project, admin, monkeypatch, failing):
    save_file = Folder._save

    def fill_disk(self, name, content):
        if name.startswith("models/") and name.endswith(".safetensors"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return save_file(self, name, content)

    add_trees(project, range(100, 102))
    with monkeypatch.context() as patch:
        if failing == "weights":
            patch.setattr(Folder, "_save", fill_disk)
        else:
            patch.setattr(log, "record", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
        job = finish(admin, post(admin, f"projects/{project.pk}/trainings", epochs=1))
    assert (job["status"], job["error"]) == ("failed", NO_SPACE)
    assert (project.model_versions.count(), orphaned_models()) == (1, set())
    assert finish(admin, post(admin, f"jobs/{job['id']}/retry"))["status"] == "succeeded"


def test_the_record_has_the_epochs_that_ran(project, admin):
    add_trees(project, [100])
    for form in ({"epochs": 1}, {}):
        version, job = retrain(admin, project, **form)
        assert version["epochs"] == version["settings"]["epochs"] == len(job["losses"])
        assert (version["epochs"] == 1) == bool(form)
        post(admin, f"models/{version['id']}/activate")


def test_bad_settings_get_advice_about_the_form(project, join, tmp_path):
    owner = join("owner", is_superuser=True)
    add_trees(project, [100])
    refused = post(owner, f"projects/{project.pk}/trainings", tuned_layers=1)
    assert "fast recipe has no setting tuned_layers" in refused.json()["detail"]
    started = post(owner, f"projects/{project.pk}/trainings", encoder=str(tmp_path / "无"))
    reason = finish(owner, started)["error"]["en"]
    assert ("Name a model" in reason, "WENMAI_ENCODER" in reason) == (True, False)
