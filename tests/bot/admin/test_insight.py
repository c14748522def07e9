"""A chat's knowledge and the overview."""

import html
import re
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import media
from bot.admin.insight import knowledge
from bot.admin.insight.periods import Period
from bot.admin.insight.plots import plot
from bot.messages import Address, Attachment
from bot.store import conversations, identities
from tests.bot.activities.study import studies

KNOWLEDGE = "/admin/chats/1/knowledge"


def drawn(name, *numbers):
    return tuple(Attachment.of(media.to_jpeg(media.draw(name, number))) for number in numbers)


def words(response, status=200):
    assert response.status_code == status, response.text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def photos_in(response):
    return [int(photo) for photo in re.findall(r'src="/admin/photos/(\d+)"', response.text)]


def log_turns(console, *turns, who="7", channel="telegram"):
    with console.engine.store.transaction() as db:
        ids = identities.ensure(db, Address(channel, who, who), "light")
        for when, fields in turns:
            at = datetime.fromisoformat(when).timestamp()
            row = {"chat_id": ids.chat, "person_id": ids.person, "at": at, "text": "hello"} | fields
            marks = ", ".join("?" * len(row))
            db.execute(f"INSERT INTO turns ({', '.join(row)}) VALUES ({marks})", [*row.values()])
        conversations.recount(db, ids.chat)


def test_a_chat_shows_what_it_was_taught(console, client, monkeypatch):
    lamps = console.say("these are lamps", photos=drawn("yellow hexagon", 0, 1, 2, 3)).photos
    console.say("these are cones", photos=drawn("orange cone", 0, 1, 2, 3))
    assert "No confusions. Each of 8 photos" in words(client.get(f"{KNOWLEDGE}/confusions"))

    [odd] = console.say("what is this?", photos=drawn("yellow hexagon", 4)).photos
    console.say("no, it's a cone")
    [stray] = console.say("this is not a lamp", photos=drawn("snerl", 0)).photos
    with console.engine.store.transaction() as db:
        for fact in (("alias", "light"), ("kind", "furniture"), ("note", "<i>hot</i>")):
            db.execute("INSERT INTO facts VALUES (NULL, 1, 1, ?, ?)", fact)

    listed = words(client.get(KNOWLEDGE))
    assert "Recognised 4 of 5 Taken for lamp" in listed
    assert "Also called light Kind furniture Notes <i>hot</i>" in listed
    assert "1001" not in listed
    cards = client.get(f"{KNOWLEDGE}/confusions").text.split("<li ")
    [card] = [card for card in cards if "Mistaken: 1 of 5" in card]
    assert re.findall(r"Photo (\d+): (cone|lamp)", card) == [
        (str(odd), "cone"),
        *((str(lamp), "lamp") for lamp in reversed(lamps)),
    ]
    corrected = client.get(f"{KNOWLEDGE}/corrected")
    assert re.search("Tutee lamps? Teacher cones? Now cone", words(corrected))
    assert photos_in(corrected) == [odd]
    assert photos_in(client.get(f"{KNOWLEDGE}/unnamed")) == [stray]
    assert stray in photos_in(client.get(f"{KNOWLEDGE}/concepts/1?photos=counter"))
    assert sorted(photos_in(client.get(f"{KNOWLEDGE}?find=FURNITURE"))) == list(lamps)

    monkeypatch.setattr(knowledge, "PHOTOS_A_PAGE", 3)
    pages = [photos_in(client.get(f"{KNOWLEDGE}/concepts/1?page={n}")) for n in (1, 2, 99)]
    assert pages[0] + pages[1] == list(reversed(lamps))
    assert pages[2] == pages[1]

    console.say("this is a spoon", photos=drawn("vump", 0), who="1002")
    for path in ("/admin/chats/2/knowledge/concepts/1", "/admin/chats/9/knowledge"):
        assert client.get(path).status_code == 404
    with console.engine.store.transaction() as db:
        db.execute("UPDATE embeddings SET encoder = 'another' WHERE photo_id = ?", (stray,))
    assert "1 photo that came under another preset" in words(client.get(KNOWLEDGE))


