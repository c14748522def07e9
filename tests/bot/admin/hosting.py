"""A server in this process, with a console to log in to."""

import asyncio
import re
from unittest.mock import patch

import httpx
from typer.testing import CliRunner

from bot.admin import accounts
from bot.cli import app
from bot.messages import Address, Incoming
from tests.bot.web.hosting import Site

PASSWORD = "a password for tests"
_PAGE = {"Accept": "text/html"}


def command(data, *words, stdin=None):
    """Run `tutee` in this process."""
    return CliRunner().invoke(app, [*map(str, words), "--data", str(data)], stdin)


class Client(httpx.Client):
    """Paths begin with /admin. Once logged in, its posts pass the cross-site checks."""

    def log_in(self, name, password=PASSWORD):
        answer = self.post("/admin/login", data={"name": name, "password": password})
        if token := re.search(
            r'name="csrf" content="(.*?)"', self.get("/admin/studies", headers=_PAGE).text
        ):
            self.headers["X-CSRF-Token"] = token[1]
        return answer


class Hosted(Site):
    """`url` is its address, without /admin. It has an admin called admin."""

    def __init__(self, models, data, **settings):
        super().__init__(models, data, **settings)
        self.url = f"http://127.0.0.1:{self.ports['main']}"
        #: Where a browser logs in, as the login page would lead it to such a name.
        self.private_url = f"http://tutee-tests.localhost:{self.ports['main']}"

    def __enter__(self):
        super().__enter__()
        self.add_account("admin")
        return self

    def add_account(self, name, role="admin"):
        # A hash states its own cost, so these accounts log in at once.
        with patch.object(accounts, "COST", (2, 1, 1)):
            accounts.add(self.config.data, name, role, PASSWORD)

    def visitor(self, name=None):
        client = Client(base_url=self.url, trust_env=False, timeout=60, follow_redirects=True)
        if name:
            client.log_in(name)
        return client

    def run(self, coroutine):
        """On the server's own event loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def say(self, text="", who="1001", channel="telegram", chat=None, **fields):
        """One turn, straight to the engine."""
        address = Address(channel=channel, chat=chat or who, person=who)
        return self.run(self.engine.handle(Incoming(address, text=text, **fields)))

    def log_in(self, page, name="admin"):
        page.goto(f"{self.private_url}/admin/login")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("button", name="Log out").wait_for()
        return page
