"""Remake docs/images/bank.png from the shipped release. It needs playwright, and chromium on PATH.

The `wn` database is an empty one, so that the picture shows no wordnet's glosses.
"""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from wn_homonymy.view import open_view
from wn_homonymy.web.site import STATIC, Site

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "bank.png"
WIDTH = 1040

with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    os.environ["WN_DATA_DIR"] = scratch
    shutil.copytree(STATIC, Path(scratch, "static"))
    file = Path(scratch, "word", "bank", "index.html")
    file.parent.mkdir(parents=True)
    file.write_text(Site(open_view()).html("word/bank/"), encoding="utf-8")

    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": WIDTH, "height": 800}, device_scale_factor=1.5)
    page.goto(file.as_uri())
    lemmas = page.locator(".lemmas").bounding_box()
    clip = {"x": 0, "y": 0, "width": WIDTH, "height": lemmas["y"] + lemmas["height"] + 20}
    page.screenshot(path=PICTURE, full_page=True, clip=clip)
