"""Steps that many browser tests take."""

from playwright.sync_api import expect


def log_in(page, installation, path=""):
    page.goto(installation.url + path)
    page.get_by_label("User name").fill("admin")
    page.get_by_label("Password").fill(installation.password)
    button(page, "Log in").click()
    expect(button(page, "admin")).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def node(page, span):
    return page.get_by_role("button", name=f"Node {span}:")


def relabel(page, span, relation):
    node(page, span).click()
    button(page, relation).click()


def expect_status(page, status):
    expect(page.get_by_role("status")).to_have_text(status)
