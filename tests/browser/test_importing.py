import pytest
from playwright.sync_api import expect

from tests.support.files import as_jsonl
from tests.support.judgments import CHARGE, FACTS, JUDGMENT
from tests.support.pages import button, drag, go_to, log_in, point, serious_violations
from tests.support.texts import LABELS, PARAGRAPHS, XML

pytestmark = pytest.mark.server

UNUSUAL = "调解笔录\n事情是这样的：张某借了车。\n他没有还。\n调解员意见：应当归还。"
DROP_A_FOLDER = """(zone, files) => {
  const entry = ([path, text]) => ({
    isFile: true,
    fullPath: "/" + path,
    file: (take) => take(new File([text], path.split("/").pop())),
  });
  const unread = [Object.entries(files).map(entry), []];
  const folder = {
    isDirectory: true,
    createReader: () => ({ readEntries: (take) => take(unread.shift()) }),
  };
  const items = [{ kind: "file", webkitGetAsEntry: () => folder }];
  const drop = new Event("drop", { bubbles: true });
  zone.dispatchEvent(Object.assign(drop, { dataTransfer: { types: ["Files"], items } }));
}"""


def open_import(page, installation, name, kind):
    body = {"name": name, "kind": kind, "has_starter": False}
    project = installation.api.post("projects/", json=body).json()["id"]
    log_in(page, installation, f"projects/{project}/import")
    return project


def stored(installation, project):
    rows = installation.api.get(f"projects/{project}/items/").json()["results"]
    return {row["source"]: row for row in rows}


def test_a_lead_chooses_passages_and_sentences_and_the_import_keeps_them(page, installation):
    project = open_import(page, installation, "选段", "judgments")
    page.get_by_label("Upload files").set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in {"抢劫案.txt": JUDGMENT, "调解.txt": UNUSUAL}.items()
        ]
    )
    files, article = page.get_by_role("navigation", name="Files"), page.get_by_role("article")
    expect(page.get_by_text("1 text in 2 files · 1 refused")).to_be_visible()
    expect(files.get_by_role("button").first).to_have_text("调解.txtRefused")
    files.get_by_role("button", name="抢劫案.txt").click()
    expect(article.locator("p[data-start]").first.locator("mark")).to_have_text("".join(FACTS))
    button(page, "Show what comes before the facts").click()
    drag(article.locator("p", has_text=CHARGE), "被告人𠮷某抢劫他人财物。")
    button(page, "Add selection").click()
    expect(article).to_contain_text("4 sentences")
    assert serious_violations(page) == []
    page.get_by_text("Sentences", exact=True).click()
    button(page, "Join 3 and 4").click()
    second = article.get_by_role("listitem").nth(1).locator("p")
    page.mouse.click(*point(second, "经审理查明："))
    page.get_by_role("button", name="Split before 2031").click()

    page.get_by_label("Keep texts in which no facts are found").check()
    expect(files.get_by_role("button").first).to_have_text("调解.txtCheck")
    files.get_by_role("button").first.click()
    expect(article).to_contain_text("0 sentences")
    page.get_by_role("link", name="Add phrases").click()
    page.get_by_label("The facts begin at").fill("事情是这样的")
    page.get_by_label("The facts end before").fill("调解员意见")
    phrases = page.get_by_role("region", name="Finding the facts")
    button(phrases, "Save").click()
    expect(phrases).to_contain_text("Saved")
    go_to(page, "Judgments", "Import")
    expect(article.locator("mark")).to_have_text(UNUSUAL.split("\n")[1:3])

    page.reload()
    files.get_by_role("button", name="抢劫案.txt").click()
    expect(article).to_contain_text("Chosen by hand")
    button(page, "Import").dblclick()
    row = page.get_by_role("listitem", name="抢劫案.txt and 1 more file")
    expect(row).to_contain_text("Imported 2")
    expect(row).not_to_contain_text("Partly left out")
    button(page, "What was left out").click()
    expect(page.get_by_role("dialog")).to_contain_text("公诉机关指控，2031年3月，")
    item = stored(installation, project)["抢劫案.txt"]["id"]
    sentences = installation.api.get(f"items/{item}/").json()["content"]["sentences"]
    assert [sentence["text"] for sentence in sentences] == [
        "被告人𠮷某抢劫他人财物。",
        "经审理查明：",
        FACTS[0].removeprefix("经审理查明："),
        FACTS[1] + FACTS[2],
    ]


