from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from annotate.corpus import preview
from annotate.corpus.models import Upload
from annotate.server.scheduling import tidy
from tests.support.api import finish, upload
from tests.support.files import as_csv, as_jsonl, zipped
from tests.support.prose import babble
from tests.support.texts import PARAGRAPHS, PLAIN, TITLE

pytestmark = pytest.mark.django_db

FILES = {
    "批.zip": zipped({"甲.txt": PLAIN.encode("gbk"), "乙.pdf": "%PDF"}),
    "表.csv": as_csv([["编号", "文章"], [7, "大桥通车\n大家来看。"]]),
}
CHOICES = {"files": {"表.csv": {"text_column": "文章", "first_line_is_title": False}}}


@pytest.fixture
def staged(project, admin):
    return f"/api/uploads/{upload(admin, project, FILES, to='uploads').json()['id']}/"


def test_a_preview_shows_how_each_file_is_read_and_stores_nothing(project, admin, staged):
    pdf, table, text = admin.post(staged + "preview/", {}, format="json").json()["files"]
    [article] = text["documents"]
    assert (text["name"], text["encoding"], article["lines"]) == (
        "批.zip/甲.txt",
        "gbk",
        PARAGRAPHS,
    )
    assert article["heading"].startswith(TITLE)
    assert "not a whole PDF" in pdf["refusals"][0]["en"]
    assert (table["columns"], table["text_column"]) == (["编号", "文章"], None)
    assert not project.items.exists()


def test_the_import_reads_as_the_preview_did_and_happens_once(project, admin, staged):
    table = admin.post(staged + "preview/", CHOICES, format="json").json()["files"][2]
    job = finish(admin, admin.post(staged + "import/", CHOICES, format="json"))
    assert job["report"]["counts"] == {"imported": 2, "refused": 1}
    item = project.items.get(source="表.csv:2")
    assert (
        item.content["paragraphs"] == table["documents"][0]["lines"] == ["大桥通车", "大家来看。"]
    )
    assert item.metadata == {"编号": "7"}
    assert admin.post(staged + "import/", CHOICES, format="json").status_code == 404


def test_an_unknown_option_value_is_refused(admin, staged):
    body = {"options": {"encoding": "latin-1"}}
    assert admin.post(staged + "preview/", body, format="json").status_code == 400


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_files_that_are_not_imported_are_deleted(project, admin, staged, is_abandoned):
    path = Upload.objects.get().files[0]["path"]
    assert default_storage.exists(path)
    if is_abandoned:
        Upload.objects.update(created_at=timezone.now() - timedelta(days=2))
        tidy()
    else:
        admin.delete(staged)
    assert not default_storage.exists(path)


def previewed(client, project, files, **body):
    staged = upload(client, project, files, to="uploads").json()["id"]
    return client.post(f"/api/uploads/{staged}/preview/", body, format="json").json()


def test_a_preview_says_how_much_it_has_read(project, admin, monkeypatch):
    files = {"多.jsonl": as_jsonl({"text": babble(seed)} for seed in range(8)) + "{坏\n"}
    [whole] = previewed(admin, project, files, skip=5)["files"]
    assert (whole["is_read_whole"], whole["counts"]["read"], len(whole["refusals"])) == (True, 8, 1)
    assert [one["source"] for one in whole["documents"]] == [f"多.jsonl:{n}" for n in (6, 7, 8)]
    monkeypatch.setattr(preview, "READ_DOCUMENTS", 6)
    [begun] = previewed(admin, project, files)["files"]
    assert (begun["is_read_whole"], begun["counts"]["read"], begun["refusals"]) == (False, 6, [])


def test_a_preview_shows_duplicates_and_puts_near_ones_first(project, item, admin):
    files = {
        "同.txt": PLAIN,
        "甲.txt": babble(1),
        "又.txt": babble(1),
        "近.txt": PLAIN.replace("，", " ", 1),
        "乙.txt": babble(1).replace("，", "、", 1),
    }
    shown = [file["documents"][0] for file in previewed(admin, project, files)["files"]]
    twins = [
        (one["source"], (one["likeness"] or one["duplicate"] or {}).get("zh")) for one in shown
    ]
    assert twins == [
        ("近.txt", "除标点、空白或标题外，与 气象站.txt 的文字相同。"),
        ("乙.txt", "除标点、空白或标题外，与 甲.txt 的文字相同。"),
        ("同.txt", "与 气象站.txt 重复，不会再次导入。"),
        ("甲.txt", None),
        ("又.txt", "与 甲.txt 重复，不会再次导入。"),
    ]
