"""What a person must not see before they have answered."""

import pytest

from annotate.projects.services import configure
from tests.support.api import approve, post, run_jobs, save, take, work
from tests.support.routes import ROUTES, calls
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db

SECRET = "只在第一份答案里的话"


@pytest.mark.parametrize("role", ROUTES)
def test_no_route_shows_the_first_answer_until_both_are_in(role, project, item, colleague, request):
    second = request.getfixturevalue(role)
    configure(project, double_percent=100)
    run_jobs()
    seen = work(colleague, item)["prediction"]["id"]
    save(colleague, item, labels=LABELS | {"lead": SECRET}, submit=True, prediction=seen)
    assert take(second, project) == item.pk
    rows = {"projects": project, "items": item, "revisions": item.annotations.get().submission}

    def everything():
        routes = [route for method, route in calls(" ".join(ROUTES.values())) if method == "GET"]
        return "".join(
            second.get(f"/api/{route.replace('#', str(row.pk))}/").getvalue().decode()
            for route in routes
            if (row := rows.get(route.partition("/")[0]))
        )

    assert SECRET not in everything()
    assert post(second, f"projects/{project.pk}/exports", format="jsonl").status_code in (400, 403)
    if role != "annotator":
        figures = second.get(f"/api/projects/{project.pk}/dashboard/").json()
        assert (figures["labels"], figures["corrections"]) == ({}, [])
        assert approve(second, item, opened={"revision": 0, "basis": "0"}).status_code == 409
    save(second, item, submit=True)
    assert (SECRET in everything()) == (role != "annotator")


def test_a_blind_item_shows_its_prediction_by_no_route(project, item, annotator):
    configure(project, blind_percent=100)
    run_jobs()
    prediction = item.predictions.get().pk
    assert post(annotator, f"items/{item.pk}/reparse", prediction=prediction).status_code == 400
    opened = work(annotator, item)
    assert (opened["is_blind"], opened["prediction"], opened["labels"]["nodes"]) == (True, None, [])
    save(annotator, item, prediction=prediction)
    assert (work(annotator, item)["prediction"], item.annotations.get().prediction) == (None, None)
