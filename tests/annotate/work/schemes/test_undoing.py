"""A change of the scheme says all that it does, can be undone, and shuts out no earlier file."""

import json
import random

import pytest
from django.core.management import CommandError

from annotate.corpus.imports import import_files
from annotate.projects.models import Project
from annotate.projects.services import configure, create_project
from inference.schemes import HEADS, MCDTB
from tests.support.api import release, run_jobs, save, work
from tests.support.files import as_jsonl, as_upload, in_memory
from tests.support.judgments import as_line, crime
from tests.support.schemes import edit, scheme_of, with_label
from tests.support.searching import add_gold, search, station
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db

NODES = [
    {"children": [[1, 1], [2, 5]], "relation": "Result-Cause", "center": 1},
    {"children": [[2, 2], [3, 3], [4, 5]], "relation": "Joint", "center": 3},
    {"children": [[4, 4], [5, 5]], "relation": "Cause-Result", "center": 2},
]
CAUSAL = {"Result-Cause": "Cause-Result"}


def past(client, project):
    """The latest first."""
    return client.get(f"/api/projects/{project.pk}/scheme/changes/").json()


def undo(client, project, back=0, to="changes"):
    answer = edit(client, project, to, undo=past(client, project)[back]["id"])
    assert answer.status_code == 200, answer.json()
    return answer.json()


def effects(preview):
    return [one["en"] for one in preview["effects"]]


def finals(project):
    return [item.final_labels for item in Project.objects.get(pk=project.pk).items.order_by("pk")]


def relations(labels):
    return [node["relation"] for node in labels["nodes"]]


def exported(client, project, format):
    """The files that hold the texts."""
    files = release(client, project, format).items()
    return [(name, data) for name, data in files if name.endswith((".xml", ".rs3", ".jsonl"))]


def only_satellites(client, project):
    rules = {"centers": [1], "center": 1}
    edit(client, project, scheme=with_label(scheme_of(client, project), "Elaboration", **rules))


def test_a_merging_counts_the_functions_that_it_swaps_and_undoing_it_restores_them(project, admin):
    add_gold(project, [station(nodes=NODES)], protect=True)
    [(_, xml)] = exported(admin, project, "mcdtb")
    list(
        import_files(
            project, [in_memory("原件.xml", xml.decode().replace("青禾", "白石"))], gold=True
        )
    )
    scheme, files = scheme_of(admin, project), exported(admin, project, "mcdtb")
    assert effects(edit(admin, project, "preview", moves=CAUSAL).json()) == [
        "Protected texts whose labels change: 1.",
        "“Function” values that change in MCDTB exports of finished texts: 4.",
    ]
    edit(admin, project, moves=CAUSAL)
    assert exported(admin, project, "mcdtb") != files
    assert search(admin, project, label="Cause-Result")["count"] == 4

    shown = undo(admin, project, to="preview")
    assert (shown["uses"], shown["items"]) == ({"Cause-Result": 2}, 2)
    assert shown["changes"][0]["en"] == "Brought back: Result-Cause."
    assert undo(admin, project) == scheme
    assert exported(admin, project, "mcdtb") == files
    assert search(admin, project, label="Cause-Result")["count"] == 2


def test_merging_a_list_says_what_it_does_to_nodes_and_its_files_still_come_in(project, admin):
    only_satellites(admin, project)
    add_gold(project, [station(nodes=NODES)])
    files = [exported(admin, project, format) for format in ("mcdtb", "rs3", "jsonl")]
    shown = edit(admin, project, "preview", moves={"Joint": "Elaboration"}).json()
    assert "also in files that are imported later" in shown["changes"][1]["en"]
    assert effects(shown)[:2] == [
        "Nodes that get another nuclearity: 1.",
        "Lists that are split into pairs: 1.",
    ]
    edit(admin, project, moves={"Joint": "Elaboration"})
    for number, [(name, data)] in enumerate(files):
        other = in_memory(name, data.decode().replace("青禾", f"{number}号"))
        [outcome] = import_files(Project.objects.get(), [other], gold=True)
        assert outcome.status == "imported"
        assert "merged them into others: Joint" in str(outcome)
    own, *imported = (labels["nodes"] for labels in finals(project))
    assert (len(own), imported) == (4, [own] * 3)

    assert "Lists that are whole again: 1." in effects(undo(admin, project, to="preview"))
    undo(admin, project)
    assert [labels["nodes"] for labels in finals(project)] == [NODES, *imported]
    counts = admin.get(f"/api/projects/{project.pk}/dashboard/").json()["labels"]
    assert (counts["Joint"], counts["Elaboration"]) == (1, 6)


def test_a_change_that_moves_no_label_still_says_what_follows(project, admin):
    nodes = [NODES[0] | {"relation": "Background"}, *NODES[1:]]
    add_gold(project, [station(nodes=nodes, abstract=None)])
    flipped = {"in_abstract": not MCDTB["Background"].in_abstract}
    scheme = with_label(scheme_of(admin, project), "Background", **flipped)
    refused = edit(admin, project, scheme=scheme, confirm=False)
    assert (refused.status_code, "abstract changes: 1." in refused.json()["detail"]) == (409, True)
    assert effects(edit(admin, project, "preview", moves={"Summary": "总结"}).json()) == [
        "These export formats no longer fit: mcdtb."
    ]
    assert "refused" in effects(edit(admin, project, "preview", retire=["Summary"]).json())[0]


