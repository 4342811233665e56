import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.judgments import EVIDENCE, FACTS, JUDGMENT, as_line, marked
from tests.support.pages import (
    button,
    drag,
    expect_status,
    go_to,
    log_in,
    more,
    point,
    press,
    serious_violations,
)

pytestmark = [pytest.mark.server, pytest.mark.real_encoder]


def download(page, name):
    page.get_by_label(name).check()
    with page.expect_response("**/exports/") as started:
        button(page, "Make release").click()
    with page.expect_download() as pending:
        page.locator(f"a[href='/api/jobs/{started.value.json()['id']}/download/']").click()
    archive = zipfile.ZipFile(io.BytesIO(pending.value.path().read_bytes()))
    return archive.read(archive.namelist()[0]).decode()


@pytest.fixture
def open_lines(page, installation, request):
    """Opens the first of some files of one sentence a line, in a project of its own."""

    def open_lines(*texts, scheme="heads"):
        api = installation.api
        body = {"name": request.node.name, "kind": "judgments", "scheme": scheme}
        project = api.post("projects/", json=body).json()["id"]
        files = [("files", (f"{number}.txt", text)) for number, text in enumerate(texts)]
        api.post(f"projects/{project}/imports/", files=files, data={"take": "lines"})
        installation.latest_job(project, "predict", "succeeded")
        ids = [row["id"] for row in api.get(f"projects/{project}/items/").json()["results"]]
        log_in(page, installation, f"items/{ids[0]}")
        expect_status(page, "Not started")
        return ids

    return open_lines


def test_a_gbk_judgment_from_upload_through_correction_to_export(page, installation):
    log_in(page, installation)
    button(page, "New project").click()
    page.get_by_label("Name").fill("虚构文书")
    page.get_by_label("Predicate heads").check()
    button(page, "Create").click()

    # 𠮷 is in GBK's superset, as Windows saves it.
    data = JUDGMENT.replace("\n", "\r\n").encode("gb18030")
    page.get_by_label("Upload files").set_input_files(
        {"name": "抢劫案.txt", "mimeType": "text/plain", "buffer": data}
    )
    expect(page.get_by_role("article").locator("mark")).to_have_text("".join(FACTS))
    page.get_by_label("Encoding").select_option("utf-8")
    expect(page.get_by_role("alert")).to_contain_text("It is not UTF-8 text")
    page.get_by_label("Encoding").select_option("gbk")
    expect(page.get_by_role("article")).to_contain_text("3 sentences")
    button(page, "Import").click()
    expect(page.get_by_role("region", name="Imports")).to_contain_text("Imported 1")
    go_to(page, "Judgments")
    expect(page.get_by_role("row", name="抢劫案.txt")).to_contain_text("Version 1")
    page.get_by_role("link", name="青0101刑初7号").click()

    sentences = page.locator(".sentence")
    expect(sentences.first.locator("mark")).to_have_text(["查明", "抢劫", "劫得"])
    assert sentences.all_inner_texts() == FACTS  # as rendered, with both spaces
    expect(page.get_by_text(EVIDENCE)).to_have_count(0)
    more(page, "Show the whole judgment")
    expect(page.get_by_text(EVIDENCE)).to_be_visible()

    drag(sentences.nth(0), "持")
    press(page, "h")
    expect(sentences.first.locator("mark")).to_have_text(["查明", "持", "劫得"])
    press(page, "Enter")
    press(page, "Enter")
    expect(page.get_by_text("2 of 3 accepted")).to_be_visible()
    for words in ("再审", "称"):
        drag(sentences.nth(2), words)
        press(page, "h")
    page.get_by_role("button", name="Pattern:").click()
    page.get_by_role("menuitem", name="Special").click()
    press(page, "Enter")
    expect_status(page, "Submitted")

    press(page, "Enter")
    go_to(page, "Publishing")
    lines = [json.loads(line) for line in download(page, "JSON Lines").splitlines()]
    assert [line["text"] for line in lines] == FACTS
    heads = [[line["text"][slice(*unit["head"])] for unit in line["units"]] for line in lines]
    assert heads == [["查明", "持", "劫得"], ["盗窃"], ["称"]]
    assert "审\tO\n称\tB-special\n其\tO" in download(page, "Character BIO")


