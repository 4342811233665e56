from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from annotate.formats.article import Article, Labels
from annotate.formats.rs3 import writer as rs3
from inference.discourse.trees.tree import Node, top_down
from inference.schemes import MCDTB
from tests.support.trees import trees


def written(nodes, paragraphs):
    labels = Labels(nodes, [None] * len(paragraphs), scheme=MCDTB)
    article = Article(
        source="", stem="", title="", dateline="", paragraphs=paragraphs, labels=labels
    )
    return etree.fromstring(rs3.write(article))


def read_back(root):
    """As RSTTool reads it: under a multinuc, a relation that can be multinuclear is."""
    declared = {(rel.get("name"), rel.get("type")) for rel in root.iter("rel")}
    assert {kind for _, kind in declared} == {"rst", "multinuc"}
    under, nodes = defaultdict(list), []
    for element in root.find("body"):
        under[element.get("parent")].append(element)

    def span_of(element):
        inner, satellites = [], []
        for child in under[element.get("id")]:
            name = child.get("relname")
            is_list = element.get("type") == "multinuc" and (name, "multinuc") in declared
            assert is_list or name == "span" or (name, "rst") in declared
            (inner if is_list or name == "span" else satellites).append((span_of(child), name))
        inner.sort()
        if len(inner) > 1:
            nodes.append(Node(tuple(span for span, _ in inner), inner[0][1], 3))
        own = (inner[0][0][0], inner[-1][0][1]) if inner else (int(element.get("id")),) * 2
        for span, name in satellites:
            nodes.append(Node(tuple(sorted([own, span])), name, 1 if own < span else 2))
            own = nodes[-1].span
        return own

    [top] = under[None]
    span_of(top)
    return top_down(nodes)


@given(st.integers(1, 9).flatmap(trees))
def test_any_tree_reads_back(nodes):
    size = max((node.span[1] for node in nodes), default=1)
    assert read_back(written(nodes, ["段。"] * size)) == top_down(nodes)


def test_a_satellite_does_not_join_the_list_that_it_hangs_from():
    nodes = [Node(((1, 2), (3, 3)), "Contrast", 1), Node(((1, 1), (2, 2)), "Contrast", 3)]
    assert read_back(written(nodes, ["一。", "二。", "三。"])) == nodes


def test_markup_stays_text_and_one_paragraph_needs_no_group():
    root = written([], ['甲&乙<公司>"签约"𠮷'])
    assert (read_back(root), root.findtext("body/segment")) == ([], '甲&乙<公司>"签约"𠮷')
