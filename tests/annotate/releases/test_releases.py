import errno
import json
from collections import Counter

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError

from annotate.config.storage import Folder, walk
from annotate.corpus.models import Item
from annotate.jobs.models import Job
from annotate.projects.services import create_project
from annotate.releases.exporting import Export
from annotate.releases.models import Release, ReleasedItem
from annotate.work.models import Note
from inference.errors import WenmaiError
from tests.support.api import at_once, finish, post, release, run_jobs, save
from tests.support.files import read
from tests.support.judgments import as_line, crime
from tests.support.models import add_trees, add_twins
from tests.support.searching import add_gold
from tests.support.texts import NODES, RIVAL_NODES

pytestmark = pytest.mark.django_db

HALVES = {"percents": [50, 25, 25], "seed": 1}


def start(client, project, **body):
    return post(client, f"projects/{project.pk}/exports", format="mcdtb", **body)


def parts(files):
    return {one["source"]: one["part"] for one in json.loads(files["manifest.json"])["items"]}


def zips():
    return list(walk("releases")) if default_storage.exists("releases") else []


@pytest.mark.django_db(transaction=True)
def test_releases_started_at_once_each_get_a_name(project, admin, gold):
    answers = at_once([admin.user] * 6, lambda client: start(client, project))
    assert [answer.status_code for answer in answers] == [202] * 6
    run_jobs()
    assert sorted(one.name for one in Release.objects.all()) == [f"v{n}" for n in range(1, 7)]
    assert len(zips()) == 6


def test_a_release_that_fails_or_runs_twice_leaves_no_zip_behind(project, admin, gold, monkeypatch):
    def full(storage, name, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Folder, "_save", full)
        failed = finish(admin, start(admin, project))
    assert "space" in failed["error"]["en"]
    assert (Release.objects.count(), zips()) == (0, [])
    made = finish(admin, start(admin, project))
    assert "already" in finish(admin, post(admin, f"jobs/{failed['id']}/retry"))["error"]["en"]
    Job.objects.filter(pk=made["id"]).update(status="queued")
    gold[0].is_withdrawn = True
    gold[0].save()
    run_jobs()
    assert zips() == [Release.objects.get().path]


def test_a_fixed_part_is_honoured(project, admin, gold):
    project.items.filter(pk__in=[one.pk for one in gold[:4]]).update(part="test")
    drawn = parts(release(admin, project, "mcdtb", split={"percents": [75, 25, 0]}))
    assert [drawn[one.source] for one in gold[:4]] == ["test"] * 4
    assert sorted(drawn[one.source] for one in gold[4:]) == ["dev"] * 2 + ["train"] * 6


@pytest.mark.parametrize("has_rows", [True, False])
def test_a_draw_can_be_kept(project, admin, gold, has_rows):
    first = parts(release(admin, project, "mcdtb", split=HALVES))
    if not has_rows:
        ReleasedItem.objects.all().delete()
    keep = f"releases/{Release.objects.get().pk}/keep-draw"
    assert [post(admin, keep).json()["fixed"] for _ in range(2)] == [12, 0]
    assert parts(release(admin, project, "mcdtb", split=HALVES | {"seed": 2})) == first
    assert project.events.filter(action="keep_draw", user=admin.user).count() == 1


def test_the_command_balances_and_keeps_a_draw(wenmai, project, gold, tmp_path):
    export = ["export_corpus", project.name, "--format", "rs3", "--out", tmp_path / "out"]
    export += ["--split", 50, 0, 50, "--keep-draw", "--balance-by"]
    for at, item in enumerate(gold):
        Item.objects.filter(pk=item.pk).update(metadata={"栏目": at % 6})
    with pytest.raises(CommandError, match=r"No text has the metadata “年份”\. There are: 栏目"):
        wenmai(*export, "年份")
    wenmai(*export, "栏目")
    assert len(set(project.items.values_list("part", "metadata__栏目"))) == 12


def test_flags_and_an_empty_part_are_reported(project, admin, gold):
    project.items.filter(pk__gt=gold[4].pk).update(is_withdrawn=True)
    Note.objects.create(item=gold[0], author=admin.user, text="第二段像是缺了一句。")
    report = finish(admin, start(admin, project, split={"percents": [80, 10, 10]}))["report"]
    assert [(one["source"], one["status"]) for one in report["notes"]] == [
        (gold[0].source, "flagged"),
        ("test/", "empty_part"),
    ]
    [listed] = admin.get(f"/api/projects/{project.pk}/releases/").json()
    assert (listed["counts"]["left_out"]["flagged"], listed["counts"]["items"]) == (1, 4)