def test_offsets_count_code_points_and_the_next_item_is_loaded(page, installation, open_lines):
    first, second = open_lines("𠮷某持刀抢劫", "张某投案。\n李某逃离。")
    head = page.locator(".sentence mark")
    for words in ("𠮷某", "抢劫"):
        drag(page.locator(".sentence"), words)
        expect(head).to_have_text(words)
    press(page, "Enter")
    expect_status(page, "Submitted")
    [sentence] = installation.api.get(f"items/{first}/").json()["labels"]["sentences"]
    assert sentence["units"][0]["head"] == [4, 6]

    page.route(f"**/api/items/{second}/", lambda route: route.abort())
    press(page, "Enter")
    expect(head).to_have_text(["投案", "逃离"])
    press(page, "a")
    expect_status(page, "Submitted")
    expect(page.get_by_text("2 of 2 accepted")).to_be_visible()


def test_every_edit_has_a_key_and_is_undone_redone_and_kept(page, open_lines):
    open_lines("张某盗窃手机，后逃离现场。\n李某投案。")
    sentences = page.locator(".sentence")
    heads = sentences.first.locator("mark")
    why = page.get_by_role("region", name="Why the model chose this head")
    sentences.first.locator(".unit").first.click()
    button(page, "Why this head?").click()
    expect(why.locator(".character")).to_have_text(list("张某盗窃手机，"))
    expect(why.locator(".character[data-head]")).to_have_text(list("盗窃"))
    expect(why).not_to_contain_text(re.compile(r"\b0%"))
    page.keyboard.press("2")
    expect(heads.first).not_to_have_text("盗窃")
    for key, shown in [
        ("1", ["盗窃", "逃离"]),
        ("[", ["某盗窃", "逃离"]),
        ("Shift+ArrowLeft", ["某盗", "逃离"]),
        ("n", []),
        ("n", ["某盗", "逃离"]),
        ("m", ["某盗"]),
        ("s", ["某盗", "逃离"]),
        ("Delete", ["逃离"]),
        ("n", []),
        ("ArrowDown", []),
        ("Control+z", ["逃离"]),
        ("Control+z", ["某盗", "逃离"]),
        ("Control+Shift+z", ["逃离"]),
    ]:
        page.keyboard.press(key)
        expect(heads).to_have_text(shown)
    expect(sentences.first).to_have_attribute("data-current", "true")
    page.keyboard.down("Control")
    drag(sentences.first, "盗窃")
    page.keyboard.up("Control")
    press(page, "p Shift+ArrowRight Shift+ArrowRight")
    button(page, "Pattern: Reduplicated").click()
    expect(page.get_by_role("menu")).to_contain_text("A repeated form: 比划比划")
    page.keyboard.press("Escape")
    page.locator("body").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect_status(page, "Draft saved")
    page.reload()
    expect(heads).to_have_text(["盗窃手机", "逃离"])
    assert serious_violations(page) == []


def test_only_a_drag_that_is_meant_for_it_changes_a_head(page, open_lines):
    open_lines("被告人张某盗窃他人手机一部。")
    page.context.grant_permissions(["clipboard-read"])
    sentence, head = page.locator(".sentence"), page.locator(".sentence mark")
    panel = page.get_by_role("complementary")
    (left, y), (right, _) = point(sentence, "被"), point(sentence, "被告")
    page.mouse.move((left + right) / 2 - 2, y)
    page.mouse.down()
    page.mouse.move((left + right) / 2 + 2, y)
    page.mouse.up()
    page.mouse.dblclick(*point(sentence, "被告人张某盗窃他人手"))
    expect(panel.get_by_role("heading")).to_have_text("手机")
    drag(sentence, "。")
    expect(panel).to_contain_text("Punctuation cannot be a head.")
    drag(sentence, "张某盗窃他人手机一部")
    expect(panel.get_by_role("heading")).to_have_text("张某盗窃他人手机一部")
    expect(head).to_have_text("盗窃")
    expect_status(page, "Not started")
    page.keyboard.press("h")
    expect(head).to_have_text("张某盗窃他人手机一部")

    drag(sentence, "张某")
    expect(head).to_have_text("张某")
    page.keyboard.press("Control+c")
    expect(head).to_have_text("张某盗窃他人手机一部")
    assert page.evaluate("navigator.clipboard.readText()") == "张某"


