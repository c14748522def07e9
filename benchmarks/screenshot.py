"""Takes the README's screenshot of the chat page: `python -m benchmarks.screenshot`."""

import io
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.processes import ROOT, Server
from tests.readme import dialogue

FILE = ROOT / "docs" / "figures" / "conversation.png"
WIDTH = 1500


def main() -> None:
    program = os.environ.get("TUTEE_BROWSER") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), ["--preset", "default"]) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": WIDTH, "height": 600}, color_scheme="light")
        page.goto(server.link)
        for number, (picture, words, _) in enumerate(dialogue(), 1):
            if picture:
                page.get_by_role(
                    "button", name=f"{picture[0]} {picture[1] + 1}", exact=True
                ).click()
                expect(page.locator("#tray img")).to_have_count(1)
            page.fill("#text", words)
            page.press("#text", "Enter")
            expect(page.locator("#turns .turn")).to_have_count(number, timeout=60_000)
        print(*page.locator("#turns .theirs > p:last-of-type").all_inner_texts(), sep="\n")
        # Just tall enough for the conversation, without the welcome above it.
        hidden = page.evaluate(
            "scroller.getBoundingClientRect().top - turns.getBoundingClientRect().top"
        )
        page.set_viewport_size({"width": WIDTH, "height": 600 + round(hidden) + 8})
        page.locator("#gallery .panel-body").evaluate("panel => panel.scrollTo(0, 0)")
        page.mouse.move(0, 0)
        page.wait_for_timeout(2000)  # Pictures are fetched as they come into view.
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    shot.quantize(256, Image.Quantize.FASTOCTREE).save(FILE, optimize=True)
    print(f"{FILE.relative_to(ROOT)}: {FILE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
