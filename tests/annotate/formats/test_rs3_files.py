"""rs3 files in, and rs3, .dis and .rsd out."""

from dataclasses import replace
from functools import partial

import pytest
from lxml import etree

from annotate.formats import dis, rsd
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from annotate.formats.rs3 import writer
from annotate.formats.rs3.structure import Structure
from inference.discourse.trees.segments import cut
from inference.discourse.trees.tree import Node
from inference.schemes import GCDT
from inference.schemes.declarations import from_declarations
from tests.support import clauses
from tests.support.clauses import FOREST, GROUPS, LINKS, RS3, RS3_NODES, RS4, SEGMENTS, rs3
from tests.support.files import read, zipped

SCHEME = from_declarations(Structure(RS3).declarations)


def article_of(data, name="雨.rs3"):
    [article] = read(name, data, partial(read_articles, scheme=SCHEME, unit="clause"))
    return article


def relabelled(article, at, relation):
    nodes = list(article.labels.nodes)
    nodes[at] = replace(nodes[at], relation=relation)
    return replace(article, labels=replace(article.labels, nodes=nodes))


def sources(article, tag):
    return [one.get("source") for one in etree.fromstring(writer.write(article)).iter(tag)]


@pytest.mark.parametrize("text", [RS3, RS4, FOREST])
def test_an_unedited_file_comes_back_as_it_came(text):
    assert writer.write(article_of(text)).decode() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_from_windows_reads_like_a_clean_one(encoding):
    saved = f'<?xml version="1.0" encoding="{encoding[:6]}"?>\n{RS3}'.replace("\n", "\r\n")
    article = article_of(saved.encode(encoding))
    assert (article.leaves, article.labels.nodes) == (SEGMENTS, RS3_NODES)
    assert article_of(writer.write(article)).leaves == SEGMENTS


def test_several_satellites_stay_on_their_nucleus_through_an_edit():
    edited = relabelled(article_of(RS3), 2, "cause")
    root = etree.fromstring(written := writer.write(edited))
    assert [one.get("parent") for one in root.iter("segment")][0:3:2] == ["2", "2"]
    assert article_of(written).labels.nodes == edited.labels.nodes


def test_a_forest_is_unfinished_and_stays_a_forest():
    article = article_of(FOREST)
    assert article.is_unfinished
    written = article_of(writer.write(replace(article, original="")))
    assert written.labels.nodes == [Node(((1, 1), (2, 2)), "cause", 2)]


def test_an_edit_costs_only_the_signals_of_what_was_edited_and_says_so():
    edited = relabelled(article_of(RS4, "雨.rs4"), 2, "cause")
    assert (sources(edited, "signal"), sources(edited, "secedge")) == (["1"], ["3"])
    [loss] = writer.losses(edited)
    assert "Signals were left out" in loss["en"]
    assert loss["en"].endswith("sources are 3.")


def test_signals_and_secondary_edges_follow_a_cut_elsewhere():
    article = article_of(RS4)
    offsets = [one.start for one in article.segments] + [len(SEGMENTS[0]) + 3]
    nodes = [
        Node(((1, 4), (5, 5)), "list", 3),
        Node(((1, 1), (2, 4)), "cause", 2),
        Node(((2, 3), (4, 4)), "detail", 1),
        Node(((2, 2), (3, 3)), "detail", 1),
    ]
    segments = cut(article.paragraphs, [offsets])
    edited = replace(article, labels=replace(article.labels, nodes=nodes, segments=segments))
    assert (sources(edited, "signal"), sources(edited, "secedge")) == (["1", "4"], ["4"])
    assert writer.losses(edited) == []


def test_a_text_file_beside_it_gives_the_paragraphs_and_is_no_article_itself():
    text = "雨停了，比赛继续，观众&<家长>都很高兴。\n𠮷村队赢了。\n"
    article = article_of(zipped({"雨.rs3": RS3, "雨.txt": text, "雨.dis": "("}), "全部.zip")
    assert article.paragraphs == ["".join(SEGMENTS[:3]), SEGMENTS[3]]
    assert not article.warnings


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (rs3((9, "cause"), None, None, None), "id “1”: Its parent “9” is not in the file"),
        (rs3((2, "cause"), (1, "cause"), None, None), "lead round in a circle"),
        (rs3((3, "cause"), None, None, None), "segment “2” lies between"),
        (rs3((2, "other"), None, None, None), "lacks these relations: other"),
        (rs3(*LINKS, rest=GROUPS, texts=["甲", " ", "丙", "丁"]), "holds no text"),
        (rs3(*[None] * 1001, texts=["甲"] * 1001), "the limit is 1000"),
        (RS3[:-20], "雨.rs3"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, reason):
    assert reason in str(article_of(text))


def test_brackets_and_dependencies():
    article = article_of(RS3)
    assert dis.write(article).decode().splitlines()[:4] == [
        "( Root (span 1 4) ",
        "  ( Nucleus (span 1 3) (rel2par list)",
        "    ( Satellite (leaf 1) (rel2par cause) (text _!雨 停 了 ，_!) )",
        "    ( Nucleus (span 2 3) (rel2par span)",
    ]
    rows = [line.split("\t") for line in rsd.write(article).decode().splitlines()]
    assert [(row[6], row[7]) for row in rows] == [
        ("2", "cause_r"),
        ("0", "ROOT"),
        ("2", "detail_r"),
        ("2", "list_m"),
    ]


@clauses.needs_gcdt
def test_gcdt_comes_back_whole_even_when_it_is_written_anew():
    articles = list(
        read_articles(
            find_files([clauses.GCDT_FILES / "train", clauses.GCDT_FILES / "dev"]),
            scheme=GCDT,
            unit="clause",
        )
    )
    assert len(articles) == 45
    for article in articles:
        anew = Structure(writer.write(replace(article, original="")).decode())
        assert (anew.texts, set(anew.nodes)) == (article.leaves, set(article.labels.nodes))
    for article in articles[-5:]:
        for format, suffix in ((dis, "dis"), (rsd, "rsd")):
            theirs = clauses.GCDT_FILES / "dev" / f"{article.stem}.{suffix}"
            assert format.write(article) == theirs.read_bytes()
