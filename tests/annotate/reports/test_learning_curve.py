import pytest

from annotate.projects.services import configure
from tests.support.api import approve, finish, post, run_jobs, save, work
from tests.support.searching import add_gold, station
from tests.support.texts import LABELS, RIVAL, as_record, two_subjects

pytestmark = pytest.mark.django_db


def curve(client, project):
    return client.get(f"/api/projects/{project.pk}/learning-curve/").json()


def answer(person, item, corrections):
    """The prediction, with so many relations changed."""
    opened = work(person, item)
    nodes = opened["labels"]["nodes"]
    for node in [node for node in nodes if len(node["children"]) == 2][:corrections]:
        node["relation"] = "Contrast"
    shown = opened["prediction"] and opened["prediction"]["id"]
    assert save(person, item, labels=opened["labels"], submit=True, prediction=shown).json()


def test_each_version_has_its_corrections_where_its_texts_were_finished(
    project, add_items, annotator, admin
):
    gold = add_gold(project, [as_record(two_subjects(seed)) for seed in (300, 301)])
    items = add_items(14)[2:]
    run_jobs()
    for item, corrections in zip(items, [2] * 5 + [1] * 6, strict=False):
        answer(annotator, item, corrections)
    before = curve(admin, project)
    assert (before["finished"], before["last_trained"], before["new"]) == (13, None, 13)

    job = finish(admin, post(admin, f"projects/{project.pk}/trainings", epochs=1, seed=7))
    assert (job["status"], job["settings"]) == ("succeeded", {"epochs": 1, "seed": 7})
    assert curve(admin, project)["new"] == 0
    post(admin, f"models/{project.model_versions.get(number=2).pk}/activate")
    run_jobs()
    answer(annotator, items[11], 0)
    approve(admin, gold[0], RIVAL)
    configure(project, double_percent=100)
    answer(annotator, items[12], 1)  # it waits for a second answer

    found = curve(admin, project)
    first, second = found.pop("versions")
    assert found == {"finished": 14, "last_trained": 2, "new": 1, "changed": 1}
    assert (first["made_at"], first["texts"], first["corrections"]) == (0, 11, 16 / 11)
    assert [tuple(point.values()) for point in first["points"]] == [(7, 2), (13, 1)]
    assert (second["made_at"], second["points"]) == (13, [{"finished": 14, "corrections": 0}])


def test_a_label_is_counted_in_finished_work_alone(project, item, annotator, admin):
    save(annotator, item, labels=RIVAL)
    add_gold(project, [station(0), station(1)])
    uses = admin.get(f"/api/projects/{project.pk}/scheme/uses/").json()
    assert {one["label"]: one["count"] for one in uses} == {
        node["relation"]: 2 for node in LABELS["nodes"]
    }
