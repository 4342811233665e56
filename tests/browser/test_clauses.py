"""Trees of clauses, with the starter for them, and a scheme that changes under an annotator."""

import re

import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.support.clauses import RS3
from tests.support.pages import (
    button,
    expect_status,
    go_to,
    log_in,
    node,
    point,
    press,
    serious_violations,
    settle,
)

pytestmark = [pytest.mark.server, pytest.mark.real_encoder]

CLAUSES = [
    ["雨停了以后，", "工作人员清理了场地，", "比赛继续进行。"],
    ["虽然草地很滑，", "但是两队都没有放慢节奏。", "如果经费允许，", "学校将改建排水系统。"],
]


def rows(page):
    return page.locator(".sheet > .paragraph p")


def nodes_after(labels, leaf):
    """Those that lie beyond a leaf, counted from it."""
    return [
        each | {"children": [[first - leaf, last - leaf] for first, last in each["children"]]}
        for each in labels["nodes"]
        if each["children"][0][0] > leaf
    ]


@pytest.fixture
def opened(page, installation, request):
    """A pre-annotated item, in the editor. Returns a way to read what is stored of it."""
    api = installation.api
    project = api.post("projects/", json={"name": request.node.name, "unit": "clause"}).json()["id"]
    text = "\n".join(map("".join, CLAUSES))
    api.post(f"projects/{project}/imports/", files=[("files", ("比赛.txt", text))])
    installation.latest_job(project, "predict", "succeeded")
    item = api.get(f"projects/{project}/items/").json()["results"][0]["id"]
    log_in(page, installation, f"items/{item}")
    button(page, "Skip the tour").click()

    def stored():
        settle(page)
        expect_status(page, "Draft saved")
        return api.get(f"items/{item}/").json()

    return stored


def test_clauses_are_cut_and_merged_by_keys_and_mouse_and_pins_follow(page, opened):
    expect(rows(page)).to_have_text([*CLAUSES[0], *CLAUSES[1]])
    press(page, "End Shift+ArrowUp g c Home")
    before = opened()["labels"]
    button(page, "Merge below").dblclick()
    expect(rows(page).first).to_have_text("".join(CLAUSES[0][:2]))
    merged = opened()["labels"]
    assert {tuple(pin["span"]) for pin in merged["pins"]} == {(5, 6)}
    assert nodes_after(merged, 1) == nodes_after(before, 2)
    press(page, "s Enter")
    again = opened()["labels"]
    assert (again["pins"][-1], len(again["nodes"])) == ({"span": [1, 2]}, len(merged["nodes"]) + 1)
    assert nodes_after(again, 2) == nodes_after(before, 2)
    expect(rows(page)).to_have_text([*CLAUSES[0], *CLAUSES[1]])

    button(page, "Clause 3").click()
    page.mouse.click(*point(page.locator(".cuttable"), "比赛"))
    button(page, "Cut before 继续进行。").dblclick()
    labels = opened()["labels"]
    assert (len(labels["segments"]), labels["pins"][0]["span"]) == (8, [7, 8])
    page.reload()
    expect(rows(page).nth(3)).to_have_text("继续进行。")
    press(page, "Control+z")
    expect(rows(page)).to_have_count(7)
    assert serious_violations(page) == []


def test_a_long_tree_folds_narrows_and_is_traced_and_drawn(page, opened):
    for first, last in ((4, 5), (6, 7), (4, 7), (1, 3)):
        button(page, f"Clause {first}").click()
        button(page, f"Clause {last}").click(modifiers=["Shift"])
        press(page, "g Escape")
    press(page, "v")
    expect(rows(page)).to_have_count(3)
    press(page, "v")
    expect(rows(page)).to_have_count(2)
    press(page, "v")
    node(page, "1–3").click()
    press(page, "w")
    expect(rows(page)).to_have_text(CLAUSES[0])
    press(page, "t")
    expect(page.get_by_role("heading", name="Step 1 of 1")).to_be_visible()
    button(page, "Whole tree").click()
    button(page, "Diagram").click()
    expect(node(page, "1–7")).to_be_attached()
    assert serious_violations(page) == []
    with page.expect_download() as saved:
        button(page, "Save diagram as SVG").click()
    assert "比赛继续进行。" in "".join(etree.parse(saved.value.path()).getroot().itertext())


def test_a_renaming_carries_the_work_of_someone_who_is_editing(
    page, new_page, opened, installation
):
    node(page, "1–7").click()
    press(page, "c")
    before = opened()
    old = before["labels"]["nodes"][0]["relation"]

    log_in(lead := new_page(), installation, f"projects/{before['project']}/scheme")
    lead.get_by_role("group", name="Labels").get_by_role("button", name=old).click()
    lead.get_by_label("Name in files").fill("自定")
    lead.get_by_label("Name, in English", exact=True).fill("Our own")
    lead.reload()
    button(lead, "Save…").click()
    expect(lead.get_by_role("dialog")).to_contain_text(re.compile(r"Labels that change: \d"))
    assert serious_violations(lead) == []
    button(lead, "Change it").dblclick()
    expect(lead.get_by_text("The scheme is saved.")).to_be_visible()

    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_text("scheme has changed")).to_be_visible()
    page.get_by_role("alert").get_by_role("button").click()
    expect(node(page, "1–7")).to_contain_text("Our own")
    assert opened()["labels"]["nodes"][0]["relation"] == "自定"


def test_a_project_begins_from_a_rel_file_and_merges_a_relation_of_its_rs3(page, installation):
    log_in(page, installation)
    button(page, "New project").click()
    page.get_by_label("Name").fill("自己的体系")
    relations = "cause\trst\r\ndetail\trst\r\nlist\tmultinuc\r\n"
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Scheme of labels").select_option(
            label="From an .rs3, .rel or .json file…"
        )
    chooser.value.set_files(
        {"name": "own.rel", "mimeType": "text/plain", "buffer": relations.encode()}
    )
    expect(page.get_by_label("Scheme of labels")).to_have_value("read")
    button(page, "Create").click()
    page.wait_for_url("**/import")
    project = int(page.url.split("/")[-2])
    files = [("files", ("雨.rs3", RS3))]
    installation.api.post(f"projects/{project}/imports/", files=files, data={"gold": True})
    installation.latest_job(project, "import", "succeeded")

    go_to(page, "Set-up", "Scheme")
    expect(page.get_by_text("knows none of these labels")).to_be_visible()
    page.get_by_label("Find a label").fill("CAU")
    labels = page.get_by_role("group", name="Labels").get_by_role("button")
    expect(labels).to_have_text([re.compile("^cause.*1$")])
    button(page, "Merge into").click()
    page.get_by_role("menuitem", name="detail").dblclick()
    expect(page.get_by_label("What becomes of the uses of cause")).to_have_value("detail")
    button(page, "Save…").click()
    expect(page.get_by_role("dialog")).to_contain_text("Labels that change: 1.")
    button(page, "Change it").click()
    expect(page.get_by_role("heading", name="Relations (2)")).to_be_visible()
    figures = installation.api.get(f"projects/{project}/dashboard/").json()
    assert figures["labels"] == {"detail": 2, "list": 1}
