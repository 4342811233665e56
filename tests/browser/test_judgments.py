import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.judgments import EVIDENCE, FACTS, JUDGMENT
from tests.support.pages import button, drag, expect_status, log_in

pytestmark = pytest.mark.server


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

    def open_lines(*texts):
        api = installation.api
        body = {"name": request.node.name, "kind": "judgments"}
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
    expect(page.get_by_role("article").get_by_role("listitem")).to_have_text(FACTS)
    page.get_by_label("Encoding").select_option("utf-8")
    expect(page.get_by_role("alert")).to_contain_text("It is not UTF-8 text")
    page.get_by_label("Encoding").select_option("gbk")
    expect(page.get_by_role("article")).to_contain_text("3 sentences")
    button(page, "Import").click()
    expect(page.get_by_role("region", name="Import")).to_contain_text("Imported 1")
    page.get_by_role("tab", name="Judgments").click()
    expect(page.get_by_role("row", name="抢劫案.txt")).to_contain_text("Version 1")
    page.get_by_role("link", name="青0101刑初7号").click()

    sentences = page.locator(".sentence")
    expect(sentences.first.locator("mark")).to_have_text(["查明", "抢劫", "劫得"])
    assert sentences.all_inner_texts() == FACTS  # as rendered, with both spaces
    expect(page.get_by_text(EVIDENCE)).to_have_count(0)
    button(page, "Whole judgment").click()
    expect(page.get_by_text(EVIDENCE)).to_be_visible()

    drag(sentences.nth(0), "持")
    expect(sentences.first.locator("mark")).to_have_text(["查明", "持", "劫得"])
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 of 3 sentences accepted")).to_be_visible()
    drag(sentences.nth(2), "再审")
    drag(sentences.nth(2), "称")
    button(page, "Special").click()
    page.keyboard.press("Enter")
    expect_status(page, "Submitted")

    page.keyboard.press("Enter")
    page.get_by_role("tab", name="Releases").click()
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
    page.keyboard.press("Enter")
    expect_status(page, "Submitted")
    [sentence] = installation.api.get(f"items/{first}/").json()["labels"]["sentences"]
    assert sentence["units"][0]["head"] == [4, 6]

    page.route(f"**/api/items/{second}/", lambda route: route.abort())
    page.keyboard.press("Enter")
    expect(head).to_have_text(["投案", "逃离"])
    page.keyboard.press("a")
    expect_status(page, "Submitted")
    expect(page.get_by_text("2 of 2 sentences accepted")).to_be_visible()


def test_every_edit_has_a_key_and_is_undone_redone_and_kept(page, open_lines):
    open_lines("张某盗窃手机，后逃离现场。")
    heads = page.locator(".sentence mark")
    why = page.get_by_role("region", name="Why the model chose this head")
    expect(why.locator(".character")).to_have_text(list("张某盗窃手机，"))
    expect(why.locator(".verdict").first).to_contain_text("regression moved")
    runner_up = page.locator(".candidate span").nth(1).inner_text()
    for key, shown in [
        ("2", [runner_up, "逃离"]),
        ("1", ["盗窃", "逃离"]),
        ("[", ["某盗窃", "逃离"]),
        ("Shift+ArrowLeft", ["某盗", "逃离"]),
        ("m", ["某盗"]),
        ("s", ["某盗", "逃离"]),
        ("Delete", ["逃离"]),
        ("n", []),
        ("Control+z", ["逃离"]),
        ("Control+z", ["某盗", "逃离"]),
        ("Control+Shift+z", ["逃离"]),
    ]:
        page.keyboard.press(key)
        expect(heads).to_have_text(shown)
    page.keyboard.down("Control")
    drag(page.locator(".sentence"), "盗窃")
    page.keyboard.up("Control")
    page.keyboard.press("p")
    expect(button(page, "Reduplicated")).to_have_attribute("aria-pressed", "true")
    page.locator("body").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect_status(page, "Draft saved")
    page.reload()
    expect(heads).to_have_text(["盗窃", "逃离"])
