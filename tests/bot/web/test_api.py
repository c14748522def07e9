import asyncio
import base64
import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.exceptions import HTTPException

import media
from bot.messages import MAX_PHOTOS, Address, Attachment, Incoming
from bot.web.api import Api
from bot.web.incoming import parse_message
from bot.web.queries import PAGE

JPEG = media.to_jpeg(media.draw("purple wedge", 900))


def teach(api, name, jpeg):
    photos = [{"data": base64.b64encode(jpeg).decode()}]
    return api.post("/messages", json={"text": f"this is a {name}", "photos": photos}).json()


@pytest.mark.parametrize("route", Api(None).routes(), ids=lambda route: route.path)
def test_every_endpoint_wants_the_secret_in_its_header(api, route):
    method, path = min(route.methods), route.path.format(photo=1)
    key = api.headers.pop("Authorization").removeprefix("Bearer ")
    for headers in ({}, {"Authorization": f"Bearer {key[:-1]}"}, {"Cookie": f"key={key}"}):
        assert api.request(method, path, headers=headers, params={"key": key}).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "tutee.example"},
        {"Host": "127.0.0.1.example"},
        {"Origin": "https://tutee.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused_even_with_the_secret(api, headers):
    assert api.post("/messages", json={"text": "hello"}, headers=headers).status_code == 403
    assert api.get(api.base_url.join("/"), headers=headers).status_code == 403


def test_a_forwarded_port_works(api):
    headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert api.get("/chat", headers=headers).status_code == 200


def test_answers_are_locked_down_and_the_secret_is_not_logged(api, server):
    key = server.link.partition("=")[2]
    for path in ("/", "/static/main.js", "/api/chat", "/absent"):
        response = api.get(api.base_url.join(path))
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert response.headers["Cache-Control"] == "no-store"
        assert "Set-Cookie" not in response.headers
        assert key not in response.text
    assert key not in server.errors


def test_only_the_clean_photo_reaches_the_disk(api, server):
    original = JPEG + b"where I live"
    assert api.post("/clean", content=original).content == JPEG
    (photo,) = teach(api, "doorstop", original)["photos"]
    assert api.get(f"/photos/{photo}").content == JPEG
    files = [path for path in server.data.rglob("*") if path.is_file()]
    assert not any(b"where I live" in path.read_bytes() for path in files)


def test_another_chats_photos_and_names_stay_its_own(api, server, make_engine):
    photos = (Attachment.of(media.to_jpeg(media.draw("purple wedge", 901))),)
    message = Incoming(Address("terminal", "a", "a"), "this is a diary", photos)
    (photo,) = asyncio.run(make_engine(server.data).handle(message)).photos
    assert api.get(f"/photos/{photo}").status_code == 404
    assert "diary" not in api.get("/chat").text


def test_a_bad_file_is_refused_with_the_reason(api):
    response = api.post("/clean", content=JPEG[:3000])
    assert (response.status_code, "cut short" in response.text) == (422, True)


@pytest.mark.parametrize("path", ["clean", "messages"])
def test_a_declared_excess_is_refused_before_it_is_sent(api, path):
    url = api.base_url
    with socket.create_connection((url.host, url.port), timeout=20) as connection:
        connection.sendall(
            f"POST /api/{path} HTTP/1.1\r\nHost: {url.host}\r\nContent-Length: {2**30}\r\n"
            f"Authorization: {api.headers['Authorization']}\r\n\r\n".encode()
        )
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_undeclared_excess_is_refused_too(api):
    response = api.post("/clean", content=(bytes(2**20) for _ in range(101)))
    assert (response.status_code, response.text) == (413, media.TOO_MANY_BYTES)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ("{}", 400),
        ('{"text": "\\ud83d"}', 400),
        ('{"photos": [{"data": "?"}]}', 400),
        (json.dumps({"text": "a", "about": [2**70]}), 400),
        (json.dumps({"photos": [{}] * (MAX_PHOTOS + 1)}), 413),
    ],
    ids=["syntax", "empty", "half a character", "base64", "id", "too many"],
)
def test_a_malformed_message_is_refused(api, body, status):
    assert api.post("/messages", content=body).status_code == status


KEYS = st.sampled_from(["text", "press", "about", "photos", "data", "caption"])
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_json_is_a_message_or_a_refusal(body):
    try:
        message = parse_message(json.dumps(body).encode())
    except HTTPException as refusal:
        assert refusal.status_code == 400
    else:
        assert message.text == body.get("text", "")


def test_history_comes_in_pages_with_nothing_missing(api):
    sent = [api.post("/messages", json={"text": "hello"}).json()["turn"] for _ in range(PAGE + 3)]
    newer = api.get("/chat", params={"after": sent[0]}).json()
    older = api.get("/chat", params={"after": sent[0], "before": newer["turns"][0]["id"]}).json()
    assert (newer["more"], older["more"]) == (True, False)
    assert [turn["id"] for turn in older["turns"] + newer["turns"]] == sent[1:]
    assert api.get("/chat", params={"before": "soon"}).status_code == 400


@pytest.mark.parametrize(
    ("gallery", "name", "index"), [("toys", "mibble", 99), ("toys", "..", 0), ("..", "mibble", 0)]
)
def test_only_a_gallerys_photos_can_be_fetched(api, gallery, name, index):
    params = {"gallery": gallery, "class": name, "index": index}
    assert api.get("/galleries/photo", params=params).status_code == 404
