"""Arguments and event types, from a save to an export. The judgments are fictional."""

import csv
import io
import json
import re

import pytest

from annotate.corpus.imports import import_files
from annotate.projects.agreement import measure, tally_labels
from annotate.projects.kinds import get_kind
from annotate.projects.models import Member, Project
from annotate.projects.services import create_project
from inference.errors import WenmaiError
from inference.schemes import ARGUMENTS, HEADS, Scheme
from tests.support.api import finish, post, release, run_jobs, save, work
from tests.support.files import in_memory
from tests.support.searching import lines, search

pytestmark = pytest.mark.django_db

SCHEME = ARGUMENTS.to_dict() | {"events": [{"name": "Theft"}, {"name": "Sale"}]}
TEXT = "被告人张某盗走手机，后卖给李某。"


def argument(role, words, text=TEXT, **more):
    return {"role": role, "span": list(re.search(words, text).span()), **more}


AGENT, PHONE, BUYER = (
    argument("agent", "被告人张某"),
    argument("patient", "手机"),
    argument("recipient", "李某"),
)


def labels(first=(AGENT, PHONE), second=(AGENT, PHONE, BUYER), accepted=True, **more):
    units = [
        {"start": 0, "end": 10, "head": [5, 7], "pattern": "modified", "event": "Theft", **more},
        {"start": 10, "end": 16, "head": [11, 13], "pattern": "modified"},
    ]
    units = [
        unit | {"arguments": list(one)} for unit, one in zip(units, (first, second), strict=True)
    ]
    return {"sentences": [{"units": units, "accepted": accepted}]}


def as_jsonl(document="甲", text=TEXT, given=None):
    units = (given or labels())["sentences"][0]["units"]
    return json.dumps({"document": document, "text": text, "units": units}) + "\n"


def load(project, files, *, gold=True):
    return list(import_files(project, [in_memory(*one) for one in files.items()], gold=gold))


def said(text, given):
    """Each head with its arguments' words."""
    return [
        [text[slice(*span)] for span in (unit["head"], *(a["span"] for a in unit["arguments"]))]
        for unit in given["units"]
        if unit["head"]
    ]


@pytest.fixture
def project():
    scheme = Scheme.from_dict(SCHEME)
    return create_project("虚构文书", kind="judgments", scheme=scheme, has_starter=False)


@pytest.fixture
def item(project):
    load(project, {"a.jsonl": json.dumps({"document": "甲", "text": TEXT})}, gold=False)
    return project.items.get()


def test_a_draft_knows_what_the_model_may_change_and_a_submission_does_not(item, annotator):
    drafted = PHONE | {"confidence": 0.5}
    draft = labels([AGENT, drafted], accepted=False, cleared=["time"], is_stale=True)
    assert save(annotator, item, labels=draft).status_code == 201
    assert work(annotator, item)["labels"] == draft
    assert save(annotator, item, 1, draft, submit=True).status_code == 201
    assert work(annotator, item)["labels"] == labels()


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (labels([argument("victim", "手机")]), "must be one of agent"),
        (labels([argument("agent", "张某盗")]), "overlaps its head"),
        (labels(event="Arson"), "must be one of Theft, Sale"),
    ],
)
def test_what_does_not_fit_the_scheme_or_the_sentence_is_refused(item, annotator, wrong, reason):
    assert reason in save(annotator, item, labels=wrong).json()["detail"]


def test_the_model_drafts_arguments_and_drafts_again_for_another_head(
    tiny_argument_model, monkeypatch, admin
):
    monkeypatch.setenv("WENMAI_STARTER_TAGGER", str(tiny_argument_model))
    project, text = create_project("有模型", kind="judgments"), "当日，张某盗窃手机，李某抢劫他人。"
    Member.objects.create(project=project, user=admin.user, role="admin")
    load(project, {"a.jsonl": json.dumps({"document": "甲", "text": text})}, gold=False)
    run_jobs()
    item = project.items.get()
    opened = work(admin, item)
    [sentence] = opened["labels"]["sentences"]
    assert said(text, sentence) == [["盗窃", "当日", "张某", "手机"], ["抢劫", "李某", "他人"]]
    assert all(one["confidence"] > 0.5 for one in sentence["units"][0]["arguments"])
    assert save(admin, item, labels=opened["labels"]).status_code == 201
    assert work(admin, item)["labels"] == opened["labels"]

    units = [{"start": 0, "end": 10, "head": None}, {"start": 10, "end": 17, "head": [12, 13]}]
    asked = {"prediction": opened["prediction"]["id"], "sentence": 1, "units": units}
    nothing, drafted = post(admin, f"items/{item.pk}/arguments", **asked).json()["arguments"]
    assert nothing == []
    assert ("agent", [10, 12]) in [(one["role"], one["span"]) for one in drafted]
    for wrong in ({"sentence": 2}, {"units": units[:1]}, {"prediction": 10**6}):
        assert post(admin, f"items/{item.pk}/arguments", **asked | wrong).status_code == 400


