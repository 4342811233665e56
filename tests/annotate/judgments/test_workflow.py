import json

import pytest

from annotate.projects.services import configure
from annotate.work.models import Revision
from tests.support.api import approve, finish, release, run_jobs, save, upload, work
from tests.support.judgments import FACTS, JUDGMENT, marked

pytestmark = pytest.mark.django_db

UNITS = [
    marked("经审理[查明]：|2031年3月7日17:30，𠮷某持刀[抢劫]，|[劫得]人民币3，000元。").units,
    marked("被告人  张某[盗窃]手机一部。").units,
    [],
]
SENTENCES = [{"units": [unit.to_dict() for unit in units], "accepted": True} for units in UNITS]
LABELS = {"sentences": SENTENCES}


def export(client, project, name):
    files = release(client, project, name)
    del files["manifest.json"], files["README.md"]
    return files


def test_an_item_opens_with_its_sentences_their_places_and_the_prediction(item, annotator):
    opened = work(annotator, item)
    sentences = opened["content"]["sentences"]
    assert [(one["text"], one["start"]) for one in sentences] == [
        (f, JUDGMENT.index(f)) for f in FACTS
    ]
    assert sentences[0]["cuts"] == [6, 21, 28]
    assert opened["title"] == "青禾县人民法院 刑事判决书 （2031）青0101刑初7号"
    [unit] = opened["labels"]["sentences"][1]["units"]
    assert FACTS[1][slice(*unit["head"])] == "盗窃"
    assert len(opened["prediction"]["result"]["sentences"][0]["starts"]) == len(FACTS[0])


def test_an_admin_turns_splitting_off(project, admin, annotator):
    finish(admin, upload(admin, project, {"a.txt": "张某盗窃手机，李某抢劫他人。"}, take="lines"))

    def units():
        return len(work(annotator, project.items.get())["labels"]["sentences"][0]["units"])

    assert units() == 2
    change = f"/api/projects/{project.pk}/", {"split_units": False}
    assert annotator.patch(*change, format="json").status_code == 403
    assert admin.patch(*change, format="json").json()["split_units"] is False
    assert units() == 1


def test_a_draft_may_lack_a_head_and_a_submission_may_not(item, annotator):
    lacking = {"units": [{"start": 0, "end": len(FACTS[2]), "head": None}], "accepted": False}
    labels = {"sentences": [*SENTENCES[:2], lacking]}
    refused = save(annotator, item, labels=labels, submit=True)
    assert refused.json()["detail"].startswith("Sentence 3: Unit 1: It has no head.")
    assert save(annotator, item, labels=labels).status_code == 201


def test_punctuation_is_no_new_head_but_a_stored_one_can_be_mended(project, item, admin):
    def with_stops(*numbers):
        sentences = list(SENTENCES)
        for at in numbers:
            end = len(FACTS[at])
            units = [{"start": 0, "end": end, "head": [end - 1, end]}]
            sentences[at] = {"units": units, "accepted": True}
        return {"sentences": sentences}

    assert "Punctuation cannot" in save(admin, item, labels=with_stops(1)).json()["detail"]
    save(admin, item, labels=LABELS, submit=True)
    Revision.objects.update(labels=with_stops(1, 2))  # as it once could be stored
    assert work(admin, item)["labels"] == with_stops(1, 2)
    assert "。\tB-HEAD" in export(admin, project, "bio")["抢劫案.bio"].decode()
    assert save(admin, item, 1, with_stops(2)).status_code == 201
    assert save(admin, item, 2, with_stops(2), submit=True).status_code == 400
    assert save(admin, item, 2, LABELS, submit=True).status_code == 201


@pytest.mark.parametrize(
    "labels",
    [[], {"sentences": SENTENCES[:2]}, {"sentences": SENTENCES[::-1]}, {"sentences": [1] * 3}],
)
def test_labels_that_do_not_fit_are_refused(item, annotator, labels):
    assert save(annotator, item, labels=labels).status_code == 400


@pytest.mark.parametrize("name", ["jsonl", "bio"])
def test_an_export_imports_again_unchanged(project, item, admin, wenmai, tmp_path, name):
    save(admin, item, labels=LABELS, submit=True)
    [(file, data)] = export(admin, project, name).items()
    assert file == f"抢劫案.{name}"
    (tmp_path / file).write_bytes(data)
    wenmai("import_corpus", "副本", tmp_path / file, "--kind", "judgments", "--gold")
    wenmai("export_corpus", "副本", "--format", name, "--out", tmp_path / "again")
    assert (tmp_path / "again" / file).read_bytes() == data


def test_the_conll_form_has_no_comments_and_spells_out_spaces(project, item, admin):
    save(admin, item, labels=LABELS, submit=True)
    first, *lines = export(admin, project, "conll")["抢劫案.conll"].decode().splitlines()
    tokens = [line.split() for line in lines if line]
    assert first.startswith("-DOCSTART-")
    assert "".join(word for word, _ in tokens) == "".join(FACTS).replace(" ", "U+0020")
    assert ["盗", "B-single"] in tokens


