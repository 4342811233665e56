"""What a notebook shows. The texts are fictional."""

import re
import subprocess
import sys

import lxml.html
import pytest

from inference.discourse.parser import Parse
from inference.discourse.trees.tree import Node
from inference.drawing import draw
from inference.errors import WenmaiError
from inference.predicate.decoding import TaggedUnit, Tagging
from inference.schemes import GCDT, Scheme

MARKUP = '<script>甲&乙</script> "$1 和 $2"  <img src=x onerror=1>'
CLAUSES = {
    "paragraphs": ["𠮷村雨停了，比赛继续。", "观众回来了。"],
    "segments": [
        {"paragraph": 1, "start": 0, "end": 6},
        {"paragraph": 1, "start": 6, "end": 11},
        {"paragraph": 2, "start": 0, "end": 6},
    ],
    "nodes": [
        {"children": [[1, 2], [3, 3]], "relation": "joint-sequence", "center": 3},
        {"children": [[1, 1], [2, 2]], "relation": "causal-cause", "center": 2},
    ],
}


def shown(drawable):
    return lxml.html.fromstring(drawable._repr_html_())


def own_scheme(**label):
    labels = [
        {"name": MARKUP[:20], "names": {"en": "x", "zh": "<i>自定"}, "colour": "#123456"} | label
    ]
    return Scheme.from_dict({"name": "own", "labels": labels})


def test_clauses_and_relations_stand_in_reading_order():
    cause, sequence = (GCDT[name].names["zh"] for name in ("causal-cause", "joint-sequence"))
    assert list(shown(draw(CLAUSES)).itertext())[:-1] == [
        *("1", "𠮷村雨停了，", "¶1", f"causal-cause {cause}"),
        *("2", "比赛继续。", f"joint-sequence {sequence}"),
        *("3", "观众回来了。", "¶2"),
    ]


def test_edges_join_the_middles_of_rows_and_are_thick_to_nuclei():
    edges = re.findall(
        r'grid-row:(\d+/\d+);[^"]*border-left:(\d)px solid (#\w+)', draw(CLAUSES).html
    )
    cause, sequence = GCDT["causal-cause"].colour, GCDT["joint-sequence"].colour
    assert edges == [
        ("2/4", "1", cause),
        ("4/6", "3", cause),
        ("4/8", "3", sequence),
        ("8/10", "3", sequence),
    ]


def test_a_parse_draws_itself_in_its_own_scheme_and_text_stays_text():
    scheme = own_scheme(centers=[1])
    node = Node(((1, 1), (2, 2)), scheme.default, 1, 0.5, ((scheme.default, 0.71),))
    parse = Parse(MARKUP, [MARKUP, "完\x07"], [node], [], scheme=scheme)
    page = shown(parse)
    assert {element.tag for element in page.iter()} == {"div", "span", "b"}
    label = [f"{scheme.default} <i>自定", " 71%"]
    assert list(page.itertext())[:-1] == [MARKUP, "1", MARKUP, *label, "2", "完\ufffd"]
    assert "#123456" in parse._repr_html_()
    assert "mathjax_ignore" in page.classes


def test_a_tagging_draws_its_units_and_marks_their_heads():
    scheme, text = own_scheme(), f"𠮷某持刀抢劫，{MARKUP}后逃跑。"
    last = len(text)
    units = [
        TaggedUnit(0, 7, (4, 6), scheme.default, confidence=0.9),
        TaggedUnit(7, last, (last - 3, last - 1), None, confidence=0.6),
    ]
    page = shown(Tagging(text, units, [], [], [], scheme=scheme))
    assert {element.tag for element in page.iter()} == {"div", "b"}
    assert [head.text for head in page.iter("b")] == ["抢劫", "逃跑"]
    assert "".join(line.text_content() for line in page.xpath("//div[b]")) == text
    captions = page.xpath("//div[b]/following-sibling::div/text()")
    assert captions == [f"{scheme.default} <i>自定 90%", "60%"]


def test_text_with_no_node_or_no_head_is_still_shown():
    assert shown(draw({"paragraphs": ["甲。", "乙。"], "nodes": []})).text_content() == "1甲。2乙。"
    assert shown(draw({"text": "（完）", "units": []})).text_content() == "（完）"


def test_the_deepest_tree_of_a_thousand_segments_is_drawn():
    record = {
        "paragraphs": ["茶" * 1000],
        "segments": [{"paragraph": 1, "start": at, "end": at + 1} for at in range(1000)],
        "nodes": [
            {"children": [[at, at], [at + 1, 1000]], "relation": "unknown", "center": 1}
            for at in range(1, 1000)
        ],
    }
    assert shown(draw(record)).text_content().count("茶unknown") == 999


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("a.jsonl", "Only a parse"),
        ({"paragraphs": ["甲"]}, "Only a parse"),
        (CLAUSES | {"segments": CLAUSES["segments"][:2]}, "The segments stop at"),
        (CLAUSES | {"nodes": CLAUSES["nodes"][:1]}, "no node joins them"),
        ({"text": "甲", "units": [{"start": 0, "end": 1, "head": [0, 5]}]}, "Unit 1: Its head"),
    ],
)
def test_what_cannot_be_drawn_is_refused(record, reason):
    with pytest.raises(WenmaiError, match=reason):
        draw(record)


def test_drawing_needs_neither_torch_nor_django():
    code = (
        f"import sys; from inference.drawing import draw; draw({CLAUSES!a}); "
        "assert not {'torch', 'django'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
