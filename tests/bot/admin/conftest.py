import pytest

from tests.bot.admin.hosting import Hosted
from tests.bot.web.conftest import browser  # noqa: F401


@pytest.fixture
def console(models, tmp_path):
    with Hosted(models, tmp_path / "data") as running:
        yield running


@pytest.fixture
def client(console):
    """Logged in as an admin. It follows redirects."""
    visitor = console.visitor("admin")
    yield visitor
    visitor.close()


@pytest.fixture
def page(browser, console):  # noqa: F811
    """Logged in as an admin. A script error or a policy violation fails the test."""
    faults = []
    with browser.new_context(base_url=console.private_url) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield console.log_in(page)
    assert faults == []
