"""Every page, with things on it, passes axe-core in light and dark and fits a phone."""

import json
import re
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bot.activities.study import links
from bot.activities.study.results import load, report
from bot.admin.annotate import preparing
from bot.admin.app import create_app
from bot.admin.language import examples
from bot.messages import Attachment
from bot.store import versions
from bot.web import link
from nlu.checks import fixed_cases
from tests.bot.activities.study.results.fixed import ACTIVE, PASSIVE, fixed
from tests.bot.activities.study.studies import CLASSES, numbers_by_class, opened, small_lesson
from tests.bot.admin.annotating import answer, on_screen, start_from_log
from tests.bot.admin.hosting import Hosted
from tests.bot.admin.logs import add_turn
from tests.bot.admin.looking import DESK, PHONE, faults_of
from tests.bot.web.hosting import Guest
from tests.bot.web.test_page import send
from tests.bot.web.test_study_pages import QUESTIONS, RECRUITING, choose, press, show
from tests.transcripts import picture

#: The console's addresses that answer with a file or with JSON.
NOT_PAGES = re.compile(r"/static/|/photos/|/files/|\.(yml|md)$|/(now|progress)$")
LONG = "Donaudampfschifffahrtsgesellschaftskapitänsmützenhalter"


@pytest.fixture(scope="module")
def console(models, tmp_path_factory):
    with Hosted(models, tmp_path_factory.mktemp("pages"), public_url=None) as running:
        yield running


@pytest.fixture
def page(browser, console):
    with browser.new_context(base_url=console.private_url, viewport=DESK) as context:
        yield context.new_page()


