"""A project begins with a scheme of its own, and its models follow."""

import json

import pytest

from annotate.corpus.imports import import_files
from annotate.projects.models import Project
from annotate.projects.services import create_project
from inference.schemes import GCDT, Scheme
from inference.schemes.declarations import declarations_of
from tests.support.api import finish, post, release, run_jobs, save, work
from tests.support.files import as_upload, in_memory
from tests.support.judgments import JUDGMENT
from tests.support.schemes import edit
from tests.support.texts import PLAIN, as_record, two_subjects

pytestmark = pytest.mark.django_db

REL = "原因\trst\r\n并列\tmultinuc\r\n\r\n对比\trst\r\n对比\tmultinuc\r\n"


@pytest.fixture
def lead(join):
    return join("lead", is_superuser=True)


def read(client, name, data, kind="articles"):
    return client.post("/api/schemes/read/", {"file": as_upload(name, data), "kind": kind}).json()


def test_schemes_are_read_from_files(lead):
    scheme = read(lead, "自编.rel", REL.encode("gb18030"))
    rules = [(one["name"], one["centers"], one["is_nary"]) for one in scheme["labels"]]
    assert rules == [("原因", [1, 2], False), ("并列", [3], True), ("对比", [1, 2, 3], True)]
    assert (scheme["name"], scheme["default"], scheme["default_list"]) == ("自编", "原因", "并列")
    assert read(lead, "a.json", json.dumps(scheme)) == scheme
    header = "".join(f'<rel name="{n}" type="{t}"/>' for n, t in declarations_of(GCDT))
    rs3 = f"<rst><header><relations>{header}</relations></header></rst>"
    assert read(lead, "a.RS3", rs3) == GCDT.to_dict()

    assert read(lead, "a.rel", "原因\trst\n并列")["detail"].startswith("a.rel: Line 2 must be")
    assert "declares no relations" in read(lead, "a.rs3", "<rst/>")["detail"]
    assert "has no trees" in read(lead, "a.rel", REL, kind="judgments")["detail"]
    assert "no scheme “heads”" in post(lead, "projects", name="甲", scheme="heads").json()["detail"]


def test_the_starter_gives_structure_and_retraining_learns_the_labels(lead):
    examples = [as_record(two_subjects(seed)) for seed in range(200, 206)]
    for node in (node for one in examples for node in one["nodes"]):
        node["relation"], node["center"] = "新", 2
    labels = [{"name": "旧", "centers": [1]}, {"name": "新", "centers": [1, 2], "center": 2}]
    made = post(lead, "projects", name="自编", scheme={"name": "自编", "labels": labels}).json()
    project, knowledge = (
        Project.objects.get(pk=made["id"]),
        f"/api/projects/{made['id']}/scheme/model/",
    )
    list(import_files(project, [in_memory("气象站.txt", PLAIN)], gold=False))
    item = project.items.get()
    run_jobs()
    nodes = work(lead, item)["prediction"]["result"]["nodes"]
    assert [(one["relation"], "ranking" in one) for one in nodes] == [("旧", False)] * 4
    assert lead.get(knowledge).json()["unlearned"] == ["旧", "新"]

    lines = "\n".join(map(json.dumps, examples))
    list(import_files(project, [in_memory("已标.jsonl", lines)], gold=True))
    assert finish(lead, post(lead, f"projects/{project.pk}/trainings"))["status"] == "succeeded"
    trained = project.model_versions.get(number=2)
    assert trained.parent.number == 1
    post(lead, f"models/{trained.pk}/activate")
    run_jobs()
    nodes = work(lead, item)["prediction"]["result"]["nodes"]
    assert {(one["relation"], one["center"], "ranking" in one) for one in nodes} == {
        ("新", 2, True)
    }
    assert lead.get(knowledge).json() == {"version": 2, "unlearned": [], "foreign": []}


def test_head_patterns_can_be_a_projects_own_and_be_merged(lead):
    labels = [{"name": "动"}, {"name": "趋", "form": {"test": "ends_with", "characters": "窃"}}]
    scheme = Scheme.from_dict({"name": "自编", "labels": labels})
    project = create_project("自编", kind="judgments", scheme=scheme)
    list(import_files(project, [in_memory("抢劫案.txt", JUDGMENT)], gold=False))
    run_jobs()
    item = project.items.get()
    start = work(lead, item)["labels"]
    assert {unit["pattern"] for one in start["sentences"] for unit in one["units"]} == {"动", "趋"}
    assert save(lead, item, labels=start, submit=True).status_code == 201

    assert "one word" in edit(lead, project, moves={"趋": "动 趋"}).json()["detail"]
    assert edit(lead, project, moves={"趋": "动"}).status_code == 200
    assert '"趋"' not in json.dumps(work(lead, item), ensure_ascii=False)
    written = release(lead, project, "bio")["抢劫案.bio"].decode()
    assert ("B-动" in written, "B-趋" in written) == (True, False)
