import re

import pytest
from playwright.sync_api import expect

from bot.activities.study import links, monitoring
from bot.store import participants
from tests.bot.activities.study.studies import CLASSES, numbers_by_class, opened, small_lesson
from tests.bot.web.test_page import attach, file, send

pytestmark = pytest.mark.usefixtures("proxies")

QUESTIONS = {
    "before": [
        {"id": "age", "text": "How old are you?", "type": "number", "min": 18},
        {"id": "job", "text": "What do you do?", "type": "text", "optional": True},
    ],
    "after_arm": [{"id": "fun", "text": "Fun?", "type": "likert", "low": "No", "high": "Very"}],
    "at_end": [{"id": "preference", "text": "Which was better?", "type": "learner"}],
}
RECRUITING = {
    "completion_code": "ALLDONE",
    "completion_link": "https://recruiter.example/done?cc=ALLDONE",
    "decline_code": "NOTHANKS",
}


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def choose(page, label):
    page.get_by_role("radio", name=label, exact=True).check()
    press(page, "Next")


def show(page, text, *numbers):
    for number in numbers:
        page.locator(f'[data-pick="gallery/{number}"]').click()
    return send(page, text)


def test_from_the_link_to_the_completion_code_through_nginx(site, visit):
    study = site.open(questionnaires=QUESTIONS, recruiting=RECRUITING)
    lamps, kettles, *_ = numbers_by_class(site.engine.store.db, study).values()
    page = visit(f"{links.participant_link(site.config, study)}?PROLIFIC_PID=p17")
    press(page, "Begin", "I agree", "Continue")
    page.get_by_role("spinbutton", name="How old are you?").fill("31")
    page.keyboard.press("Enter")
    press(page, "Skip")
    for learner in ("Learner A", "Learner B"):
        press(page, "Begin")
        expect(page.locator("#task-title")).to_have_text(f"Teach {learner}")
        expect(page.locator(".tile.used, #turns .mine")).to_have_count(0)
        show(page, "these are lamps", *lamps[:2])
        if learner == "Learner A":
            site.stop()
            site.start()
            page.reload()
        expect(page.locator(".tile.used")).to_have_count(2)
        expect(page.locator("#turns .mine img")).to_have_count(2)
        show(page, "this is a kettle", kettles[0])
        expect(page.locator("#counter")).to_have_text("2 of 2 names · 3 photos named")
        expect(page.locator("#knows:visible, #pick:visible, #preview:visible")).to_have_count(0)
        press(page, "Finish teaching")
        expect(page.locator("#checklist li")).to_have_count(3)
        expect(show(page, "what is this?", lamps[2])).to_contain_text("lamp")
        expect(page.locator("#checklist .done")).to_have_count(1)
        show(page, "is this a lamp?", kettles[2])
        show(page, "which of these is a kettle?", lamps[3], kettles[3])
        press(page, "Continue")
        choose(page, "5, Very")
    choose(page, "Learner B")
    expect(page.locator(".code code")).to_have_text("ALLDONE")
    expect(page.locator(".prose")).to_have_text("Thank you.")
    back = page.get_by_role("link", name="Return to recruiter.example")
    expect(back).to_have_attribute("href", RECRUITING["completion_link"])
    db = site.engine.store.db
    [done] = participants.of_study(db, study.id)
    answers = db["answers"].rows_where("person_id = ?", [done.person_id], order_by="id")
    assert [row["value"] for row in answers] == ["31", None, "5", "5", done.cell[1][0]]
    assert [arm.completed for arm in monitoring.snapshot(db, study).arms] == [1, 1]

    page = visit(links.personal_link(site.config, study, done))
    with page.expect_download() as download:
        press(page, "Download my data")
    assert download.value.suggested_filename.endswith(".zip")
    press(page, "Withdraw", "No, keep my data")
    expect(page.locator(".code code")).to_have_text("ALLDONE")
    press(page, "Withdraw", "Yes, withdraw")
    expect(page.locator("#notice")).to_contain_text("You have withdrawn")
    assert participants.of_study(db, study.id) == []


def test_two_ids_share_a_browser_and_one_declines(site, visit):
    link = links.participant_link(site.config, site.open())
    page = visit(f"{link}/?id=1")
    press(page, "Begin", "I agree")
    expect(page.locator("#card-title")).to_have_text("Instructions")
    page.goto(f"{link}?id=2")
    press(page, "Begin", "I do not agree")
    expect(page.locator(".code code")).to_have_text("NOTHANKS")
    page.reload()
    expect(page.locator(".code code")).to_have_text("NOTHANKS")
    page.goto(f"{link}?ID=1")
    expect(page.locator("#card-title")).to_have_text("Instructions")


def test_a_preview_with_own_photos_is_marked_and_starts_afresh(site, visit):
    study = site.open("preview", gallery="own", allow=["knowledge"])
    page = visit(f"{links.participant_link(site.config, study)}?arm=quiet")
    press(page, "Begin", "I agree", "Continue", "Begin")
    attach(page, file("mibble", 1))
    send(page, "this is a lamp")
    page.reload()
    expect(page.locator("#concepts")).to_contain_text("lamp")
    expect(page.locator("#preview")).to_contain_text("“quiet”, not counted")
    press(page, "Start again", "Begin")
    expect(page.locator("#card-title")).to_have_text("Before you begin")


def test_a_lesson_shows_one_question_at_a_time_and_ends_with_the_code(site, visit):
    study = opened(site.engine, small_lesson(name="lesson"))
    page = visit(links.participant_link(site.config, study))
    press(page, "Begin", "I agree", "Continue", "Begin")
    question = page.locator('[data-act="lesson_question"]')
    for title, photos in (("Lesson", 5), ("Test", 6)):
        for place in range(1, photos + 1):
            expect(page.locator("#counter")).to_have_text(f"Photo {place} of {photos}")
            expect(page.locator("#task-title")).to_have_text(title)
            if place == 3:
                page.reload()
            expect(question.locator("img")).to_have_attribute("src", re.compile("^blob:"))
            if title == "Test" and place > 1:
                expect(page.locator("#turns img")).to_have_count(1)
            press(page, CLASSES[0])
    choose(page, "4")
    expect(page.locator(".code code")).to_have_text("ALLDONE")
