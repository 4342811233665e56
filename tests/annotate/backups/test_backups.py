import json
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from annotate.accounts.models import Receipt
from annotate.corpus.models import Item
from annotate.learning import failures
from annotate.learning.models import AwaitedItem
from annotate.opinions.models import Consent, Dropped
from annotate.projects.models import Project
from annotate.server.backups.tables import dump, tables_of
from annotate.server.backups.writing import back_up
from annotate.work.models import Revision
from tests.support.api import at_once, post, release, save, upload
from tests.support.files import zipped
from tests.support.models import add_trees, retrain
from tests.support.schemes import edit
from tests.support.searching import add_team_records
from tests.support.team import work_as_a_team
from tests.support.texts import PLAIN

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


def test_a_damaged_file_is_named_and_a_starter_is_made_again(
    wenmai, project, admin, settings, tmp_path
):
    add_trees(project, [100])
    retrain(admin, project, epochs=1)
    release(admin, project, "jsonl")
    starter, trained = (
        f"{v.folder}/model.safetensors" for v in project.model_versions.order_by("pk")
    )
    published = project.releases.get().path
    whole = {
        name: (settings.MEDIA_ROOT / name).read_bytes() for name in (starter, trained, published)
    }

    (settings.MEDIA_ROOT / starter).unlink()
    wenmai("backup", tmp_path / "good.zip")
    assert zipfile.ZipFile(tmp_path / "good.zip").read(f"files/{starter}") == whole[starter]
    harms = [(trained, None), (trained, whole[trained][:-1]), (published, whole[published] + b"0")]
    harms.append((trained, whole[trained][:-1] + bytes([whole[trained][-1] ^ 1])))
    for number, (name, data) in enumerate(harms):
        path = settings.MEDIA_ROOT / name
        path.unlink() if data is None else path.write_bytes(data)
        with pytest.raises(CommandError, match=name) as refusal:
            wenmai("backup", tmp_path / f"{number}.zip")
        assert ("config.json" in str(refusal.value)) == (number == 3)  # a flipped bit has no place
        path.write_bytes(whole[name])

    call_command("flush", interactive=False)
    settings.MEDIA_ROOT = tmp_path / "new"
    for number, (name, _) in enumerate(harms):
        with pytest.raises(CommandError, match=f"{name}.*Nothing was restored"):
            wenmai("restore", tmp_path / f"{number}.zip")
    archive = zipfile.ZipFile(tmp_path / "0.zip")
    rest = {name: archive.read(name) for name in archive.namelist() if name != f"files/{starter}"}
    (tmp_path / "worse.zip").write_bytes(zipped(rest))
    assert "1 items" in wenmai("restore", tmp_path / "worse.zip", "--despite-damage")
    assert (settings.MEDIA_ROOT / starter).read_bytes() == whole[starter]


def test_every_table_comes_back_as_it_was(wenmai, tmp_path, treebank):
    def contents():
        return {name: list(dump(table)) for name, table in tables_of(apps).items()}

    lead = APIClient(headers={"Authorization": f"Bearer {work_as_a_team()}"})
    project = Project.objects.get(kind="articles")
    item = project.items.earliest("pk")
    steps = [{"action": "mask", "old": "气象", "new": "某某"}]
    assert post(lead, f"items/{item.pk}/text", edition=0, steps=steps).status_code < 300
    wenmai("import_corpus", project.name, treebank, "--kind", "articles")
    wenmai("import_corpus", project.name, treebank, "--kind", "articles", "--predictions", "他")
    wenmai("export_corpus", project.name, "--format", "jsonl", "--out", tmp_path / "out")
    wenmai("models", project.name, "--delete", 2)
    lead.post(
        f"/api/projects/{project.pk}/invitations/",
        {"role": "annotator"},
        format="json",
        headers={"Idempotency-Key": "1"},
    )
    upload(lead, project, {"稍后.txt": PLAIN}, to="uploads")
    AwaitedItem.objects.create(item=item)
    failures.give_up(item)
    add_team_records(item)
    prediction = item.predictions.earliest("pk")
    prediction.weighings.create(opinion=prediction, trust={"span": 1.0})
    Consent.objects.create(project=project, host="llm.example.org", model="虚构")
    Dropped.objects.create(item=item, source=prediction.model_version, edition=0)
    assert edit(lead, project, moves={"Joint": "List"}).status_code == 200
    before = contents()
    assert {name for name, rows in before.items() if not rows} <= {"sessions.session"}
    assert Receipt.objects.exists()

    wenmai("backup", tmp_path / "all.zip")
    call_command("flush", interactive=False)
    wenmai("restore", tmp_path / "all.zip")
    assert contents() == before
    assert not Receipt.objects.exists()
