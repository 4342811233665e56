"""Articles for the tests. All of them, and their trees, are fictional."""

import random
from pathlib import Path

import pytest

from inference.discourse.trees.tree import Example, Node

TITLE = "青禾镇建成山间气象站"
DATELINE = "某社青禾3月7日电（记者某某）"
PARAGRAPHS = [
    "青禾镇的第一座山间气象站今天建成。它将为周边十二个村庄提供霜冻预警。",
    "气象站设在海拔九百米的云岭上，每十分钟记录一次气温、湿度和风速。",
    "站内还装有一台雨量计，数据直接传到镇里的农业服务中心。",
    "去年春天，一场没有预报的霜冻使当地茶园减产三成。",
    "茶农们说，有了预警，今后就能提前给茶树盖上防霜布。（完）",
]
PLAIN = "\n".join([TITLE, DATELINE, *PARAGRAPHS]) + "\n"
NODES = [
    Node(((1, 4), (5, 5)), "Evaluation", 1),
    Node(((1, 3), (4, 4)), "Background", 1),
    Node(((1, 1), (2, 3)), "Elaboration", 1),
    Node(((2, 2), (3, 3)), "Joint", 3),
]
LABELS = {
    "nodes": [node.to_dict() for node in NODES],
    "topics": [None] * 5,
    "lead": None,
    "abstract": None,
}
# Another answer: 1–3 divides elsewhere, and the root has another relation.
RIVAL_NODES = [
    Node(((1, 4), (5, 5)), "Supplement", 1),
    Node(((1, 3), (4, 4)), "Background", 1),
    Node(((1, 2), (3, 3)), "Elaboration", 1),
    Node(((1, 1), (2, 2)), "Joint", 3),
]
RIVAL = LABELS | {"nodes": [node.to_dict() for node in RIVAL_NODES]}
# Its IDs are out of order, and it holds an attribute and an element that Wenmai does not know.
XML = f"""<?xml version="1.0" encoding="utf-8"?>
<DOC>
<DISCOURSE Dateline="{DATELINE}" DiscourseTopic="{TITLE}" Genre="虚构">
<LEAD>气象站建成。</LEAD>
<ABSTRACT>气象站建成，可以预警霜冻。</ABSTRACT>
</DISCOURSE>
<RELATION>
<R Center="3" ChildList="" Function="Story" ID="7" Layer="4" ParagraphPosition="2...2|3...3"
 ParentId="3" RelationType="Joint" StructureType="Parallel segmentation"/>
<R Center="1" ChildList="7" Function="Story" ID="3" Layer="3" ParagraphPosition="1...1|2...3"
 ParentId="2" RelationType="Elaboration" StructureType="Hierarchical segmentation"/>
<R Center="1" ChildList="3" Function="Story" ID="2" Layer="2" ParagraphPosition="1...3|4...4"
 ParentId="1" RelationType="Background" StructureType="Hierarchical segmentation"/>
<R Center="1" ChildList="2" Function="NewsReport" ID="1" Layer="1" ParagraphPosition="1...4|5...5"
 ParentId="-1" RelationType="Evaluation" StructureType="Hierarchical segmentation"/>
</RELATION>
<TEXT>
<P Function="Lead" ID="1" ParagraphTopic="气象站建成。">{PARAGRAPHS[0]}</P>
<P Function="Situation" ID="2" ParagraphTopic="它记录天气。">{PARAGRAPHS[1]}</P>
<P Function="Situation" ID="3" ParagraphTopic="它有雨量计。">{PARAGRAPHS[2]}</P>
<P Function="Background" ID="4" ParagraphTopic="去年有霜冻。">{PARAGRAPHS[3]}</P>
<P Function="Comment" ID="5" ParagraphTopic="茶农欢迎。">{PARAGRAPHS[4]}</P>
</TEXT>
<NOTE>虚构</NOTE>
</DOC>
"""

SUBJECTS = ["茶园采摘春叶", "渔港修补船网", "学校新建操场", "山路铺设石板", "果农收获柑橘"]


def two_subjects(seed):
    """An article that changes subject once. Its tree divides there, so a parser can learn it."""
    chance = random.Random(seed)
    first, second = chance.sample(SUBJECTS, 2)
    left, right = chance.randint(2, 3), chance.randint(2, 3)
    size = left + right
    paragraphs = [
        f"{first if number <= left else second}，第{chance.randrange(10**6)}号。"
        for number in range(1, size + 1)
    ]
    leaves = tuple((number, number) for number in range(1, size + 1))
    nodes = [
        Node(((1, left), (left + 1, size)), "Background", 1),
        Node(leaves[:left], "Joint", 3),
        Node(leaves[left:], "Joint", 3),
    ]
    return Example(f"虚构{seed}", paragraphs, nodes)


def as_record(example):
    nodes = [node.to_dict() for node in example.nodes]
    return {"title": example.title, "paragraphs": example.paragraphs, "nodes": nodes}


MCDTB = Path(__file__).parents[3] / "shared" / "data" / "mcdtb"
needs_mcdtb = pytest.mark.skipif(not MCDTB.is_dir(), reason="MCDTB is not in ../shared/data/mcdtb")
