import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from bot import backups
from bot.admin import accounts, login, sessions
from bot.admin.app import create_app
from bot.config import load_config
from bot.messages import Attachment
from tests.bot.admin.hosting import PASSWORD, command
from tests.traces import found_in
from tests.transcripts import picture

NEW = "another long password"


@pytest.fixture
def cheap(monkeypatch):
    monkeypatch.setattr(accounts, "COST", (2, 1, 1))


def is_in(visitor):
    return visitor.get("/admin/studies", follow_redirects=False).status_code == 200


def test_every_route_needs_a_login_a_role_and_our_own_page(console, client):
    console.add_account("lab", "experimenter")
    stranger, lab = console.visitor(), console.visitor("lab")
    token = {"X-CSRF-Token": client.headers.pop("X-CSRF-Token")}
    routes = [(m, r.path) for r in create_app(console.engine).routes for m in r.methods - {"HEAD"}]
    assert len(routes) > 25
    for method, pattern in routes:
        path = re.sub(r"\{.*?\}", "1", pattern)

        def status(visitor, method=method, path=path, **headers):
            return visitor.request(
                method, path, headers=headers, follow_redirects=False
            ).status_code

        assert status(client, Host="tutee.example", **token) == 403, path
        assert status(client, Origin="http://127.0.0.1:1", **token) == 403, path
        assert status(client, **{"Sec-Fetch-Site": "same-site"}, **token) == 403, path
        assert console.client.request(method, console.client.base_url.join(path)).status_code == 404
        if re.fullmatch(r"/admin/(login|static/(\w+/)?\{name\})", pattern):
            continue
        assert status(stranger) == (303 if method == "GET" else 401), path
        if method != "GET":
            assert status(client) == status(client, **{"X-CSRF-Token": "wrong"}) == 403, path
        if not re.match("/admin/(studies|logout)", path):
            assert status(lab) == (303 if path == "/admin" else 403), path
    assert is_in(client)


def test_photos_need_the_login_and_are_not_cached(console, client):
    console.say("this is a cube", photos=(Attachment.of(picture("cube1")),))
    photo = client.get("/admin/photos/1")
    assert photo.content.startswith(b"\xff\xd8") and photo.headers["Cache-Control"] == "no-store"
    assert "default-src 'none'" in photo.headers["Content-Security-Policy"]
    assert console.visitor().get("/admin/photos/1").url.path == "/admin/login"
    assert client.get("/admin/photos/2").status_code == 404


def test_accounts_are_made_reset_and_removed_by_command(console, client):
    data, visitor = console.config.data, console.visitor()
    add = ("account", "add", "Zoë", "--role", "experimenter")
    assert "10 to" in str(command(data, *add, stdin="short\n").exception)
    made = command(data, *add, "--generate").stdout.strip()
    assert "exists" in str(command(data, *add, stdin=NEW).exception)
    assert "experimenter  zoë" in command(data, "account", "list").stdout
    visitor.log_in(" ZOË", made)
    assert is_in(visitor) and found_in(data, made) == []
    assert (data / accounts.FILE).stat().st_mode & 0o077 == 0
    command(data, "account", "reset", "zoë", stdin=f"{NEW}\r\n")
    assert not is_in(visitor)
    visitor.log_in("zoë", NEW)
    assert is_in(visitor)
    command(data, "account", "remove", "zoë")
    assert not is_in(visitor)
    log = client.get("/admin/audit").text
    assert re.search("removed an.*logged in.*reset an.*logged in.*added an", log, re.DOTALL)
    command(data, "account", "remove", "admin")
    assert "tutee account add" in client.get("/admin").text


def test_a_restore_revives_no_account_and_no_password(tmp_path, cheap):
    config = load_config(tmp_path / "data")
    for name in ("kept", "gone"):
        command(config.data, "account", "add", name, "--role", "admin", stdin=PASSWORD)
    backup = backups.make(config, None)
    command(config.data, "account", "remove", "gone")
    command(config.data, "account", "reset", "kept", stdin=NEW)
    backups.restore(config, backup)
    [account] = accounts.read(config.data).values()
    assert accounts.is_password(account, NEW) and not accounts.is_password(account, PASSWORD)


def test_a_session_ends_on_logging_out_and_in_time(console, client, monkeypatch):
    copy = console.visitor()
    copy.cookies = client.cookies
    assert is_in(copy)
    client.post("/admin/logout")
    assert not is_in(copy)
    monkeypatch.setattr(sessions, "LIFE_SECONDS", 0)
    assert not is_in(console.visitor("admin"))


def test_guesses_are_limited_tell_nothing_and_lock_no_known_browser_out(console, client, cheap):
    guesser, answers = console.visitor(), {}
    for name in ("admin", "mistyped-secret"):
        tries = [guesser.log_in(name, "wrong") for _ in range(login.TRIES_FOR_A_NAME + 1)]
        answers[name] = [(each.status_code, each.text.replace(f'"{name}"', "")) for each in tries]
    assert answers["admin"] == answers["mistyped-secret"]
    assert guesser.log_in("admin").status_code == 429
    client.post("/admin/logout")
    client.log_in("admin")
    log = client.get("/admin/audit").text
    assert "failed to log in" in log and "mistyped-secret" not in log


def test_a_login_leads_only_into_the_console(console):
    fields = {"name": "admin", "password": PASSWORD}
    for wanted, got in {"/admin/people?from=3": None, "//other.example/admin": "/admin"}.items():
        answer = console.visitor().post(
            "/admin/login", params={"next": wanted}, data=fields, follow_redirects=False
        )
        assert answer.headers["Location"] == (got or wanted)


def test_a_page_on_another_port_cannot_act_or_get_the_cookie(console, page):
    cookies = []

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers.get("Cookie", ""))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            form = f'<form method="post" action="{console.url}/admin/invites"><button>Go</button>'
            self.wfile.write(form.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        neighbour = f"http://127.0.0.1:{server.server_port}/admin"
        page.goto(neighbour)
        page.get_by_role("button").click()
        expect(page.locator("body")).to_contain_text("only its own page")
        page.context.clear_cookies()
        page.goto(f"{console.url}/admin/invites", wait_until="commit")
        page.wait_for_url(re.compile(r"//tutee-[0-9a-f]{32}\.localhost:"))
        page.get_by_label("Name").fill("admin")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Make an invite").click()
        expect(page.get_by_role("status")).to_contain_text("Made an invite")
        page.goto(neighbour)
        page.goto(neighbour.replace("127.0.0.1", "localhost"))
        server.shutdown()
    assert set(cookies) == {""}
    page.goto(f"{console.url}/admin/audit", wait_until="commit")
    expect(page.get_by_role("heading", name="Audit")).to_be_visible()


def test_a_fault_gets_a_page_with_a_remedy_and_no_traceback(client, monkeypatch):
    monkeypatch.setattr("bot.admin.queries.audit", lambda *_: 1 / 0)
    page = client.get("/admin/audit", headers={"Accept": "text/html"})
    assert page.status_code == 500 and "<h1>" in page.text and "in its log" in page.text
    assert "division" not in page.text
