import pytest

from annotate.projects.services import configure
from tests.support.api import post, save, send_back, take
from tests.support.texts import RIVAL

pytestmark = pytest.mark.django_db


def to_do(client, project):
    counts = client.get(f"/api/projects/{project.pk}/to-do/").json()
    return {name: count for name, count in counts.items() if count}


def test_each_person_is_told_what_waits_for_them(project, item, admin, annotator, reviewer):
    configure(project, double_percent=100)
    assert to_do(annotator, project) == {"has_more": True}
    assert not item.assignments.exists()
    take(annotator, project)
    assert to_do(annotator, project) == {"held": 1, "has_more": True}
    save(annotator, item, submit=True)
    save(admin, item, labels=RIVAL, submit=True)
    assert (to_do(annotator, project), to_do(reviewer, project)) == ({}, {"disputed": 1})
    send_back(reviewer, item, annotator)
    assert to_do(annotator, project) == {"returned": 1, "held": 1, "has_more": True}
    assert "returned" not in to_do(admin, project)
    post(annotator, f"items/{item.pk}/flags", text="第二段不完整。")
    assert (to_do(annotator, project), to_do(reviewer, project)) == ({}, {"flagged": 1})
