"""A person states one fact, and the parser mends the rest."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, expect_status, log_in, node, press, relabel, settle

pytestmark = pytest.mark.server


@pytest.fixture(autouse=True)
def _open_item(page, installation, item):
    log_in(page, installation, f"items/{item}")
    expect_status(page, "Not started")


@pytest.fixture
def stored(page, installation, item):
    def stored():
        settle(page)
        expect_status(page, "Draft saved")
        return installation.api.get(f"items/{item}/").json()["labels"]

    return stored


@pytest.fixture
def parse(installation, item):
    prediction = installation.api.get(f"items/{item}/").json()["prediction"]["id"]

    def parse(**body):
        body["prediction"] = prediction
        return installation.api.post(f"items/{item}/reparse/", json=body).json()

    return parse


@pytest.fixture
def apart(parse):
    """The first of two neighbouring paragraphs that are no node. 2–3 and 3–4 cannot both be."""
    return 2 if any(n["children"] == [[3, 3], [4, 4]] for n in parse()["nodes"]) else 3


def bare(nodes):
    return [{key: n[key] for key in ("children", "relation", "center")} for n in nodes]


def selecting(first, last):
    return " ".join(["Home", *["ArrowDown"] * (first - 1), *["Shift+ArrowDown"] * (last - first)])


def test_a_decision_is_pinned_displaced_released_and_undone(page, stored, parse, apart):
    pair = f"{apart}–{apart + 1}"
    press(page, selecting(apart, apart + 1) + " g")
    grouped = stored()
    assert grouped["pins"] == [{"span": [apart, apart + 1]}]
    assert grouped["nodes"] == bare(parse(pins=grouped["pins"])["nodes"])
    expect(node(page, pair)).to_have_attribute("data-marks", re.compile("pinned.* changed"))

    relabel(page, pair, "Contrast")
    labelled = stored()
    page.reload()
    expect(page.get_by_role("region", name="Pinned")).to_contain_text(f"{pair} is Contrast")
    press(page, selecting(apart + 1, apart + 2) + " g")
    expect(page.get_by_text(f"No longer pinned: {pair} is a node;")).to_contain_text("is Contrast")
    assert stored()["pins"] == [{"span": [apart + 1, apart + 2]}]
    press(page, "Escape Control+z")
    assert stored() == labelled
    expect(node(page, pair)).to_have_attribute("aria-pressed", "true")

    button(page, f"Release: {pair} is Contrast").click()
    assert stored()["nodes"] == grouped["nodes"]
    press(page, "u")
    assert (stored()["nodes"], stored()["pins"]) == (bare(parse()["nodes"]), [])


def test_by_hand_only_the_gesture_counts_until_reparsing_is_back_on(page, stored, parse):
    asked = []
    page.on("request", lambda request: asked.append(request.post_data or ""))
    press(page, "m")
    button(page, "Paragraph 4").drag_to(button(page, "Paragraph 3"))
    by_hand = stored()
    assert by_hand["pins"] == [{"span": [3, 4], "children": [[3, 3], [4, 4]]}]
    assert not any('"rebuild":true' in body for body in asked)

    # The trace leads to this tree, and not to the one that the parser would rather build.
    labels = page.get_by_role("button", name=re.compile("^Node "))
    spans = ["{}–{}".format(n["children"][0][0], n["children"][-1][1]) for n in by_hand["nodes"]]
    press(page, "t End")
    expect(labels).to_have_count(len(spans))
    for span in spans:
        expect(node(page, span)).to_be_visible()
    press(page, "t m")
    assert stored()["nodes"] == bare(parse(pins=by_hand["pins"], nodes=by_hand["nodes"])["nodes"])


def test_a_reparse_says_how_many_nodes_it_changed_elsewhere_and_leads_to_them(page):
    def answer(route):
        """A parse whose labels no model would choose."""
        nodes = [
            {"children": [[1, 2], [3, 5]], "relation": "Contrast", "center": 3},
            {"children": [[1, 1], [2, 2]], "relation": "Joint", "center": 3},
            {"children": [[3, 3], [4, 5]], "relation": "Purpose-Behavior", "center": 3},
            {"children": [[4, 4], [5, 5]], "relation": "Illustration-Statement", "center": 3},
        ]
        route.fulfill(json={"nodes": nodes, "trace": []})

    page.route("**/reparse/", answer)
    press(page, selecting(1, 2) + " g")
    expect(page.get_by_text("Re-parsing changed 3 nodes elsewhere.")).to_be_visible()
    for span in ("1–5", "3–5", "4–5"):
        press(page, "Shift+D")
        expect(node(page, span)).to_have_attribute("aria-pressed", "true")
    press(page, "Control+z")
    expect(page.get_by_text("Re-parsing changed")).to_have_count(0)


def test_a_slow_answer_never_undoes_a_later_edit_and_a_lost_one_is_named(page, stored, apart):
    pair, keys = f"{apart}–{apart + 1}", [*selecting(apart, apart + 1).split(), "g"]
    held = []
    page.route("**/reparse/", lambda route: held.append(route), times=1)
    for key in keys:
        page.keyboard.press(key)
    expect(node(page, pair)).to_be_visible()
    page.keyboard.press("Control+z")
    undone = stored()
    with page.expect_response("**/reparse/"):
        held[0].continue_()
    assert stored() == undone
    expect(node(page, pair)).to_have_count(0)

    page.route("**/reparse/", lambda route: route.abort())
    for key in keys:
        page.keyboard.press(key)
    expect(page.get_by_text("Your edit stands")).to_be_visible()
    page.unroute("**/reparse/")
    button(page, "Try again").click()
    assert stored()["pins"] == [{"span": [apart, apart + 1]}]
    expect(page.get_by_text("Your edit stands")).to_have_count(0)


def test_the_parse_goes_on_from_a_move_made_in_the_trace(page, stored, parse):
    before = parse()["trace"]
    press(page, "t ArrowRight")
    other = page.locator(".figure:not([data-verdict])").first
    move = other.get_attribute("aria-label")
    other.click()
    expect(page.get_by_role("region", name="Your decision")).to_be_visible()
    expect(page.locator(".figure[data-verdict=taken]")).to_have_attribute("aria-label", move)
    [pin] = stored()["pins"]
    assert parse(pins=[pin])["trace"][0] == before[0]

    # The step selects its node, and the node leads back to the step.
    press(page, "t")
    expect(node(page, "{}–{}".format(*pin["span"]))).to_have_attribute("aria-pressed", "true")
    button(page, "Made at step 2").click()
    expect(page.get_by_role("heading", name="Step 2 of")).to_be_visible()

    press(page, "Control+z Home o")
    assert stored()["pins"][0]["route"][0]["action"] != before[0]["action"]
    press(page, "o")
    assert [pin["route"] for pin in stored()["pins"]] == [
        [{key: before[0][key] for key in ("action", "boundary")}]
    ]
    for strategy in ("Split", "Combine"):
        press(page, "v Home")
        expect(button(page, f"{strategy} only")).to_have_attribute("aria-pressed", "true")
        expect(page.locator(".figure[data-verdict=taken]")).to_contain_text(strategy)


@pytest.mark.real_encoder  # the tiny parser is sure of every node
def test_one_key_goes_to_the_least_sure_node_that_is_not_yet_confirmed(page, parse):
    def chance(each):
        ranked = {one["relation"]: one["confidence"] for one in each["ranking"]}
        return each["confidence"] * ranked[each["relation"]]

    nodes = sorted(parse()["nodes"], key=chance)
    first = f"{nodes[0]['children'][0][0]}–{nodes[0]['children'][-1][1]}"
    marked = page.locator(".pill[data-marks~=doubtful]")
    expect(marked).to_have_count(1)
    press(page, "d")
    expect(node(page, first)).to_have_attribute("aria-pressed", "true")
    # The label and the panel give the same figure.
    figure = marked.locator("small").inner_text()
    assert abs(int(figure.strip("<%")) - 100 * chance(nodes[0])) <= 1
    chosen = page.get_by_role("group", name="Relation").get_by_role("button", pressed=True)
    expect(chosen.locator("small")).to_have_text(figure)
    press(page, "c")
    expect(node(page, first)).to_have_attribute("data-marks", "pinned")
    press(page, "d")
    expect(node(page, first)).to_have_attribute("aria-pressed", "false")


def test_lists_are_made_and_joined_and_the_trace_calls_a_pin_a_pin(page, stored):
    press(page, selecting(3, 5) + " l")
    press(page, selecting(2, 5) + " g")
    relabel(page, "2–5", "Summary")
    relabel(page, "1–5", "Background")
    items = [[n, n] for n in range(3, 6)]
    assert items in [each["children"] for each in stored()["nodes"]]
    node(page, "3–5").click()
    choices = page.get_by_role("group", name="Relation").get_by_role("button", disabled=False)
    expect(choices).to_have_count(3)  # both kinds of list, and all relations
    relabel(page, "3–5", "Sequence")

    press(page, selecting(4, 5) + " g")
    relabel(page, "4–5", "Contrast")
    assert len(stored()["nodes"]) == 4
    relabel(page, "4–5", "Sequence")
    expect(page.get_by_text("The chain became one list, 3–5")).to_be_visible()
    assert stored()["nodes"][2:] == [{"children": items, "relation": "Sequence", "center": 3}]

    press(page, "t Home")
    for _ in range(3):
        expect(page.get_by_role("region", name="Your decision")).not_to_contain_text("%")
        expect(page.locator(".figure[data-verdict=taken] b")).to_have_text("pinned")
        expect(page.get_by_role("region", name="Rejected")).to_have_count(0)
        press(page, "ArrowRight")
