import pytest

from annotate.formats.judgments.judgment import SENTENCES_PER_PART
from annotate.projects.services import configure
from tests.support.api import finish, post, upload, work
from tests.support.files import as_jsonl
from tests.support.judgments import CHARGE, FACTS, JUDGMENT

pytestmark = pytest.mark.django_db

UNUSUAL = "调解笔录\n双方到场。\n事情是这样的：张某借了车。\n他没有还。\n调解员意见：应当归还。"


def stage(client, project, files):
    return f"uploads/{upload(client, project, files, to='uploads').json()['id']}"


def first_sheet(client, staged, **body):
    return post(client, f"{staged}/preview", **body).json()["files"][0]["documents"][0]["sheet"]


def sentences(item):
    return [sentence["text"] for sentence in item.content["sentences"]]


def span_of(text, words):
    return [text.index(words), text.index(words) + len(words)]


def test_the_preview_has_the_whole_judgment_and_the_unsure_first(project, admin):
    staged = stage(admin, project, {"明.txt": JUDGMENT, "疑.txt": UNUSUAL})
    shown = post(admin, f"{staged}/preview", keep_unfound=True).json()
    unsure, sure = (file["documents"][0] for file in shown["files"])
    assert (unsure["source"], unsure["sheet"]["passages"]) == ("疑.txt", [])
    assert unsure["warnings"]
    assert sure["sheet"]["text"] == JUDGMENT.strip()
    assert sure["sheet"]["passages"] == [span_of(JUDGMENT, "".join(FACTS))]
    assert "Evidence" in [section["name"]["en"] for section in sure["sheet"]["sections"]]


def test_the_import_takes_the_sentences_that_a_person_chose(project, admin):
    staged = stage(admin, project, {"案.txt": JUDGMENT})
    sheet = first_sheet(admin, staged)
    chosen = [f"{CHARGE}\n{FACTS[0]}", "被告人  张某", "盗窃手机一部。"]
    choices = {sheet["key"]: [span_of(sheet["text"], words) for words in chosen]}
    job = finish(admin, post(admin, f"{staged}/import", choices=choices))
    item = project.items.get()
    assert sentences(item) == [words.replace("\n", "") for words in chosen]
    for sentence in item.content["sentences"]:
        assert item.content["text"][sentence["start"] :].startswith(sentence["text"])
    assert job["report"]["counts"] == {"imported": 1}
    [row] = admin.get(f"/api/projects/{project.pk}/left-out/").json()["results"]
    assert FACTS[2] in [piece["text"] for piece in row["pieces"]]
    assert all(piece["is_in_item"] for piece in row["pieces"])


def test_a_choice_replaces_all_the_parts_of_a_long_judgment(project, admin):
    story = "".join(f"张某第{n}次盗窃手机。" for n in range(SENTENCES_PER_PART + 20))
    staged = stage(admin, project, {"长.txt": f"经审理查明：{story}", "案.txt": JUDGMENT})
    files = {file["name"]: file for file in post(admin, f"{staged}/preview").json()["files"]}
    [long] = files["长.txt"]["documents"]
    assert long["size"] == SENTENCES_PER_PART + 20
    choices = {long["sheet"]["key"]: long["sheet"]["sentences"][-2:]}
    finish(admin, post(admin, f"{staged}/import", choices=choices))
    assert list(project.items.order_by("pk").values_list("size", flat=True)) == [2, len(FACTS)]


@pytest.mark.parametrize("spans", [[[5, 9], [7, 12]], [[0, 10**6]], [[9, 5]]])
def test_a_choice_that_does_not_fit_is_refused(project, admin, spans):
    staged = stage(admin, project, {"案.txt": JUDGMENT})
    choices = {first_sheet(admin, staged)["key"]: spans}
    job = finish(admin, post(admin, f"{staged}/import", choices=choices))
    assert job["report"]["counts"] == {"refused": 1}


def test_a_judgment_without_facts_is_kept_on_request(project, admin):
    refused = finish(admin, upload(admin, project, {"疑.txt": UNUSUAL}))
    assert refused["report"]["counts"] == {"refused": 1}
    kept = finish(admin, upload(admin, project, {"疑.txt": UNUSUAL}, keep_unfound=True))
    assert kept["report"]["counts"] == {"imported": 1, "warning": 1}
    item = project.items.get()
    assert (item.size, item.content["text"], item.prediction) == (0, UNUSUAL, None)
    assert work(admin, item)["labels"] == {"sentences": []}


def test_a_projects_phrases_hold_on_the_page_and_in_the_command(wenmai, project, admin, tmp_path):
    configure(project, openers=["事情是这样的"])
    sheet = first_sheet(admin, stage(admin, project, {"疑.txt": UNUSUAL}))
    assert sheet["passages"][0][0] == UNUSUAL.index("事情")
    (path := tmp_path / "疑.txt").write_text(UNUSUAL)
    wenmai("import_corpus", project.name, path, "--kind=judgments", "--closer=调解员意见")
    assert sentences(project.items.get(source="疑.txt")) == UNUSUAL.split("\n")[2:4]
    assert admin.get(f"/api/projects/{project.pk}/").json()["closers"] == ["调解员意见"]


def test_predicted_sentences_find_their_judgment(project, item, admin):
    units = [[{"start": 0, "end": len(text), "head": [0, 2]}] for text in FACTS]
    lines = [{"document": "他", "text": t, "units": u} for t, u in zip(FACTS, units, strict=True)]
    finish(admin, upload(admin, project, {"他.jsonl": as_jsonl(lines)}, predictions="他系统"))
    [opinion] = project.items.get().prediction.opinions_in(project)
    assert opinion.source == "他系统"
    assert [one["split"]["units"] for one in opinion.result["sentences"]] == units


def test_a_numeric_case_number_names_its_judgment(project, admin):
    files = {"案.jsonl": as_jsonl([{"案号": 20310007, "全文": JUDGMENT, "split": "dev"}])}
    finish(admin, upload(admin, project, files))
    item = project.items.get()
    assert (item.content["document"], item.part) == ("20310007", "dev")
