"""RSTTool's files, .dis, .rsd and DISRPT's, as input. The texts are fictional."""

from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.articles.files import requirements_of, scheme_for
from annotate.formats import dis, disrpt, rsd
from annotate.formats.files import find_files, open_sources
from annotate.formats.options import AUTOMATIC
from annotate.formats.readers import read_articles
from annotate.formats.rs3 import writer
from annotate.formats.rs3.structure import Structure
from inference.discourse.trees.segments import cut
from inference.discourse.trees.tree import Node, binarise
from inference.schemes import GCDT, MCDTB
from inference.schemes.declarations import from_declarations
from tests.support import clauses
from tests.support.clauses import DIS, HEADED, RS3, RS3_NODES, RSD, SEGMENTS, TOK, rs3
from tests.support.files import in_memory, read, zipped

SCHEME = from_declarations(Structure(RS3).declarations)
CAUSE = Node(((1, 1), (2, 2)), "cause", 2)


def articles(name, data, **options):
    return read(name, data, partial(read_articles, scheme=SCHEME, unit="clause"), **options)


@pytest.mark.parametrize(
    ("name", "saved_as", "texts"),
    [
        ("cp1252", "cp1252", ["A estação é nova, ", "não há queixas."]),
        ("cp1252", "utf-8", ["A estação é nova, ", "não há queixas."]),
        ("iso8859-2", "iso8859-2", ["Pršelo, ", "řeka stoupla."]),
        ("cp1251", "cp1251", ["Шёл дождь, ", "река поднялась."]),
        ("cp936", "gbk", ["雨停了，", "比赛继续。"]),
        ("cp1252", "gbk", ["雨停了，", "比赛继续。"]),
    ],
)
def test_the_encoding_that_a_file_names(name, saved_as, texts):
    text = rs3((2, "cause"), None, texts=texts)
    in_header = text.replace("<header>", f'<header><encoding name="{name}" />')
    for declared in (in_header, f"<?xml version='1.0' encoding='{name.upper()}'?>{text}"):
        [article] = articles("a.rs3", declared.encode(saved_as))
        assert article.leaves == articles("a.rs3", writer.write(article))[0].leaves == texts


def test_a_bare_ampersand_is_text_and_is_exported_well_formed():
    text = rs3((2, "cause"), None, texts=["甲", "乙"]).replace("乙", "<![CDATA[&]]>")
    [article] = articles("a.rs3", text.replace("甲", "R&D &c; &lt;&#65;&amp;"))
    assert article.leaves == Structure(writer.write(article).decode()).texts == ["R&D &c; <A&", "&"]


@pytest.mark.parametrize("kind", ["schema", "constit"])
def test_a_schema_is_reported_and_the_trees_in_it_are_kept(kind):
    links = (2, "cause"), (5, "setting"), (5, "event"), (5, "detail")
    text = rs3(*links, rest=f'<group id="5" type="{kind}"/>')
    [article] = articles("a.rs3", text)
    assert (article.leaves, article.labels.nodes) == (SEGMENTS, [CAUSE])
    assert "parts: setting, event" in article.warnings[0]["en"]
    assert writer.write(article).decode() == text


def test_a_list_that_is_typed_span():
    [article] = articles("a.rs3", RS3.replace('id="6" type="multinuc"', 'id="6" type="span"'))
    assert article.labels.nodes == RS3_NODES


def test_an_unattached_headline_is_the_title_of_a_finished_tree():
    twin = "比赛照常\n雨停了，\n比赛继续。"
    [article] = articles("a.zip", zipped({"a.rs3": HEADED, "a.txt": twin}))
    assert (article.title, article.paragraphs) == ("比赛照常", ["雨停了，", "比赛继续。"])
    assert (article.labels.nodes, article.is_unfinished, article.warnings) == ([CAUSE], False, [])
    assert writer.write(article).decode() == HEADED

    nodes = [replace(CAUSE, relation="detail")]
    edited = replace(article, labels=replace(article.labels, nodes=nodes))
    [again] = articles("a.rs3", writer.write(edited))
    assert (again.title, again.labels.nodes) == ("比赛照常", nodes)


def test_an_unattached_sentence_or_a_refused_title_stays_a_leaf():
    for [article] in (
        articles("a.rs3", HEADED.replace("比赛照常", "天亮了。")),
        articles("a.rs3", HEADED, first_line_is_title=False),
    ):
        assert (article.title, len(article.leaves), article.is_unfinished) == ("", 3, True)
        assert writer.write(article).decode() == article.original


@st.composite
def trees(draw, first, last):
    if first == last:
        return []
    ends = sorted(draw(st.sets(st.integers(first, last - 1), min_size=1, max_size=3)))
    spans = tuple(zip([first, *(end + 1 for end in ends)], [*ends, last], strict=True))
    center = draw(st.integers(1, 3)) if len(spans) == 2 else 3
    below = [node for span in spans for node in draw(trees(*span))]
    return [Node(spans, "list" if center == 3 else "cause", center), *below]