def test_a_project_without_roles_takes_no_arguments_and_shows_none_of_a_models():
    kind, content = get_kind("judgments", HEADS.to_dict()), {"sentences": [{"text": TEXT}]}
    with pytest.raises(WenmaiError, match="scheme has no roles"):
        kind.clean(content, labels(), complete=True)
    [sentence] = kind.start_from(content, kind.as_result(labels()))["sentences"]
    assert [set(unit) for unit in sentence["units"]] == [{"start", "end", "head", "pattern"}] * 2


@pytest.mark.parametrize(
    ("step", "heads", "is_touched"),
    [
        (
            {"action": "mask", "old": "张某", "new": "张某甲"},
            [["盗走", "被告人张某甲", "手机"], ["卖给", "被告人张某甲", "手机", "李某"]],
            False,
        ),
        (
            {"action": "rewrite", "number": 1, "text": "当日，被告人张某盗走手机，后卖给。"},
            [["盗走", "被告人张某", "手机"], ["卖给", "被告人张某", "手机"]],
            True,
        ),
        (
            {"action": "split", "number": 1, "offset": 10},
            [["盗走", "被告人张某", "手机"], ["卖给", "李某"]],
            True,
        ),
    ],
)
def test_arguments_follow_a_correction_of_the_text(item, step, heads, is_touched):
    kind = item.project.get_kind()
    changed = kind.text.apply(item.content, step)
    carried = changed.carry(labels())
    after = kind.clean(changed.content, carried.labels, complete=False)["sentences"]
    texts = [sentence["text"] for sentence in changed.content["sentences"]]
    assert [head for pair in zip(texts, after, strict=True) for head in said(*pair)] == heads
    assert carried.touched is is_touched
    assert after[0]["units"][-2 if len(after) == 1 else 0]["event"] == "Theft"


def test_agreement_counts_arguments_apart_from_heads(project):
    other = labels(second=[AGENT, BUYER | {"role": "patient"}], event="Sale")
    found = measure([tally_labels(project.get_kind(), labels(), other)])
    assert found.scores == {"span": 100, "pattern": 100, "event": 50, "role": 200 * 3 / 9}
    assert ("recipient", "patient", 1) in [tuple(vars(c).values()) for c in found.confusion["role"]]


def test_the_tutor_names_each_wrong_argument(item):
    given = labels(
        [argument("agent", "张某"), PHONE | {"role": "means"}],
        [AGENT, argument("time", "后"), PHONE],
        event="Sale",
    )
    mistakes = item.project.get_kind().cases.mistakes(item.content, given, labels(), None)
    assert [one.message["en"] for one in mistakes] == [
        "The event type of “盗走” is Theft.",
        "The Agent of “盗走” is “被告人张某”, and not “张某”.",
        "“手机” is the Patient of “盗走”, and not its Means.",
        "“卖给” lacks its Recipient, “李某”.",
        "“后” is no argument of “卖给”.",
    ]


def test_roles_are_renamed_merged_and_retired_and_come_back(project, admin):
    load(project, {"a.jsonl": as_jsonl()})

    def change(**edit):
        project.refresh_from_db()
        path = f"projects/{project.pk}/scheme/changes"
        return post(admin, path, base=project.scheme_digest, **edit)

    def units():
        return work(admin, project.items.get())["labels"]["sentences"][0]["units"]

    assert "another sort" in change(moves={"agent": "single"}).json()["detail"]
    edit = {"moves": {"agent": "施事", "recipient": "patient"}, "retire": ["Theft"]}
    assert "Labels that change: 4." in change(**edit).json()["detail"]
    assert change(**edit, confirm=True).status_code == 200
    assert [one["role"] for one in units()[1]["arguments"]] == ["施事", "patient", "patient"]
    assert "event" not in units()[0]

    refusal = change(scheme=HEADS.to_dict()).json()["detail"]
    assert "Arguments that are removed with their role: 5." in refusal
    assert change(scheme=HEADS.to_dict(), confirm=True).status_code == 200
    assert not any("arguments" in unit for unit in units())
    assert change(undo=project.scheme_edits.earliest("pk").pk, confirm=True).status_code == 200
    assert units() == labels()["sentences"][0]["units"]


