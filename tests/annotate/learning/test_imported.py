import pytest

from annotate.corpus.imports import import_files
from annotate.corrections.correcting import change_text
from annotate.jobs.models import Job
from annotate.learning import predicting
from annotate.projects.services import configure, create_project
from tests.support.api import finish, run_jobs, save, upload, work
from tests.support.files import as_jsonl, in_memory
from tests.support.texts import LABELS, PARAGRAPHS, RIVAL, TITLE, XML

pytestmark = pytest.mark.django_db

# As `wenmai parse` writes it: without the article's dateline.
PARSED = {"他.jsonl": as_jsonl([{"title": TITLE, "paragraphs": PARAGRAPHS, **RIVAL}])}


def test_annotators_start_from_imported_predictions(wenmai, project, treebank, annotator):
    wenmai("import_corpus", project.name, treebank, "--kind", "articles", "--predictions", "他系统")
    run_jobs()
    assert set(project.items.values_list("status", "prediction__model_version__source")) == {
        ("predicted", "他系统")
    }
    assert not predicting.pending_items(project).exists()
    opened = work(annotator, project.items.first())
    assert [node["relation"] for node in opened["labels"]["nodes"]] == [
        "Background",
        "Joint",
        "Joint",
    ]
    assert not opened["imported"]


def test_a_text_that_is_here_takes_each_source_once_until_work_begins(project, item, admin):
    def predict(source):
        [note] = finish(admin, upload(admin, project, PARSED, predictions=source))["report"][
            "notes"
        ]
        return note["status"], note["message"]["en"]

    run_jobs()
    assert predict("甲")[0] == "imported"
    assert project.batches.latest("pk").additions.get().prediction == project.items.get().prediction
    assert "use another name" in predict("甲")[1]
    assert predict("乙")[0] == "imported"
    assert work(admin, item)["labels"]["nodes"] == RIVAL["nodes"]
    save(admin, item)
    assert "has begun" in predict("丙")[1]
    assert project.items.get().prediction.model_version.source == "乙"


def test_an_imported_prediction_follows_a_correction(project, admin):
    finish(admin, upload(admin, project, {"a.xml": XML}, predictions="甲"))
    step = {"action": "mask", "old": "云岭", "new": "某岭"}
    change_text(project.items.get(), None, edition=0, steps=[step])
    run_jobs()
    prediction = project.items.get().prediction
    assert (prediction.edition, prediction.model_version.source) == (1, "甲")
    assert prediction.result["nodes"] == LABELS["nodes"]


def test_a_project_without_a_model_takes_predictions_and_predicts_nothing(db):
    project = create_project("无模型", kind="articles", has_starter=False)
    files = [in_memory("a.xml", XML), in_memory("b.txt", "甲。\n乙。")]
    list(import_files(project, files, gold=False, predictions="甲"))
    assert project.model_versions.get().number == 1
    assert not project.jobs.exists()
    job = Job.objects.create(project=project, kind="predict")
    run_jobs()
    assert Job.objects.get(pk=job.pk).status == "succeeded"
    assert list(project.items.order_by("pk").values_list("status", flat=True)) == [
        "predicted",
        "new",
    ]


def test_items_that_go_while_the_model_reads_them_are_passed_over(project, add_items, monkeypatch):
    erased, withdrawn, kept = add_items(3)
    load = predicting._load

    def load_late(*key):
        project.items.filter(pk=erased.pk).delete()
        project.items.filter(pk=withdrawn.pk).update(is_withdrawn=True)
        return load(*key)

    monkeypatch.setattr(predicting, "_load", load_late)
    run_jobs()
    assert project.jobs.get().report["counts"] == {"predicted": 1}
    assert list(project.items.exclude(prediction=None)) == [kept]


def test_imported_gold_counts_towards_retraining(project, django_capture_on_commit_callbacks):
    configure(project, retrain_every=1)
    with django_capture_on_commit_callbacks(execute=True):
        list(import_files(project, [in_memory("a.xml", XML)], gold=True))
    assert project.jobs.filter(kind="train").exists()
