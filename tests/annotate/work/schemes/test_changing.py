"""Work, pins, drafts, predictions and figures follow a change of the scheme."""

import json
import re

import pytest
from django.core.management import CommandError

from annotate.corpus.imports import import_files
from annotate.projects.models import Project
from annotate.work.models import Revision
from tests.support.api import approve, post, release, review, run_jobs, save, work
from tests.support.files import in_memory
from tests.support.schemes import edit, scheme_of, with_label
from tests.support.texts import LABELS, XML

pytestmark = pytest.mark.django_db

LIST = [
    {"children": [[1, 1], [2, 5]], "relation": "Elaboration", "center": 1},
    {"children": [[2, 2], [3, 3], [4, 5]], "relation": "Joint", "center": 3},
    {"children": [[4, 4], [5, 5]], "relation": "Background", "center": 2},
]


def relations(labels):
    return [node["relation"] for node in labels["nodes"]]


def test_a_renaming_shows_everywhere_and_disturbs_nothing(project, disputed, admin, annotator):
    list(import_files(project, [in_memory("原件.xml", XML.replace("青禾", "白石"))], gold=True))
    approve(admin, disputed)
    item = f"items/{disputed.pk}"
    paths = [item, f"{item}/review", f"{item}/revisions", f"projects/{project.pk}/dashboard"]

    def everything():
        return [admin.get(f"/api/{path}/").json() for path in paths] + [work(annotator, disputed)]

    earlier = release(admin, project, "jsonl")["articles.jsonl"]
    before, stored = everything(), list(Revision.objects.values())
    assert edit(admin, project, moves={"Elaboration": "Elaborations"}).status_code == 200

    expected = json.loads(json.dumps(before).replace('"Elaboration"', '"Elaborations"'))
    stamps = {"scheme_version": 1, "scheme_digest": scheme_of(admin, project)["digest"]}
    assert everything() == [
        one | stamps if "labels" in one and "id" in one else one for one in expected
    ]
    assert "Elaboration" in before[3]["labels"]
    assert list(Revision.objects.values()) == stored
    job = project.releases.get().job_id
    later = release(admin, project, "jsonl")["articles.jsonl"]
    # Without Elaboration, the imported function is the derived one, and so overrules nothing.
    later, earlier = (re.sub(rb', "functions": .*?}\]', b"", one) for one in (later, earlier))
    assert later == earlier.replace(b'"Elaboration"', b'"Elaborations"') != earlier
    assert admin.get(f"/api/jobs/{job}/download/").status_code == 200
    logged = project.events.get(action="scheme").message["en"]
    assert "“Elaboration” is renamed “Elaborations”" in logged


def test_a_merging_is_counted_first_and_settles_no_dispute(project, disputed, admin):
    moves = {"Supplement": "Evaluation", "Joint": "Sequence"}
    shown = edit(admin, project, "preview", moves=moves).json()
    assert (shown["uses"], shown["annotations"]) == ({"Supplement": 1, "Joint": 2}, 2)
    assert edit(admin, project, moves=moves, confirm=False).status_code == 409
    assert not project.scheme_changes.exists()

    scheme = edit(admin, project, moves=moves).json()
    assert (scheme["former"], scheme["default_list"]) == (moves, "Sequence")
    opened = review(admin, disputed)
    assert opened["status"] == "disputed"
    assert {relations(one["labels"])[0] for one in opened["answers"]} == {"Evaluation"}
    overall = admin.get(f"/api/projects/{project.pk}/dashboard/").json()["agreement"]["overall"]
    assert overall["scores"]["relation"] == overall["scores"]["span"]


def test_narrowing_and_retiring_leave_a_valid_tree_with_its_pins(project, item, admin, annotator):
    pins = [
        {"span": [2, 5], "children": LIST[1]["children"], "center": 3},
        {"span": [4, 5], "relation": "Background"},
    ]
    save(annotator, item, labels={"nodes": LIST, "pins": pins}, submit=True)
    pairs = with_label(scheme_of(admin, project), "Joint", centers=[1], center=1, is_nary=False)
    assert edit(admin, project, "preview", scheme=pairs).json()["uses"] == {"Joint": 1}
    edit(admin, project, scheme=pairs)
    edit(admin, project, retire=["Background"])

    labels = work(annotator, item)["labels"]
    assert labels["nodes"] == [
        LIST[0],
        {"children": [[2, 2], [3, 5]], "relation": "Joint", "center": 1},
        {"children": [[3, 3], [4, 5]], "relation": "Joint", "center": 1},
        LIST[2] | {"relation": "Elaboration"},
    ]
    assert labels["pins"] == [
        {"span": [2, 5], "children": [[2, 2], [3, 5]], "center": 1},
        {"span": [3, 5], "children": [[3, 3], [4, 5]], "center": 1},
        {"span": [4, 5]},
    ]
    counts = admin.get(f"/api/projects/{project.pk}/dashboard/").json()["labels"]
    assert counts == {"Elaboration": 2, "Joint": 2}
    assert save(annotator, item, base=1, labels=labels, submit=True).status_code == 201
    assert work(annotator, item)["labels"] == labels


