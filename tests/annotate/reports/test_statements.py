import csv
from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError

from annotate.projects.services import configure
from annotate.work.models import Note, Revision
from annotate.work.tutor.models import Attempt, Save
from tests.support.api import approve, bulk, post, save, send_back, work
from tests.support.corrections import correct, mask
from tests.support.searching import add_gold, search, station
from tests.support.texts import RIVAL

pytestmark = pytest.mark.django_db

FIGURES = ("texts", "size", "reviews", "seconds", "send_backs")
MARCH = {"first": "2021-03-01", "last": "2021-03-31"}
APRIL = {"first": "2021-04-01", "last": "2021-04-30"}


def get(client, project, route="", **query):
    return client.get(f"/api/projects/{project.pk}/statements/{route}", query)


def figures(client, project, **query):
    rows = get(client, project, **query).json()
    return {row["username"]: tuple(row[name] for name in FIGURES) for row in rows}


def happened(month, day, hour=12):
    """All that has no date in 2021 yet."""
    for table in (Revision, Note):
        when = datetime(2021, month, day, hour, tzinfo=UTC)
        table.objects.exclude(created_at__year=2021).update(created_at=when)


@pytest.fixture
def two_months(project, add_items, annotator, reviewer, admin):
    first, second = add_items(2)
    save(annotator, first, submit=True, seconds=100)
    save(annotator, second, seconds=40)
    happened(3, 31, hour=20)
    send_back(reviewer, first, annotator)
    save(annotator, first, base=1, labels=RIVAL, submit=True, seconds=130)
    save(annotator, second, base=1, submit=True, seconds=90)
    approve(reviewer, first)
    correct(admin, second, mask("青禾", "某某"))
    bulk(admin, project, "withdraw", items=[second.pk])
    happened(4, 2)
    return first, second


def test_a_text_counts_once_and_time_counts_when_it_was_spent(project, two_months, admin):
    assert figures(admin, project, **MARCH)["annotator"] == (1, 5, 0, 140, 0)
    assert figures(admin, project, **APRIL) == {
        "admin": (0, 0, 0, 0, 0),
        "annotator": (1, 5, 0, 80, 1),
        "reviewer": (0, 0, 1, 0, 0),
    }
    in_all = (2, 10, 0, 220, 1)
    assert figures(admin, project)["annotator"] == in_all
    assert figures(admin, project, zone="Asia/Shanghai", **APRIL)["annotator"] == in_all


def test_people_see_their_own_and_no_other(project, two_months, annotator, reviewer):
    [statement] = get(annotator, project, **APRIL).json()
    lines = [(one["item"], one["submitted"], one["seconds"]) for one in statement["lines"]]
    assert lines == [(two_months[1].pk, "2021-04-02", 50), (two_months[0].pk, None, 30)]
    assert list(figures(reviewer, project)) == ["reviewer"]
    for route in ("", "csv/"):
        assert get(reviewer, project, route, person=annotator.user.pk).status_code == 403
    for first, last in (("2021-04-02", "2021-04-01"), ("0001-01-01", "9999-12-31"), ("四月", "")):
        assert get(annotator, project, first=first, last=last).status_code == 400


def test_the_csv_and_the_command_give_the_same_rows(project, two_months, admin, annotator, wenmai):
    def rows(text):
        return list(csv.reader(text.splitlines()))

    def download(client):
        return rows(get(client, project, "csv/", **APRIL).getvalue().decode("utf-8-sig"))

    project.items.update(title="=1+1")
    command = "statements", project.name, "--from", APRIL["first"], "--to", APRIL["last"]
    assert download(admin) == rows(wenmai(*command))
    assert download(admin)[2] == ["annotator", "1", "5", "0", "80", "1"]
    assert download(annotator) == rows(wenmai(*command, "--person", "annotator"))
    assert download(annotator)[1][3:] == ["'=1+1", "5", "annotation", "2021-04-02", "50", "0"]
    with pytest.raises(CommandError, match="“4月1日” is not a date"):
        wenmai("statements", project.name, "--from", "4月1日")


def test_checks_and_proposals_count_as_texts_and_practice_as_time(project, annotator, admin):
    configure(project, check_percent=10)
    check, practice, protected = add_gold(project, map(station, range(3)), protect=True)
    for item in (check, practice):
        Attempt.objects.create(
            project=project, item=item, user=annotator.user, is_check=item == check
        )
    for item in (check, practice, protected):
        for base in range(2):
            seconds = work(annotator, item)["seconds"] + 10
            save(annotator, item, base=base, labels=RIVAL, submit=True, seconds=seconds)
    [statement] = get(annotator, project).json()
    assert [(one["activity"], one["seconds"]) for one in statement["lines"]] == [
        ("annotation", 20),
        ("practice", 20),
        ("annotation", 20),
    ]
    Save.objects.update(seconds=0)
    upgrade = import_module("annotate.work.tutor.migrations.0003_time_of_saves")
    upgrade.date_earlier_time(apps, None)
    assert figures(admin, project)["annotator"] == (2, 10, 0, 60, 0)


def test_a_relabelling_is_no_review(project, reviewer):
    add_gold(project, [station()])
    [hit] = search(reviewer, project, label="Joint")["hits"]
    cases = [{"revision": hit["revision"], "place": hit["place"]}]
    done = post(reviewer, f"projects/{project.pk}/relabellings", label="Sequence", cases=cases)
    assert done.json()["changed"] == 1
    assert figures(reviewer, project)["reviewer"] == (0, 0, 0, 0, 0)
    Revision.objects.filter(annotation__is_review=True).update(request_id="as it was stored")
    import_module("annotate.search.migrations.0003_mark_relabellings").mark(apps, None)
    assert figures(reviewer, project)["reviewer"] == (0, 0, 0, 0, 0)


def test_the_upgrade_dates_earlier_time_by_the_first_submission(project, two_months, admin):
    Revision.objects.update(seconds=0)
    import_module("annotate.work.migrations.0007_time_of_saves").date_earlier_time(apps, None)
    seconds = [figures(admin, project, **month)["annotator"][3] for month in (MARCH, APRIL)]
    assert seconds == [130, 90]
