"""Texts are deleted while people work on them, each on a connection of their own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest
from django.db import connection

from annotate.corpus.models import Item
from annotate.jobs.models import Job
from annotate.removal import locking, rows
from annotate.search import indexing
from annotate.work import stepwise
from tests.support.api import post, run_jobs, save, send_back
from tests.support.searching import add_gold, place, search, station
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db(transaction=True)


def elsewhere(act, *args):
    try:
        return act(*args)
    finally:
        connection.close()


def erase_now(item):
    with ThreadPoolExecutor(1) as pool:
        deleting = locking.alone()(rows.delete_items)
        pool.submit(elsewhere, deleting, item.project, Item.objects.filter(pk=item.pk)).result()


def erased_before_the_first_write(item):
    """As if the write had waited for the erasure."""
    left = [item]

    def wrapper(execute, sql, *rest):
        if left and sql.startswith(("BEGIN", "INSERT", locking.SHARED)):
            erase_now(left.pop())
        return execute(sql, *rest)

    return connection.execute_wrapper(wrapper)


def test_a_request_that_waited_for_its_texts_erasure_gets_404(project, add_items, admin, annotator):
    def to(route, **body):
        return lambda item: post(admin, f"items/{item.pk}/{route}", **body)

    acts = {
        "open": lambda item: admin.get(f"/api/items/{item.pk}/"),
        "review": lambda item: admin.get(f"/api/items/{item.pk}/review/"),
        "history": lambda item: admin.get(f"/api/revisions/{item.final_id}/"),
        "save": lambda item: save(admin, item),
        "send back": lambda item: send_back(admin, item, annotator),
        "approve": to("review", labels=LABELS, base=0, basis="1", request_id="1"),
        "skip": to("skip"),
        "flag": to("flags", text="请看。"),
        "ask": to("threads", text="请看。", about="node", place=place(2, 3)),
        "example": to("examples", place=place(2, 3)),
        "correct": to("text", edition=0, steps=[{"action": "mask", "old": "青禾", "new": "某"}]),
    }
    statuses = {}
    for (name, act), item in zip(acts.items(), add_items(len(acts)), strict=True):
        save(annotator, item, submit=True)
        item.refresh_from_db()
        with erased_before_the_first_write(item):
            statuses[name] = act(item).status_code
    assert statuses == dict.fromkeys(acts, 404)


def test_a_search_that_waited_for_an_erasure_finds_the_other_texts(project, admin):
    gone, kept = add_gold(project, map(station, range(2)))
    indexing.index_all(project)
    with erased_before_the_first_write(gone):
        assert {hit["item"] for hit in search(admin, project)["hits"]} == {kept.pk}


def test_a_job_that_loses_a_text_runs_again_without_it(project, admin, monkeypatch):
    gone, _ = add_gold(project, map(station, range(2)))

    def erase_and_read(item, edition):
        monkeypatch.setattr(indexing, "content_at", real)
        erase_now(gone)
        gone.refresh_from_db()

    real = indexing.content_at
    monkeypatch.setattr(indexing, "content_at", erase_and_read)
    job = project.jobs.create(kind=indexing.INDEX.name)
    run_jobs()
    assert Job.objects.values_list("status", "crashes").get(pk=job.pk) == ("succeeded", 1)


@pytest.mark.parametrize("is_undone", [False, True], ids=["erased", "undone"])
def test_a_hundred_texts_go_while_three_people_search_and_flag(
    is_undone, project, admin, join, monkeypatch
):
    monkeypatch.setattr(stepwise, "AT_ONCE", 20)
    items, is_over = add_gold(project, map(station, range(100))), threading.Event()
    people, together = [join(name, "reviewer") for name in "甲乙丙"], threading.Barrier(4)
    indexing.index_all(project)

    def keep_working(client):
        statuses = set()
        together.wait()
        for item in cycle(items[people.index(client) :: 7]):
            statuses.add(post(client, f"items/{item.pk}/flags", text="请看。").status_code)
            statuses.add(client.get(f"/api/projects/{project.pk}/search/").status_code)
            if is_over.is_set():
                break
        return statuses

    if is_undone:
        job = post(admin, f"batches/{items[0].batch_id}/undo", delete_work=True).json()
    else:
        job = post(admin, f"projects/{project.pk}/erasures", filter={}, confirm=project.name).json()
    with ThreadPoolExecutor(3) as pool:
        working = [pool.submit(elsewhere, keep_working, client) for client in people]
        try:
            together.wait()
            run_jobs()
        finally:
            is_over.set()
    assert set().union(*(one.result() for one in working)) <= {200, 204, 404}
    assert Job.objects.values_list("status", "crashes").get(pk=job["id"]) == ("succeeded", 0)
    assert not project.items.exists()
