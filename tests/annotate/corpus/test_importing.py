from collections import Counter

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotate.corpus import arrivals
from annotate.corpus.imports import import_files
from annotate.corpus.models import Omissions, Sketch
from annotate.corpus.near_duplicates import MAX_HOLDERS, twin_groups, twins_among
from annotate.corpus.signals import labels_imported
from annotate.corrections.correcting import change_text
from annotate.jobs.models import Job
from annotate.jobs.runner import Stopped, run_job
from annotate.projects.services import configure
from annotate.work.final_annotation import settle
from tests.support.api import finish, post, save, upload, work
from tests.support.files import as_csv, as_jsonl, in_memory, zipped
from tests.support.prose import babble
from tests.support.texts import LABELS, PLAIN, XML, as_record, two_subjects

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


def trees(seeds):
    return as_jsonl(as_record(two_subjects(seed)) for seed in seeds)


@pytest.mark.parametrize("use", [{}, {"gold": True, "protect": True}, {"predictions": "他系统"}])
def test_more_articles_take_no_more_queries(project, use):
    def queries(seeds):
        files = [in_memory("树.jsonl", trees(seeds))]
        with CaptureQueriesContext(connection) as made:
            list(import_files(project, files, **{"gold": False} | use))
        return len(made)

    queries([0])
    assert queries(range(1, 3)) == queries(range(3, 33))
    assert project.items.count() == 33


def test_gold_is_stored_as_settling_would_leave_it(project, admin, annotator, add_items):
    [drafted] = add_items(1)
    save(annotator, drafted)
    same = as_jsonl([{**drafted.content, **LABELS}])
    finish(admin, upload(admin, project, {"a.xml": XML, "b.jsonl": same}, gold=True, protect=True))
    stored = list(project.items.order_by("pk").values())
    assert [(row["status"], row["is_protected"]) for row in stored] == [("finished", True)] * 2
    for item in project.items.all():
        assert item.final == item.annotations.get(author=None).latest
        settle(item)
    assert list(project.items.order_by("pk").values()) == stored
    assert project.batches.latest("pk").additions.get().item == drafted


def test_the_command_protects_only_gold_and_also_that_imported_before(wenmai, project, treebank):
    command = "import_corpus", project.name, treebank, "--kind", "articles"
    with pytest.raises(CommandError, match="goes with --gold"):
        wenmai(*command, "--protect")
    wenmai(*command, "--gold")
    assert not project.items.filter(is_protected=True).exists()
    assert wenmai(*command, "--gold", "--protect") == "0 imported, 12 duplicate, 0 refused\n"
    assert not project.items.filter(is_protected=False).exists()


@pytest.mark.parametrize("use", [{"gold": True, "predictions": "甲"}, {"protect": True}])
def test_labels_are_taken_in_one_way(project, admin, use):
    assert upload(admin, project, {"a.xml": XML}, **use).status_code == 400
    assert not Job.objects.exists()


def test_an_interrupted_job_resumes_without_loss_or_doubling(project, admin, monkeypatch):
    monkeypatch.setattr(arrivals, "AT_ONCE", 2)
    list(import_files(project, [in_memory("旧.jsonl", trees([0]))], gold=False))
    twin = as_record(two_subjects(1)) | {"title": "改了标题"}
    files = {"树.jsonl": trees([0, 1]) + as_jsonl([twin]) + trees([1, 2, 3, 4])}
    started = upload(admin, project, files, gold=True)

    def stop_in_the_third_group(**_):
        if project.items.count() > 3:
            raise Stopped

    labels_imported.connect(stop_in_the_third_group)
    run_job(started.json()["id"], worker="test")
    labels_imported.disconnect(stop_in_the_third_group)
    assert project.items.count() == project.items.exclude(final=None).count() == 3
    assert finish(admin, started)["report"]["counts"] == {
        "imported": 6,
        "duplicate": 1,
        "similar": 1,
    }
    batch = project.batches.get(job=started.json()["id"])
    assert (batch.items.count(), batch.additions.count(), batch.created_by) == (5, 1, admin.user)
    assert project.items.filter(status="finished").count() == 6
    assert project.events.filter(action="import", user=admin.user).count() == 1


def test_an_archived_project_refuses_even_a_job_that_was_queued(wenmai, project, admin, treebank):
    started = upload(admin, project, {"甲.txt": PLAIN})
    configure(project, is_archived=True)
    assert "archived" in finish(admin, started)["error"]["en"]
    with pytest.raises(CommandError, match="archived"):
        wenmai("import_corpus", project.name, treebank, "--kind", "articles")
    assert not project.items.exists()


