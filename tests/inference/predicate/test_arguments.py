import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import torch

from inference import load_tagger
from inference.errors import WenmaiError
from inference.inspection import check_model
from inference.predicate.adapting import adapt, under_current_names
from inference.predicate.arguments.chart import Chart
from inference.predicate.arguments.decoding import decode_arguments
from inference.predicate.arguments.windows import AFTER, BEFORE, Windows, padded, windows_of
from inference.predicate.config import PaperConfig
from inference.predicate.matching import score_arguments
from inference.predicate.recipes import fit
from inference.predicate.units import Argument, Unit, validate
from inference.schemes import ARGUMENTS, HEADS, Scheme
from inference.training.run import Run
from tests.support.events import PHRASES, SIZES, event
from tests.support.judgments import crime

UNSEEN = range(500, 520)
AGENT, PATIENT = Argument("agent", (0, 2)), Argument("patient", (4, 6))


@pytest.fixture(scope="module")
def tagger(tiny_argument_model):
    return load_tagger(tiny_argument_model)


def f_of(tagger, examples):
    taggings = tagger.tag_all([example.text for example in examples])
    pairs = zip(taggings, examples, strict=True)
    return score_arguments((found.units, right.units) for found, right in pairs).f


def scheme_with(**changes):
    return Scheme.from_dict(ARGUMENTS.to_dict() | changes)


def test_it_drafts_the_arguments_of_unseen_sentences(tagger):
    assert f_of(tagger, [event(seed) for seed in UNSEEN]) > 95
    tagging = tagger.tag("张某盗窃手机。")
    validate(tagging.units, 7, scheme=ARGUMENTS)
    [unit] = tagging.to_dict()["units"]
    assert [(one["role"], one["span"]) for one in unit["arguments"]] == [
        ("agent", [0, 2]),
        ("patient", [4, 6]),
    ]
    assert all(0.5 < one["confidence"] <= 1 for one in unit["arguments"])


def test_a_model_without_the_network_drafts_none(tiny_tagger):
    assert "arguments" not in tiny_tagger.tag("张某盗窃手机。").to_dict()["units"][0]


def test_the_chart_agrees_with_every_set_of_arguments_written_out():
    scores = np.random.default_rng(0).normal(size=(1, 5, 2, 3))
    is_free = np.array([[True, True, True, False, True]])

    def sets(at):
        if at == 5:
            yield []
            return
        yield from sets(at + 1)
        for role, end in product(range(2), range(at + 1, 6)):
            if is_free[0, at:end].all():
                yield from ([(role, at, end), *rest] for rest in sets(end))

    def counted(arguments):
        used = np.zeros_like(scores)
        for role, start, end in arguments:
            used[0, start, role, 0] = used[0, start:end, role, 1] = used[0, end - 1, role, 2] = 1
        return used

    every = list(sets(0))
    weights = np.array([np.exp((counted(one) * scores).sum()) for one in every])
    chances, chart = weights / weights.sum(), Chart(scores, is_free)
    assert chart.totals[0] == pytest.approx(np.log(weights.sum()))
    assert chart.expected() == pytest.approx(np.tensordot(chances, list(map(counted, every)), 1))
    assert {one[:3]: one[3] for one in chart.likely(0, 1e-9)} == pytest.approx(
        {one: chances[[one in found for found in every]].sum() for some in every for one in some}
    )


def test_numpy_scores_stored_vectors_as_torch_scores_the_encoding(tagger):
    example = max(map(event, UNSEEN), key=lambda one: len(one.text))
    [encoding] = tagger.encode([example.text]).values()
    each = windows_of(example.text, [replace(example.units[0], end=example.units[0].head[1])])
    each += windows_of(example.text, example.units)
    windows, vectors = Windows.of(each), tagger.arguments.vectors(encoding)
    found = tagger.drafter.read(padded([vectors[slice(*one.span)] for one in each]), windows)
    rows = [encoding[slice(*one.span)] for one in each]
    with torch.no_grad():
        wanted = torch.stack([member(rows, windows) for member in tagger.arguments.each()]).mean(0)
    assert found[windows.is_free] == pytest.approx(wanted.numpy()[windows.is_free], abs=0.15)


def test_drafting_again_needs_no_torch():
    code = "import sys, inference.predicate.arguments.drafter, inference.predicate.arguments.stored"
    printed = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"])
    assert b"torch" not in printed.split()


def test_a_long_sentence_is_read_only_around_each_head():
    [window] = windows_of("长" * 10_000, [Unit(0, 10_000, (5000, 5002))])
    assert window.span == (5000 - BEFORE, 5002 + AFTER)


def test_other_evidence_can_be_added_to_a_score_before_decoding():
    longer = Argument("agent", (0, 3))
    scores = {AGENT: 2.0, PATIENT: -1.0}
    assert decode_arguments(scores) == (AGENT,)
    chosen = decode_arguments(scores | {PATIENT: 0.0, longer: 3.4})
    assert chosen == (longer, PATIENT)
    assert chosen[1].confidence == 0.5


