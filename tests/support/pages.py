"""Steps that many browser tests take."""

import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
GLANCE_MS = 750
PASSWORD = "一个足够长的虚构密码"


def log_in(page, installation, path=""):
    """As the admin, with the session that the installation's API client has."""
    cookies = installation.api.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": installation.url} for n, v in cookies])
    page.goto(installation.url + path)
    expect(button(page, "admin")).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def go_to(page, *names):
    """Follow a project's navigation: a place, and then one of its pages."""
    for name in names:
        page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()


def more(page, name):
    """Choose an entry of the editor's More menu."""
    button(page, "More").click()
    page.get_by_role("menuitem", name=name, exact=True).click()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Make an account and join").click()
    expect(button(page, name)).to_be_visible()
    return page


def node(page, span):
    return page.get_by_role("button", name=f"Node {span}:")


def relabel(page, span, relation):
    node(page, span).click()
    button(page, "Another relation…").click()
    page.keyboard.type(relation)
    page.get_by_role("option", name=re.compile(f"^{relation}")).click()
    settle(page)


def settle(page):
    """Wait for the parser's answer to the last edit."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def look(page):
    """Take as long as a person must, before the key that brought this here is taken again."""
    page.wait_for_timeout(GLANCE_MS)


def press(page, keys):
    for key in keys.split():
        if key in ("a", "Enter"):
            look(page)
        page.keyboard.press(key)
        settle(page)


def confirm_summary(page):
    """If Submit has asked about a short article's suggested texts, confirm them."""
    if page.locator(".dialog").count():
        page.get_by_role("dialog").get_by_role("button", name="Confirm and").click()


def serious_violations(page):
    """What axe finds wrong with the page as it stands."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [
        (violation["id"], [place["html"] for place in violation["nodes"]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def expect_status(page, status):
    expect(page.get_by_role("status")).to_have_text(status)


def point(element, before):
    """Where on the screen the given beginning of an element's text ends."""
    element.scroll_into_view_if_needed()
    return element.evaluate(
        """(element, at) => {
          const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
          while (at > walker.nextNode().length) at -= walker.currentNode.length;
          const range = document.createRange();
          range.setStart(walker.currentNode, at);
          const { x, y, height } = range.getBoundingClientRect();
          return [x, y + height / 2];
        }""",
        len(before.encode("utf-16-le")) // 2,
    )


def drag(element, words):
    """Drag the mouse over words in an element."""
    before = element.text_content().partition(words)[0]
    mouse, (x, y) = element.page.mouse, point(element, before + words)
    mouse.move(x - 2, y)
    mouse.down()
    first, height = point(element, before + words[0])
    mouse.move(first - 15, height, steps=4)
    mouse.up()