def test_arguments_are_given_carried_drafted_again_and_read_as_a_table(
    page, installation, open_lines
):
    text = "被告人张某在公园盗窃手机一部，后李某逃离现场。"
    [item] = open_lines(f"王某投案。\n{text}", scheme="arguments")
    sentence, table = page.locator(".sentence").last, page.get_by_role("table")
    rows = table.locator("tbody tr")
    press(page, "Enter")
    expect(rows.first.locator("td")).to_have_text(["被告人张某", "盗窃", "手机一部", "公园"])

    drag(sentence, "张某")
    expect(sentence.locator("mark")).to_have_text(["盗窃", "逃离"])
    assert serious_violations(page) == []
    press(page, "a a")  # the second finds no selection, and submits nothing
    table.get_by_text("公园").click()
    press(page, "Delete")
    expect_status(page, "Draft saved")
    with page.expect_response("**/arguments/"):
        press(page, "Shift+ArrowRight Shift+ArrowRight")
    with page.expect_response("**/arguments/"):
        press(page, "]")
    press(page, "1")
    expect(rows.first.locator("td")).to_contain_text(["张某", "盗窃", "手机一部"])
    press(page, "ArrowRight c v")
    page.reload()
    expect(table.locator("tr[aria-current] td")).to_contain_text(["张某", "逃离"])
    assert serious_violations(page) == []

    press(page, "Enter")
    expect_status(page, "Submitted")
    units = installation.api.get(f"items/{item}/").json()["labels"]["sentences"][1]["units"]
    agent, patient = {"role": "agent", "span": [3, 5]}, {"role": "patient", "span": [10, 14]}
    assert (units[0]["arguments"], units[1]["arguments"][0]) == ([agent, patient], agent)


def test_a_late_prediction_fills_what_was_not_touched(page, installation, open_lines):
    [item] = open_lines("张某盗窃手机。\n李某逃离。")
    url = re.compile(rf"/api/items/{item}/(\?.*)?$")

    def without_prediction(route):
        work = route.fetch().json()
        for sentence in work["labels"]["sentences"]:
            sentence["units"] = [{"start": 0, "end": sentence["units"][-1]["end"], "head": None}]
        route.fulfill(json=work | {"prediction": None})

    page.route(url, without_prediction)
    page.reload()
    heads = page.locator(".sentence mark")
    drag(page.locator(".sentence").first, "手机")
    expect(heads).to_have_text(["手机"])
    page.unroute_all(behavior="wait")
    expect(heads).to_have_text(["手机", "逃离"])
    press(page, "a")
    expect_status(page, "Submitted")
    [_, second] = installation.api.get(f"items/{item}/").json()["labels"]["sentences"]
    assert second["units"][0]["head"] == [2, 4]


def test_another_systems_prediction_is_corrected_without_a_model(page, installation):
    api = installation.api
    body = {"name": "没有模型", "kind": "judgments", "has_starter": False}
    project = api.post("projects/", json=body).json()["id"]
    theirs = json.dumps(as_line(marked("张某[盗窃]手机，后逃离。", "虚构")))
    files = [("files", ("a.jsonl", theirs)), ("files", ("b.txt", "经审理查明，李某投案。"))]
    api.post(f"projects/{project}/imports/", files=files, data={"predictions": "别的系统"})
    installation.latest_job(project, "import", "succeeded")
    first, _ = (row["id"] for row in api.get(f"projects/{project}/items/").json()["results"])
    log_in(page, installation, f"items/{first}")
    heads = page.locator(".sentence mark")
    expect(heads).to_have_text(["盗窃"])
    press(page, "w")
    expect(page.get_by_text("It has no candidates and gives no reasons.")).to_be_visible()
    expect(page.get_by_text("No confidences were imported")).to_be_visible()
    press(page, "s")
    expect(button(page, "Submit")).to_be_disabled()
    press(page, "d")
    drag(page.locator(".sentence"), "逃离")
    expect(heads).to_have_text(["盗窃", "逃离"])
    press(page, "Enter")
    expect_status(page, "Submitted")

    press(page, "Enter")
    expect(page.get_by_text("has no model")).to_be_visible()
    drag(page.locator(".sentence").last, "投案")
    expect(heads).to_have_text(["投案"])
