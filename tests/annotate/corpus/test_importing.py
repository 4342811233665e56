import pytest
from django.core.management import CommandError

from tests.support.api import finish, save, upload, work
from tests.support.texts import LABELS, PLAIN, XML

pytestmark = pytest.mark.django_db


def test_bad_files_and_duplicates_are_named_and_the_rest_go_in(project, admin):
    files = {
        "空.txt": "",
        "甲.txt": PLAIN,
        "副本.txt": PLAIN.replace("\n", "\r\n"),
        "乙.pdf": "%PDF",
    }
    report = finish(admin, upload(admin, project, files))["report"]
    assert report["counts"] == {"imported": 1, "duplicate": 1, "refused": 2}
    assert [note["source"] for note in report["notes"]] == ["空.txt", "副本.txt", "乙.pdf"]
    assert report["notes"][1]["message"]["zh"] == "与 甲.txt 重复，未再次导入。"
    assert project.items.get().prediction is not None


def test_a_tree_in_a_file_is_finished_work_only_with_gold(project, admin):
    finish(admin, upload(admin, project, {"a.xml": XML}))
    assert project.items.get().final is None
    finish(admin, upload(admin, project, {"a.xml": XML}, gold=True))
    opened = work(admin, project.items.get())
    assert (opened["imported"], opened["labels"]["nodes"]) == (True, LABELS["nodes"])


def test_gold_never_replaces_a_submission(project, item, admin):
    save(admin, item, labels=LABELS | {"lead": "我写的。"}, submit=True)
    job = finish(admin, upload(admin, project, {"a.xml": XML}, gold=True))
    assert job["report"]["counts"] == {"duplicate": 1}
    assert project.items.get().final.labels["lead"] == "我写的。"


def test_the_command_imports_the_rest_and_then_fails(wenmai, project, treebank, capsys):
    with pytest.raises(CommandError, match="the rest went in"):
        wenmai("import_corpus", project.name, "absent.txt", treebank, "--kind", "articles")
    assert "absent.txt: There is no such file." in capsys.readouterr().err
    assert project.items.count() == 12