def test_folders_and_fields_set_the_part(wenmai, project, admin, tmp_path):
    (folder := tmp_path / "dev").mkdir()
    (folder / "a.txt").write_text(babble(1))
    wenmai("import_corpus", project.name, folder, "--kind", "articles")
    files = {
        "z.zip": zipped({"corpus/test/b.txt": babble(2), "c.txt": babble(3)}),
        "d.txt": babble(4),
        ".DS_Store": "\0",
        "e.jsonl": as_jsonl([{"text": babble(5), "split": "test"}]),
    }
    paths = ["z.zip", "语料/train/d.txt", "语料/.DS_Store", "语料/train/e.jsonl"]
    report = finish(admin, upload(admin, project, files, paths=paths))["report"]
    assert report["counts"] == {"imported": 4}
    parts = {"a": "dev", "b": "test", "c": "", "d": "train", "e-1": "test"}
    assert dict(project.items.values_list("stem", "part")) == parts

    again = zipped({"train/b.txt": babble(2), "train/c.txt": babble(3)})
    kept, moved = finish(admin, upload(admin, project, {"y.zip": again}))["report"]["notes"]
    assert "stays in test" in kept["message"]["en"]
    assert "now in train" in moved["message"]["en"]
    assert dict(project.items.values_list("stem", "part")) == parts | {"c": "train"}


def notes_of(client, project, files, status):
    notes = finish(client, upload(client, project, files))["report"]["notes"]
    return {note["source"]: note["message"]["en"] for note in notes if note["status"] == status}


@pytest.mark.parametrize("is_released", [False, True])
def test_near_duplicates_are_named_in_the_files_and_in_the_corpus(project, admin, is_released):
    old, new = babble(1, 400), babble(2, 400)
    list(import_files(project, [in_memory("旧.txt", old)], gold=False))
    if is_released:
        Sketch.objects.all().delete()
    files = {
        "逗号.txt": old.replace("，", "", 1),
        "新.txt": new,
        "错字.txt": new[:100] + "错字" + new[102:],
        "一半.txt": new[:210] + babble(3),
    }
    similar = notes_of(admin, project, files, "similar")
    assert list(similar) == ["逗号.txt", "错字.txt"]
    assert "same words as 旧.txt" in similar["逗号.txt"]
    assert "% the same as 新.txt" in similar["错字.txt"]
    assert project.items.count() == 5


def test_stock_phrases_do_not_make_a_text_be_compared_with_all_others(project):
    stock = babble(0, 1000)
    lines = as_jsonl({"text": stock + babble(seed, 10)} for seed in range(1, 31))
    outcomes = list(import_files(project, [in_memory("套话.jsonl", lines)], gold=False))
    assert all(outcome.likeness for outcome in outcomes[1:])
    keys = Counter(Sketch.objects.exclude(band_1=None).values_list("band_1", flat=True))
    assert max(keys.values()) == MAX_HOLDERS


def test_twins_are_grouped_however_many_they_are(project):
    assert twin_groups(project) == {}
    one, other = babble(1, 400), babble(2, 400)
    commas = [one.replace("，", ",", count) for count in range(MAX_HOLDERS + 3)]
    typos = [other[:at] + "错" + other[at + 1 :] for at in range(5, 400, 50)]
    lines = as_jsonl({"text": text} for text in [*commas, babble(3), *typos])
    list(import_files(project, [in_memory("孪生.jsonl", lines)], gold=False))
    ids = list(project.items.order_by("pk").values_list("pk", flat=True))
    project.items.filter(pk=ids[0]).update(is_withdrawn=True)
    Sketch.objects.filter(item=ids[-1]).delete()
    first, second = ids[: len(commas)], ids[-len(typos) :]
    assert twin_groups(project) == {pk: group[0] for group in (first, second) for pk in group}
    assert twins_among([one, other, babble(3), commas[1], typos[0]]) == [0, 1, 2, 0, 1]


def test_parts_that_share_a_twin_are_reported(wenmai, project, admin, tmp_path, capsys):
    one, other = babble(1), babble(2)
    files = {
        "train/a.txt": one,
        "train/b.txt": one.replace("，", "、"),
        "test/c.txt": one.replace("，", ","),
        "test/d.txt": other,
        "e.txt": other.replace("，", ","),
    }
    uploads = {name[-5:]: text for name, text in files.items()}
    notes = finish(admin, upload(admin, project, uploads, paths=list(files)))["report"]["notes"]
    assert [(n["source"], n["message"]["en"]) for n in notes if n["status"] == "overlap"] == [
        ("test/c.txt", "It is in test, but its near-duplicate train/a.txt is in train.")
    ]

    (folder := tmp_path / "dev").mkdir()
    (folder / "e.txt").write_text(files["e.txt"])
    wenmai("import_corpus", project.name, folder, "--kind", "articles")
    said = capsys.readouterr().err
    assert "It is in dev, but its near-duplicate test/d.txt is in test." in said
    assert "with another part: 1." in said


