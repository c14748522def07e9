import os
import shutil
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.bot.web.hosting import Site

expect.set_options(timeout=20_000)

LOADED = ":is(#notice, #welcome, #earlier, #stage, #task):visible"


@pytest.fixture(scope="session")
def server(serve, tmp_path_factory):
    """One server for all these tests, so each of them teaches names and pictures of its own."""
    settings = tmp_path_factory.mktemp("settings") / "tutee.yml"
    settings.write_text("tutee: {public_url: 'https://study.example/tutee/'}")
    with serve("--config", settings) as running:
        yield running


@pytest.fixture
def api(server):
    origin, key = server.link.split("/#key=")
    headers = {"Authorization": f"Bearer {key}"}
    with httpx.Client(base_url=f"{origin}/api", headers=headers, trust_env=False, timeout=60) as c:
        yield c


@pytest.fixture(scope="session")
def site(models, tmp_path_factory):
    with Site(models, tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def proxies(site, tmp_path_factory):
    with site.behind_nginx(tmp_path_factory.mktemp("nginx")) as ports:
        yield ports


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@contextmanager
def chromium():
    program = os.environ.get("TUTEE_BROWSER") or shutil.which("chromium")
    if not program:
        pytest.skip("needs chromium on the PATH, or TUTEE_BROWSER")
    camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=camera)


@pytest.fixture
def visit(browser):
    """Opens a link in a fresh profile. A script error or a policy violation fails the test."""
    contexts, faults = [], []

    def open_page(link, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(link)
        expect(page.locator(LOADED)).to_have_count(1)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit, server):
    return visit(server.link)
