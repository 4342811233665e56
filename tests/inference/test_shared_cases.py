"""The rules that the page has too. Vitest runs the same files of cases."""

import json
import re
from itertools import accumulate
from pathlib import Path

import pytest

from inference.discourse.decoding.head_scoring import SENTENCE, breaks_of
from inference.discourse.trees.pins import holding, read_pins
from inference.discourse.trees.segments import at_punctuation, cut, leaf_texts, sentences
from inference.discourse.trees.tree import Node, flatten
from inference.errors import WenmaiError
from inference.predicate.patterns import can_be_head, pattern_by_form, settle_pattern
from inference.predicate.units import Unit, validate
from inference.schemes import HEADS, MCDTB, Scheme

CASES = Path(__file__).parents[1] / "cases"
MERGING = json.loads((CASES / "nary_merging.json").read_bytes())
PATTERNS = json.loads((CASES / "head_patterns.json").read_bytes())
PINS = json.loads((CASES / "pins.json").read_bytes())
SENTENCES = json.loads((CASES / "sentences.json").read_bytes())


@pytest.mark.parametrize("case", SENTENCES["cuts"], ids=lambda case: case["why"])
def test_where_sentences_and_clauses_end(case):
    clauses = re.split("[|‖]", case["text"])
    paragraphs = ["".join(clauses)]
    assert leaf_texts(paragraphs, at_punctuation(paragraphs)) == clauses
    assert leaf_texts(paragraphs, sentences(paragraphs)) == case["text"].replace("|", "").split("‖")


@pytest.mark.parametrize("case", SENTENCES["leaves"], ids=lambda case: case["why"])
def test_which_leaves_end_a_sentence(case):
    leaves = re.split("[|‖]", case["text"])
    paragraphs = ["".join(leaves)]
    breaks = breaks_of(paragraphs, cut(paragraphs, [accumulate(map(len, leaves))]))
    signs = ["‖" if one == SENTENCE else "|" for one in breaks[1:-1]]
    assert signs == re.findall("[|‖]", case["text"])


@pytest.mark.parametrize("case", PINS["cases"], ids=lambda case: case["why"])
def test_which_pins_hold(case):
    kept = holding(read_pins([case["pin"]], scheme=MCDTB), map(Node.from_dict, PINS["nodes"]))
    assert bool(kept) == case["holds"]


def scheme_of(case):
    labels = [{"name": n, "centers": [1, 2, 3], "is_nary": n in case["nary"]} for n in MCDTB.names]
    return Scheme.from_dict({"name": "case", "labels": labels})


@pytest.mark.parametrize("case", MERGING["lists"])
def test_which_nodes_are_lists(case):
    assert scheme_of(case).is_list(case["relation"], case["center"]) == case["is_list"]


@pytest.mark.parametrize("case", MERGING["merging"], ids=lambda case: case["why"])
def test_which_chains_merge(case):
    nodes, keep = map(Node.from_dict, case["nodes"]), set(map(tuple, case["keep"]))
    merged = flatten(nodes, keep=keep, scheme=scheme_of(case))
    assert [node.to_dict() for node in merged] == case["merged"]


@pytest.mark.parametrize("case", PATTERNS["patterns"], ids=lambda case: case["why"])
def test_the_pattern_of_a_form(case):
    assert pattern_by_form(case["word"], scheme=HEADS) == case["pattern"]
    settled = "reduplicated" if case["pattern"] == "reduplicated" else "special"
    assert settle_pattern(case["word"], "special", scheme=HEADS) == settled


@pytest.mark.parametrize("case", PATTERNS["heads"])
def test_what_can_be_a_head(case):
    assert can_be_head(case["word"]) == case["can_be_head"]


def test_punctuation_is_refused_as_a_head_where_the_text_is_given():
    units = [Unit(0, 4, (3, 4))]
    validate(units, 4, scheme=HEADS)
    with pytest.raises(WenmaiError, match="Unit 1: Its head “。” holds no word"):
        validate(units, 4, scheme=HEADS, text="他盗窃。")
