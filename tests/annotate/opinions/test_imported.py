import pytest

from annotate.corpus.imports import import_files
from annotate.corrections.correcting import change_text
from annotate.jobs.models import Job
from annotate.learning import predicting
from annotate.projects.services import configure, create_project
from annotate.removal.undoing import start_undoing
from tests.support.api import finish, post, run_jobs, save, upload, work
from tests.support.files import as_jsonl, in_memory
from tests.support.texts import LABELS, PARAGRAPHS, RIVAL, TITLE, XML

pytestmark = pytest.mark.django_db

# As `wenmai parse` writes it: without the article's dateline.
PARSED = {"他.jsonl": as_jsonl([{"title": TITLE, "paragraphs": PARAGRAPHS, **RIVAL}])}


def spans(nodes):
    return {(node["children"][0][0], node["children"][-1][1]) for node in nodes}


def import_opinion(admin, project, source, files=PARSED):
    return finish(admin, upload(admin, project, files, predictions=source))["report"]["notes"][0]


def test_an_opinion_is_weighed_and_the_tree_can_be_parsed_again(project, item, admin):
    run_jobs()
    alone = work(admin, item)["prediction"]
    import_opinion(admin, project, "甲")
    project.model_versions.filter(source="甲").update(trust={"span": 30, "label": 30})
    predicting.request_predictions(project)
    run_jobs()
    assert not predicting.pending_items(project).exists()

    opened = work(admin, item)
    assert opened["labels"]["nodes"] == RIVAL["nodes"] != alone["result"]["nodes"]
    result, pins = opened["prediction"]["result"], [{"span": [2, 3]}]
    assert any(step.get("against") == [""] for step in result["trace"])
    again = post(admin, f"items/{item.pk}/reparse", prediction=opened["prediction"]["id"]).json()
    assert (again["nodes"], again["trace"]) == (result["nodes"], result["trace"])
    pinned = post(
        admin, f"items/{item.pk}/reparse", prediction=opened["prediction"]["id"], pins=pins
    )
    assert spans(pinned.json()["nodes"]) == spans(LABELS["nodes"])


def test_its_summaries_are_suggestions(project, admin):
    finish(admin, upload(admin, project, {"a.xml": XML}, predictions="甲"))
    opened = work(admin, project.items.get())
    assert opened["prediction"]["result"]["suggested"]["abstract"] == "气象站建成，可以预警霜冻。"
    assert opened["labels"]["abstract"] is None


def test_a_source_counts_once_and_changes_no_started_work(project, item, admin):
    assert import_opinion(admin, project, "甲")["status"] == "imported"
    assert "use another name" in import_opinion(admin, project, "甲")["message"]["en"]
    import_opinion(admin, project, "乙")
    draft = project.items.get().prediction
    assert [one.source for one in draft.opinions_in(project)] == ["乙", "甲"]
    work(admin, item)
    save(admin, item)
    assert import_opinion(admin, project, "丙")["status"] == "imported"
    assert project.items.get().prediction == draft


def test_undoing_its_import_takes_an_opinion_out_of_the_draft(project, item, admin):
    import_opinion(admin, project, "甲")
    import_opinion(admin, project, "乙")
    start_undoing(project.batches.order_by("pk")[1], None)
    run_jobs()
    assert [one.source for one in project.items.get().prediction.opinions_in(project)] == ["乙"]
    start_undoing(project.batches.latest("pk"), None)
    run_jobs()
    assert project.items.get().prediction == item.predictions.get()


def test_an_opinion_follows_a_correction(project, admin):
    finish(admin, upload(admin, project, {"a.xml": XML}, predictions="甲"))
    step = {"action": "mask", "old": "霜冻", "new": "某灾"}
    change_text(project.items.get(), None, edition=0, steps=[step])
    run_jobs()
    draft = project.items.get().prediction
    [opinion] = draft.opinions_in(project)
    assert (draft.edition, opinion.source, opinion.result["nodes"]) == (1, "甲", LABELS["nodes"])
    assert "霜冻" not in str(draft.result)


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


@pytest.mark.parametrize("is_built_on", [False, True])
def test_undoing_its_import_reaches_an_opinion_that_followed_a_correction(
    project, item, admin, is_built_on
):
    import_opinion(admin, project, "甲")
    change_text(item, None, edition=0, steps=[{"action": "mask", "old": "霜冻", "new": "某灾"}])
    run_jobs()
    if is_built_on:
        work(admin, item)
        assert save(admin, item, edition=1).status_code < 300
    job = start_undoing(project.batches.latest("pk"), None)
    run_jobs()
    job.refresh_from_db()
    assert job.report["counts"].get("kept", 0) == is_built_on
    assert len(project.items.get().prediction.opinions_in(project)) == is_built_on


def test_no_suggestion_keeps_the_words_that_a_correction_deleted(project, admin):
    paragraphs = ["甲某患有重病。镇里为他筹款。", "村民纷纷响应。"]
    texts = {"topics": ["甲某患有重病。", "村民响应。"], "lead": "甲某患重病，镇里筹款。"}
    nodes = [{"children": [[1, 1], [2, 2]], "relation": "Joint", "center": 3}]
    record = {"title": "虚构", "paragraphs": paragraphs, "nodes": nodes, **texts}
    finish(admin, upload(admin, project, {"他.jsonl": as_jsonl([record])}, predictions="甲"))
    item = project.items.get()
    save(admin, item, labels=work(admin, item)["labels"], submit=True)
    step = {"action": "rewrite", "number": 1, "text": "镇里为他筹款。"}
    change_text(item, None, edition=0, steps=[step])
    run_jobs()
    opened = work(admin, item)
    assert opened["labels"]["suggested"]["topics"] == [None, "村民响应。"]
    assert "重病" not in str([opened["labels"], opened["prediction"]])