def test_a_dropped_treebank_keeps_its_parts_and_its_labels(page, installation):
    project = open_import(page, installation, "树库", "articles")
    twin = {"paragraphs": [text.replace("，", "", 1) for text in PARAGRAPHS], **LABELS}
    page.get_by_text("Drop files or a folder here").evaluate(
        DROP_A_FOLDER,
        {"库/train/a.xml": XML, "库/test/b.jsonl": as_jsonl([twin]), "库/.DS_Store": "\0"},
    )
    preview = page.get_by_role("region", name="Preview")
    expect(preview.get_by_role("article")).to_contain_text("same words as 库/train/a.xml")
    expect(preview.get_by_text("test", exact=True)).to_be_visible()
    expect(preview).to_contain_text("only their texts are imported")
    page.get_by_label("Take them as predictions").check()
    expect(button(page, "Import")).to_be_disabled()
    page.get_by_label("as finished work").check()
    expect(page.get_by_label("Protect them")).to_be_checked()
    with page.expect_request("**/import/") as sent:
        button(page, "Import").click()
    report = page.get_by_role("region", name="Imports").get_by_role("listitem")
    expect(report).to_contain_text("Imported 2 · Near-duplicate 1")
    assert sent.value.post_data_json["protect"] is True
    assert [row["status"] for row in stored(installation, project).values()] == ["finished"] * 2

    page.get_by_label("Title (optional)").fill("手写的标题")
    page.get_by_role("textbox").last.fill("大桥通车。\n大家来看。")
    page.reload()
    button(page, "Preview").click()
    button(page, "Import").click()
    expect(report.first).to_contain_text("Imported 1")
    assert "手写的标题" in [row["title"] for row in stored(installation, project).values()]


def test_names_are_replaced_by_default_and_a_lead_adds_and_spares_some(page, installation):
    project = open_import(page, installation, "化名", "judgments")
    facts = "经审理查明：张建国伙同张丽盗走郝敏的手机，卖给大头。"
    text = (
        f"被告人张建国，男，电话13800001111，住某市某区文三路100号。\n{facts}\n本院认为，应予惩处。"
    )
    file = {"name": "张建国案.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Upload files").set_input_files([file])
    names = page.get_by_role("group", name="What will be replaced")
    expect(names).to_contain_text("张丽 → 张某乙")
    button(page, "Leave 郝敏 as it is").click()
    expect(names).not_to_contain_text("郝敏")
    expect(page.locator("mark .replaced").first).to_have_attribute("data-new", "张某甲")
    assert serious_violations(page) == []
    page.get_by_role("combobox", name="Also replace").fill("大头")
    button(page, "Import").click()
    expect(page.get_by_role("listitem", name="张某甲案.txt")).to_contain_text("Imported 1")
    item = stored(installation, project)["张某甲案.txt"]["id"]

    def sentence():
        return installation.api.get(f"items/{item}/").json()["content"]["sentences"][0]["text"]

    assert sentence() == "经审理查明：张某甲伙同张某乙盗走郝敏的手机，卖给大某。"
    page.goto(page.url.replace("/import", "/items"))
    page.get_by_label("Select this page").check()
    button(page, "More").click()
    page.get_by_role("menuitem", name="Replace names…").click()
    expect(names).to_have_text("郝敏 → 郝某")
    assert serious_violations(page) == []
    button(page, "Replace").click()
    expect(page.get_by_text("Replaced names or numbers in 1 of 1 texts.")).to_be_visible()
    assert "郝某的手机" in sentence()
