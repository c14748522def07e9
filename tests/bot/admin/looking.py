"""Checking a page as it stands: axe-core in light and dark, and its width on a phone."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
#: Set it to a folder, to see what was checked.
SHOTS = os.environ.get("TUTEE_SCREENSHOTS")

_AXE = Axe().axe_script
_RUN = """async (runOnly) => {
  const options = { resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(runOnly ? { runOnly, ...options } : options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
# Only a part that is made for it, such as a wide table, may scroll sideways.
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("body *")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .filter((box) => !box.matches(".scroll, #tray-list"))
  .filter((box) => !box.parentElement || getComputedStyle(box).overflowX === "auto")
  .map((box) => `too wide: ${box.cloneNode().outerHTML}`)"""
# Every rule runs once. These are the ones that a change of colours or of layout can break.
_VIEWS = [
    ("light", DESK, None),
    ("dark", DESK, ["color-contrast", "link-in-text-block"]),
    ("light", PHONE, ["scrollable-region-focusable", "target-size", "button-name"]),
]


def faults_of(page, name, only=None):
    """With `only`, a size, the window keeps to that one."""
    if not page.evaluate("() => Boolean(window.axe)"):
        page.evaluate(f"() => {{ {_AXE} }}")
    found = []
    for scheme, size, rules in _VIEWS:
        size = only or size
        page.emulate_media(color_scheme=scheme)
        if page.viewport_size != size:
            page.set_viewport_size(size)
        view = f"{scheme} {size['width']}"
        found += [
            f"{name}, {view}: {each}"
            for each in page.evaluate(_RUN, rules) + page.evaluate(_TOO_WIDE)
        ]
        if SHOTS:
            page.screenshot(
                path=Path(SHOTS, f"{name.replace('/', ' ').strip()}, {view}.png"), full_page=True
            )
    page.set_viewport_size(DESK)
    return found
