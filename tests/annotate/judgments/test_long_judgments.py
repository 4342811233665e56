"""A long judgment is several items, and is treated as one. The texts are fictional."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotate.corpus import arrivals
from annotate.corpus.imports import import_files
from annotate.corpus.pieces import with_pieces
from annotate.work.final_annotation import settle
from annotate.work.models import Assignment
from tests.support.api import bulk, finish, release, upload
from tests.support.corrections import correct, mask, rewrite
from tests.support.files import as_jsonl, in_memory, zipped
from tests.support.judgments import as_line, marked

pytestmark = pytest.mark.django_db

COURT = {"法院": "青禾县人民法院"}


def facts(count, thief="张三丰"):
    return [f"{thief}盗窃第{number}部手机。" for number in range(count)]


def whole(count=230, closing="", **metadata):
    return {"text": "经审理查明：" + "".join(facts(count)) + closing, **COURT, **metadata}


def labelled(count=230, name="长案"):
    """As an export of an earlier release had it: only the first sentence has the metadata."""
    first, *others = (as_line(marked(s.replace("盗窃", "[盗窃]"), name)) for s in facts(count))
    return [first | {"metadata": COURT}, *others]


def add(project, records, **use):
    files = [in_memory("文书.jsonl", as_jsonl(records))]
    return list(import_files(project, files, **{"gold": False} | use))


def column(project, name):
    return list(project.items.order_by("pk").values_list(name, flat=True))


def test_withdrawing_by_court_leaves_no_sentence_in_a_release(project, admin):
    add(project, [*labelled(), as_line(marked("李某[抢劫]他人。", "短案"))], gold=True)
    wanted = {"key": "法院", "value": COURT["法院"]}
    assert bulk(admin, project, "withdraw", wanted) == {"changed": 3, "matched": 3}
    released = b"".join(release(admin, project, "jsonl").values()).decode()
    assert "李某抢劫" in released
    assert "张三丰" not in released


def test_an_action_on_one_piece_acts_on_all(project, admin, annotator):
    add(project, [whole(), whole(3, 法院="云岭县人民法院")])
    assert column(project, "metadata")[:3] == [COURT] * 3
    second = column(project, "pk")[1]
    done = bulk(admin, project, "assign", items=[second], person=annotator.user.pk)
    assert done == {"changed": 3, "matched": 3, "pieces": 2}
    assert Assignment.objects.count() == 3
    details = {"part": "test", "metadata": {"案由": "盗窃"}}
    admin.patch(f"/api/items/{second}/details/", details, format="json")
    assert column(project, "part") == ["test"] * 3 + [""]
    assert [one.get("案由") for one in column(project, "metadata")] == ["盗窃"] * 3 + [None]
    bulk(admin, project, "withdraw", items=[second])
    assert column(project, "is_withdrawn") == [True] * 3 + [False]
    assert with_pieces(project, project.items.filter(pk=second)).count() == 3
    assert bulk(admin, project, "restore", items=[second])["changed"] == 3


def test_sentences_with_metadata_of_their_own_share_only_a_part_and_masks(
    project, admin, monkeypatch
):
    monkeypatch.setattr(arrivals, "AT_ONCE", 2)
    add(project, [line | {"metadata": {"序号": at}} for at, line in enumerate(labelled(3))])
    first = project.items.earliest("pk")
    assert bulk(admin, project, "withdraw", items=[first.pk])["changed"] == 1
    assert bulk(admin, project, "part", items=[first.pk], part="dev")["changed"] == 3
    correct(admin, first, mask("张三丰", "张某"))
    assert "张三丰" not in str(column(project, "content"))


def test_a_retyped_piece_joins_its_judgment(project, admin):
    add(project, [whole()])
    add(project, [{"text": whole()["text"].replace("第5部", "第五部"), **COURT}])
    assert column(project, "first_piece") == [column(project, "pk")[0]] * 4
    correct(admin, project.items.latest("pk"), mask("张三丰", "张某"))
    assert "张三丰" not in str(column(project, "content"))


def test_stored_judgments_are_made_whole(project):
    own = [line | {"metadata": {"序号": at}} for at, line in enumerate(labelled(2, "散句"))]
    add(project, [whole(), *labelled(101), *own, whole(3)])
    linked, ids = column(project, "first_piece"), column(project, "pk")
    project.items.update(first_piece=None)
    project.items.filter(pk__in=[ids[1], ids[2], ids[4]]).update(metadata={})
    project.items.filter(pk=ids[1]).update(part="test", metadata={"备注": "手填"})
    project.items.filter(pk__in=[ids[0], ids[5]]).update(is_withdrawn=True)

    import_module("annotate.corpus.migrations.0010_whole_judgments").make_whole(apps, None)
    assert (
        column(project, "first_piece")
        == linked
        == [*[ids[0]] * 3, *[ids[3]] * 2, *[ids[5]] * 2, None]
    )
    assert column(project, "metadata") == [
        *[COURT | {"备注": "手填"}] * 3,
        *(COURT, COURT, {"序号": 0}, {"序号": 1}, COURT),
    ]
    assert column(project, "part") == ["test"] * 3 + [""] * 5
    assert column(project, "is_withdrawn") == [*[True] * 3, False, False, True, False, False]


def test_a_mask_reaches_the_titles_and_what_was_left_out(project, admin):
    add(project, [whole(closing="\n上述事实，有证人王五常的证言证实。")])
    assert column(project, "title")[2].endswith("张三 (3)")
    last = project.items.latest("pk")
    correct(admin, last, mask("王五常", "王某某"))
    assert column(project, "edition") == [1] * 3
    left_out = admin.get(f"/api/projects/{project.pk}/left-out/").json()["results"]
    assert "证人王某某" in json.dumps(left_out, ensure_ascii=False)
    correct(admin, last, mask("张三丰", "某"))
    assert "张" not in "".join(column(project, "title"))


@pytest.mark.parametrize("use", [{}, {"gold": True}, {"predictions": "他系统"}])
def test_more_pieces_take_no_more_queries(project, admin, use):
    def queries(count, *steps):
        add(
            project,
            labelled(count, f"案{count}") if use else [whole(count, 案号=f"案{count}")],
            **use,
        )
        first = project.items.get(pk=project.items.latest("pk").first_piece)
        with CaptureQueriesContext(connection) as made:
            for step in (
                mask("张三丰", "张某"),
                mask("手机", "电话机"),
                rewrite(2, "某盗窃第1部电话机。"),
            ):
                assert correct(admin, first, step).status_code == 200
        return len(made)

    assert queries(101) >= queries(401)
    stored = list(project.items.order_by("pk").values())
    assert not any(word in str(column(project, "content")) for word in ("张三丰", "手机"))
    if "predictions" in use:
        assert all(item.prediction.edition == item.edition for item in project.items.all())
    if "gold" in use:
        for item in project.items.all():
            assert item.final.edition == item.edition
            assert item.final.labels["sentences"][-1]["units"][0]["head"] == [2, 4]
            settle(item)
        assert list(project.items.order_by("pk").values()) == stored


def test_parts_that_share_a_document_are_reported(project, admin):
    first, second = (as_jsonl([line]) for line in labelled(2))
    other = as_jsonl([as_line(marked("李某[抢劫]他人。", "短案"))])
    files = {"语料.zip": zipped({"train/a.jsonl": first, "test/b.jsonl": second + other})}
    report = finish(admin, upload(admin, project, files, gold=True))["report"]
    assert report["counts"] == {"imported": 3, "overlap": 1}
    assert "from the same document" in report["notes"][0]["message"]["en"]
