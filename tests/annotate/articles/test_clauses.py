"""The whole loop, in a project whose leaves are clauses."""

import json
from dataclasses import replace

import pytest
from django.core.management import CommandError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotate.articles.documents import to_labels
from annotate.corpus.imports import import_files
from annotate.projects.kinds import get_kind
from annotate.projects.models import Project
from annotate.projects.services import configure, create_project
from inference.discourse.trees.segments import Segment, leaf_texts
from inference.discourse.trees.tree import Node
from inference.errors import WenmaiError
from inference.inspection import read_scheme
from inference.schemes import MCDTB
from tests.support.api import approve, finish, post, release, run_jobs, save, upload, work
from tests.support.clauses import (
    DIS,
    FOREST,
    HEADED,
    RS3,
    RS4,
    TOK,
    as_segmented_record,
    causes,
    labels_of,
)
from tests.support.corrections import correct, join_step, mask, rewrite, split
from tests.support.files import as_jsonl, in_memory
from tests.support.models import retrain

pytestmark = pytest.mark.django_db

RIGHT = causes(1000)
# Another answer, which leaves the first paragraph whole.
UNCUT = replace(
    RIGHT,
    paragraphs=RIGHT.paragraphs[:2],
    segments=[Segment(1, 0, 14), *RIGHT.segments[2:4]],
    nodes=[Node(((1, 1), (2, 3)), "joint-list", 3), Node(((2, 2), (3, 3)), "causal-cause", 2)],
)
CUT = replace(
    UNCUT,
    segments=RIGHT.segments[:4],
    nodes=[Node(((1, 2), (3, 4)), "joint-list", 3), *RIGHT.nodes[1:3]],
)


@pytest.fixture
def project(db):
    return create_project("虚构小句", kind="articles", unit="clause")


@pytest.fixture
def item(project):
    list(import_files(project, [in_memory("两段.txt", "\n".join(CUT.paragraphs))], gold=False))
    return project.items.get()


@pytest.fixture
def files(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "雨.rs3").write_text(RS4)
    (folder / "未完.rs3").write_text(FOREST.replace("雨", "雪"))
    return folder


def test_a_prediction_has_segments_and_is_parsed_again_on_a_persons_own(item, annotator):
    run_jobs()
    opened = work(annotator, item)
    assert opened["labels"]["segments"] == labels_of(CUT)["segments"]
    asked = {"prediction": opened["prediction"]["id"], "segments": labels_of(UNCUT)["segments"]}
    parse = post(annotator, f"items/{item.pk}/reparse", pins=[{"span": [1, 2]}], **asked).json()
    assert [node["children"] for node in parse["nodes"]] == [[[1, 2], [3, 3]], [[1, 1], [2, 2]]]


def test_without_a_model_the_text_is_cut_at_punctuation_and_a_heading_is_a_leaf(project, annotator):
    list(import_files(project, [in_memory("题.txt", "小标题\n雨停了，比赛继续。")], gold=False))
    opened = work(annotator, project.items.get())
    segments = [Segment(**one) for one in opened["labels"]["segments"]]
    assert leaf_texts(opened["content"]["paragraphs"], segments) == [
        "小标题",
        "雨停了，",
        "比赛继续。",
    ]


def test_answers_that_are_cut_differently_are_compared_by_their_text(
    project, item, annotator, colleague, reviewer
):
    configure(project, double_percent=100)
    save(annotator, item, labels=labels_of(CUT), submit=True)
    save(colleague, item, labels=labels_of(UNCUT), submit=True)
    figures = reviewer.get(f"/api/projects/{project.pk}/dashboard/").json()
    assert figures["statuses"]["disputed"] == 1
    assert figures["agreement"]["overall"]["scores"] == pytest.approx(
        {"segmentation": 200 / 3, "span": 80, "nuclearity": 80, "relation": 80}
    )
    approve(reviewer, item, labels_of(UNCUT))
    assert project.items.get().final_labels["segments"] == labels_of(UNCUT)["segments"]


def test_segments_that_do_not_cover_the_text_are_refused(item, annotator):
    labels = labels_of(CUT)
    answer = save(annotator, item, labels=labels | {"segments": labels["segments"][1:]})
    assert "Segment 1: It must start at offset 0" in answer.json()["detail"]


def test_retraining_scores_the_candidate_and_refuses_the_paper_recipe(project, admin):
    lines = as_jsonl(as_segmented_record(causes(seed)) for seed in range(500, 510))
    list(import_files(project, [in_memory("树.jsonl", lines)], gold=True))
    refusal = post(admin, f"projects/{project.pk}/trainings", recipe="paper").json()
    assert "cannot be learned by the paper recipe" in refusal["detail"]
    version, _ = retrain(admin, project, epochs=2)
    assert version["comparison"]["measures"][0]["candidate"] == 100


def test_rs3_files_make_their_project_and_come_back_finished_or_not(wenmai, files, tmp_path):
    wenmai("import_corpus", "树库", files, "--kind", "articles", "--gold")
    project = Project.objects.get(name="树库")
    assert (project.get_kind().unit, project.get_kind().scheme.names) == (
        "clause",
        ("cause", "detail", "list"),
    )
    assert project.model_versions.get().settings["unit"] == "clause"
    wenmai("export_corpus", "树库", "--format", "rs3", "--out", out := tmp_path / "out")
    assert (out / "雨.rs3").read_text() == RS4
    assert (out / "unfinished" / "未完.rs3").read_text() == (files / "未完.rs3").read_text()
    wenmai("export_corpus", "树库", "--format", "dis", "--out", out := tmp_path / "dis")
    assert [file.name for file in out.iterdir()] == ["雨.dis"]
    with pytest.raises(CommandError, match=r"Its trees are of paragraphs.*rs3, rs4, dis"):
        wenmai("export_corpus", "树库", "--format", "mcdtb", "--out", out)


