import http.client
import io
import zipfile
from contextlib import closing
from urllib.parse import urlencode

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from bot import web
from bot.activities.study.design import Recruiting
from bot.activities.study.pages import door, taking_part
from bot.admin import accounts
from bot.config import load_config
from bot.errors import TuteeError
from bot.store import participants
from tests.bot.activities.study.studies import CLASSES, numbers_by_class
from tests.bot.web.hosting import NAME, PROXIES, Guest

LONG = "5f3c9a0b7d2e4c6a8b1d3f50"


@pytest.fixture(scope="module")
def study(site):
    return site.open(participants=20)


@pytest.fixture(scope="module")
def cookie(site):
    """An admin's, under each name that a proxy could make the console look for."""
    accounts.add(site.config.data, "admin", "admin", LONG)
    login = f"http://127.0.0.1:{site.ports['main']}/admin/login"
    answer = httpx.post(login, data={"name": "admin", "password": LONG}, trust_env=False)
    token = answer.cookies[f"tutee-{site.ports['main']}"]
    return "; ".join(f"tutee-{port}={token}" for port in (80, *site.ports.values()))


def raw(port, path, method="GET", **headers):
    """The path goes as written, where httpx would tidy it. No body is ever sent."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request(method, path, headers=headers)
        return connection.getresponse().status


def read_id(query, **recruiting):
    return door.outside_id(QueryParams(query), Recruiting(**recruiting))


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://a.org", "https://a.org/?x=1", "https://a.org/../b", "http://a:0"]
)
def test_a_bad_public_url_is_named(url):
    with pytest.raises(TuteeError, match="public_url cannot be"):
        load_config(public_url=url)


def test_serve_prints_a_port_that_has_only_the_participants_pages(server):
    with httpx.Client(base_url=server.next_link(), trust_env=False) as client:
        assert client.get("/tutee/s/study-0").status_code == 200
        assert {client.get(path).status_code for path in ("/", "/health", "/api/chat")} == {404}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("prolific_pid=+ab%20&id=other", "ab"),
        ("ID=7", "7"),
        ("PROLIFIC_PID=", None),
        ("PROLIFIC_PID={{%PROLIFIC_PID%}}&PROLIFIC_PID=ab", "ab"),
    ],
)
def test_ids_are_read_from_the_link(query, expected):
    assert read_id(query) == expected


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("PROLIFIC_PID={{%PROLIFIC_PID%}}", "placeholder"),
        ("id=%SURVEY_CODE%", "placeholder"),
        ("STUDY_ID=1", "lacks"),
        ("id=1&id=2", "more than one"),
        ("id=" + "a" * 129, "128"),
    ],
)
def test_a_link_without_a_usable_id_is_refused(query, reason):
    with pytest.raises(HTTPException, match=reason):
        read_id(query, require_id=True)


@given(st.text())
def test_an_id_is_kept_whole_or_refused(text):
    try:
        assert read_id(urlencode({"id": text})) == (text.strip() or None)
    except HTTPException as refusal:
        assert refusal.status_code == 400


def test_looking_enrols_nobody_and_only_a_long_id_resumes_elsewhere(site, study):
    before = participants.of_study(site.engine.store.db, study.id)
    assert raw(site.ports["public"], f"/s/{study.code}?id=17") == 200
    assert site.client.get(f"/door/{study.code}?id=17").json()["id"] == "17"
    assert participants.of_study(site.engine.store.db, study.id) == before
    assert site.enter(study, f"id={LONG}").json() == site.enter(study, f"id={LONG}").json()
    for guessable in ("id=17", "id=someone@study.example"):
        assert site.enter(study, guessable).is_success
        assert "personal link" in site.enter(study, guessable).text
    assert site.enter(study).json() != site.enter(study).json()


def test_a_key_opens_only_its_own_things_and_nothing_names_a_class_or_an_arm(site, study):
    one, other = Guest(site, study), Guest(site, study).begin()
    first, second, *_ = numbers_by_class(site.engine.store.db, study).values()
    assert one.get(f"/gallery/{first[0]}").status_code == 404
    one.begin().say("this is a lamp", first[0]).say("this is a kettle", second[0])
    one.say("what is this?", first[1]).say("/mydata")
    assert one.chat["used"] == sorted([first[0], second[0], first[1]])
    photo = one.chat["turns"][1]["photos"][0]
    assert one.get(f"/photos/{photo}").content == one.get(f"/gallery/{first[0]}").content
    assert other.get(f"/photos/{photo}").status_code == 404
    assert site.client.get("/chat").status_code == 401
    assert raw(site.ports["main"], "/api/chat", **one.headers) == 401
    assert raw(site.ports["main"], f"/admin/studies/{study.id}/now", **one.headers) == 303
    assert one.chat["concepts"] == []
    for secret in (*CLASSES, "quiet", "curious", "passive", "entropy", "ranking", "confidence"):
        assert secret not in one.received
    for guest, is_theirs in ((one, True), (other, False)):
        with zipfile.ZipFile(io.BytesIO(guest.get("/my-data").content)) as archive:
            assert (b"kettle" in archive.read("turns.jsonl")) == is_theirs


def test_too_much_is_refused_before_it_is_read(site, study):
    guest = Guest(site, study).begin()

    def announce(path, size):
        headers = guest.headers | {"Content-Length": str(size)}
        return raw(site.ports["public"], f"/s/api/{path}", "POST", **headers)

    assert announce("messages", taking_part.MAX_WORDS_BYTES + 1) == 413
    assert (announce("clean", 1000), announce("import", 1000)) == (403, 403)
    assert guest.post("/messages", json={"picks": list(range(101, 114))}).status_code == 413
    # Twice the limit, as a minute may end meanwhile.
    tries = range(2 * site.config.messages_per_minute + 1)
    assert any(announce("messages", 10**9) == 429 for _ in tries)
    assert Guest(site, study).chat["view"]["stage"] == "consent"


def test_a_flood_of_arrivals_is_refused(site):
    study = site.open(participants=1)
    Guest(site, study).press("I agree")
    assert "full" in site.enter(study).text
    tries = range(2 * door.ARRIVALS_A_MINUTE + 1)
    assert any(site.enter(study).status_code == 429 for _ in tries)


@pytest.mark.parametrize("proxy", PROXIES)
def test_a_proxy_reaches_the_participants_pages_and_no_other(site, study, proxies, proxy, cookie):
    port, host = proxies[proxy], {"Host": site.origin.removeprefix("http://")}
    entrance = f"/tutee/s/api/door/{study.code}"
    assert raw(port, f"/tutee/s/{study.code}", **host) == 200
    assert raw(port, "/tutee/s/static/api.js", **host) == 200
    assert raw(port, entrance, "POST", Origin=site.origin, **host) == 200
    assert raw(port, entrance, "POST", Origin="https://other.example", **host) == 403
    owner = web.link(site.engine, 0).partition("#key=")[2]
    private = {"": "", "health": "", "static/main.js": "", "api/chat": owner}
    console = ("admin", "admin/login", "admin/static/admin.css", f"admin/studies/{study.id}/now")
    private |= dict.fromkeys(console, "")
    ways = ("/", "/tutee/", "/tutee/s/../", "/tutee/s/..%2F", "/tutee/s/static/%2e%2e/%2e%2e/")
    for path, key in private.items():
        keyed = {"Authorization": f"Bearer {key}", "Cookie": cookie}
        # The login page sends on whoever is logged in.
        served = 303 if path == "admin/login" else 200
        assert raw(site.ports["main"], f"/{path}", **keyed) == served
        for way in (*ways, "/tutee//"):
            assert raw(port, way + path, **host, **keyed) in (403, 404), way + path
    for way in ("/", "/tutee/"):
        assert raw(port, f"{way}admin/login", "POST", **host) in (403, 404)
    assert raw(port, "/tutee/s/static/..%2F..%2Fguard.py", **host) in (403, 404)


def test_another_sites_name_reaches_nothing(site, study):
    for which in ("main", "public"):
        assert raw(site.ports[which], f"/s/{study.code}", Host=f"{NAME}.example") == 403
