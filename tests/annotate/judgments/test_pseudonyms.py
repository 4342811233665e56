"""Pseudonyms on import, in bulk and from the command line. All of these people are fictional."""

import json
import os
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotate.corpus.imports import import_files
from annotate.jobs.models import Job
from annotate.projects.services import create_project
from annotate.server.scheduling import tidy
from tests.support.api import finish, post, run_jobs, upload, work
from tests.support.corrections import final_labels
from tests.support.files import as_jsonl, in_memory

pytestmark = pytest.mark.django_db

FACTS = "经审理查明：张建国伙同张丽盗走郝敏的手机。张丽将手机卖给大头。"
TEXT = (
    "某某市某某区人民法院于近日开庭审理了一起盗窃案件，被告人张建国到庭。\n"
    f"被告人张丽，女，电话13800001111。\n{FACTS}\n本院认为，张建国构成盗窃罪。\n审判员周敏"
)
SECRETS = ["张建", "张丽", "郝敏", "大头", "13800001111", "邱峰"]
FILES = {
    "张建国盗窃案.html": "<p>" + TEXT.replace("\n", "</p><p>") + "</p><p hidden>郝敏的下落</p>",
    "表.jsonl": as_jsonl([{"text": FACTS, "案件名称": "张丽案", "当事人": "邱峰"}]),
    "邱峰.txt": "这里没有事实。",
}
UNIT = {"start": 0, "end": 16, "head": [8, 10], "pattern": "single"}
ARGUMENTS = [{"role": "agent", "span": [0, 8]}, {"role": "patient", "span": [10, 15]}]
LABELLED = [
    {"document": "郝敏案", "text": text, "units": [UNIT | {"arguments": ARGUMENTS}]}
    for text in ("被告人欧阳文博又盗走郝敏的手机。", "其后欧阳文博再次盗走邱峰的现金。")
]


@pytest.fixture
def project(db):
    return create_project("虚构文书", kind="judgments", has_starter=False)


def leaks(*things):
    held = " ".join(map(str, things))
    return [one for one in SECRETS if one in held or json.dumps(one)[1:-1] in held]


def stored_files(settings):
    return [path for path in (settings.MEDIA_ROOT / "uploads").rglob("*") if path.is_file()]


def staged(admin, project, files):
    return f"uploads/{upload(admin, project, files, to='uploads').json()['id']}"


def quoted(sentence, unit):
    return [
        sentence[slice(*span)] for span in (unit["head"], *(a["span"] for a in unit["arguments"]))
    ]


def test_an_import_never_writes_a_name_to_the_database_and_keeps_no_file(project, admin, settings):
    wishes = {"add": ["大头"], "spare": ["周敏"]}
    with CaptureQueriesContext(connection) as queries:
        path = staged(admin, project, FILES)
        shown = post(admin, f"{path}/preview", pseudonyms=wishes).json()
        job = finish(admin, post(admin, f"{path}/import", pseudonyms=wishes))
    assert {one["old"]: one["new"] for one in shown["replaced"]}["张建国"] == ["张某甲"]
    assert job["report"]["counts"].items() >= {"imported": 2, "refused": 1, "left_out": 1}.items()
    first, second = project.items.order_by("pk")
    assert (first.source, first.title[-6:]) == ("张某甲盗窃案.html", "被告人张某甲")
    assert first.content["sentences"][1]["text"] == "张某乙将手机卖给大某。"
    assert first.content["text"].endswith("审判员周敏")
    assert (second.title, second.metadata["当事人"]) == ("张某乙案", "邱某")
    assert not leaks(*(query["sql"] for query in queries))
    assert not leaks(*(list(table._base_manager.values()) for table in apps.get_models()))
    assert not stored_files(settings)


def test_a_job_that_runs_again_after_deleting_its_files_keeps_its_counts(project, admin):
    job = finish(admin, upload(admin, project, FILES, pseudonymise=True))
    Job.objects.filter(pk=job["id"]).update(status="queued", report=None)
    run_jobs()
    assert Job.objects.get(pk=job["id"]).report["counts"] == job["report"]["counts"]


def test_the_files_of_a_cancelled_import_go_with_the_next_tidying(project, admin, settings):
    job = upload(admin, project, FILES, pseudonymise=True).json()["id"]
    ended = timezone.now() - timedelta(minutes=11)
    Job.objects.filter(pk=job).update(status="cancelled", finished_at=ended)
    for path in stored_files(settings):
        os.utime(path, (ended.timestamp(),) * 2)
    tidy()
    assert not stored_files(settings)


def test_chosen_sentences_outlast_a_change_of_the_names(project, admin):
    path = staged(admin, project, {"案.txt": TEXT})
    sheet = post(admin, f"{path}/preview", pseudonyms={}).json()["files"][0]["documents"][0][
        "sheet"
    ]
    start = TEXT.index("张丽将")
    assert {"start": start, "end": start + 2, "new": "张某乙"} in sheet["replacements"]
    choices = {sheet["key"]: [[start, start + 10]]}
    finish(admin, post(admin, f"{path}/import", pseudonyms={"add": ["大头"]}, choices=choices))
    assert [one["text"] for one in project.items.get().content["sentences"]] == [
        "张某乙将手机卖给大某。"
    ]


