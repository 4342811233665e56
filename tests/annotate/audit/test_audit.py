import pytest

from annotate.audit.models import Finding
from annotate.audit.ranking import rank
from annotate.projects.services import create_project
from inference.progress import silent
from tests.support.api import post, run_jobs
from tests.support.corrections import correct, mask
from tests.support.judgments import as_line, crime
from tests.support.schemes import edit
from tests.support.searching import add_gold, lines, search
from tests.support.texts import as_record, two_subjects

pytestmark = pytest.mark.django_db


@pytest.fixture
def spoiled(project):
    """Two of twenty trees have a wrong relation at the root."""
    records = [as_record(two_subjects(seed)) | {"name": f"篇{seed}"} for seed in range(300, 320)]
    records[4]["nodes"][0]["relation"], records[9]["nodes"][0]["relation"] = "Summary", "Contrast"
    items = add_gold(project, records)
    return [items[4], items[9]]


def audit(client, project):
    post(client, f"projects/{project.pk}/audit")
    run_jobs()
    found = queue(client, project)
    assert found["job"]["status"] == "succeeded", found["job"]["error"]
    return found


def queue(client, project):
    return client.get(f"/api/projects/{project.pk}/audit/").json()


def test_the_command_lists_every_case_with_the_spoiled_first(project, spoiled, wenmai):
    found = lines(wenmai("audit", project.name))
    assert len(found) == 60
    assert {(one["name"], one["proposed"]) for one in found[:2]} == {
        ("篇304", "Background"),
        ("篇309", "Background"),
    }
    assert found[1]["doubt"] > 2 * found[2]["doubt"]


def test_a_kept_case_never_comes_back_and_a_correction_can_be_undone(
    project, spoiled, reviewer, admin, wenmai
):
    first, second, *others = audit(reviewer, project)["findings"]
    assert (first["reasons"]["agreeing"], "confidence" in first["reasons"]) == (0, True)
    reviewer.put(f"/api/findings/{first['id']}/", {"is_kept": True}, format="json")
    choice = {"label": second["proposed"], "revision": second["hit"]["revision"]}
    outcome = post(reviewer, f"findings/{second['id']}", **choice).json()
    assert post(reviewer, f"findings/{second['id']}", **choice).status_code == 409
    found = queue(reviewer, project)
    assert (found["count"], found["kept"]) == (len(others), 2)
    assert search(reviewer, project, label="Background")["count"] == 19
    kept = reviewer.get(f"/api/projects/{project.pk}/audit/kept/").json()["results"]
    assert [(one["hit"]["label"], one["kept_by"]) for one in kept] == [
        (first["hit"]["label"], "reviewer"),
        ("Background", "reviewer"),
    ]
    post(reviewer, f"relabellings/{outcome['sweep']}/undo")
    assert queue(reviewer, project)["findings"][0]["id"] == second["id"]
    assert [one.pk for one in Finding.objects.exclude(kept_by=None)] == [first["id"]]

    correct(admin, project.items.get(pk=first["hit"]["item"]), mask("第", "编为第"))
    edit(admin, project, moves={first["hit"]["label"]: "改名"})
    again = audit(reviewer, project)
    assert (again["kept"], again["findings"][0]["hit"]["item"]) == (1, second["hit"]["item"])
    assert "改名" not in wenmai("audit", project.name)

    edit(admin, project, moves={"改名": second["hit"]["label"]})
    assert queue(reviewer, project)["count"] == again["count"]
    wenmai("scheme", project.name, "--undo", "--yes")
    assert queue(reviewer, project)["count"] == again["count"]
    assert "改名" not in wenmai("audit", project.name, "--no-model")


def test_each_finding_proposes_something_and_quotes_its_parts(project, spoiled, reviewer, admin):
    record = as_record(two_subjects(304))
    found = audit(reviewer, project)["findings"]
    assert all(one["proposed"] != one["hit"]["label"] or one["regrouped"] for one in found)
    [finding] = (one for one in found if one["hit"]["label"] == "Summary")
    assert finding["parts"] == [
        {"span": [first, last], "text": " ¶ ".join(record["paragraphs"][first - 1 : last])}
        for first, last in record["nodes"][0]["children"]
    ]
    edit(admin, project, moves={"Summary": "Background"})
    assert queue(reviewer, project)["count"] == len(found) - 1


def test_a_wrong_grouping_is_given_the_models_own(project, reviewer, wenmai):
    record = as_record(two_subjects(300))
    right = {(node["children"][0][0], node["children"][-1][1]) for node in record["nodes"]}
    size = len(record["paragraphs"])
    record["nodes"] = [
        {"children": [[first, first], [first + 1, size]], "relation": "Background", "center": 1}
        for first in range(1, size)
    ]
    add_gold(project, [record])
    rivals = {tuple(one["regrouped"] or ()) for one in audit(reviewer, project)["findings"]} - {()}
    assert rivals
    assert rivals <= right
    printed = lines(wenmai("audit", project.name))
    assert {tuple(one["proposed_span"]) for one in printed if "proposed_span" in one} == rivals


def heard(project):
    ranked = rank(project, silent)
    finals = {one.key[0] for one in ranked if "confidence" in one.reasons}
    return set(project.items.filter(final__in=finals))


def test_the_model_is_not_heard_on_what_it_was_trained_on(project):
    _, unseen = add_gold(project, [as_record(two_subjects(seed)) for seed in (0, 300)])
    assert heard(project) == {unseen}


def test_the_model_is_not_heard_on_what_models_are_scored_on(project, reviewer):
    parts = {300: "dev", 301: "test", 302: None, 303: "train", 304: None}
    records = [as_record(two_subjects(seed)) | {"split": part} for seed, part in parts.items()]
    records[-1]["nodes"][0]["relation"] = "Summary"
    *_, dealt, taught, moved = add_gold(project, records)
    project.held_out_decisions.create(document=dealt.digest, is_held_out=True)
    assert heard(project) == {taught, moved}
    assert moved.pk in {one["hit"]["item"] for one in audit(reviewer, project)["findings"]}
    project.items.filter(pk=moved.pk).update(part="test")
    assert moved.pk not in {one["hit"]["item"] for one in queue(reviewer, project)["findings"]}


def test_a_wrong_head_is_found_with_the_head_that_the_model_takes(join, wenmai):
    records = [as_line(crime(seed)) | {"document": f"案{seed}"} for seed in range(200, 220)]
    unit = records[3]["units"][-1]
    right, unit["head"] = (
        records[3]["text"][slice(*unit["head"])],
        [unit["start"], unit["start"] + 1],
    )
    add_gold(project := create_project("文书", kind="judgments"), records)
    [first] = lines(wenmai("audit", "文书", "--limit", 1))
    assert (first["span"], first["proposed_head"]) == (unit["head"], right)
    finding = audit(join("owner", is_superuser=True), project)["findings"][0]
    sentence = finding["hit"]["keyword"].join(finding["around"])
    assert (finding["instead"], sentence) == (right, records[3]["text"])
