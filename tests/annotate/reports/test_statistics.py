import csv
import io
import json
from collections import Counter

import pytest
from lxml import etree

from annotate.projects.services import configure, create_project
from annotate.releases.models import Release
from annotate.work.models import Annotation
from tests.support.api import approve, release, save
from tests.support.files import zipped
from tests.support.judgments import as_line, crime
from tests.support.searching import add_gold, station
from tests.support.texts import LABELS, MCDTB, RIVAL, as_record, needs_mcdtb, two_subjects

pytestmark = pytest.mark.django_db

ODD = r"<甲&乙> 100%_\x|"


def tables(client, project, **query):
    found = client.get(f"/api/projects/{project.pk}/statistics/", query).json()["tables"]
    return {one["name"]: {row[0]: row[1:] for row in [one["heads"], *one["rows"]]} for one in found}


def file(client, project, **query):
    return client.get(f"/api/projects/{project.pk}/statistics/file/", query).getvalue()


@pytest.fixture
def corpus(project):
    records = [station(0, genre=ODD, split="train"), station(1, genre=ODD, split="test")]
    add_gold(project, [*records, as_record(two_subjects(5)) | {"split": "train"}])


def test_the_tables_by_part_and_by_metadata(project, corpus, reviewer):
    found = tables(reviewer, project)
    assert found["sizes"][""] == ["train", "test", "All"]
    assert [found["sizes"][name][-1] for name in ("Paragraphs", "Nodes", "Nodes, binarised")] == [
        15,
        11,
        12,
    ]
    assert found["labels"]["Joint"] == [3, 1, 4, 36.4]
    assert (found["pairs"]["Background"], found["height"]["4"]) == ([3, 0, 0], [1, 1, 2, 66.7])
    by_genre = tables(reviewer, project, by="genre", language="zh")
    assert (by_genre["sizes"][""], by_genre["labels"]["并列 (Joint)"][:2]) == (
        [ODD, "无", "全部"],
        [2, 2],
    )


def test_users_words_stay_text_in_every_form(project, corpus, reviewer):
    asked = {"by": "genre", "table": "labels"}
    assert ODD in "".join(
        etree.fromstring(file(reviewer, project, suffix="svg", **asked)).itertext()
    )
    latex = file(reviewer, project, suffix="tex", **asked).decode()
    assert r"\textless{}甲\&乙\textgreater{} 100\%\_\textbackslash{}x\textbar{} & None" in latex
    assert (
        next(csv.reader(io.StringIO(file(reviewer, project, **asked).decode("utf-8-sig"))))[1]
        == ODD
    )


def test_agreement_has_an_interval_around_the_dashboards_figure(
    project, add_items, annotator, colleague, reviewer
):
    configure(project, double_percent=100)
    for number, item in enumerate(add_items(6)):
        save(annotator, item, submit=True)
        save(colleague, item, labels=RIVAL if number % 2 else LABELS, submit=True)
        approve(reviewer, item)
    *_, table = reviewer.get(f"/api/projects/{project.pk}/statistics/").json()["tables"]
    texts, value, low, high = next(row[2:6] for row in table["rows"] if row[1] == "Relation F")
    assert table["decimals"] == [0, 0, 0, 2, 2, 2, 0, 0]
    assert (texts, value, 50 <= low < 75 < high <= 100) == (6, 75, True)


