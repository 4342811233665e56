import json
import zipfile

import pytest
from django.core.management import CommandError, call_command

from annotate.backups.writing import back_up
from annotate.corpus.models import Item
from annotate.work.models import Revision
from tests.support.api import at_once, save
from tests.support.files import zipped

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(wenmai, tmp_path, item, annotator):
    save(annotator, item)
    assert "1 items and 1 revisions" in wenmai("backup", tmp_path / "all.zip")
    return tmp_path / "all.zip"


def test_a_save_in_the_middle_of_a_backup_neither_waits_nor_tears_it(tmp_path, item, annotator):
    saved = []

    def save_meanwhile(*_):
        saved.extend(at_once([annotator.user], lambda tab: save(tab, item, len(saved)).status_code))

    save(annotator, item)
    saved.append(201)
    rows = back_up(tmp_path / "all.zip", save_meanwhile)
    assert set(saved) == {201}
    assert (rows["work.revision"], Revision.objects.count()) == (1, len(saved))
    annotation = zipfile.ZipFile(tmp_path / "all.zip").read("database/work.annotation.jsonl")
    assert json.loads(annotation)["latest_id"] == Revision.objects.earliest("pk").pk


def test_neither_command_overwrites_anything(wenmai, backup):
    assert backup.stat().st_mode & 0o077 == 0
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match="overwrites nothing"):
            wenmai(command, backup)


def test_a_backup_from_the_wrong_storage_says_what_it_lacks(wenmai, project, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "elsewhere"
    with pytest.raises(CommandError, match=r"lacks models/\w+/config.json"):
        wenmai("backup", tmp_path / "all.zip")


def test_a_bad_backup_is_refused_whole_and_a_good_one_then_goes_in(wenmai, backup, tmp_path):
    archive = zipfile.ZipFile(backup)
    members = {name: archive.read(name) for name in archive.namelist()}
    later = json.loads(members["backup.json"]) | {"migrations": {"projects": "9999_later"}}
    call_command("flush", interactive=False)
    for data, cause in (
        (backup.read_bytes()[:-100], "damaged"),
        (zipped({"a.txt": "文"}), "not a file that `wenmai backup` wrote"),
        (zipped(members | {"files/../../out": "文"}), "leads out of its folder"),
        (zipped(members | {"backup.json": json.dumps(later)}), "later release"),
        (zipped(members | {"database/work.revision.jsonl": ""}), "damaged"),
    ):
        (tmp_path / "bad.zip").write_bytes(data)
        with pytest.raises(CommandError, match=f"bad.zip.*{cause}"):
            wenmai("restore", tmp_path / "bad.zip")
        assert not Item.objects.exists()
    assert "1 items and 1 revisions" in wenmai("restore", backup)
    assert Item.objects.get().annotations.get().latest.number == 1
