import csv
import io

import pytest

from annotate.projects.services import configure
from tests.support.api import run_jobs, save, send_back, work
from tests.support.texts import RIVAL

pytestmark = pytest.mark.django_db


def dashboard(client, project, **query):
    return client.get(f"/api/projects/{project.pk}/dashboard/", query).json()


def table(client, project, name):
    data = client.get(f"/api/projects/{project.pk}/tables/{name}/").getvalue()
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
    assert figures["models"] == [{"version": 1, "items": 2, "unchanged": 2}]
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
    assert scores == {"span": "75.0", "nuclearity": "75.0", "relation": "50.0"}


def test_a_cell_that_opens_like_a_formula_stays_text(project, item, reviewer, join):
    project.items.update(title='=1+1,"甲"')
    save(join("@某人", "annotator"), item, submit=True)
    [row] = table(reviewer, project, "work")
    assert (row["title"], row["person"]) == ('\'=1+1,"甲"', "'@某人")


@pytest.mark.parametrize("zone", ["Nowhere/Land", "../x", "Asia"])
def test_an_unknown_time_zone_is_refused(project, reviewer, zone):
    assert "zone" in dashboard(reviewer, project, zone=zone)["fields"]