def test_nothing_of_a_flagged_text_goes_out_until_the_flag_is_cleared(
    project, item, admin, annotator, wenmai, tmp_path, capsys
):
    save(annotator, item, submit=True)
    post(annotator, f"items/{item.pk}/flags", text="这里有真名。")
    assert item.source in finish(admin, start(admin, project))["error"]["zh"]
    add_trees(project, [100])
    files = release(admin, project, "jsonl", per_annotator=True)
    assert list(files) == ["final/articles.jsonl", "README.md", "manifest.json"]
    assert item.source not in b"".join(files.values()).decode()
    left_out = json.loads(files["manifest.json"])["left_out"]
    assert left_out == [{"source": f"#{item.pk}", "reason": "flagged"}]

    export = "export_corpus", project.name, "--format", "mcdtb", "--out", tmp_path / "out"
    assert wenmai(*export).startswith("1 exported")
    assert f"{item.source}: It has an open flag" in capsys.readouterr().err
    admin.delete(f"/api/items/{item.pk}/flags/")
    assert wenmai(*export).startswith("2 exported")


def test_a_flag_holds_back_its_whole_judgment(admin):
    project = create_project("文书", kind="judgments", has_starter=False)
    for seeds in ((0, 1, 4), (2, 3)):  # four sentences a judgment
        add_gold(project, [as_line(crime(seed)) for seed in seeds])
    Note.objects.create(item=project.items.earliest("pk"), author=admin.user, text="真名")
    export = Export(project, "jsonl", progress=lambda *step: None)
    assert {one.content["document"] for _, one in export.documents()} == {"虚构1"}
    assert export.report.counts["flagged"] == 2


def test_fixed_parts_are_folders_without_a_split(project, admin):
    add_trees(project, [100, 101], split="train")
    add_trees(project, [102], split="test")
    add_trees(project, [103])
    add_twins(project, [102])
    files = release(admin, project, "jsonl")
    counts = {name: data.count(b"\n") for name, data in files.items() if name.endswith("jsonl")}
    assert counts == {"articles.jsonl": 1, "test/articles.jsonl": 2, "train/articles.jsonl": 2}
    manifest = json.loads(files["manifest.json"])
    assert [one["part"] for one in manifest["items"]] == ["train", "train", "test", None, "test"]
    assert (manifest["split"], manifest["counts"]["overlapping"]) == (None, 0)


def test_twins_are_drawn_together_and_fixed_ones_apart_are_named(project, admin):
    add_trees(project, range(100, 140))
    add_twins(project, range(100, 140))
    drawn = parts(release(admin, project, "jsonl", split={"percents": [80, 10, 10]}))
    pairs = Counter((drawn[f"树.jsonl:{n}"], drawn[f"半角.jsonl:{n}"]) for n in range(1, 41))
    assert pairs == {("train", "train"): 32, ("dev", "dev"): 4, ("test", "test"): 4}

    project.items.filter(source="树.jsonl:1").update(part="train")
    project.items.filter(source="半角.jsonl:1").update(part="test")
    [note] = finish(admin, start(admin, project))["report"]["notes"]
    assert (note["source"], note["status"]) == ("树.jsonl:1", "overlapping")
    assert "半角.jsonl:1 in test" in note["message"]["en"]


@pytest.mark.parametrize(
    ("anonymous", "names"),
    [(False, ["annotator", "colleague"]), (True, ["annotator-1", "annotator-2"])],
)
def test_each_annotator_gets_a_folder(project, admin, disputed, anonymous, names):
    files = release(admin, project, "mcdtb", per_annotator=True, anonymous=anonymous)
    manifest, card = files.pop("manifest.json").decode(), files.pop("README.md").decode()
    assert "colleague" not in card
    assert list(files) == [f"annotators/{name}/气象站.xml" for name in names]
    assert [read("a.xml", data)[0].labels.nodes for data in files.values()] == [NODES, RIVAL_NODES]
    assert ("colleague" in manifest) != anonymous
    assert json.loads(manifest)["scheme"] == project.scheme
    assert ReleasedItem.objects.get().item == disputed


def test_labels_never_go_out_on_another_edition(project, gold):
    export = Export(project, "mcdtb", progress=lambda *step: None)
    project.items.filter(pk=gold[5].pk).update(edition=1)
    with pytest.raises(WenmaiError, match="corrected or erased during the export"):
        list(export.files())


def test_a_damaged_zip_is_not_handed_out(project, admin, gold):
    job = finish(admin, start(admin, project))
    with default_storage.open(Release.objects.get().path, "r+b") as file:
        file.truncate(100)
    assert "damaged" in admin.get(f"/api/jobs/{job['id']}/download/").json()["detail"]


def test_a_deleted_release_is_gone_and_its_name_rests(
    wenmai, project, admin, gold, django_capture_on_commit_callbacks
):
    first, _ = (finish(admin, start(admin, project)) for _ in range(2))
    with django_capture_on_commit_callbacks(execute=True):
        admin.delete(f"/api/releases/{Release.objects.get(name='v1').pk}/")
        wenmai("releases", project.name, "--delete", "v2")
    assert (zips(), admin.get(f"/api/jobs/{first['id']}/download/").status_code) == ([], 404)
    assert project.events.filter(action="delete_release").count() == 2
    finish(admin, start(admin, project))
    assert Release.objects.get().name == "v3"