def test_a_participant_has_a_knowledge_for_each_arm(console, client, monkeypatch):
    # The engine belongs to the server's loop.
    monkeypatch.setattr(studies.asyncio, "run", console.run)
    taker = studies.Taker(console.engine, studies.opened(console.engine, purpose="preview"))
    taker.begin().finish_arm().press("Begin")
    path = f"/admin/chats/{taker.first.chat_id}/knowledge"
    first = taker.rows("sittings")[0]["arm"]
    assert "Nothing has been taught here yet" in words(client.get(path))
    taught = client.get(path, params={"arm": first})
    assert "kettle" in words(taught)
    assert taker.first.pseudonym in words(taught)
    assert f"/knowledge/confusions?arm={first}" in taught.text
    assert client.get(path, params={"arm": "third"}).status_code == 404
    assert "No messages yet" in words(client.get("/admin/overview"))


def test_the_overview_counts_by_day_and_channel(console, client, page):
    assert "No messages yet" in words(client.get("/admin/overview"))
    log_turns(
        console,
        ("2026-02-28 23:59:59", {"milliseconds": 9000}),
        ("2026-03-01 00:00", {"milliseconds": 10, "not_understood": 1}),
        ("2026-03-01 09:30", {"milliseconds": 20, "corrected": 1}),
        ("2026-03-01 09:40", {"milliseconds": 30, "pressed": 1}),
    )
    log_turns(console, ("2026-03-01 23:59:59", {"milliseconds": 40, "text": ""}), channel="web")
    log_turns(console, ("2026-03-04 12:00", {"milliseconds": 100}), ("2026-03-05 00:00", {}))

    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/admin/overview?since=2026-03-01&until=2026-03-04")
    page.get_by_text("The same numbers as a table").click()

    def rows():
        return [" ".join(row.split()) for row in page.locator("tbody tr").all_inner_texts()]

    assert rows() == [
        "2026-03-01 4 2 2 1 50.0% 1 25 ms 38 ms",
        "2026-03-02 0 0 0 0 – 0 – –",
        "2026-03-03 0 0 0 0 – 0 – –",
        "2026-03-04 1 1 1 0 0.0% 0 100 ms 100 ms",
        "Whole period 5 2 3 1 33.3% 1 30 ms 88 ms",
    ]
    assert page.get_by_role("img", name="by day").count() == 5
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("To", exact=True).fill("2026-03-01")
    page.get_by_label("Channel").select_option("telegram")
    page.get_by_role("button", name="Show").click()
    page.get_by_role("img", name="Messages, by hour").wait_for()
    page.get_by_text("The same numbers as a table").click()
    assert rows()[9] == "2026-03-01 09:00 2 1 1 0 0.0% 1 25 ms 30 ms"
    assert rows()[24].startswith("Whole period 3 1 ")
    assert "is not a date" in words(client.get("/admin/overview?since=May"), 400)


@pytest.mark.parametrize(
    ("first", "last", "reason"),
    [
        ("2026-03-02", "2026-03-01", "ends before it begins"),
        ("2020-01-01", "", "at most 731 days"),
        ("", "0001-01-01", "the year 1"),
        ("9999-12-31", "9999-12-31", "the year 9999"),
    ],
)
def test_a_bad_period_is_refused_with_the_reason(first, last, reason):
    with pytest.raises(ValueError, match=reason):
        Period.parse(first, last, date(2026, 6, 1))


@given(st.lists(st.none() | st.floats(0, 1e7), min_size=1, max_size=40))
def test_a_line_has_a_point_within_the_axis_for_each_value(values):
    drawing = plot([values])
    [line] = drawing.series
    points = re.findall(r"[ML]([\d.]+) ([\d.]+)", line.path + line.dots)
    known = [value for value in values if value is not None]
    assert len(points) == len(known)
    top = drawing.levels[-1][1]
    heights = [100 - float(y) for _, y in sorted(points, key=lambda point: float(point[0]))]
    assert heights == pytest.approx([100 * value / top for value in known], abs=0.01)
    assert 2 <= len(drawing.levels) <= 5
