"""Write each picture of the docs, in English and in Chinese.

Usage: python -m docs.screenshots [--out DIR] [NAME...]

It needs the development requirements, a built frontend, Chromium and a Chinese font.
"""

import argparse
import shutil
import socket
import tempfile
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, Route, expect, sync_playwright

from docs.screenshots.scene import Scene, ask
from tests.support.installation import Installation

IMAGES = Path(__file__).parents[1] / "images"
LOCALES = {"en": "en-US", "zh": "zh-CN"}
WIDTH = 1366
MILLISECONDS_TO_DRAW = 700


class Picture(NamedTuple):
    route: str  # with the names of `Scene.ids` in braces
    height: int
    shows: str = "（虚构）"  # a text that is there, in both languages, once the page has loaded
    keys: str = ""  # to press then


PICTURES = {
    "tree": Picture("items/{article}", 860, keys="d"),
    "trace": Picture("items/{article}", 860, keys="t ArrowRight"),
    "heads": Picture("items/{judgment}", 800, shows="被告人", keys="d"),
    "review": Picture("items/{disputed}/review", 1000),
    "items": Picture("projects/{team}/items", 760, shows="青禾镇简报"),
    "dashboard": Picture("projects/{team}/agreement", 900, shows="甲"),
    "models": Picture("projects/{retrained}/models", 1100, shows="95%"),
    "system": Picture("system", 800),
}


def open_page(browser: Browser, wenmai: Installation, locale: str, height: int) -> Page:
    """The admin's, who has seen the editor's tour."""
    page = browser.new_page(
        locale=locale, reduced_motion="reduce", viewport={"width": WIDTH, "height": height}
    )
    cookies = wenmai.api.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": wenmai.url} for n, v in cookies])
    admin = ask(wenmai.api, "session/")["user"]["id"]
    page.add_init_script(f"localStorage.setItem('wenmai.toured.{admin}', 'true')")
    page.route("**/api/system/", hide_host_name)
    return page


def hide_host_name(route: Route) -> None:
    reply = route.fetch()
    route.fulfill(response=reply, body=reply.text().replace(f"{socket.gethostname()}:", "lab:"))


def compose(page: Page, url: str, picture: Picture) -> None:
    page.goto(url)
    expect(page.get_by_text(picture.shows).filter(visible=True).first).to_be_visible()
    for key in ["", *picture.keys.split()]:
        if key:
            page.keyboard.press(key)
        page.wait_for_timeout(MILLISECONDS_TO_DRAW)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m docs.screenshots")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(PICTURES)}")
    parser.add_argument("--out", metavar="DIR", type=Path, default=IMAGES)
    options = parser.parse_args()
    if unknown := set(options.names) - set(PICTURES):
        parser.error(f"there is no picture named {', '.join(sorted(unknown))}")
    expect.set_options(timeout=60_000)
    # Whoever runs this may have named their real database, broker and storage.
    apart = dict.fromkeys(("DATABASE_URL", "CELERY_BROKER_URL", "WENMAI_STORAGE", "WENMAI_URL"), "")
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), **apart) as wenmai,
        sync_playwright() as playwright,
    ):
        wenmai.start()
        ids = Scene(wenmai).ids
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in options.names or PICTURES:
            picture = PICTURES[name]
            for language, locale in LOCALES.items():
                with open_page(browser, wenmai, locale, picture.height) as page:
                    compose(page, wenmai.url + picture.route.format(**ids), picture)
                    page.screenshot(path=(path := options.out / f"{name}-{language}.png"))
                print(path)


if __name__ == "__main__":
    main()
