import csv
import io

import pytest

from annotate.projects.services import configure
from tests.support.api import review, run_jobs, save, send_back, take, work
from tests.support.texts import LABELS, RIVAL

pytestmark = pytest.mark.django_db


def dashboard(client, project, **query):
    return client.get(f"/api/projects/{project.pk}/dashboard/", query).json()


def table(client, project, name, **query):
    data = client.get(f"/api/projects/{project.pk}/tables/{name}/", query).getvalue()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_it_compares_work_with_and_without_the_prediction(
    project, add_items, reviewer, annotator, colleague
):
    configure(project, double_percent=100)
    shown, blind = add_items(2)
    project.items.filter(pk=blind.pk).update(is_blind=True)
    run_jobs()
    opened = work(annotator, shown)
    for person, seconds in ((annotator, 30), (colleague, 150)):
        seen = {"prediction": opened["prediction"]["id"], "seconds": seconds}
        save(person, shown, labels=opened["labels"], submit=True, **seen)
    save(annotator, blind, submit=True, seconds=90)
    save(colleague, blind, labels=RIVAL, submit=True)

    figures = dashboard(reviewer, project, zone="Asia/Shanghai")
    between = figures["agreement"]
    assert [between[name]["scores"]["relation"] for name in ("shown", "blind")] == [100, 50]
    [pair] = between["pairs"]
    assert (pair["people"], pair["agreement"]) == (["annotator", "colleague"], between["overall"])
    assert between["overall"]["scores"]["relation"] == 75
    with_model = figures["with_model"]
    assert with_model["shown"]["scores"]["span"] == 100 > with_model["blind"]["scores"]["span"]
    assert figures["models"] == [{"version": 1, "source": "", "items": 2, "unchanged": 2}]
    assert figures["corrections"] == [{"value": 0, "count": 2}]
    assert figures["minutes"] == [{"value": minutes, "count": 1} for minutes in range(3)]
    assert figures["sizes"] == [{"value": 5, "count": 2}]
    assert sum(day["count"] for day in figures["days"]) == 4
    assert sum(figures["labels"].values()) == len(opened["labels"]["nodes"])
    assert [tuple(row.values()) for row in table(reviewer, project, "people")] == [
        ("annotator", "2", "60.0", "0.0"),
        ("colleague", "2", "150.0", "0.0"),
    ]


def test_agreement_is_that_of_the_first_answers(project, disputed, reviewer, colleague):
    send_back(reviewer, disputed, colleague)
    save(colleague, disputed, base=1, submit=True)
    scores = {row["measure"]: row["score"] for row in table(reviewer, project, "agreement")}
    assert scores == {
        "span": "75.0",
        "nuclearity": "75.0",
        "relation": "50.0",
        "function": "66.667",
    }


def test_a_cell_that_opens_like_a_formula_stays_text(project, item, reviewer, join):
    project.items.update(title='=1+1,"甲"')
    save(join("@某人", "annotator"), item, submit=True)
    [row] = table(reviewer, project, "work")
    assert (row["title"], row["person"]) == ('\'=1+1,"甲"', "'@某人")


@pytest.mark.parametrize("zone", ["Nowhere/Land", "../x", "Asia"])
def test_an_unknown_time_zone_is_refused(project, reviewer, zone):
    assert "zone" in dashboard(reviewer, project, zone=zone)["fields"]


def test_five_answers_are_compared_pair_by_pair(project, item, reviewer, join):
    configure(project, double_percent=100, overlap=5)
    for number, labels in enumerate([LABELS, LABELS, LABELS, RIVAL, RIVAL]):
        assert dashboard(reviewer, project)["agreement"]["pairs"] == []
        person = join(f"person{number}", "annotator")
        assert take(person, project) == item.pk
        save(person, item, labels=labels, submit=True)
    between = dashboard(reviewer, project)["agreement"]
    # Four of the ten pairs agree fully, and six on half of the relations.
    assert (len(between["pairs"]), between["overall"]["scores"]["relation"]) == (10, 70)
    assert len(review(reviewer, item)["answers"]) == 5


def test_first_round_figures_survive_a_send_back(project, item, reviewer, annotator):
    run_jobs()
    save(annotator, item, labels=work(annotator, item)["labels"], submit=True)
    before = dashboard(reviewer, project)
    assert before["models"][0]["unchanged"] == 1
    send_back(reviewer, item, annotator)
    work(annotator, item)
    save(annotator, item, base=1, labels=RIVAL, submit=True)
    after = dashboard(reviewer, project)
    assert after["labels"] != before["labels"]
    for name in ("models", "corrections", "with_model", "people"):
        assert after[name] == before[name]


def test_a_withdrawn_item_is_in_no_figure(project, add_items, reviewer, annotator, colleague):
    empty = dashboard(reviewer, project)
    configure(project, double_percent=100)
    [item] = add_items(1)
    run_jobs()
    for person in (annotator, colleague):
        work(person, item)
        save(person, item, submit=True, seconds=5)
    assert dashboard(reviewer, project)["agreement"]["pairs"]
    project.items.update(is_withdrawn=True)
    empty["agreement"]["left_out"]["withdrawn"] = 1
    assert dashboard(reviewer, project) == empty
    assert [table(reviewer, project, name) for name in ("work", "people", "agreement")] == [[]] * 3


def test_figures_are_broken_down_by_a_metadata_key(
    project, add_items, reviewer, annotator, colleague, wenmai
):
    configure(project, double_percent=100)
    items = add_items(4)
    for item, year in zip(items, [2031, "2031", "=2032"], strict=False):
        project.items.filter(pk=item.pk).update(metadata={"年份": year})
    for item, labels in ((items[0], LABELS), (items[2], RIVAL)):
        save(annotator, item, submit=True, seconds=60)
        save(colleague, item, labels=labels, submit=True, seconds=120)

    groups = {one["value"]: one for one in dashboard(reviewer, project, by="年份")["groups"]}
    assert {
        value: (one["items"], one["finished"], one["agreement"]["scores"].get("relation"))
        for value, one in groups.items()
    } == {"2031": (2, 1, 100), "=2032": (1, 0, 50), "": (1, 0, None)}
    only = dashboard(reviewer, project, by="年份", value="=2032")
    assert (only["statuses"]["disputed"], only["labels"]) == (1, {})
    assert only["agreement"]["overall"] == groups["=2032"]["agreement"]
    assert dashboard(reviewer, project, by="年份", value="")["sizes"] == [{"value": 5, "count": 1}]

    def rows(name, *columns, **query):
        found = table(reviewer, project, name, by="年份", **query)
        return {tuple(row[column] for column in ("年份", *columns)) for row in found}

    assert ("2031", "90.0", "100.0") in rows("groups", "mean_active_seconds", "agreement_relation")
    assert ("'=2032", "relation", "50.0") in rows("agreement", "measure", "score")
    for name in ("work", "people"):
        assert rows(name, "person", value="2031") == {("2031", "annotator"), ("2031", "colleague")}
    printed = wenmai("report", project.name, "groups", "--by", "年份")
    assert list(csv.DictReader(io.StringIO(printed))) == table(
        reviewer, project, "groups", by="年份"
    )