def test_a_role_may_have_a_key_that_a_pattern_may_not(project, admin):
    def detail(layer, key):
        scheme = SCHEME | {layer: [*SCHEME[layer], {"name": "new", "key": key}]}
        path = f"projects/{project.pk}/scheme/preview"
        return post(admin, path, base=project.scheme_digest, scheme=scheme).json().get("detail")

    assert detail("roles", "s") is None
    assert all("the editor uses it" in detail(*one) for one in [("roles", "h"), ("events", "c")])


def test_exports_hold_arguments_or_say_that_they_do_not(project, admin):
    load(project, {"a.jsonl": as_jsonl() + as_jsonl("=乙", TEXT.replace("张", "王"))})
    lines = release(admin, project, "jsonl")["a.jsonl"].splitlines()
    assert json.loads(lines[0]) == json.loads(as_jsonl())

    table = release(admin, project, "csv")["events.csv"].decode("utf-8-sig")
    rows = [
        [row[key] for key in ("document", "agent", "head", "event", "patient", "recipient")]
        for row in csv.DictReader(io.StringIO(table))
    ]
    assert rows[:3] == [
        ["甲", "被告人张某", "盗走", "Theft", "手机", ""],
        ["甲", "被告人张某", "卖给", "", "手机", "李某"],
        ["'=乙", "被告人王某", "盗走", "Theft", "手机", ""],
    ]
    [loss] = project.get_kind().files.losses("bio", project.items.first().to_document())
    assert "Arguments and event types were left out" in loss["en"]


def test_a_new_project_takes_a_brat_export_with_its_event_types(project, admin, wenmai, tmp_path):
    load(project, {"a.jsonl": as_jsonl()})
    files = release(admin, project, "brat")
    assert {"annotation.conf", "甲.txt", "甲.ann"} <= set(files)
    (folder := tmp_path / "brat").mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    wenmai("import_corpus", "又一个", folder, "--kind", "judgments", "--gold")
    again = Project.objects.get(name="又一个")
    assert again.get_kind().scheme.event_names == ("Theft",)
    assert again.items.get().final_labels == labels()


def test_arguments_are_searched_and_one_of_two_that_share_words_is_relabelled(
    project, admin, wenmai
):
    load(project, {"a.jsonl": as_jsonl()})

    def found(**query):
        hits = search(admin, project, **query)["hits"]
        return [(hit["keyword"], hit["label"], hit["head"]) for hit in hits]

    def relabel(to, **query):
        cases = search(admin, project, **query)["hits"]
        return post(admin, f"projects/{project.pk}/relabellings", cases=cases, label=to).json()

    assert found() == [("盗走", "modified", None), ("卖给", "modified", None)]
    assert found(label="Theft") == [("盗走", "Theft", None)]
    assert found(layer="roles", text="某", head="卖给") == [
        ("被告人张某", "agent", "卖给"),
        ("李某", "recipient", "卖给"),
    ]
    [line] = lines(wenmai("search", project.name, "--role", "patient", "--head", "盗走"))
    assert (line["role"], line["head"], line["keyword"]) == ("patient", "盗走", "手机")

    sweep = relabel("means", label="patient", head="卖给")["sweep"]
    assert [label for _, label, _ in found(layer="roles", opens="手机")] == ["patient", "means"]
    assert post(admin, f"relabellings/{sweep}/undo").json()["changed"] == 1
    assert relabel("Sale", head="卖给")["changed"] == 1
    assert found(layer="events") == [("盗走", "Theft", None), ("卖给", "Sale", None)]
    assert (
        relabel("agent", head="卖给")["changed"] == relabel("single", label="agent")["changed"] == 0
    )

    tables = admin.get(f"/api/projects/{project.pk}/statistics/").json()["tables"]
    rows = {table["name"]: table["rows"] for table in tables}
    assert rows["roles"][:3] == [["Agent", 2, 40], ["Patient", 2, 40], ["Recipient", 1, 20]]
    assert [row[1] for row in rows["labels"]] == [2, 0, 0, 0, 0]


def test_the_audit_finds_a_wrong_role_and_corrects_only_that_argument(project, admin):
    wrong = labels(second=[AGENT, PHONE | {"role": "time"}, BUYER])
    texts = [as_jsonl(name, TEXT.replace("张", name)) for name in "赵钱孙周吴郑王冯陈"]
    load(project, {"a.jsonl": "".join(texts) + as_jsonl(given=wrong)})
    finish(admin, post(admin, f"projects/{project.pk}/audit"))
    [finding] = admin.get(f"/api/projects/{project.pk}/audit/").json()["findings"]
    hit = finding["hit"]
    assert (hit["keyword"], hit["head"], finding["proposed"]) == ("手机", "卖给", "patient")
    post(admin, f"findings/{finding['id']}", label="patient", revision=hit["revision"])
    assert project.items.latest("pk").final_labels == labels()
