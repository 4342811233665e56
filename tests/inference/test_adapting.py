"""A model under a scheme that is not its own."""

from dataclasses import replace

from inference.discourse.decoding.building import build
from inference.discourse.trees.tree import Text
from inference.predicate import adapting, metrics, training
from inference.schemes import HEADS, MCDTB, Scheme
from inference.schemes.mapping import map_relation
from tests.support.judgments import crime
from tests.support.texts import PARAGRAPHS

OWN = Scheme.from_dict(
    {
        "name": "虚构",
        "labels": [{"name": "详", "centers": [1]}, {"name": "列", "centers": [3], "is_nary": True}],
        "former": {"Joint": "列", "Sequence": "列", "Summary": "详"},
    }
)


def test_labels_go_by_their_former_names_or_else_get_a_default():
    ranking = (("Summary", 0.4), ("Joint", 0.3), ("Sequence", 0.2), ("Contrast", 0.1))
    assert map_relation("Summary", 2, ranking, OWN) == ("详", 1, (("列", 0.5), ("详", 0.4)))
    assert map_relation("Contrast", 2, ranking, OWN) == ("详", 1, ())
    assert map_relation("Contrast", 3, ranking, OWN) == ("列", 3, ())


def test_a_parser_keeps_its_structure_and_the_labels_that_it_knew(tiny_parser):
    labels = [one.to_dict() | {"name": f"x{one.name}"} for one in reversed(MCDTB.labels)]
    former = {name: f"x{name}" for name in MCDTB.names}
    own = {"labels": labels, "former": former, "default": None, "default_list": None}
    adapted = tiny_parser.adapted_to(Scheme.from_dict(MCDTB.to_dict() | own))
    before, after = (one.score_all([Text("", PARAGRAPHS)])[0] for one in (tiny_parser, adapted))
    (old, trace), (new, same) = build(before), build(after)
    assert trace == same
    assert [(f"x{n.relation}", n.center, n.ranking[0][1]) for n in old] == [
        (n.relation, n.center, n.ranking[0][1]) for n in new
    ]
    assert tiny_parser.scheme == MCDTB


def test_a_tagger_learns_patterns_that_it_never_had(tiny_tagger):
    labels = [{"name": f"x{name}"} for name in HEADS.names]
    parent = adapting.adapt(tiny_tagger, Scheme.from_dict({"name": "虚构", "labels": labels}))
    taught, tested = (
        [replace(e, units=[replace(u, pattern=f"x{u.pattern}") for u in e.units]) for e in part]
        for part in (map(crime, range(200, 216)), map(crime, range(300, 316)))
    )
    encodings = training.encode_all(parent.encoder, [*taught, *tested], parent.config)
    trained = training.train(taught, encodings, parent.config, parent=parent, scheme=parent.scheme)
    before, after = (
        metrics.score(metrics.answers(one, tested, encodings, split=True))
        for one in (parent, trained)
    )
    assert before.pattern < 70 < 90 < after.pattern