def test_open_disputes_count_in_every_figure_of_agreement(
    project, add_items, annotator, colleague, admin
):
    def relation_f(**query):
        *_, table = admin.get(f"/api/projects/{project.pk}/statistics/", query).json()["tables"]
        *_, row = (row for row in table["rows"] if row[:2] == ["All", "Relation F"])
        return row[3], *row[-2:]

    configure(project, double_percent=100)
    *items, dependent, withdrawn = add_items(6)
    for number, item in enumerate([*items, dependent, withdrawn]):
        save(annotator, item, submit=True)
        Annotation.objects.filter(item=dependent).update(is_independent=False)
        save(colleague, item, labels=RIVAL if number % 2 else LABELS, submit=True)
    project.items.filter(pk=withdrawn.pk).update(is_withdrawn=True)
    project.items.filter(pk=items[1].pk).update(part="test")

    files = release(admin, project, "mcdtb")
    dashboard = admin.get(f"/api/projects/{project.pk}/dashboard/").json()["agreement"]
    for found in (dashboard, json.loads(files["manifest.json"])["agreement"]):
        assert (found["overall"]["scores"]["relation"], found["overall"]["items"]) == (75, 4)
        assert found["left_out"] == {"dependent": 1, "waiting": 0, "withdrawn": 1}
    stored = Release.objects.get()
    assert relation_f() == relation_f(release=stored.pk) == (75, 4, 2)
    assert "| All | Relation F | 4 | 75.00 | – | – | 4 | 2 |" in files["README.md"].decode()
    latex = file(admin, project, table="agreement", suffix="tex").decode()
    assert "All & Relation F & 4 & 75.00 & -- & -- & 4 & 2" in latex

    # An earlier release stored the figures of its own texts alone.
    for row in stored.statistics[""]["all"]["agreement"]:
        row["value"] = 100
    stored.save()
    assert relation_f(release=stored.pk)[0] == 75


def test_a_release_keeps_its_figures_and_has_a_card_that_an_import_passes_over(
    project, corpus, admin, wenmai, tmp_path
):
    files = release(admin, project, "mcdtb", split={"percents": [80, 10, 10]})
    card = files["README.md"].decode()
    assert "- Imported as finished: 3\n" in card
    assert "| Joint | 3 | 1 | 4 | 36.4 |" in card
    assert "| 并列 (Joint) | 3 | 1 | 4 | 36.4 |" in card
    before = tables(admin, project, by="genre")
    add_gold(project, [station(2)])
    assert tables(admin, project, by="genre", release=project.releases.get().pk) == before
    wenmai("statistics", project.name, "--release", "v1", "--out", tmp_path / "out")
    assert {one.suffix for one in (tmp_path / "out").glob("labels.*")} == {".csv", ".tex", ".svg"}
    (tmp_path / "v1.zip").write_bytes(zipped(files))
    assert wenmai("import_corpus", "再", tmp_path / "v1.zip", "--kind", "articles").startswith(
        "3 imported"
    )


def test_heads_have_their_own_tables(db, wenmai):
    examples = [crime(seed) for seed in range(5)]
    add_gold(create_project("文书", kind="judgments"), map(as_line, examples))
    printed = wenmai("statistics", "文书")
    assert f"| Heads | {sum(len(one.heads) for one in examples)} |" in printed
    assert ("## Head patterns" in printed, "Nuclearity" in printed) == (True, False)


@needs_mcdtb
def test_the_counts_are_those_of_mcdtbs_own_rows(project, admin, wenmai):
    wenmai("import_corpus", project.name, MCDTB, "--kind", "articles", "--gold")
    wenmai("statistics", project.name)
    files = [etree.parse(path) for path in sorted(MCDTB.rglob("*.xml"))]
    rows, found = [row for one in files for row in one.iter("R")], tables(admin, project)

    def counted(table):
        return {name: row[-2] for name, row in list(found[table].items())[1:] if row[-2]}

    assert counted("labels") == Counter(row.get("RelationType") for row in rows)
    assert list(counted("nuclearity").values()) == [
        sum(r.get("Center") == c for r in rows) for c in "123"
    ]
    assert counted("depth") == Counter(row.get("Layer") for row in rows)
    paragraphs = sum(len(one.findall("TEXT/P")) for one in files)
    assert found["sizes"]["Nodes, binarised"][-1] == paragraphs - len(files)
    lists = sum(
        any(r.get("ParagraphPosition").count("|") > 1 for r in one.iter("R")) for one in files
    )
    assert found["sizes"]["Texts with such a node"][-1] == lists
