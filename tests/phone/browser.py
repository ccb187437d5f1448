"""Chromium, kept off the network."""

import base64
import io
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.outside import program

PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


def tab(page, title):
    page.get_by_role("tab", name=title, exact=True).click()
    return page


def canvas(page, name):
    data = page.get_by_role("img", name=name).evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(data.partition(",")[2])))


def sit(page, name):
    tab(page, "My seat").locator(".names").get_by_role("button", name=name, exact=True).click()
    return page