@pytest.fixture
def look(page):
    """Checks the page as it stands. All faults are reported together, at the end."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield lambda *what: faults.extend(faults_of(page, *what))
    assert not faults, "\n".join(faults)


def fill(console):
    """Chat 1 has taught, confused and corrected Tutee, on top of a week of other chats."""
    for photos, text in [
        ("cube1 cube2 cube3", "these are cubes"),
        ("cube3", "what is this?"),
        ("", "no, it's a cone"),
        ("cone1 cone2", "these are cones"),
        ("mibble1", f"this is a {LONG}"),
        ("vump1", ""),
        ("", "morning drill means quiz me three times and then tell me my score"),
    ]:
        attached = tuple(Attachment.of(picture(name)) for name in photos.split())
        console.say(text, "me", "terminal", photos=attached)
    with console.engine.store.transaction() as db:
        for day in range(6):
            text = f"when do you open on day {day}"
            add_turn(db, str(day % 2), text, age=day * 86400, not_understood=day % 2 == 0)
        example = examples.keep_written(db, "when are you open", "opening_hours")
        # A model's page needs only what the model read, here with one sentence wrong.
        right = [[case.intent, case.names or [], 0.9] for case in fixed_cases()]
        readings = {"shipped": right, "new": [["forget", ["mug"], 0.4], *right[1:]]}
        readings |= {
            "examples": [example],
            "before": right[:1],
            "after": [["opening_hours", [], 1]],
        }
        recipe, model = console.engine.languages.recipe, versions.add(db, "asked", [example])
        versions.update(db, model, state="ready", recipe=recipe, readings=json.dumps(readings))
    study = console.open()
    Guest(console, study).begin()
    return study


def test_the_console(console, page, look):
    study, seen = fill(console), set()

    def visit(path=None, name=None):
        assert path is None or page.goto(f"/admin{path}").ok, path
        seen.add(urlsplit(page.url).path)
        look(name or urlsplit(page.url).path)

    visit("/login")
    console.log_in(page)
    visit()
    knowledge = ("", "/concepts/1", "/confusions", "/corrected", "/unnamed")
    for path in (
        *("/search?channel=terminal", "/chats/1", "/overview", "/language", "/language/models/1"),
        *(f"/chats/1/knowledge{tab}" for tab in knowledge),
        *("/studies", "/people", "/people/1"),
    ):
        visit(path)
        assert not page.locator(".empty").count(), path
    page.goto("/admin/people/1/erase")
    page.get_by_label("Type their pseudonym").fill("a slip")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was erased")
    expect(page.get_by_label("Type their pseudonym")).to_be_focused()
    visit()
    page.goto("/admin/invites")
    press(page, "Make an invite")
    expect(page.get_by_role("status")).to_be_visible()
    visit()
    start_from_log(page, every=True)
    answer(page, on_screen(page), "opening_hours")
    visit()
    with patch.object(preparing, "progress", return_value={"done": 2, "size": 9}):
        visit("/annotate/1", "a set being read")
    expect(page.locator("#screen")).to_be_visible()
    for path in ("/annotate/1/labels", "/annotate", "/audit"):
        visit(path)
    page.goto(f"/admin/studies/{study.id}")
    expect(page.locator("#rows tr")).to_have_count(1)
    visit()
    page.get_by_role("button", name="Exclude").click()
    look("excluding")
    assert page.goto("/admin/nowhere").status == 404
    look("no such page of the console")

    pages = [r for r in create_app(console.engine).routes if "GET" in r.methods]
    missed = [r.path for r in pages if not any(map(r.path_regex.fullmatch, seen))]
    assert [path for path in missed if not NOT_PAGES.search(path)] == []


def test_the_chat_page(console, page, look):
    page.goto("/")
    expect(page.locator("#notice")).to_be_visible()
    look("chat without its key")
    page.goto(link(console.engine, console.ports["main"]))
    for step in ("1. Teach", "2. Teach", "3. Quiz"):
        page.get_by_role("button", name=step).click()
        send(page)
    page.locator(".tile").first.click()
    page.set_input_files("#files", {"name": "notes.txt", "mimeType": "", "buffer": b"no photo"})
    expect(page.locator("#problems")).to_be_visible()
    look("chat")
    page.set_viewport_size(PHONE)
    page.get_by_role("button", name="Knows").click()
    look("what it knows, in a sheet", PHONE)
    page.keyboard.press("Escape")
    page.locator("#turns .enlarge").last.click()
    look("a photo enlarged")
    assert page.goto("/nowhere").status == 404
    expect(page.locator("main")).to_contain_text("Check that all of the link")
    look("no such page")


def test_a_study(console, page, look):
    def at(name, selector, text):
        expect(page.locator(selector)).to_contain_text(text)
        look(f"study {name}")

    asked = {moment: QUESTIONS[moment][:1] for moment in ("before", "after_arm")}
    study = console.open("preview", questionnaires=asked, recruiting=RECRUITING)
    lamps, kettles, *_ = numbers_by_class(console.engine.store.db, study).values()
    page.goto(f"{links.participant_link(console.config, study)}?arm=quiet")
    at("door", "#notice", "Begin")
    press(page, "Begin")
    at("consent", "#stage", "I agree")
    press(page, "I agree", "Continue")
    page.get_by_role("spinbutton").fill("31")
    at("typed question", "#stage", "How old")
    press(page, "Next", "Begin")
    show(page, "these are lamps", *lamps[:2])
    show(page, "this is a kettle", kettles[0])
    at("teaching", "#counter", "2 of 2 names")
    press(page, "Finish teaching")
    expect(page.locator("#checklist li")).to_have_count(3)
    show(page, "what is this?", lamps[2])
    at("testing", "#checklist", "1 of 1")
    show(page, "is this a lamp?", kettles[2])
    show(page, "which of these is a kettle?", lamps[3], kettles[3])
    press(page, "Continue")
    at("scale", "#stage", "Fun?")
    choose(page, "5, Very")
    at("end", "#stage", "ALLDONE")


def test_a_lesson_study(console, page, look):
    study = opened(console.engine, small_lesson(name="lesson"))
    page.goto(links.participant_link(console.config, study))
    press(page, "Begin", "I agree", "Continue", "Begin", CLASSES[0])
    expect(page.locator("#counter")).to_have_text("Photo 2 of 5")
    look("study lesson")


def test_the_report(page, look, tmp_path):
    with fixed(tmp_path, "simulated") as made:
        for index in range(3):
            made.teacher(index, [PASSIVE, ACTIVE])
        page.set_content(report.build(load(made.db, made.study)).html)
    look("report")
    # Axe does not judge the words in a plot.
    page.emulate_media(color_scheme="dark")
    ink = page.locator("h1").evaluate("h1 => getComputedStyle(h1).color")
    expect(page.locator("svg text", has_text="Accuracy on unseen")).to_have_css("fill", ink)


def test_a_faulty_page_is_noticed(page):
    dim = "@media (prefers-color-scheme: dark) { p { color: #ccc } }"
    page.set_content(f"<style>{dim} p {{ width: 400px }}</style><p>Dim in the dark</p><input>")
    found = "\n".join(faults_of(page, "faulty"))
    for fault in ("light 1280: label", "dark 1280: color-contrast", "light 360: too wide"):
        assert fault in found
