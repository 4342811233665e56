"""Trees of clauses for the tests. All of them, and their texts, are fictional."""

import random
from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from inference.discourse.trees.segments import at_punctuation
from inference.discourse.trees.tree import Example, Node, top_down
from tests.support.texts import SUBJECTS, as_record

HEADER = """<header><relations>
<rel name="cause" type="rst"/><rel name="detail" type="rst"/><rel name="list" type="multinuc"/>
</relations></header>"""
SEGMENTS = ["雨 停 了 ，", "比赛 继续 ，", "观众 & <家长> 都 很 高兴 。", "𠮷村 队 赢 了 。"]


def rs3(*links, rest="", texts=SEGMENTS):
    """Each link is a segment's parent and relation, or None."""
    segments = "".join(
        f'<segment id="{number}"'
        + (' parent="{}" relname="{}"'.format(*link) if link else "")
        + f">{escape(text)}</segment>\n"
        for number, (link, text) in enumerate(zip(links, texts, strict=True), 1)
    )
    return f"<rst>{HEADER}<body>\n{segments}{rest}</body></rst>\n"


GROUPS = """<group id="5" type="span" parent="6" relname="list"/>
<group id="6" type="multinuc"/>
"""
SIGNALS = """<secedges><secedge id="3-4" source="3" target="4" relname="cause"/></secedges>
<signals><signal source="1" type="dm" subtype="dm" tokens="3"/>
<signal source="3" type="dm" subtype="dm" tokens="11"/></signals>
"""
LINKS = (2, "cause"), (5, "span"), (2, "detail"), (6, "list")
# Segment 2 has a satellite on each side.
RS3, RS4 = rs3(*LINKS, rest=GROUPS), rs3(*LINKS, rest=GROUPS + SIGNALS)
RS3_NODES = [
    Node(((1, 3), (4, 4)), "list", 3),
    Node(((1, 1), (2, 3)), "cause", 2),
    Node(((2, 2), (3, 3)), "detail", 1),
]
FOREST = rs3((2, "cause"), None, None, None)
HEADED = rs3(None, (3, "cause"), None, texts=["比赛照常", "雨停了，", "比赛继续。"])
DIS = """( Root (span 1 2)
  ( Satellite (leaf 1) (rel2par cause) (text _!雨停了，_!) )
  ( Nucleus (leaf 2) (rel2par span) (text _!比赛继续。_!) )
)
"""
RSD = "1\t雨停了，\t0\t_\t_\t_\t2\tcause_r\t_\t_\n2\t比赛继续。\t0\t_\t_\t_\t0\tROOT\t_\t_\n"
TOK = "# newdoc_id = rain\n" + "".join(
    "\t".join([str(number), word, *"_" * 7, "BeginSeg=Yes" if number in (1, 4) else "_"]) + "\n"
    for number, word in enumerate(["雨", "停了", "，", "比赛", "继续", "。"], 1)
)


def causes(seed, cause="causal-cause", joint="joint-list"):
    """A list of paragraphs, each a cause and its effect. A model can learn it."""
    chance = random.Random(seed)
    count = chance.randint(2, 4)
    paragraphs = ["{}，{}。".format(*chance.sample(SUBJECTS, 2)) for _ in range(count)]
    pairs = [Node(((at, at), (at + 1, at + 1)), cause, 2) for at in range(1, 2 * count, 2)]
    nodes = top_down([Node(tuple(pair.span for pair in pairs), joint, 3), *pairs])
    return Example("", paragraphs, nodes, segments=at_punctuation(paragraphs))


def labels_of(example):
    segments = [segment.to_dict() for segment in example.segments]
    return {"segments": segments, "nodes": [node.to_dict() for node in example.nodes]}


def as_segmented_record(example):
    return as_record(example) | labels_of(example)


def bare(nodes):
    return [replace(node, confidence=None, ranking=()) for node in nodes]


GCDT_FILES = Path(__file__).parents[3] / "shared" / "data" / "gcdt"
needs_gcdt = pytest.mark.skipif(not GCDT_FILES.is_dir(), reason="GCDT is not in ../shared/data")
