"""What a person who comes later may read of a text's earlier words. All names are fictional."""

import pytest

from annotate.corpus.models import Item
from annotate.projects.services import create_project
from annotate.work.models import Revision
from tests.support.api import approve, post, release, run_jobs, save, send_back, work
from tests.support.corrections import correct, mask, rewrite, split
from tests.support.routes import LOGGED_IN, ROUTES, calls
from tests.support.searching import add_gold, search, station
from tests.support.texts import LABELS, PARAGRAPHS

pytestmark = pytest.mark.django_db

NAME, MASKED = "欧阳青禾", "欧某"
FIRST = f"{NAME}说，{PARAGRAPHS[0]}"
ARTICLE = station(
    name=NAME,
    title=f"{NAME}的气象站",
    paragraphs=[FIRST, *PARAGRAPHS[1:]],
    topics=[f"{NAME}建了站。", None, None, None, None],
    lead=NAME,
    metadata={"人物": NAME},
)
JUDGMENT = {
    "text": f"{NAME}窃取手机。",
    "units": [{"start": 0, "end": 9, "head": [4, 6], "pattern": "single"}],
    "metadata": {"人物": NAME},
}


def everything(client, item):
    """The answer of each route that reads, and of each POST that stores nothing, by path."""
    item, answers = Item.objects.get(pk=item.pk), {}
    revisions = Revision.objects.filter(annotation__item=item)
    rows = {"projects": [item.project], "items": [item], "revisions": revisions}
    asked = [{}, {"by": "人物", "key": "人物"}]
    asked += [{"by": "人物", "release": one.pk} for one in item.project.releases.all()]
    for method, route in calls(" ".join([ROUTES["annotator"], ROUTES["reviewer"], LOGGED_IN])):
        for row in rows.get(route.partition("/")[0], [item]) if method == "GET" else ():
            path = f"/api/{route.replace('#', str(row.pk))}/"
            queries = asked if route.startswith("projects/#/") else [{}]
            answers[path] = "".join(client.get(path, one).getvalue().decode() for one in queries)
    bodies = [
        ("text/carry", {"edition": edition, "labels": item.final_labels})
        for edition in range(item.edition + 1)
    ]
    bodies += [("text/preview", {"edition": n, "steps": []}) for n in range(item.edition + 1)]
    bodies += [("reparse", {"prediction": one.pk}) for one in item.predictions.all()]
    for at, (route, body) in enumerate([*bodies, ("feedback", {})]):
        answers[f"{route} {at}"] = post(client, f"items/{item.pk}/{route}", **body).text
    return answers


def holding(words, answers):
    return [path for path, answer in answers.items() if words in answer]


@pytest.mark.parametrize("role", ["annotator", "reviewer"])
@pytest.mark.parametrize(("kind", "record"), [("articles", ARTICLE), ("judgments", JUDGMENT)])
def test_no_route_gives_a_masked_name_to_one_who_came_later(join, kind, record, role):
    project, lead, earlier = create_project("旧名", kind=kind), join("lead"), join("earlier")
    for person, own in ((lead, "admin"), (earlier, "annotator")):
        project.members.create(user=person.user, role=own)
    [item] = add_gold(project, [record])
    labels, first = work(earlier, item)["labels"], item.final_id
    save(earlier, item, labels=labels, submit=True)
    assert send_back(lead, item, earlier, text=f"{NAME}是谁？").status_code == 204
    save(earlier, item, base=1, labels=labels, submit=True)
    assert approve(lead, item, labels).status_code == 201
    place = search(lead, project)["hits"][0]["place"]
    post(lead, f"items/{item.pk}/examples", place=place, note=f"{NAME}一例")
    release(lead, project, "jsonl")
    post(earlier, f"items/{item.pk}/flags", text=f"{NAME}是真名。")
    note = {"source": f"{NAME}.txt", "status": "failed", "message": {"en": "", "zh": ""}}
    report = {"counts": {"failed": 1}, "notes": [note]}
    project.jobs.create(kind="predict", status="succeeded", report=report)
    assert correct(lead, item, mask(NAME, MASKED)).status_code == 200

    project.members.create(user=(later := join("later")).user, role=role)
    post(earlier, f"items/{item.pk}/threads", text=f"原文是{NAME}。", to=later.user.pk)
    answers = everything(later, item)
    assert holding(NAME, answers) == []
    history = f"/api/revisions/{first}/text/"
    shown = {history, f"/api/items/{item.pk}/threads/"}
    assert shown | {f"/api/projects/{project.pk}/guideline/labels/"} <= {*holding(MASKED, answers)}
    assert later.get(history).json()["is_closed"]
    assert [NAME in one.get(history).text for one in (earlier, lead)] == [True, True]


def test_practice_shows_no_masked_name(project, admin, annotator):
    [item] = add_gold(project, [ARTICLE], protect=True)
    post(admin, f"projects/{project.pk}/practice")
    run_jobs()
    correct(admin, item, mask(NAME, MASKED))
    post(annotator, f"projects/{project.pk}/practice")
    run_jobs()
    answers = everything(annotator, item)
    save(annotator, item, submit=True)
    after = everything(annotator, item)
    assert holding(NAME, answers) == holding(NAME, after) == []
    assert any(path.startswith("feedback") for path in holding(MASKED, after))


def test_only_a_change_of_words_before_ones_first_look_closes_an_edition(
    project, item, admin, annotator, colleague
):
    def is_open(client, edition):
        labels = LABELS | {"nodes": [], "topics": [None] * (6 if edition else 5)}
        answer = post(client, f"items/{item.pk}/text/carry", edition=edition, labels=labels)
        return answer.status_code == 200

    correct(admin, item, split(1, 17))
    assert is_open(colleague, 0)
    correct(admin, item, rewrite(1, "某镇的第一座山间气象站今天建成。"))
    work(annotator, item)
    correct(admin, item, mask("云岭", "某山"))
    assert [is_open(annotator, edition) for edition in range(4)] == [False, False, True, True]
    assert [is_open(colleague, edition) for edition in range(4)] == [False, False, False, True]
