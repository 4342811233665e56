import json

import pytest

from annotate.corpus.imports import import_files
from annotate.learning.predicting import request_predictions
from tests.support.api import finish, run_jobs, save, work
from tests.support.files import in_memory
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db


def retrain(client, project):
    return client.post(f"/api/projects/{project.pk}/trainings/")


def versions(client, project):
    return client.get(f"/api/projects/{project.pk}/models/").json()


def test_it_needs_a_submission_and_runs_one_at_a_time(project, item, admin):
    save(admin, item)
    assert retrain(admin, project).status_code == 400
    save(admin, item, base=1, submit=True)
    assert [retrain(admin, project).status_code for _ in range(2)] == [202, 409]


def test_a_new_version_changes_nothing_until_it_is_activated(project, item, admin):
    files = [in_memory(f"{name}.txt", f"{name}一。\n{name}二。\n{name}三。") for name in "甲乙"]
    list(import_files(project, files, gold=False))
    _, started, unstarted = project.items.order_by("pk")
    run_jobs()
    save(admin, item, submit=True)
    save(admin, started, labels={"nodes": []})

    def predicted_by():
        return [work(admin, i)["prediction"]["model_version"] for i in (item, started, unstarted)]

    job = finish(admin, retrain(admin, project))
    assert job["losses"][-1] < job["losses"][0]
    new, starter = versions(admin, project)
    assert (new["number"], new["parent_number"], new["trained_on"]) == (2, 1, 1)
    assert (new["is_active"], predicted_by()) == (False, [1, 1, 1])

    for version in (new, starter):
        admin.post(f"/api/models/{version['id']}/activate/")
        run_jobs()
        assert predicted_by() == [1, 1, version["number"]]
        assert work(admin, item)["labels"] == LABELS
    assert unstarted.predictions.count() == 2


def test_it_starts_from_the_active_version(project, item, admin):
    save(admin, item, submit=True)
    first = finish(admin, retrain(admin, project))
    admin.post(f"/api/models/{versions(admin, project)[0]['id']}/activate/")
    second = finish(admin, retrain(admin, project))
    assert versions(admin, project)[0]["parent_number"] == 2
    assert second["losses"][0] < first["losses"][0]


def test_one_queued_job_serves_every_request(project, item):
    request_predictions(project)
    assert project.jobs.count() == 1


def test_it_learns_the_projects_topic_sentences(project, admin):
    nodes = [{"children": [[n, n] for n in range(1, 11)], "relation": "Joint", "center": 3}]
    records = []
    for place in "东南西北前后左右":
        topics = [f"{place}村{n}号水渠完工。" for n in range(10)]
        paragraphs = [f"{place}村传来消息。{topic}农户都很满意。" for topic in topics]
        records.append(json.dumps({"paragraphs": paragraphs, "topics": topics, "nodes": nodes}))
    list(import_files(project, [in_memory("水渠.jsonl", "\n".join(records))], gold=True))
    new = json.dumps({"paragraphs": ["中村传来消息。新桥通车。居民都很高兴。", "完。"]})
    list(import_files(project, [in_memory("新桥.jsonl", new)], gold=False))
    finish(admin, retrain(admin, project))
    admin.post(f"/api/models/{versions(admin, project)[0]['id']}/activate/")
    run_jobs()
    assert work(admin, project.items.latest("pk"))["suggestions"]["topics"][0] == "新桥通车。"