def test_an_annotator_starts_from_an_imported_forest(project, admin, annotator):
    finish(admin, upload(admin, project, {"未完.rs3": FOREST}, gold=True))
    opened = work(annotator, project.items.get())
    assert (opened["status"], len(opened["labels"]["nodes"])) == ("started", 1)


def test_a_corrected_word_reaches_the_file_and_a_masked_one_is_gone_from_it(project, admin):
    finish(admin, upload(admin, project, {"雨.rs3": RS4}, gold=True))
    assert correct(admin, project.items.get(), mask("𠮷村", "某某村")).status_code == 200
    assert release(admin, project, "rs3")["雨.rs3"].decode() == RS4.replace("𠮷村", "某某村")


def test_a_headline_goes_back_into_its_file_with_its_corrections(project, admin):
    finish(admin, upload(admin, project, {"雨.rs3": HEADED}, gold=True))
    assert release(admin, project, "rs3")["雨.rs3"].decode() == HEADED
    assert correct(admin, project.items.get(), mask("比赛", "某项比赛")).status_code == 200
    assert release(admin, project, "rs3")["雨.rs3"].decode() == HEADED.replace("比赛", "某项比赛")


def test_brackets_and_tokens_make_a_project_of_clauses(wenmai, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "雨.dis").write_text(DIS)
    (folder / "雪.tok").write_text(TOK.replace("雨", "雪"))
    wenmai("import_corpus", "树库", folder, "--kind", "articles", "--gold")
    items = Project.objects.get(name="树库").items
    assert [len(item.content["segments"]) for item in items.all()] == [2, 2]
    wenmai("export_corpus", "树库", "--format", "dis", "--out", out := tmp_path / "out")
    assert [file.read_text().split() for file in out.iterdir()] == [DIS.split()]


STEPS = st.one_of(
    st.builds(rewrite, st.integers(1, 3), st.text("茶园，采 摘。", min_size=1, max_size=16)),
    st.builds(split, st.integers(1, 3), st.integers(1, 13)),
    st.builds(join_step, st.integers(1, 3)),
    st.builds(mask, st.sampled_from(["茶园", "，", "网。"]), st.sampled_from(["某", "某某某"])),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, min_size=1, max_size=4))
def test_a_whole_tree_stays_whole_through_any_change_of_the_text(steps):
    kind = get_kind("articles", options={"unit": "clause"})
    content = {"title": "", "dateline": "", "paragraphs": RIGHT.paragraphs}
    labels = kind.clean(content, labels_of(RIGHT), complete=True)
    for step in steps:
        try:
            changed = kind.text.apply(content, step)
        except WenmaiError:
            continue
        content, labels = changed.content, changed.carry(labels).labels
        kind.clean(content, labels, complete=True)
    leaves = leaf_texts(content["paragraphs"], to_labels(content, labels, scheme=MCDTB).segments)
    assert all(text.strip() for text in leaves)


def test_the_unit_is_fixed_once_there_are_texts(project, item, admin):
    answer = admin.patch(f"/api/projects/{project.pk}/", {"unit": "paragraph"}, format="json")
    assert "cannot change once the project has texts" in answer.json()["detail"]


def test_parse_segments_or_keeps_segments_and_writes_rst_files(wenmai, tmp_path):
    records = [{"paragraphs": CUT.paragraphs}, as_segmented_record(UNCUT)]
    (file := tmp_path / "两篇.jsonl").write_text(as_jsonl(records))
    found, kept = map(json.loads, wenmai("parse", file, "--unit", "clause").splitlines())
    assert [found["segments"], kept["segments"]] == [labels_of(e)["segments"] for e in (CUT, UNCUT)]
    wenmai("parse", file, "--unit", "sentence", "--format", "rsd", "--out", tmp_path / "out")
    assert sorted(len(f.read_text().splitlines()) for f in (tmp_path / "out").iterdir()) == [2, 3]
    with pytest.raises(CommandError, match="cannot hold these trees"):
        wenmai("parse", file, "--unit", "clause", "--format", "mcdtb", "--out", tmp_path)


def test_train_and_evaluate_take_their_unit_and_scheme_from_the_files(
    wenmai, tiny_encoder, tmp_path
):
    (file := tmp_path / "雨.rs3").write_text(RS3)
    wenmai("train", file, "--encoder", tiny_encoder, "--out", model := tmp_path / "model")
    with pytest.raises(CommandError, match="was trained on all of these"):
        wenmai("evaluate", file, "--model", model)
    file.write_text(RS3.replace("雨", "雪"))
    scores = json.loads(wenmai("evaluate", file, "--model", model, "--json"))
    assert scores["parser"]["relation"] == 100
    assert {"list", "cause", "detail"} <= set(read_scheme(model).names)
    scores = json.loads(wenmai("evaluate", file, "--predictions", file, "--json"))
    assert scores["predictions"]["segmentation"] == 100
