from annotate.formats import disrpt
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from inference.schemes import GCDT
from tests.support.clauses import GCDT_FILES, needs_gcdt, rs3
from tests.support.files import in_memory, read
from tests.support.texts import XML


def rows_of(article):
    lines = disrpt.write_relations(article, article.stem).decode().splitlines()
    return [dict(zip(disrpt.COLUMNS, line.split("\t"), strict=True)) for line in lines]


def test_same_unit_joins_its_leaves_and_has_no_row():
    texts = ["我们 看到 了", "新建 的", "气象站 。", "大家 很 高兴 。"]
    links = (6, "same-unit"), (3, "elaboration-attribute"), (5, "span"), (6, "causal-result")
    groups = """<group id="5" type="span" parent="6" relname="same-unit"/>
    <group id="6" type="multinuc"/>"""
    declared = '<rel name="causal-result" type="rst"/><rel name="same-unit" type="multinuc"/>'
    text = rs3(*links, rest=groups, texts=texts).replace("</relations>", f"{declared}</relations>")
    [article] = read_articles([in_memory("站.rs3", text)], scheme=GCDT, unit="clause")
    inner, outer = rows_of(article)
    assert (inner["unit1_toks"], inner["unit2_toks"], inner["dir"]) == ("4-5", "6-7", "1>2")
    assert list(outer.values()) == [
        *("站", "1-3,6-7", "8-11", "我们 看到 了 <*> 气象站 。", "大家 很 高兴 。", "1-7", "8-11"),
        *("我们 看到 了 新建 的 气象站 。", "大家 很 高兴 。", "1<2", *["causal-result"] * 2),
    ]


def test_a_text_without_spaces_has_a_token_for_each_character():
    [article] = read("a.xml", XML.replace("九百米", "900 m\t"))
    _, *rows = (row.split("\t") for row in disrpt.write_tokens(article, "a").decode().splitlines())
    assert [row[1] for row in rows[34:44]] == [*"气象站设在海拔", "900", "m", "的"]
    starts = [row[0] for row in rows if row[9] == "BeginSeg=Yes"]
    assert [row["unit2_toks"].split("-")[0] for row in rows_of(article)] == starts[1:]


@needs_gcdt
def test_gcdt_is_written_as_the_shared_task_has_it():
    articles = list(read_articles(find_files([GCDT_FILES / "dev"]), scheme=GCDT, unit="clause"))
    theirs = GCDT_FILES.parent / "disrpt" / "zho.rst.gcdt_dev"
    tokens = b"\n".join(disrpt.write_tokens(article, article.stem) for article in articles)
    assert tokens == theirs.with_name(f"{theirs.name}.tok").read_bytes()
    header, *lines = theirs.with_name(f"{theirs.name}.rels").read_bytes().splitlines(keepends=True)
    ours = [list(row.values()) for article in articles for row in rows_of(article)]
    pairs = list(zip(ours, (line.decode()[:-1].split("\t") for line in lines), strict=True))
    assert (header, len(pairs)) == (disrpt.HEADER, 1006)
    assert all(one[:5] + one[9:] == other[:5] + other[9:] for one, other in pairs)
    assert sum(one == other for one, other in pairs) >= 764  # the others differ in their sentences
