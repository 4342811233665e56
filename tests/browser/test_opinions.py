"""A lead tries a language model and turns it on, through a real worker and a stand-in."""

import pytest
from playwright.sync_api import expect

from tests.support.files import as_jsonl
from tests.support.language_model import KEY, serving
from tests.support.pages import button, go_to, log_in, node, serious_violations
from tests.support.texts import PLAIN, as_record, two_subjects

pytestmark = pytest.mark.server


def test_from_a_trial_to_a_draft_that_shows_where_they_differ(
    page, tmp_path, new_installation, tiny_starters
):
    with serving() as model:
        named = {"WENMAI_LLM_URL": model.url, "WENMAI_LLM_MODEL": "虚构-7b", "WENMAI_LLM_KEY": KEY}
        with new_installation(tmp_path, **tiny_starters, **named) as wenmai:
            wenmai.start()
            api = wenmai.api
            project = api.post("projects/", json={"name": "意见"}).json()["id"]
            finished = as_jsonl([as_record(two_subjects(seed)) for seed in (300, 301)])
            files = [("files", ("完成.jsonl", finished)), ("files", ("气象站.txt", PLAIN))]
            api.post(f"projects/{project}/imports/", files=files, data={"gold": "true"})
            wenmai.latest_job(project, "predict", "succeeded")

            log_in(page, wenmai, f"projects/{project}/pre-annotation")
            expect(page.get_by_text(f"虚构-7b at 127.0.0.1:{model.server_port}")).to_be_visible()
            button(page, "Try it on 2 finished texts").dblclick()
            expect(page.get_by_text("Scored on 2 finished texts")).to_be_visible()
            expect(page.get_by_text("Used so far: 200")).to_be_visible()

            model.script = [(401, {}, {"error": {"message": KEY}})]
            button(page, "Turn on, and send the texts").click()
            expect(page.get_by_text("It refused the key")).to_be_visible()
            assert serious_violations(page) == []
            item = api.get(f"projects/{project}/items/").json()["results"][-1]["id"]
            page.goto(f"{wenmai.url}items/{item}")
            expect(page.get_by_text("has stopped answering")).to_be_visible()

            page.go_back()
            button(page, "Try again").click()
            expect(page.get_by_text("Answered 1")).to_be_visible()
            go_to(page, "Models")
            expect(page.get_by_role("region", name="Other sources")).to_contain_text("local model")
            page.goto(f"{wenmai.url}items/{item}")
            expect(page.get_by_text("weighs the opinion of 虚构-7b")).to_be_visible()
            node(page, "1–5").click()
            expect(page.get_by_role("note")).to_contain_text("虚构-7b: Sequence")
            assert len(model.requests) == 4