@given(st.lists(st.sampled_from([*SEGMENTS, " (a) ", "_好!)"]), min_size=1, max_size=9), st.data())
def test_any_tree_comes_back_from_what_is_written(texts, data):
    [article] = articles("a.rs3", RS3)
    nodes, segments = data.draw(trees(1, len(texts))), cut(texts, [[]] * len(texts))
    labels = replace(article.labels, nodes=nodes, segments=segments)
    article = replace(article, paragraphs=texts, labels=labels)
    [brackets], [links] = (
        articles("a.dis", dis.write(article)),
        articles("a.rsd", rsd.write(article)),
    )
    assert (brackets.leaves, set(brackets.labels.nodes)) == (texts, set(binarise(nodes)))
    assert (links.leaves, set(links.labels.nodes)) == (texts, set(nodes))
    [tokens] = articles("a.tok", disrpt.write_tokens(article, "a"))
    assert [leaf.replace(" ", "") for leaf in tokens.leaves] == [s.replace(" ", "") for s in texts]


def test_brackets_as_the_discourse_treebank_has_them():
    text = """( Root (span 1 3)
      ( Satellite (leaf 1) (rel2par cause) (text _!雨（小雨）停了，<P>_!) )//TT_ERR
      ( Nucleus (leaf 2) (rel2par span) (text _!比赛继续，_!) )
      ( Satellite (leaf 3) (rel2par detail) (text _!共两场。_!) ) )"""
    [article] = articles("a.dis", text.replace("\n", "\r\n").encode("gbk"))
    assert article.paragraphs == ["雨（小雨）停了，", "比赛继续，共两场。"]
    assert article.labels.nodes == RS3_NODES[1:]


def test_other_forms_of_a_document_are_read_once():
    [article] = articles(
        "a.zip", zipped({"a.dis": DIS, "a.rsd": RSD, "a.txt": "雨停了，\n比赛继续。"})
    )
    assert (article.source, len(article.paragraphs)) == ("a.zip/a.dis", 2)


@pytest.mark.parametrize(("relation", "scheme"), [("causal-cause", GCDT), ("Background", MCDTB)])
def test_relations_of_a_built_in_scheme_call_for_all_of_it(relation, scheme):
    sources = open_sources([in_memory("a.dis", DIS.replace("cause", relation))], AUTOMATIC)
    assert scheme_for(requirements_of(sources), MCDTB) == scheme


@pytest.mark.parametrize("mark", ["BeginSeg=Yes", "Gloss=x|Seg=B-seg"])
def test_disrpt_gives_segments_and_a_bad_document_costs_no_other(mark):
    text = TOK.replace("BeginSeg=Yes", mark)
    second = text.replace("_id = rain", " id = 雨/2").replace("4\t", "\n# newpar\n# text = …\n1\t")
    first, refusal, last = articles("a.conllu", f"{text}# newdoc_id = bad\n1\t雨\n{second}")
    assert (first.stem, first.leaves, first.labels) == (
        "rain",
        ["雨 停了 ，", "比赛 继续 。"],
        None,
    )
    assert str(refusal).startswith("a.conllu: bad: Line 9: A token's line needs ten columns")
    assert (last.stem, last.paragraphs) == ("雨_2", first.leaves)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.dis", "雨停了。", "Line 1: This is not a .dis tree"),
        ("a.dis", DIS.replace("leaf 2", "leaf 3"), "Line 3: Segment 2 is due"),
        ("a.dis", DIS.replace("span 1 2", "span 1 3"), "does not match"),
        ("a.dis", DIS.replace("Nucleus", "Satellite"), "needs a nucleus"),
        ("a.dis", DIS[:-2], "cut short"),
        ("a.dis", DIS.replace("cause", "other"), "lacks these relations: other"),
        ("a.rsd", "1 雨", "Line 1: A line needs tabs"),
        ("a.rsd", RSD.replace("\t0\tROOT", "\t1\tcause_r"), "circle"),
        ("a.rsd", RSD.replace("\t2\tcause", "\t9\tcause"), "“9” is not in the file"),
        ("a.rsd", RSD.replace("\t2\tc", "\t3\tc") + "3\t好\t\t\t\t\t0\tROOT", "“2” lies between"),
        ("a.rsd", "".join(f"{n}\t雨\t\t\t\t\t0\tROOT\n" for n in range(1, 1002)), "limit is 1000"),
        ("a.tok", TOK.replace("BeginSeg=Yes", "_"), "marks no segments"),
        ("a.tok", "1" + "\t_" * 8 + "\tBeginSeg=Yes", "underscores"),
    ],
    ids=range(13),
)
def test_refusals(name, text, cause):
    assert cause in str(*articles(name, text))


@clauses.needs_gcdt
def test_gcdt_reads_the_same_in_each_of_its_forms():
    def of(folder, pattern):
        files = find_files(sorted((clauses.GCDT_FILES / folder).glob(pattern)))
        return list(read_articles(files, scheme=GCDT, unit="clause"))

    forms = [of("dev", f"*.{suffix}") for suffix in ("rs3", "dis", "rsd")]
    forms += [of("../disrpt", f"*.{suffix}") for suffix in ("tok", "conllu")]
    assert len(forms[0]) == 5
    for tree, brackets, links, tokens, words in zip(*forms, strict=True):
        assert tree.paragraphs == brackets.paragraphs == links.paragraphs
        assert set(brackets.labels.nodes) == set(binarise(tree.labels.nodes))
        assert links.labels.nodes == tree.labels.nodes
        assert tokens.leaves == words.leaves
        assert "".join(tokens.leaves).replace(" ", "") == "".join(tree.leaves).replace(" ", "")
