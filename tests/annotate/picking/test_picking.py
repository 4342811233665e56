"""The texts are fictional."""

import json

import pytest

from annotate.corpus.imports import import_files
from annotate.corpus.models import Prediction
from annotate.picking import pool
from annotate.projects.services import create_project
from annotate.work import stepwise
from tests.support.api import bulk, finish, post, run_jobs, save, take, upload
from tests.support.files import as_jsonl, in_memory
from tests.support.prose import babble
from tests.support.texts import PARAGRAPHS, RIVAL

pytestmark = pytest.mark.django_db


def article(seed, size=5):
    return [babble(100 * seed + at, 20) for at in range(size)]


def add(project, texts):
    records = [{"title": f"第{n}篇", "paragraphs": text} for n, text in enumerate(texts)]
    list(import_files(project, [in_memory("池.jsonl", as_jsonl(records))], gold=False))
    return list(project.items.order_by("pk"))


def pks(items):
    return [item.pk for item in items]


def set_confidences(project, values):
    run_jobs()
    for item, value in zip(project.items.order_by("pk"), values, strict=True):
        project.items.filter(pk=item.pk).update(confidence=value)


@pytest.fixture
def picked(project, admin):
    def picked(way=None, count=100, of=project, **wanted):
        body = {"count": count, "filter": wanted} | ({"way": way} if way else {})
        answer = post(admin, f"projects/{of.pk}/picks/preview", **body).json()
        return answer | {"ids": [row["id"] for row in answer["picks"]]}

    return picked


@pytest.fixture
def share(project, admin):
    def share(items, *people):
        body = {"items": pks(items), "people": [one.user.pk for one in people]}
        return post(admin, f"projects/{project.pk}/picks", **body)

    return share


@pytest.fixture
def listed(project, admin):
    def listed(client=admin, **query):
        rows = client.get(f"/api/projects/{project.pk}/items/", query).json()["results"]
        return {row["id"]: row["confidence"] for row in rows}

    return listed


def test_the_pool_has_no_text_in_hand_and_no_near_duplicate(project, admin, annotator, picked):
    twins = [article(seed) for seed in (0, 1, 2)]
    others = [article(seed) for seed in range(3, 8)]
    items = add(project, [*twins, *([*one[:4], one[4] + "完"] for one in twins), *others])
    finished, assigned, free, _, _, twin, flagged, withdrawn, test, begun, plain = items
    save(annotator, finished, submit=True)
    save(annotator, begun)
    post(annotator, f"items/{flagged.pk}/flags", text="有错字。")
    bulk(admin, project, "assign", items=[assigned.pk], person=annotator.user.pk)
    bulk(admin, project, "withdraw", items=[withdrawn.pk])
    bulk(admin, project, "part", items=[test.pk], part="test")
    run_jobs()
    for way in (None, "doubt", "length", "variety"):
        found = picked(way)
        assert sorted(found["ids"]) in (pks([free, plain]), pks([twin, plain]))
        assert (found["pool"], found["duplicates"], found["unread"]) == (5, 2, 0)
    assert picked(part="test")["ids"] == [test.pk]
    assert picked(withdrawn=True)["ids"] == []


def test_doubt_and_length_say_why(project, picked):
    a, b, c = pks(add(project, [article(1, 3), article(2, 6), article(3, 4)]))
    assert picked("doubt")["ids"] == []  # they wait for the model
    set_confidences(project, [0.5, 0.9, 0.2])
    assert picked("doubt", 2)["ids"] == [c, a]
    assert picked("doubt")["picks"][0]["reason"] == {"way": "doubt", "confidence": 0.2}
    assert picked("length")["ids"] == [b, c, a]
    assert picked("length", max_size=4)["ids"] == [c, a]


def test_a_tree_is_picked_for_disagreement_or_a_rare_relation(project, admin, picked):
    disputed, finished, rare = add(project, [PARAGRAPHS, article(1), article(2)])
    run_jobs()
    assert picked("disagreement")["ids"] == []
    theirs = as_jsonl([{"title": "第0篇", "paragraphs": PARAGRAPHS, **RIVAL}])
    finish(admin, upload(admin, project, {"他.jsonl": theirs}, predictions="甲"))
    nodes = project.items.get(pk=disputed.pk).prediction.result["nodes"]
    [row] = picked("disagreement")["picks"]
    count = sum("disagreement" in node for node in nodes)
    assert row["id"] == disputed.pk
    assert row["reason"] == {"way": "disagreement", "disputed": count, "decisions": len(nodes)}

    save(admin, finished, submit=True)
    for item, chance in ((disputed, 0.01), (rare, 0.3)):
        chances = {"Joint": 1 - chance, "Contrast": chance}
        node = {"ranking": [{"relation": name, "confidence": p} for name, p in chances.items()]}
        common = {"ranking": [{"relation": "Joint", "confidence": 1}]}
        Prediction.objects.filter(item=item).update(result={"nodes": [node, *[common] * 9]})
    [row] = picked("rare")["picks"]
    assert row["id"] == rare.pk
    assert row["reason"] == {"way": "rare", "label": "Contrast", "chance": 0.3, "used": 0}


