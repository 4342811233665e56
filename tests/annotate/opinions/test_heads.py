"""Opinions on heads and their arguments. The sentences are fictional."""

import json

import pytest

from annotate.corpus.imports import import_files
from annotate.formats.readers import read_judgments
from annotate.judgments import questions
from annotate.learning.predicting import request_predictions
from annotate.projects.services import create_project
from inference.errors import WenmaiError
from inference.predicate.opinions import Weighted, weigh_arguments, weigh_heads, weigh_label
from inference.predicate.units import Argument, Unit
from inference.schemes import ARGUMENTS
from tests.support.api import run_jobs, save, work
from tests.support.files import as_jsonl, in_memory

TEXT = "甲某打开门，又打开窗，甲某逃走。"
UNITS = [
    Unit(0, 6, (2, 4), "single", arguments=(Argument("agent", (0, 2)),)),
    Unit(6, 11, (7, 9), "single", arguments=(Argument("patient", (9, 10)),)),
    Unit(11, 16, (13, 15), "single", arguments=(Argument("agent", (11, 13)),)),
]


def test_an_opinion_settles_a_doubt_and_overrules_only_as_far_as_it_is_trusted():
    chances = {(2, 4): 0.4, (2, 5): 0.55, (7, 9): 0.3, (11, 13): 0.97}

    def heads(weight, split=True):
        return weigh_heads(TEXT, chances, [Weighted(UNITS, weight)], split=split)[0]

    assert heads(0) == [(2, 5), (11, 13)]
    assert heads(1) == [(2, 4), (7, 9), (11, 13)]
    assert heads(4) == [(2, 4), (7, 9), (13, 15)]
    assert heads(4, split=False) == [(2, 4)]
    assert [weigh_label("a", [("b", weight)]) for weight in (1, 2)] == ["a", "b"]
    ours, theirs = Argument("agent", (0, 1)), Argument("agent", (0, 2))
    assert weigh_arguments({ours: 1, theirs: -1}, [([theirs], 2)]) == {ours: -1, theirs: 1}


def test_quoted_words_are_found_where_they_were_meant():
    answer = {"sentences": [questions.answer(TEXT, UNITS), []]}
    assert questions.read([TEXT, "附：清单。"], ARGUMENTS, answer) == [UNITS, []]


@pytest.mark.parametrize(
    ("head", "fault"),
    [
        ({"head": "偷走", "context": "偷走"}, "is not in it"),
        ({"head": "，", "context": "门，又"}, "Punctuation"),
        ({"head": "逃走"}, "needs “head”"),
        ({"head": "逃走", "context": "逃走", "pattern": ["x"]}, "pattern must be"),
        ({"head": "逃走", "context": "逃走", "arguments": "甲某"}, "must be a list"),
        ({"head": "逃走", "context": "逃走", "arguments": [{"role": "x", "text": "门"}]}, "role"),
    ],
)
def test_an_answer_is_checked_against_the_sentence_and_the_scheme(head, fault):
    with pytest.raises(WenmaiError, match=f"Sentence 1: .*{fault}"):
        questions.read([TEXT], ARGUMENTS, {"sentences": [[head]]})


def test_a_language_model_drafts_heads_and_arguments(
    db, model, join, monkeypatch, tiny_argument_model
):
    monkeypatch.setenv("WENMAI_STARTER_TAGGER", str(tiny_argument_model))
    project, admin = create_project("文书", kind="judgments", scheme=ARGUMENTS), join("lead")
    project.members.create(user=admin.user, role="admin")
    list(
        import_files(
            project, [in_memory("句.jsonl", as_jsonl([{"text": TEXT, "units": None}]))], gold=False
        )
    )
    model.answer = lambda _: {"sentences": [questions.answer(TEXT, UNITS)]}
    admin.put(f"/api/projects/{project.pk}/language-model/", {"host": model.host}, format="json")
    run_jobs()
    assert '"agent"' in model.sent()
    sources = project.model_versions.filter(is_language_model=True)
    sources.update(trust={"head": 30, "label": 30, "argument": 30})
    request_predictions(project)
    run_jobs()
    item = project.items.get()
    labels = work(admin, item)["labels"]
    assert list(map(Unit.from_dict, labels["sentences"][0]["units"])) == UNITS

    save(admin, item, labels=labels, submit=True)
    list(import_files(project, [in_memory("又.txt", "经审理查明，乙某离开。")], gold=False))
    model.answer = lambda question: {"sentences": [[]] * len(question["sentences"])}
    run_jobs()
    assert set(sources.get().trust) == {"head", "label", "argument"}
    assert sources.get().scores["source_scores"]["span"] == 100


@pytest.mark.parametrize("way", ["file", "llm"])
def test_heads_weighs_an_opinion_without_a_server(
    wenmai, model, tmp_path, tiny_argument_model, way
):
    (tmp_path / "句.txt").write_text(f"{TEXT}\n附：清单。\n")
    record = {"text": TEXT, "units": [unit.to_dict() for unit in UNITS]}
    (tmp_path / "他.jsonl").write_text(json.dumps(record))
    model.answer = lambda _: {"sentences": [questions.answer(TEXT, UNITS), []]}
    flags = ["--opinion", tmp_path / "他.jsonl"] if way == "file" else ["--llm"]
    flags += ["--model", tiny_argument_model, "--trust", 3]
    first, second = map(
        json.loads, wenmai("heads", tmp_path / "句.txt", "--sentences", *flags).splitlines()
    )
    assert [unit["head"] for unit in first["units"]] == [[2, 4], [7, 9], [13, 15]]
    assert Unit.from_dict(first["units"][1]).arguments == UNITS[1].arguments
    assert [first["opinions"], second["opinions"]] == (
        [["他"], []] if way == "file" else [["虚构-7b"]] * 2
    )


def test_a_judgment_that_was_weighed_in_part_reads_back_whole():
    line = {"document": "甲", "text": TEXT, "units": [], "made_by": "0123456789ab"}
    lines = as_jsonl([line | {"opinions": ["他"]}, line | {"opinions": []}])
    [judgment] = read_judgments([in_memory("out.jsonl", lines)])
    assert len(judgment.sentences) == 2