def test_work_saved_since_keeps_a_merging_and_takes_the_old_name(
    project, add_items, admin, annotator
):
    untouched, edited = add_items(2)
    for item in (untouched, edited):
        save(annotator, item, labels={"nodes": NODES})
    edit(admin, project, moves={"Result-Cause": "因果", "Cause-Result": "因果"})
    save(annotator, edited, base=1, labels=work(annotator, edited)["labels"])
    assert effects(undo(admin, project, to="preview"))[1].endswith("retired stays so: 1.")
    kept = undo(admin, project)["former"]["因果"]
    assert work(annotator, untouched)["labels"]["nodes"] == NODES
    assert relations(work(annotator, edited)["labels"]) == [kept, "Joint", kept]
    undo(admin, project)
    for item in (untouched, edited):
        assert relations(work(annotator, item)["labels"]) == ["因果", "Joint", "因果"]


def test_answers_that_agreed_only_by_a_merging_go_to_review(
    project, item, admin, annotator, colleague
):
    configure(project, double_percent=100)
    save(annotator, item, labels=LABELS | {"nodes": NODES}, submit=True)
    edit(admin, project, moves=CAUSAL)
    save(colleague, item, labels=work(annotator, item)["labels"], submit=True)
    assert project.items.get().status == "finished"
    assert "go to review: 1." in effects(undo(admin, project, to="preview"))[-1]
    undo(admin, project)
    assert project.items.get().status == "disputed"


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_each_undoing_gives_back_the_scheme_and_the_work(project, admin, seed):
    chance, states = random.Random(seed), []
    for step in range(10):
        scheme, project = scheme_of(admin, project), Project.objects.get()
        names = [label["name"] for label in scheme["labels"]]
        nodes = [node | {"relation": chance.choice(names[-4:])} for node in LABELS["nodes"]]
        add_gold(project, [station(step, nodes=nodes)])
        states.append((scheme["labels"], finals(project)))
        one, other = chance.sample(names[-4:], 2)
        added = scheme["labels"] + [{"name": f"新{step}", "centers": [1, 2, 3]}]
        asked = [
            {"moves": {one: other}},
            {"moves": {one: other, other: one}},
            {"moves": {one: f"名{step}"}},
            {"retire": [one]},
            {"scheme": scheme | {"labels": added}},
        ]
        if step % 3 == 2:
            labels, expected = states[-2 - (back := chance.randrange(step))]
            assert undo(admin, project, back)["labels"] == labels
            assert finals(project)[: len(expected)] == expected
        else:
            assert edit(admin, project, **chance.choice(asked)).status_code == 200
        project = Project.objects.get()
        for item in project.items.all():
            project.get_kind().clean(item.content, item.final_labels, complete=True)
        if len(past(admin, project)) < len(states):
            states.pop()  # it changed nothing


def test_a_stale_draft_is_told_what_became_of_each_label(project, admin):
    def earlier(base):
        return admin.get(f"/api/projects/{project.pk}/scheme/earlier/", {"base": base}).json()

    began = scheme_of(admin, project)
    edit(admin, project, moves={"Joint": "Background", "Background": "Joint"} | CAUSAL)
    edit(admin, project, retire=["Summary"])
    found = earlier(began["digest"])
    assert (found["scheme"]["labels"], found["is_exact"]) == (began["labels"], True)
    assert (found["names"]["Joint"], found["merged"]) == ("Background", CAUSAL)
    assert "Summary" not in found["names"]
    assert earlier("0") == found | {"is_exact": False}


def test_the_command_undoes_and_bad_undoings_are_refused(project, item, admin, annotator, wenmai):
    save(annotator, item, labels={"nodes": NODES})
    with pytest.raises(CommandError, match="no change"):
        wenmai("scheme", project.name, "--undo")
    edit(admin, project, moves=CAUSAL)
    [change] = past(admin, project)
    assert edit(admin, project, undo=change["id"] + 1).status_code == 400
    assert edit(admin, project, undo=change["id"], retire=["Joint"]).status_code == 400
    with pytest.raises(CommandError, match="--yes"):
        wenmai("scheme", project.name, "--undo")
    wenmai("scheme", project.name, "--undo", "--yes")
    assert work(annotator, item)["labels"]["nodes"] == NODES


def test_a_project_takes_its_own_model_back_after_any_change(project, item, admin, annotator):
    admin.user.is_superuser = True  # the tests' encoder is not the usual one
    admin.user.save()
    version = project.model_versions.get()
    model = admin.get(f"/api/models/{version.pk}/download/").getvalue()
    scheme = scheme_of(admin, project)
    changes = [
        {"scheme": scheme | {"labels": [*scheme["labels"], {"name": "新", "centers": [1]}]}},
        {"moves": {"Background": "背景"} | CAUSAL},
        {"retire": ["Joint"]},
        {"scheme": {"name": "own", "labels": [{"name": "唯一", "centers": [1]}]}},
    ]
    for change in changes:
        assert edit(admin, project, **change).status_code == 200
        form = {"file": as_upload("模型.zip", model)}
        assert admin.post(f"/api/projects/{project.pk}/models/", form).status_code in (200, 201)
    run_jobs()
    assert set(relations(work(annotator, item)["prediction"]["result"])) == {"唯一"}


@pytest.mark.parametrize("name", ["句.jsonl", "句.bio"])
def test_heads_come_in_under_a_pattern_that_was_renamed(db, wenmai, name):
    create_project("文书", kind="judgments", has_starter=False)
    wenmai("scheme", "文书", "--rename", HEADS.default, "单个")
    line = as_line(crime(0))
    line["units"] = [unit | {"pattern": HEADS.default} for unit in line["units"]]
    data = as_jsonl([line]) if name.endswith("l") else f"跑\tB-{HEADS.default}\n了\tO\n"
    project = Project.objects.get()
    [outcome] = import_files(project, [in_memory(name, data)], gold=True)
    assert outcome.status == "imported"
    assert "单个" in json.dumps(finals(project), ensure_ascii=False)