def test_judgments_are_picked_in_every_way(admin, picked):
    project = create_project("虚构文书", kind="judgments")
    project.members.create(user=admin.user, role="admin")
    texts = ["张某盗窃手机。" * 12, "李某殴打辱骂他人。"]
    records = [{"document": f"判{n}", "text": text} for n, text in enumerate(texts)]
    list(import_files(project, [in_memory("判.jsonl", as_jsonl(records))], gold=False))
    run_jobs()
    for way in ("random", "doubt", "length", "variety"):
        assert sorted(picked(way, of=project)["ids"]) == pks(project.items.order_by("pk"))

    unit = {"start": 0, "end": 9, "head": [2, 4], "pattern": "modified"}
    theirs = as_jsonl([records[1] | {"units": [unit]}])
    finish(admin, upload(admin, project, {"判.jsonl": theirs}, predictions="甲"))
    last = project.items.order_by("pk").last()
    assert picked("disagreement", of=project)["ids"] == [last.pk]

    units = [{"pattern": "single"}] * 20 + [{"pattern": "coordinated", "confidence": 0.8}, {}]
    result = {"sentences": [{"split": {"units": units}}]}
    Prediction.objects.filter(item=last).update(result=result)
    assert picked("rare", of=project)["picks"][0]["reason"]["label"] == "coordinated"


def test_blind_texts_get_their_share_whatever_their_predictions(project, picked, listed):
    items = pks(add(project, map(article, range(8))))
    project.items.filter(pk__in=items[:4]).update(is_blind=True)
    answers = []
    for hidden in ([0.1, 0.2, 0.8, 0.9], [0.9, 0.8, 0.2, 0.1]):
        set_confidences(project, [*hidden, 0.5, 0.4, 0.6, 0.7])
        lists = [
            list(listed(**one).items()) for one in ({"sort": "confidence"}, {"max_confidence": 0.3})
        ]
        answers.append((picked("doubt", 4), lists))
    found, (ordered, _) = answers[0]
    assert answers[0] == answers[1]
    assert found["ids"][:2] == [items[5], items[4]]
    assert [row["reason"] for row in found["picks"][2:]] == [{"way": "blind"}] * 2
    assert ordered[4:] == [(pk, None) for pk in items[:4]]
    assert picked("disagreement", 4)["ids"] == []


def test_a_very_large_pool_is_sampled_and_says_so(project, picked, monkeypatch):
    add(project, map(article, range(5)))
    monkeypatch.setattr(pool, "MAX_READ", 3)
    monkeypatch.setattr(pool, "AT_ONCE", 2)
    assert [(len(one["ids"]), one["unread"]) for one in map(picked, ("variety", "length"))] == [
        (3, 2),
        (5, 0),
    ]


def test_texts_are_shared_out_by_length_and_only_once(
    project, annotator, colleague, share, picked, monkeypatch
):
    monkeypatch.setattr(stepwise, "AT_ONCE", 2)
    first, *items = add(project, [article(n, size) for n, size in enumerate([2, 3, 9, 4, 2])])
    shares = share(items, annotator, colleague).json()
    assert [(one["username"], len(one["items"]), one["size"]) for one in shares] == [
        ("annotator", 1, 9),
        ("colleague", 3, 9),
    ]
    assert take(annotator, project) == items[1].pk
    assert [one["items"] for one in share(items, annotator, colleague).json()] == [[], []]
    assert picked()["ids"] == [first.pk]
    assert project.events.filter(action="assign").count() == 3


def test_each_slot_goes_to_another_person_who_can_take_it(
    project, admin, annotator, colleague, outsider, share
):
    double, skipped, finished = items = add(project, map(article, range(3)))
    foreign = add(create_project("别的语料", kind="articles"), [article(9)])
    bulk(admin, project, "double", items=[double.pk])
    post(annotator, f"items/{skipped.pk}/skip")
    save(admin, finished, submit=True)
    assert share(items, annotator, outsider).status_code == 400
    shares = share(items + foreign, annotator, colleague).json()
    assert [one["items"] for one in shares] == [[double.pk], pks([double, skipped])]


def test_the_list_sorts_and_filters_by_length_and_confidence(
    project, admin, annotator, listed, wenmai
):
    a, b, c, d = pks(add(project, [article(n, size) for n, size in enumerate([3, 6, 4, 2])]))
    set_confidences(project, [0.5, 0.9, 0.2, None])
    assert list(listed(sort="-size")) == [b, c, a, d]
    assert list(listed(sort="size", page_size=2, page=2)) == [c, b]
    assert list(listed(sort="confidence").items()) == [(c, 0.2), (a, 0.5), (b, 0.9), (d, None)]
    assert list(listed(sort="-confidence")) == [b, a, c, d]
    assert list(listed(min_size=3, max_size=4)) == list(listed(max_confidence=0.5)) == [a, c]
    assert listed(max_size=0) == listed(max_confidence=0) == {}
    assert list(listed(annotator, sort="-confidence").items()) == [
        (pk, None) for pk in (a, b, c, d)
    ]
    assert listed(annotator, min_confidence=0) == {}
    assert bulk(admin, project, "part", {"min_confidence": 0.6}, part="dev")["matched"] == 1
    printed = wenmai("list_items", project.name, "--min-size", 4, "--max-confidence", 0.5)
    assert json.loads(printed)["id"] == c
