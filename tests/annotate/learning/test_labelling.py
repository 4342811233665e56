"""The route that labels new texts. The tests do a worker's work while the request waits."""

import json
import threading
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from annotate.jobs.models import Job, Worker
from annotate.jobs.runner import run_job
from annotate.learning import labelling
from annotate.projects.services import create_project
from inference.schemes import ARGUMENTS
from tests.support.api import run_jobs
from tests.support.judgments import FACTS, JUDGMENT
from tests.support.texts import PARAGRAPHS, PLAIN


@pytest.fixture
def ask(admin, project, monkeypatch):
    Worker.objects.create(name="test", queues=["predict"], heartbeat_at=timezone.now())
    monkeypatch.setattr(labelling, "sleep", lambda _: run_jobs())

    def ask(texts, of=project, **fields):
        address = f"/api/models/{of.model_versions.get().pk}/labels/"
        body = {"texts": texts, **fields}
        return admin.post(address, body, format="json", headers={"Idempotency-Key": "once"})

    return ask


def test_articles_get_trees_and_nothing_is_stored(ask, settings):
    def stored():
        rows = {model: model._default_manager.count() for model in apps.get_models()}
        return rows, sorted(settings.MEDIA_ROOT.rglob("*"))

    before = stored()
    first, second = ask([PLAIN, "\n".join(PARAGRAPHS[:2])]).json()["results"]
    assert (first["paragraphs"], len(first["trace"])) == (PARAGRAPHS, 3)
    assert second["nodes"][0]["children"] == [[1, 1], [2, 2]]
    assert stored() == before


def test_judgments_get_heads_and_arguments(ask, admin, monkeypatch, tiny_argument_model):
    monkeypatch.setenv("WENMAI_STARTER_TAGGER", str(tiny_argument_model))
    judgments = create_project("虚构文书", kind="judgments", scheme=ARGUMENTS)
    judgments.members.create(user=admin.user, role="admin")
    texts = [JUDGMENT, "　张某盗窃手机。"]
    whole, short = (one["sentences"] for one in ask(texts, judgments).json()["results"])
    assert [JUDGMENT[one["start"] : one["end"]] for one in whole] == FACTS
    [unit] = short[0]["units"]
    assert (short[0]["start"], unit["head"]) == (1, [2, 4])
    assert [one["role"] for one in unit["arguments"]] == ["agent", "patient"]
    refused = ask(texts, judgments, take="facts")
    assert (refused.status_code, refused.json()["detail"][:16]) == (400, "Text 2: No facts")


@pytest.mark.parametrize("texts", [[], [""], ["文"] * 101, ["文" * 10_001] * 2, [{}], ["\x01文"]])
def test_bad_texts_and_too_many_are_refused(ask, texts):
    assert ask(texts).status_code == 400
    assert not Job.objects.filter(kind="label").exists()


def test_it_goes_ahead_of_the_rest_of_a_long_pre_annotation(ask, add_items, monkeypatch):
    add_items(2)
    bulk = Job.objects.get(kind="predict", status="queued")
    monkeypatch.setattr(labelling, "sleep", lambda _: run_job(bulk.pk, worker="test"))
    monkeypatch.setattr(labelling, "WAIT", timedelta(seconds=20))
    assert ask([PLAIN]).status_code == 200


def test_without_an_answer_it_says_why_and_leaves_no_text(ask, monkeypatch):
    monkeypatch.setattr(labelling, "WAIT", timedelta())
    late = ask([PLAIN])
    monkeypatch.setattr(labelling, "_threads", threading.Semaphore(0))
    busy = ask([PLAIN])
    Worker.objects.all().delete()
    alone = ask([PLAIN])
    assert [one.status_code for one in (late, busy, alone)] == [503, 429, 503]
    assert "No worker answered" in late.json()["detail"]
    assert "is running" in alone.json()["detail"]
    assert "texts" not in json.dumps(list(Job.objects.values_list("params")))


def test_the_texts_of_a_request_that_died_are_deleted(project):
    old, new = (Job.objects.create(project=project, kind="label") for _ in range(2))
    Job.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(minutes=3))
    labelling.delete_abandoned()
    assert list(Job.objects.filter(kind="label")) == [new]