@pytest.mark.parametrize("way", ["import", "bulk", "command"])
def test_labels_stay_on_their_words(project, admin, wenmai, tmp_path, way):
    files = {"句.jsonl": as_jsonl(LABELLED)}
    if way == "command":
        (tmp_path / "句.jsonl").write_text(files["句.jsonl"], encoding="utf-8")
        files = {"句.jsonl": wenmai("pseudonymise", tmp_path / "句.jsonl")}
    finish(admin, upload(admin, project, files, gold=True, pseudonymise=way == "import"))
    if way == "bulk":
        finish(admin, post(admin, f"projects/{project.pk}/pseudonyms", filter={}))
    item = project.items.get()
    rows = zip(item.content["sentences"], final_labels(item)["sentences"], strict=True)
    assert [quoted(one["text"], labels["units"][0]) for one, labels in rows] == [
        ["盗走", "被告人欧阳某又", "郝某的手机"],
        ["盗走", "其后欧阳某再次", "邱某的现金"],
    ]
    assert (item.status, item.content["document"][:3]) == ("finished", "郝某案")


@pytest.mark.parametrize("way", ["import", "bulk"])
def test_the_pieces_of_a_long_judgment_share_their_pseudonyms(project, admin, way):
    text = "经审理查明：被告人张建国行窃。" + "欧阳文博望风。" * 120 + "张丽给张建国销赃。"
    finish(admin, upload(admin, project, {"长.txt": text}, pseudonymise=way == "import"))
    if way == "bulk":
        last = project.items.latest("pk").pk
        finish(admin, post(admin, f"projects/{project.pk}/pseudonyms", filter={}, items=[last]))
    first, second = (item.content for item in project.items.order_by("pk"))
    whole, sentence = first["text"] + second["text"], second["sentences"][-1]
    assert whole[sentence["start"] :] == sentence["text"] == "张某乙给张某甲销赃。"
    again = finish(admin, upload(admin, project, {"长.txt": text}, pseudonymise=True))
    assert again["report"]["counts"] == {"duplicate": 2}


def test_a_text_that_the_project_has_with_its_names_is_a_duplicate(project, admin):
    list(import_files(project, [in_memory("案.txt", TEXT)], gold=False))
    job = finish(admin, upload(admin, project, {"张丽.txt": TEXT}, pseudonymise=True))
    assert job["report"]["counts"] == {"duplicate": 1}
    assert not leaks(job)


def test_the_bulk_action_is_a_correction_that_newcomers_cannot_look_behind(project, admin, join):
    finish(admin, upload(admin, project, {"张建国盗窃案.html": FILES["张建国盗窃案.html"]}))
    item, path = project.items.get(), f"projects/{project.pk}/pseudonyms"
    body = {"filter": {}, "pseudonyms": {"add": ["大头"]}}
    shown = post(admin, f"{path}/preview", **body).json()
    assert (shown["texts"], shown["replaced"][0]["old"]) == (1, "张建国")
    job = finish(admin, post(admin, path, **body))
    assert job["report"]["counts"]["changed"] == 1
    assert finish(admin, post(admin, path, **body))["report"]["counts"] == {}
    newcomer = join("newcomer", "annotator")
    assert not leaks(
        work(newcomer, item),
        project.items.values().get(),
        Job.objects.get(pk=job["id"]).params,
        *(admin.get(f"/api/projects/{project.pk}/{page}/").json() for page in ("left-out", "log")),
    )
    assert leaks(item.earlier_texts.get().content)
    assert post(newcomer, f"items/{item.pk}/text/carry", edition=0, labels={}).json() == {
        "detail": "Words of this text were changed before you first opened it, so that edition "
        "is closed."
    }


def test_the_command_writes_each_document_whole_and_goes_on_where_it_stopped(wenmai, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "1.txt").write_text(f"  {TEXT}\n\n", encoding="gbk")
    records = [{"text": "没有人名。", "id": 7}, {"text": FACTS, "标题": "张丽案"}]
    (folder / "2.jsonl").write_text(as_jsonl(records), encoding="utf-8")
    whole = wenmai("pseudonymise", folder, "--add", "大头")
    first, second, third = map(json.loads, whole.splitlines())
    assert first["text"].startswith("  某某市")
    assert first["text"].endswith("审判员周某\n\n")
    assert first["counts"] == {"name": 9, "id": 0, "phone": 1, "card": 0, "plate": 0, "address": 0}
    assert (second["text"], second["id"], third["标题"]) == ("没有人名。", 7, "张某乙案")
    assert not leaks(whole)
    (out := tmp_path / "out.jsonl").write_text(whole[:-30], encoding="utf-8")
    wenmai("pseudonymise", folder, "--add", "大头", "--out", out)
    assert out.read_text(encoding="utf-8") == whole
    with pytest.raises(CommandError, match="not from these inputs"):
        wenmai("pseudonymise", folder, "--out", out)


@pytest.mark.parametrize("use", [{"predictions": "他"}, {"gold": True}])
def test_an_opinion_finds_the_text_that_the_project_has_with_its_names(project, admin, use):
    list(import_files(project, [in_memory("案.txt", TEXT)], gold=False))
    item = project.items.get()
    lines = [{"document": "案", "text": s["text"], "units": []} for s in item.content["sentences"]]
    finish(admin, upload(admin, project, {"他.jsonl": as_jsonl(lines)}, pseudonymise=True, **use))
    assert item.predictions.count() == ("predictions" in use)
    assert "张建国" not in str([one.content for one in project.items.exclude(pk=item.pk)])