@pytest.mark.parametrize("file", ["pasted.jsonl", "粘贴.jsonl"])
def test_judgments_stored_under_a_pastes_name_are_split_apart(project, admin, file):
    for number in range(4):
        line = json.dumps({"text": f"经审理查明，张某盗窃手机{number}部。"})
        finish(admin, upload(admin, project, {file: line}))
    for item in project.items.all():
        assert item.content["document"] == f"{file}:1"
        save(admin, item, labels={"sentences": [{"units": []}]}, submit=True)
    files = release(admin, project, "jsonl", split={"percents": [50, 25, 25]})
    sizes = [len(files[f"{part}/{file}"].splitlines()) for part in ("train", "dev", "test")]
    assert sizes == [2, 1, 1]


def test_json_lines_have_the_shape_of_the_corpus(project, item, admin):
    save(admin, item, labels=LABELS, submit=True)
    lines = export(admin, project, "jsonl")["抢劫案.jsonl"].splitlines()
    assert json.loads(lines[1]) == {
        "document": "抢劫案.txt",
        "text": "被告人  张某盗窃手机一部。",
        "units": [{"start": 0, "end": 14, "head": [7, 9], "pattern": "single"}],
        "start": JUDGMENT.index(FACTS[1]),
    }


def test_retraining_and_activating_renews_predictions_and_keeps_corrections(
    project, item, admin, annotator, corpus
):
    save(annotator, item, labels=LABELS)
    finish(admin, upload(admin, project, {"a.jsonl": corpus.read_bytes()}, gold=True))
    finish(admin, upload(admin, project, {"b.txt": "经审理查明，张某盗窃手机。"}))
    job = finish(admin, admin.post(f"/api/projects/{project.pk}/trainings/"))
    assert (job["status"], job["report"]["counts"]) == ("succeeded", {"trained": 5, "held_out": 1})
    assert job["losses"]
    admin.post(f"/api/models/{project.model_versions.get(number=2).pk}/activate/")
    run_jobs()
    assert work(annotator, project.items.get(source="b.txt"))["prediction"]["model_version"] == 2
    assert work(annotator, item)["labels"] == LABELS


def test_the_same_judgment_twice_is_a_duplicate(project, item, admin):
    copy = JUDGMENT.replace("\n", "\r\n　　").encode("gb18030")
    assert finish(admin, upload(admin, project, {"副本.txt": copy}))["report"]["counts"] == {
        "duplicate": 1
    }


def test_differing_heads_are_measured_and_adjudicated(project, item, admin, annotator, colleague):
    other = [unit.to_dict() for unit in marked("被告人  张某[盗窃手机]一部。").units]
    rival = {"sentences": [SENTENCES[0], {"units": other}, SENTENCES[2]]}
    configure(project, double_percent=100)
    save(annotator, item, labels=LABELS, submit=True)
    save(colleague, item, labels=rival, submit=True)
    figures = admin.get(f"/api/projects/{project.pk}/dashboard/").json()
    assert figures["agreement"]["overall"]["scores"] == {"span": 75, "pattern": 75}
    approve(admin, item, rival)
    assert (
        json.loads(export(admin, project, "jsonl")["抢劫案.jsonl"].splitlines()[1])["units"]
        == other
    )


def test_a_split_keeps_the_parts_of_a_long_judgment_together(project, admin):
    lines = [
        {"document": f"文书{number}", "text": f"{number}号第{at}次{number}盗窃。", "units": []}
        for number in range(6)
        for at in range(150)
    ]
    finish(admin, upload(admin, project, {"a.jsonl": "\n".join(map(json.dumps, lines))}, gold=True))
    assert project.items.count() == 12
    files = release(admin, project, "jsonl", split={"percents": [50, 17, 33]})
    parts = [files[f"{part}/a.jsonl"].splitlines() for part in ("train", "dev", "test")]
    assert [len(part) for part in parts] == [450, 150, 300]
    assert [len({json.loads(line)["document"] for line in part}) for part in parts] == [3, 1, 2]


def test_offsets_count_code_points_in_every_export(project, admin):
    finish(admin, upload(admin, project, {"a.txt": "𠮷某持刀抢劫"}, take="lines"))
    units = [{"start": 0, "end": 6, "head": [4, 6]}]
    save(admin, project.items.get(), labels={"sentences": [{"units": units}]}, submit=True)
    assert json.loads(export(admin, project, "jsonl")["a.jsonl"])["units"] == units
    assert "刀\tO\n抢\tB-HEAD\n劫\tI-HEAD" in export(admin, project, "bio")["a.bio"].decode()
