import pytest
from playwright.sync_api import expect

from tests.support.files import read
from tests.support.installation import is_running, wait_for
from tests.support.pages import (
    button,
    confirm_summary,
    expect_status,
    go_to,
    log_in,
    relabel,
    serious_violations,
)
from tests.support.texts import PARAGRAPHS, PLAIN, TITLE

pytestmark = pytest.mark.server


def test_from_upload_to_the_correction_in_the_export(page, installation):
    page.goto(installation.url)
    page.get_by_label("User name").fill("admin")
    page.get_by_label("Password").fill(installation.password)
    button(page, "Log in").click()
    button(page, "New project").click()
    page.get_by_label("Name").fill("虚构新闻")
    button(page, "Create").click()

    # Upload a good file and a bad one, and paste a second article.
    page.get_by_label("Upload files").set_input_files(
        [
            {"name": "气象站.txt", "mimeType": "text/plain", "buffer": PLAIN.encode("gbk")},
            {"name": "坏.xml", "mimeType": "text/xml", "buffer": b"<DOC>"},
        ]
    )
    button(page, "Import").click()
    expect(page.get_by_role("row", name="坏.xml")).to_contain_text("The XML is broken")
    page.get_by_label("Title (optional)").fill("<b>渔港</b>")
    page.get_by_label("Text, one paragraph a line").fill("开渔了。\n船多。\n鱼也多。")
    button(page, "Preview").click()
    button(page, "Import").click()
    expect(button(page, "Preview")).to_be_visible()
    go_to(page, "Articles")
    unstarted = page.get_by_role("row", name="<b>渔港</b>")
    expect(unstarted).to_contain_text("Version 1")

    # Step through the trace. The page shows the figures that the server stored.
    page.get_by_role("link", name=TITLE).click()
    button(page, "Trace").click()
    work = installation.api.get(f"items/{page.url.rpartition('/')[2]}/").json()
    trace = work["prediction"]["result"]["trace"]
    assert len(trace) >= 2
    for number, step in enumerate(trace, 1):
        expect(page.get_by_role("heading", name=f"Step {number} of {len(trace)}")).to_be_visible()
        gaps = zip(step["split"], step["combine"], strict=True)
        expect(page.locator(".figure b")).to_have_text([f"{p:.0%}" for gap in gaps for p in gap])
        taken = page.locator(".figure[data-verdict=taken]")
        expect(taken).to_contain_text(step["action"].title())
        expect(taken).to_have_css("border-top-style", "solid")
        expect(page.locator(".figure[data-verdict=rejected]")).to_have_css(
            "border-top-style", "dashed"
        )
        button(page, "Next step").click()
    button(page, "Play backwards").click()
    expect(page.get_by_role("heading", name="Step 1 of")).to_be_visible()
    button(page, "Play").click()
    expect(page.get_by_role("heading", name="Result")).to_be_visible()

    # Correct the tree and a topic sentence, and submit.
    button(page, "Tree").click()
    button(page, "Paragraph 3").click()
    button(page, "Paragraph 4").click(modifiers=["Shift"])
    page.keyboard.press("g")
    relabel(page, "3–4", "Contrast")
    page.get_by_role("group", name="Nucleus").get_by_role("button", name="4").click()
    expect_status(page, "Draft saved")
    button(page, "Paragraph 2").click()
    page.get_by_label("Function").select_option("Sumup")
    suggested = page.get_by_label("Topic sentence 2").input_value()
    page.get_by_role("checkbox").first.click()
    expect(page.get_by_label("Topic sentence 2")).not_to_have_value(suggested)
    page.get_by_label("Topic sentence 2").fill("气象站记录天气。")
    page.keyboard.press("Control+Enter")
    asked = page.get_by_role("dialog").locator("label")
    expect(asked).to_have_text([*(f"Topic sentence {n}" for n in (1, 3, 4, 5)), "Lead", "Abstract"])
    assert serious_violations(page) == []
    confirm_summary(page)
    expect_status(page, "Submitted")

    # Retrain and activate. Only the unstarted article is pre-annotated again.
    page.get_by_role("link", name="Back to the project").click()
    go_to(page, "Models")
    button(page, "Retrain").click()
    run = page.get_by_role("region", name="Retraining", exact=True)
    expect(run).to_contain_text("Made version 2")
    expect(page.get_by_text("too few held-out documents")).to_be_visible()
    button(page, "Activate version 2").click()
    expect(page.get_by_role("listitem", name="Version 2")).to_contain_text("Active")
    go_to(page, "Articles")
    expect(unstarted).to_contain_text("Version 2")
    expect(page.get_by_role("row", name=TITLE)).to_contain_text("FinishedReviewVersion 1")

    go_to(page, "Publishing")
    button(page, "Make release").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download zip").click()
    [article] = read("export.zip", download.value.path().read_bytes())
    assert (article.source, article.paragraphs) == ("export.zip/气象站.xml", PARAGRAPHS)
    correction = {"children": [[3, 3], [4, 4]], "relation": "Contrast", "center": 2}
    assert correction in article.labels.to_dict()["nodes"]
    assert article.labels.all_functions()[2, 2] == "Sumup"
    assert article.labels.topics[1] == "气象站记录天气。"


def test_without_an_encoder_or_a_worker_the_page_says_why_and_work_goes_on(
    page, tmp_path, new_installation
):
    with new_installation(tmp_path, WENMAI_ENCODER=str(tmp_path / "absent")) as installation:
        installation.start()
        log_in(page, installation, "projects/1")
        notice = page.get_by_role("region", name="Pre-annotation")
        for words in ("there is no folder", "HF_ENDPOINT", "WENMAI_ENCODER", "annotate by hand"):
            expect(notice).to_contain_text(words)

        installation.process.suspend()  # or it would start the worker again
        (worker := installation.worker("predict")).terminate()
        wait_for(lambda: not is_running(worker))
        button(page, "Try again").click()
        expect(notice).to_contain_text("No worker is running")

        page.get_by_role("link", name="图书馆").click()
        for gap in (2, 1, 3, 4):
            expect(button(page, "Submit")).to_be_disabled()
            button(page, f"Join after paragraph {gap}").click()
        relabel(page, "1–5", "Evaluation")
        button(page, "Submit").dblclick()
        expect(page.get_by_role("dialog")).to_be_visible()
        page.keyboard.press("s")
        expect_status(page, "Submitted")

        installation.process.resume()
        button(page, "中文").click()
        page.get_by_role("link", name="返回项目").click()
        expect(page.get_by_role("region", name="预标注")).to_contain_text("无法加载编码器")
        page.close()
