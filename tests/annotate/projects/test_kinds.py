import pytest

from annotate.projects import kinds
from annotate.projects.models import Project
from tests.support.api import approve, post, release, save, take, work
from tests.support.moods import Moods

pytestmark = pytest.mark.django_db


@pytest.fixture
def project(db, monkeypatch, wenmai, tmp_path):
    monkeypatch.setattr(kinds, "_registry", dict(kinds._registry))
    kinds.register(Moods)
    (tmp_path / "虚构.txt").write_text("雨停了。\n桥塌了。\n", encoding="utf-8")
    wenmai("import_corpus", "情绪", tmp_path / "虚构.txt", "--kind", "moods", "--start-glad")
    return Project.objects.get()


def test_a_third_kind_goes_from_import_to_export(project, admin, reviewer, annotator, colleague):
    settings = admin.patch(f"/api/projects/{project.pk}/", {"double_percent": 100}, format="json")
    assert settings.json()["start_glad"] is True
    assert not project.model_versions.exists()
    assert not project.jobs.exists()
    item = project.items.get(pk=take(annotator, project))
    assert take(colleague, project) == item.pk
    assert work(annotator, item)["labels"] == {"mood": "glad"}
    assert save(annotator, item, labels={"mood": "cross"}).json()["detail"] == "That is no mood."
    save(annotator, item, labels={"mood": "glad"}, submit=True)
    save(colleague, item, labels={"mood": "very sad"}, submit=True)
    assert take(reviewer, project, review=True) == item.pk
    assert approve(reviewer, item, labels={"mood": "very sad"}).status_code == 201
    assert release(admin, project, "tsv")["moods.tsv"].decode() == "雨停了。\tvery sad\n"
    assert post(admin, f"projects/{project.pk}/exports", format="mcdtb").status_code == 400


def test_a_project_gives_its_own_scheme(project, annotator):
    scheme = annotator.get(f"/api/projects/{project.pk}/scheme/").json()
    assert [label["name"] for label in scheme["labels"]] == ["glad", "very sad"]