def test_a_draft_from_before_is_carried_though_the_name_is_in_use_again(
    project, item, admin, annotator
):
    save(annotator, item)
    edit(admin, project, moves={"Joint": "Background", "Background": "Joint"})
    swapped = ["Evaluation", "Joint", "Elaboration", "Background"]
    assert relations(work(annotator, item)["labels"]) == swapped

    offer = post(
        annotator, f"items/{item.pk}/text/carry", edition=0, labels=LABELS, scheme_version=0
    )
    assert relations(offer.json()["labels"]) == swapped
    assert save(annotator, item, base=1, scheme_version=0).status_code == 201
    assert relations(work(annotator, item)["labels"]) == swapped
    for nodes in ([LIST[0] | {"relation": "无"}], [7, {"children": []}], None):
        bad = {"nodes": nodes, "pins": [3, {"span": [1, 5], "relation": []}]}
        assert save(annotator, item, base=2, labels=bad, scheme_version=0).status_code == 400


def test_predictions_follow_and_the_model_goes_on_parsing(project, item, admin, annotator):
    run_jobs()
    before = work(annotator, item)["prediction"]
    old = before["result"]["nodes"][0]["relation"]
    edit(admin, project, moves={old: "新"})
    after = work(annotator, item)["prediction"]
    assert after == json.loads(json.dumps(before).replace(f'"{old}"', '"新"'))
    again = post(annotator, f"items/{item.pk}/reparse", prediction=after["id"]).json()
    assert again["nodes"] == after["result"]["nodes"]

    scheme = edit(admin, project, retire=["新"]).json()
    root = work(annotator, item)["prediction"]["result"]["nodes"][0]
    assert root["relation"] in (scheme["default"], scheme["default_list"])
    assert "ranking" not in root
    known = annotator.get(f"/api/projects/{project.pk}/scheme/model/").json()
    assert known == {"version": 1, "unlearned": [], "foreign": [old]}


def test_bad_and_stale_edits_change_nothing(project, admin, monkeypatch):
    scheme = scheme_of(admin, project)
    refusals = {
        "not a label": {"moves": {"无": "Joint"}},
        "both moved and retired": {"moves": {"Joint": "Summary"}, "retire": ["Summary"]},
        "at least one label": {"retire": [one["name"] for one in scheme["labels"]]},
        "control character": {"moves": {"Joint": "并\x01列"}},
        "the editor uses it": {"scheme": with_label(scheme, "Joint", key="1")},
        "at least one nuclearity": {
            "scheme": with_label(scheme, "Summary", centers=[], center=None)
        },
        "JSON object": {"scheme": [1]},
    }
    for reason, body in refusals.items():
        refused = edit(admin, project, **body)
        assert (refused.status_code, reason in refused.json()["detail"]) == (400, True), reason
    with monkeypatch.context() as patch:
        patch.setattr("annotate.projects.log.record", lambda *_: open("/"))  # noqa: SIM115, PTH123
        assert edit(admin, project, moves={"Joint": "List"}).status_code == 503
    assert (scheme_of(admin, project), project.scheme_changes.count()) == (scheme, 0)

    assert edit(admin, project, scheme=with_label(scheme, "Joint", key="z")).status_code == 200
    assert edit(admin, project, base=scheme["digest"], retire=["Joint"]).status_code == 409
    assert Project.objects.get().scheme_version == 0


def test_the_command_prints_counts_and_changes(project, item, annotator, wenmai, tmp_path):
    save(annotator, item)
    with pytest.raises(CommandError, match="--yes"):
        wenmai("scheme", project.name, "--merge", "Joint", "Sequence")
    with pytest.raises(CommandError, match="use --merge"):
        wenmai("scheme", project.name, "--rename", "Joint", "Sequence")
    file = tmp_path / "own.json"
    file.write_text(wenmai("scheme", project.name).replace('"Joint"', '"List"'), encoding="utf-8")
    said = wenmai("scheme", project.name, "--set", file, "--rename", "Joint", "List", "--yes")
    assert said.startswith("“Joint” is renamed “List”. Labels that change: 1.")
    assert relations(work(annotator, item)["labels"])[-1] == "List"


def test_a_function_that_a_person_set_outlasts_a_renaming(project, item, admin):
    chosen = {"span": [4, 4], "function": "Cause", "derived": "Background"}
    save(admin, item, labels=LABELS | {"functions": [chosen]})
    edit(admin, project, moves={"Background": "Setting"})
    assert work(admin, item)["labels"]["functions"] == [chosen | {"derived": "Setting"}]