def test_a_corrected_or_withdrawn_text_is_known_again(project, item, admin):
    change_text(item, None, edition=0, steps=[{"action": "join", "number": 1}])
    report = finish(admin, upload(admin, project, {"a.xml": XML}, gold=True))["report"]
    assert "corrected since" in report["notes"][0]["message"]["en"]
    project.items.update(is_withdrawn=True)
    assert "withdrawn" in notes_of(admin, project, {"b.txt": PLAIN}, "duplicate")["b.txt"]
    assert not notes_of(admin, project, {"c.txt": PLAIN.replace("，", "、")}, "similar")


def test_labels_do_not_bring_a_masked_name_back(project, admin):
    files = {
        "a.jsonl": as_jsonl([as_record(two_subjects(1)) | {"title": "张三", "lead": "张三说。"}])
    }
    finish(admin, upload(admin, project, files))
    mask = {"action": "mask", "old": "张三", "new": "张某"}
    change_text(project.items.get(), None, edition=0, steps=[mask])
    report = finish(admin, upload(admin, project, files, gold=True))["report"]
    assert "corrected since" in report["notes"][0]["message"]["en"]
    assert project.items.get().final is None


def test_labels_that_are_not_taken_are_counted(wenmai, project, admin, treebank, capsys):
    report = finish(admin, upload(admin, project, {"a.xml": XML}))["report"]
    assert report["counts"] == {"imported": 1, "unused_labels": 1}
    assert "were not imported" in report["notes"][0]["message"]["en"]
    wenmai("import_corpus", project.name, treebank, "--kind", "articles")
    assert "labels were not imported: 12" in capsys.readouterr().err


def test_what_is_left_out_is_counted_and_can_be_seen(wenmai, project, admin, tmp_path, capsys):
    table = as_csv([["张三整理的表"], ["编号", "正文"], [1, babble(1)]])
    job = finish(admin, upload(admin, project, {"表.csv": table}))
    assert job["report"]["counts"] == {"imported": 1, "left_out": 1}
    assert "places: 1; characters: 6" in job["report"]["notes"][0]["message"]["en"]
    mask = {"action": "mask", "old": "张三", "new": "张某"}
    project.items.update(title="张三")
    change_text(project.items.get(), None, edition=0, steps=[mask])

    (tmp_path / "b.csv").write_text(table.replace(babble(1), babble(2)))
    wenmai("import_corpus", project.name, tmp_path / "b.csv", "--kind", "articles", "-v", 2)
    assert "Left out (Above the table's header): 张三整理的表" in capsys.readouterr().err
    assert Omissions.objects.count() == 2
    [row] = admin.get(f"/api/projects/{project.pk}/left-out/?job={job['id']}").json()["results"]
    assert (row["source"], row["pieces"][0]["text"]) == ("表.csv:3", "张某整理的表")


def test_a_refusal_gives_its_own_reason_and_names_no_flag(project, admin):
    files = {
        "断.txt": PLAIN.encode()[:-3],
        "宽.csv": as_csv([[*range(1000), "text"], [*range(1000), babble(1)]]),
        "列.csv": as_csv([["甲", "乙"], [1, 2]]),
        "行.txt": "\n".join(babble(seed, 20) for seed in range(1200)),
    }
    refused = notes_of(admin, project, files, "refused")
    reasons = ["cut short", "over 1,000 columns", "Choose the text column", "one article a line"]
    for (name, said), reason in zip(refused.items(), reasons, strict=True):
        assert reason in said, name
        assert "--" not in said


def test_one_article_a_line_is_an_option_with_a_warning(project, admin):
    files = {"行.txt": "\n".join(babble(seed, 400) for seed in range(3))}
    assert "one article a line" in notes_of(admin, project, files, "warning")["行.txt"]
    job = finish(admin, upload(admin, project, files, article_per_line=True))
    assert job["report"]["counts"] == {"imported": 3}


def test_a_job_whose_files_are_gone_cannot_be_tried_again(project, admin):
    job = upload(admin, project, {"甲.txt": PLAIN}).json()["id"]
    Job.objects.update(status="cancelled", params={"files": [], "gold": False})
    assert "Upload them again" in post(admin, f"jobs/{job}/retry").json()["detail"]
