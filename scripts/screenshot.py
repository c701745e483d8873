"""Remake docs/images/bank.png from the shipped release, or from the release folder that is named.

It needs playwright, and chromium on PATH. No gloss may be committed, so the page is made without them.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from wn_homonymy.view import open_view
from wn_homonymy.web.site import STATIC, Site

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "bank.png"
WIDTH = 1040

with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    site = Site(open_view(*sys.argv[1:2]))
    site.glosses = None
    shutil.copytree(STATIC, Path(scratch, "static"))
    file = Path(scratch, "word", "bank", "index.html")
    file.parent.mkdir(parents=True)
    file.write_text(site.html("word/bank/"), encoding="utf-8")

    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": WIDTH, "height": 800}, device_scale_factor=1.5)
    page.goto(file.as_uri())
    note = page.locator(".lemmas + .note").bounding_box()
    clip = {"x": 0, "y": 0, "width": WIDTH, "height": note["y"] + note["height"] + 16}
    page.screenshot(path=PICTURE, full_page=True, clip=clip)
