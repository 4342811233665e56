from dataclasses import replace

import pytest
from hypothesis import given
from lxml import etree

from annotate.formats.article import Labels
from annotate.formats.mcdtb.writer import write
from inference.discourse.trees.tree import top_down
from inference.schemes import MCDTB
from tests.support.files import canonical, read
from tests.support.texts import NODES, PLAIN, XML
from tests.support.trees import trees

[IMPORTED] = read("a.xml", XML)
[FRESH] = read("a.txt", PLAIN)


def with_tree(article, nodes):
    return replace(
        article, labels=replace(article.labels or Labels([], [None] * 5, scheme=MCDTB), nodes=nodes)
    )


def column(xml, tag, attribute):
    return [element.get(attribute) for element in etree.fromstring(xml).iter(tag)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_an_untouched_file_keeps_everything(encoding):
    [article] = read("a.xml", XML.replace("\n", "\r\n").encode(encoding))
    assert top_down(article.labels.nodes) == NODES
    assert canonical(write(article)) == canonical(XML.encode())


def test_a_new_file_has_every_attribute_derived():
    xml = write(with_tree(FRESH, NODES))
    assert column(xml, "R", "ID") == column(xml, "R", "Layer") == ["1", "2", "3", "4"]
    assert column(xml, "R", "ParentId") == ["-1", "1", "2", "3"]
    assert column(xml, "R", "ChildList") == ["2", "3", "4", ""]
    assert column(xml, "R", "Function") == ["NewsReport", "Story", "Story", "Story"]
    assert column(xml, "R", "StructureType")[2:] == [
        "Hierarchical segmentation",
        "Parallel segmentation",
    ]
    functions = ["Summary-Lead", "Situation", "Situation", "Background", "Comment"]
    assert column(xml, "P", "Function") == functions
    assert etree.fromstring(xml).findtext("DISCOURSE/LEAD") == "青禾镇的第一座山间气象站今天建成。"


def test_an_edit_changes_only_what_depends_on_it():
    xml = write(with_tree(IMPORTED, [replace(NODES[0], relation="Supplement"), *NODES[1:]]))
    wanted = XML.replace('"Evaluation"', '"Supplement"').replace('"Comment"', '"Supplement"')
    assert canonical(xml) == canonical(wanted.encode())


@pytest.mark.parametrize("article", [FRESH, IMPORTED], ids=["fresh", "imported"])
@given(nodes=trees(5))
def test_any_tree_reads_back_with_links_that_agree(article, nodes):
    xml = write(with_tree(article, nodes))
    assert top_down(read("a.xml", xml)[0].labels.nodes) == nodes
    rows = {row.get("ID"): row for row in etree.fromstring(xml).iter("R")}
    assert len(rows) == len(nodes)
    for key, row in rows.items():
        if row.get("ParentId") != "-1":
            parent = rows[row.get("ParentId")]
            assert key in parent.get("ChildList").split("|")
            assert int(row.get("Layer")) == int(parent.get("Layer")) + 1


def test_markup_in_a_text_stays_text():
    text = '甲&乙<公司>"签约"]]>𠮷'
    labels = Labels([], [text + "\n\t二"], text, text, scheme=MCDTB)
    [again] = read("a.xml", write(replace(FRESH, title=text, paragraphs=[text], labels=labels)))
    assert (again.title, again.paragraphs, again.labels) == (text, [text], labels)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<DOC>", '<!DOCTYPE DOC [<!ENTITY a "b">]><DOC>', "DTD or entities"),
        ("</TEXT>", "", "line 25"),
        ("TEXT>", "BODY>", "not MCDTB XML"),
        ("2...2|3...3", "2-2|3-3", "Line 9: ParagraphPosition"),
        ("1...3|4...4", "1...3|3...4", "Node 1–4: Its children 1–3 and 3–4 overlap"),
        ("1...4|5...5", "1...3|5...5", "skip paragraph 4"),
        ('"Joint"', '"List"', "“List” is not a relation"),
    ],
)
def test_a_bad_file_is_refused_with_place_and_cause(old, new, cause):
    [refusal] = read("a.xml", XML.replace(old, new))
    assert cause in str(refusal)


def test_a_broken_tree_can_be_ignored():
    [article] = read("a.xml", XML.replace('"Joint"', '"List"'), with_labels=False)
    assert (article.labels, len(article.paragraphs)) == (None, 5)
