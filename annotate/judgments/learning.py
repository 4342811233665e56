"""Training and evaluation of the tagger."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from annotate.judgments.documents import to_examples
from annotate.learning.evaluation import EvaluationPlan, Table, columns, unlearned
from annotate.learning.groups import group_documents
from annotate.learning.matching import match
from annotate.learning.storage import EncodingCache
from annotate.learning.training import TrainingOptions, apart, distinct
from annotate.projects.documents import Document
from annotate.projects.kinds import get_kind
from inference import load_tagger
from inference.fingerprints import is_among
from inference.predicate import metrics
from inference.predicate.adapting import adapt, under_current_names
from inference.predicate.config import RECIPES
from inference.predicate.decoding import TaggedUnit
from inference.predicate.evaluation import ABLATIONS, Evaluation, Results, deal_folds
from inference.predicate.matching import ArgumentMetrics, score_arguments
from inference.predicate.recipes import fit
from inference.predicate.tagger import Tagger
from inference.predicate.training import with_units
from inference.predicate.units import Example
from inference.schemes import Scheme

WHOLE = "whole model"
QUOTED = 20  # characters, by which a sentence is named


def train_model(
    documents: Iterable[Document],
    training: TrainingOptions,
    out: Path,
    *,
    held_out: Sequence[Document] = (),
) -> str:
    parent = training.load(load_tagger, adapt=adapt)
    config = training.configure(RECIPES, parent and parent.config)
    watched, examples = apart(_examples(held_out), distinct(_examples(documents)))
    first = apart(watched, _examples(training.model_labelled))[1]
    fit(
        examples,
        config,
        training.run(out),
        parent=parent,
        model_labelled=first,
        watched=watched,
        scheme=training.scheme,
    )
    return f"{len(examples)} sentences"


def evaluate_model(
    documents: Iterable[Document], training: TrainingOptions, plan: EvaluationPlan
) -> Table:
    """An ablation is trained without its module. A given model only has it switched off."""
    model = training.load(load_tagger)
    model = model and under_current_names(model, training.scheme)
    config = training.configure(RECIPES, model and model.config)
    examples = distinct(_examples(documents := list(documents)))
    variants: dict[str, dict[str, Any]] = {WHOLE: {}, **(ABLATIONS if plan.analyse else {})}
    results = {name: Results() for name in variants}

    def score(name: str, tagger: Tagger, tested: list[Example]) -> None:
        texts = [example.text for example in with_units(tested)]
        encodings = tagger.encode(texts, cache=EncodingCache(), progress=training.progress)
        results[name].add(tagger, tested, encodings)

    if model:
        known = model.trained_on
        examples, method = unlearned(training.model, lambda e: is_among([e.text], known), examples)
        for name, changes in variants.items():
            score(name, model.altered(**changes), examples)
    else:
        if plan.tests:
            parts = apart(distinct(_examples(plan.tests)), examples)
            examples = parts[0]
        else:
            parts = deal_folds(distinct(_by_group(documents)), plan.folds)
        method = plan.describe(config.recipe, config.seed, parts)
        for trial in plan.trials(training, config.seed, parts):
            for name, changes in variants.items():
                settings = replace(config, seed=trial.seed, **changes)
                first = apart(trial.tested, _examples(training.model_labelled))[1]
                taught = list(map(_heads_alone, trial.taught)) if changes else trial.taught
                tagger = fit(
                    taught, settings, trial.run, model_labelled=first, scheme=training.scheme
                )
                score(name, tagger, trial.tested)
    return _tabulate({name: one.sum_up() for name, one in results.items()}, examples, method)


def score_predictions(
    documents: Iterable[Document], predictions: Iterable[Document], scheme: Scheme
) -> Table:
    right, predicted = (
        [(f"{one.source} “{e.text[:QUOTED]}”", e) for one in side for e in to_examples(one)]
        for side in (documents, predictions)
    )
    matches = match(right, predicted, lambda one: one.units)
    scores = metrics.score(
        ([TaggedUnit(**vars(unit)) for unit in theirs.units], ours.units)
        for theirs, ours in matches.pairs
    )
    row = {name: getattr(scores, name) for name in ("precision", "recall", "f", "pattern")}
    lines = columns(("", *map(str.capitalize, row)), ("predictions", *row.values()))
    data = {"predictions": row | {"heads": scores.heads}}
    pairs = [(theirs.units, ours.units) for theirs, ours in matches.pairs]
    is_drafted = any(unit.arguments for units, _ in pairs for unit in units)
    if is_drafted and (found := score_arguments(pairs)):
        row = {name: getattr(found, name) for name in ("precision", "recall", "f")}
        lines = [
            *lines,
            "",
            *columns(("", *map(str.capitalize, row)), ("arguments", *row.values())),
        ]
        data["arguments"] = row | {"arguments": found.arguments}
    return matches.table("sentences", lines, data)


def _examples(documents: Iterable[Document]) -> list[Example]:
    return [example for document in documents for example in to_examples(document)]


def _heads_alone(example: Example) -> Example:
    return replace(example, units=[replace(unit, arguments=None) for unit in example.units])


def _by_group(documents: Sequence[Document]) -> list[Example]:
    """A judgment takes the name of its first near-duplicate, so that they share a fold."""
    names: dict[str, str] = {}
    groups = group_documents(get_kind("judgments"), documents)
    return [
        replace(example, document=names.setdefault(group, example.document))
        for group, document in zip(groups, documents, strict=True)
        for example in to_examples(document)
    ]


def _tabulate(variants: dict[str, Evaluation], examples: list[Example], method: str) -> Table:
    whole = variants[WHOLE]
    readings = {"given units": whole.units, "whole sentences": whole.sentences}
    lines = [
        f"{len(examples)} sentences, {sum(len(e.units) for e in examples)} units. {method}.",
        *columns(
            ("", "Precision", "Recall", "F", "Pattern", "Calibration error"),
            *(
                (
                    name,
                    row.precision,
                    row.recall,
                    row.f,
                    row.pattern,
                    f"{row.calibration_error:.3f}",
                )
                for name, row in readings.items()
            ),
        ),
    ]
    data = {
        "method": method,
        "sentences": len(examples),
        "given_units": asdict(whole.units),
        "whole_sentences": asdict(whole.sentences),
    }
    if whole.sentences.event is not None:
        lines += [f"Right event type, among the heads found: {whole.sentences.event:.1f}"]
    if whole.given_heads and whole.from_text:
        lines += ["", *_argument_lines(whole.given_heads, whole.from_text)]
        found = {"given_heads": asdict(whole.given_heads), "from_text": asdict(whole.from_text)}
        data["arguments"] = found
    if len(variants) == 1:
        return Table(lines, data)
    ablations = {
        name: {
            "given_units": one.units.f,
            "whole_sentences": one.sentences.f,
            "candidates": one.candidates,
            "milliseconds": round(1000 * one.seconds),
        }
        for name, one in variants.items()
    }
    lines += [
        "",
        *columns(
            ("", "F, given units", "F, whole sentences", "Candidates per unit", "Network, ms"),
            *((name, *row.values()) for name, row in ablations.items()),
        ),
        "",
        *columns(("Pattern", "Heads", "Found"), *((p, *row) for p, row in whole.patterns.items())),
    ]
    patterns = {name: {"heads": n, "found": found} for name, (n, found) in whole.patterns.items()}
    return Table(lines, data | {"analysis": {"ablations": ablations, "patterns": patterns}})


def _argument_lines(given: ArgumentMetrics, found: ArgumentMetrics) -> list[str]:
    rows = {"given heads": given, "whole sentences": found}.items()
    return [
        *columns(
            (f"{given.arguments} arguments", "Precision", "Recall", "F", "Calibration error"),
            *((name, r.precision, r.recall, r.f, f"{r.calibration_error:.3f}") for name, r in rows),
        ),
        "",
        *columns(
            ("Role", "Arguments", "F, given heads", "F, whole sentences"),
            *((role, *row, found.roles[role][1]) for role, row in given.roles.items()),
        ),
    ]
