"""Other systems' heads: weighed with the tagger's chances, and asked of a language model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from annotate.judgments import questions
from annotate.judgments.drafting import score_arguments
from annotate.judgments.labels import texts_of
from annotate.projects.documents import Json
from annotate.projects.opinions import Local, Opinion, OpinionRules, Question
from inference.predicate import opinions as weighing
from inference.predicate.arguments.decoding import ArgumentScores, decode_arguments
from inference.predicate.patterns import pattern_by_form
from inference.predicate.segmenting import Offsets
from inference.predicate.units import Unit, units_around
from inference.schemes import Scheme
from inference.trust import Evidence, curve_of, pooled

# The scores of these units' arguments, or None if the tagger has none
ScoreArguments = Callable[[Sequence[Unit]], Sequence[ArgumentScores] | None]


def _each(score: ScoreArguments, units: Sequence[Unit]) -> Sequence[ArgumentScores | None]:
    found = score(units)
    return [None] * len(units) if found is None else found


def _units(reading: Json) -> list[Unit]:
    return [Unit.from_dict(unit) for unit in reading["units"]]


def _by_head(units: Iterable[Unit]) -> dict[Offsets, Unit]:
    return {unit.head: unit for unit in units if unit.head}


def _chances(reading: Json) -> dict[Offsets, float]:
    return {(one["span"][0], one["span"][1]): one["confidence"] for one in reading["candidates"]}


def _has_answer(reading: Json) -> bool:
    """A unit without a head stands for a sentence on which the source said nothing."""
    return all(unit["head"] for unit in reading["units"])


def weigh_sentence(
    text: str,
    local: Json,
    opinions: Sequence[Opinion],
    score: ScoreArguments,
    *,
    split: bool,
    scheme: Scheme,
) -> Json:
    """Its "units" and "candidates", from the tagger's. Each opinion's result has "units" too."""
    if not (opinions := [one for one in opinions if _has_answer(one.result)]):
        return local
    theirs, trusts = [_by_head(_units(one.result)) for one in opinions], [o.trust for o in opinions]

    def about(head: Offsets, decision: str) -> list[tuple[Unit, float]]:
        weights = zip(theirs, pooled(trusts, decision), strict=True)
        return [(units[head], weight) for units, weight in weights if head in units]

    known = {(one["span"][0], one["span"][1]): one for one in local["candidates"]}

    def candidate(span: Offsets, chance: float) -> Json:
        made = known.get(span) or {"span": list(span), "moved_from": [], "by_regression": False}
        for key in ("pattern", "event"):
            given = ((getattr(unit, key), weight) for unit, weight in about(span, "label"))
            if name := weighing.weigh_label(made.get(key), given):
                made = made | {key: name}
        by_form = {"pattern": pattern_by_form(text[slice(*span)], scheme=scheme)}
        return by_form | made | {"confidence": round(chance, 4)}

    weighted = map(weighing.Weighted, ([*one.values()] for one in theirs), pooled(trusts, "head"))
    heads, chances = weighing.weigh_heads(text, _chances(local), list(weighted), split=split)
    candidates = {span: candidate(span, chance) for span, chance in chances.items()}
    plain = units_around(text, [(head, candidates[head]["pattern"]) for head in heads])
    sources = {"": _by_head(_units(local))}
    sources |= {one.source: units for one, units in zip(opinions, theirs, strict=True)}
    units = []
    for head, unit, scores in zip(heads, plain, _each(score, plain), strict=True):
        made = unit.to_dict()
        made |= {
            key: candidates[head][key] for key in ("event", "confidence") if key in candidates[head]
        }
        given = [(u.arguments, w) for u, w in about(head, "argument") if u.arguments is not None]
        if scores is not None or given:
            # Where the tagger drafts no arguments, those of the opinions are as likely as not.
            scores = {a: 0.0 for found, _ in given for a in found} if scores is None else scores
            chosen = decode_arguments(weighing.weigh_arguments(scores, given))
            made["arguments"] = [argument.to_dict() for argument in chosen]
        inside = range(unit.start, unit.end)
        views = {n: [list(h) for h in found if h[0] in inside] for n, found in sources.items()}
        if any(found != [list(head)] for found in views.values()):
            made["disagreement"] = [{"source": n, "heads": found} for n, found in views.items()]
        units.append(made)
    ranked = sorted(candidates.values(), key=lambda one: -one["confidence"])
    return local | {"units": units, "candidates": ranked}


class HeadOpinions(OpinionRules):
    def __init__(self, scheme: Scheme, *, split_units: bool) -> None:
        self.scheme, self._split = scheme, split_units

    def _scorer(self, local: Local, text: str) -> ScoreArguments:
        return partial(score_arguments, local.folder, local.scoring, text, scheme=self.scheme)

    def weigh(self, content: Json, local: Local, opinions: Sequence[Opinion]) -> Json:
        rows = []
        for at, text in enumerate(texts_of(content)):
            given = [one._replace(result=one.result["sentences"][at]["split"]) for one in opinions]
            row, score = dict(local.result["sentences"][at]), self._scorer(local, text)
            for name in ("split", "whole"):
                row[name] = weigh_sentence(
                    text, row[name], given, score, split=name == "split", scheme=self.scheme
                )
            rows.append(row)
        return {"sentences": rows}

    def evidence(self, content: Json, local: Local, opinion: Opinion, right: Json) -> Evidence:
        outcomes = defaultdict[str, list[weighing.Outcome]](list)
        sides = (one["sentences"] for one in (local.result, opinion.result, right))
        for text, row, given, labels in zip(texts_of(content), *sides, strict=True):
            if not _has_answer(given["split"]):
                continue
            reading = row["split" if self._split else "whole"]
            theirs, final, drafted = (
                _units(given["split"]),
                _units(labels),
                _by_head(_units(reading)),
            )
            outcomes["head"] += weighing.head_outcomes(
                text, _chances(reading), theirs, final, split=self._split
            )
            scored = _each(self._scorer(local, text), final)
            for unit, scores in zip(final, scored, strict=True):
                if not (unit.head and (other := _by_head(theirs).get(unit.head))):
                    continue
                for key in ("pattern", "event"):
                    if (name := getattr(other, key)) and getattr(unit, key):
                        chance = weighing.label_chance(
                            getattr(drafted.get(unit.head), key, None), name
                        )
                        outcomes["label"].append((chance, name == getattr(unit, key)))
                if not (scores is None or other.arguments is None or unit.arguments is None):
                    found = weighing.argument_outcomes(scores, other.arguments, unit.arguments)
                    outcomes["argument"] += found
        return {name: curve_of(*zip(*rows, strict=True)) for name, rows in outcomes.items() if rows}

    def instructions(self, used: Mapping[str, int]) -> str:
        return questions.instructions(self.scheme, split_units=self._split)

    def labels_used(self, labels: Json) -> Iterable[str]:
        return ()

    def examples(self, content: Json, labels: Json) -> Iterator[tuple[Json, Json]]:
        units = map(_units, labels["sentences"])
        for part in questions.parts_of(texts_of(content)):
            answers = [questions.answer(text, next(units)) for text in part]
            yield {"sentences": part}, {"sentences": answers}

    def questions(self, content: Json, local: Json) -> list[Question]:
        return [
            Question({"sentences": part}, partial(questions.read, part, self.scheme))
            for part in questions.parts_of(texts_of(content))
        ]

    def join(self, content: Json, local: Json, answers: Sequence[list[list[Unit]] | None]) -> Json:
        sentences = [
            {"units": [unit.to_dict() for unit in units], "accepted": False}
            for part, found in zip(questions.parts_of(texts_of(content)), answers, strict=True)
            for units in found or ([Unit(0, len(text), None)] for text in part)
        ]
        return {"sentences": sentences}