def test_scores_by_hand():
    right = [Unit(0, 7, (2, 4), arguments=(AGENT, PATIENT)), Unit(7, 9, (7, 8))]
    found = [
        Unit(0, 7, (2, 4), arguments=(replace(AGENT, confidence=0.9), Argument("time", (4, 6)))),
        Unit(7, 9, (7, 8), arguments=(AGENT,)),  # nobody looked for this head's
    ]
    scores = score_arguments([(found, right)])
    assert (scores.precision, scores.recall, scores.arguments) == (50, 50, 2)
    assert scores.roles == {"agent": (1, 100), "patient": (1, 0)}
    assert score_arguments([([Unit(0, 7, (2, 3), arguments=(AGENT,))], right[:1])]).f == 0
    assert score_arguments([(found, right[1:])]) is None


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        (Argument("agent", (0, 3)), "overlaps its head"),
        (Argument("agent", (6, 8)), "outside the sentence"),
        (Argument("victim", (0, 2)), "must be one of"),
    ],
)
def test_a_wrong_argument_is_refused(argument, cause):
    with pytest.raises(WenmaiError, match=cause):
        validate([Unit(0, 7, (2, 4), arguments=(argument,))], 7, scheme=ARGUMENTS)


def test_renamed_roles_are_drafted_under_their_new_names_and_removed_ones_are_not(tagger):
    scheme = scheme_with(roles=[{"name": "new"}, {"name": "doer"}], former={"agent": "doer"})
    for model in (adapt(tagger, scheme), under_current_names(tagger, scheme)):
        assert model.tag("张某盗窃手机。").units[0].arguments == (Argument("doer", (0, 2)),)


def test_retraining_learns_a_projects_own_roles_and_event_types(tagger, tmp_path):
    phrases = {"agent": PHRASES["agent"], "loot": ["手机", "电动车", "现金300元"]}
    scheme = scheme_with(roles=[{"name": name} for name in phrases], events=[{"name": "robbery"}])

    def theirs(seed):
        one = event(seed, phrases)
        words = [one.text[slice(*head)] for head in one.heads]
        types = ["robbery" if word == "抢劫" else None for word in words]
        return replace(
            one, units=[replace(u, event=t) for u, t in zip(one.units, types, strict=True)]
        )

    unseen = list(map(theirs, UNSEEN))
    assert f_of(tagger, unseen) < 60
    taught = list(map(theirs, range(200, 240)))
    fit(taught, tagger.config, Run(out=tmp_path), parent=tagger, scheme=scheme)
    assert check_model(tmp_path, "tagger").scheme == scheme
    assert f_of(child := load_tagger(tmp_path), unseen) > 90
    assert [unit.event for unit in child.tag("张某抢劫手机，李某盗窃手机。").units] == [
        "robbery",
        None,
    ]
    assert f_of(tagger, [event(seed) for seed in UNSEEN]) > 95


@pytest.mark.parametrize(("scheme", "keeps_them"), [(ARGUMENTS, True), (HEADS, False)])
def test_heads_alone_teach_no_arguments(tagger, tmp_path, scheme, keeps_them):
    config = replace(tagger.config, epochs=1)
    fit([crime(seed) for seed in range(8)], config, Run(out=tmp_path), parent=tagger, scheme=scheme)
    [unit] = load_tagger(tmp_path).tag("张某盗窃手机。").units
    assert unit.arguments == ((AGENT, PATIENT) if keeps_them else None)


def test_an_earlier_model_gains_arguments_from_model_labelled_sentences(tiny_tagger, tmp_path):
    config = replace(tiny_tagger.config, argument_rate=0.03, **SIZES | {"members": 1})
    child = fit(
        [crime(seed) for seed in range(8)],
        config,
        Run(out=tmp_path),
        parent=tiny_tagger,
        model_labelled=[event(seed) for seed in range(200, 240)],
        scheme=ARGUMENTS,
    )
    assert f_of(child, [event(seed) for seed in UNSEEN]) > 80
    assert load_tagger(tmp_path).tag("张某盗窃手机。") == child.tag("张某盗窃手机。")


def test_the_paper_recipe_learns_them_on_its_tuned_encoder(tiny_encoder, tmp_path):
    sizes = SIZES | {"hidden": 16, "members": 1, "argument_rate": 0.03}
    config = PaperConfig(encoder=str(tiny_encoder), epochs=1, **sizes)
    fit([event(seed) for seed in range(24)], config, Run(out=tmp_path))
    text, tuned = "张某盗窃手机。", load_tagger(tmp_path)
    [[scores]] = tuned.score_arguments([(text, [Unit(0, 7, (2, 4))], *tuned.score([text]))])
    assert decode_arguments(scores) == (AGENT, PATIENT)
