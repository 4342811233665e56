"""A source's trust follows finished work, and its opinions can teach the local model."""

import pytest

from annotate.corpus.imports import import_files
from annotate.learning.storage import local_copy
from annotate.removal.usage import models_taught
from inference import load_parser
from inference.discourse.trees.metrics import left_joining
from inference.schemes import MCDTB
from tests.support.api import finish, post, release, run_jobs, save
from tests.support.files import as_jsonl, in_memory
from tests.support.texts import as_record, two_subjects

pytestmark = pytest.mark.django_db


def add(project, seeds, *, joined_left=False, **use):
    records = [as_record(two_subjects(seed)) for seed in seeds]
    for record in records if joined_left else ():
        record["nodes"] = [
            n.to_dict() for n in left_joining(len(record["paragraphs"]), scheme=MCDTB)
        ]
    list(
        import_files(project, [in_memory("虚构.jsonl", as_jsonl(records))], **{"gold": False} | use)
    )
    run_jobs()


def sources(admin, project):
    return {one["name"]: one for one in admin.get(f"/api/projects/{project.pk}/sources/").json()}


def test_each_source_is_trusted_as_far_as_finished_work_bears_it_out(project, admin):
    add(project, range(300, 331), predictions="好", joined_left=True)
    add(project, range(300, 331), predictions="差")  # it makes the local model's mistakes
    assert {one["trust"] for one in sources(admin, project).values()} == {"cautious"}

    add(project, range(300, 330), gold=True, joined_left=True)
    good, bad = sources(admin, project).values()
    assert (good["texts"], good["source_scores"]["relation"]) == (30, 100)
    assert good["local_scores"] == bad["local_scores"]
    assert min(good["weights"].values()) > 2
    assert (good["trust"], bad["trust"]) == ("high", "none")
    weighed = project.items.get(final=None).prediction.opinions_in(project)
    assert [(o.source, o.trust) for o in weighed] == [
        ("好", good["weights"]),
        ("差", bad["weights"]),
    ]


def test_no_trust_is_fitted_on_dev_or_test_or_on_what_the_model_has_learned(project, admin):
    add(project, range(3), gold=True)  # the tiny model's own
    add(project, [300], gold=True)
    project.items.filter(title="虚构300").update(part="test")
    add(project, [0, 1, 2, 300], predictions="甲")
    [source] = sources(admin, project).values()
    assert (source["texts"], source["learned"]) == (3, 3)
    assert (source["local_scores"], source["weights"]) == ({}, {})


def test_submissions_have_the_trust_fitted_again(
    project, admin, django_capture_on_commit_callbacks
):
    add(project, range(300, 303), predictions="甲")
    for seed, item in enumerate(project.items.order_by("pk"), 300):
        assert not sources(admin, project)["甲"]["texts"]
        with django_capture_on_commit_callbacks() as callbacks:
            save(admin, item, labels={"nodes": as_record(two_subjects(seed))["nodes"]}, submit=True)
        for callback in callbacks:
            callback()
        run_jobs()
    assert sources(admin, project)["甲"]["texts"] == 3


def test_retraining_can_first_learn_from_opinions_that_are_not_held_out(project, admin):
    add(project, range(300, 304), gold=True)
    add(project, range(310, 330), predictions="甲")
    add(project, range(330, 333), predictions="差", joined_left=True)
    project.model_versions.filter(source="差").update(trust={"span": 0, "label": 0})
    project.items.filter(title="虚构310").update(part="dev")
    project.items.filter(title="虚构311").update(is_withdrawn=True)
    job = finish(admin, post(admin, f"projects/{project.pk}/trainings", opinions=True, epochs=1))
    version = project.model_versions.get(job=job["id"])
    with local_copy(version.folder) as folder:
        has_seen = load_parser(folder).has_seen
    seen = {seed for seed in range(310, 333) if has_seen(two_subjects(seed))}
    assert seen < set(range(312, 330))
    assert len(version.opinions_learned) == len(seen) > 9
    assert models_taught(project, project.items.filter(title=f"虚构{min(seen)}")) == [
        version.number
    ]
    files = release(admin, project, "jsonl")
    assert sum(data.count(b'"nodes"') for name, data in files.items() if ".jsonl" in name) == 4

    # A text that it learned so is put in test. The next version must not inherit it.
    assert post(admin, f"models/{version.pk}/activate").status_code == 200
    project.items.filter(title=f"虚构{min(seen)}").update(part="test")
    job = finish(admin, post(admin, f"projects/{project.pk}/trainings", epochs=1))
    assert project.model_versions.get(job=job["id"]).parent == version.parent
