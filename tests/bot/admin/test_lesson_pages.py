"""A lesson on the owner's page, and then in the console."""

from playwright.sync_api import expect

from bot.web import queries


def test_the_panels_hide_during_a_lesson_and_the_console_shows_its_photos(console, page):
    page.goto(f"/#key={console.run(console.engine.store.write(queries.secret))}")
    expect(page.locator("#gallery")).to_be_visible()
    page.fill("#text", "/quiz mibble, snerl")
    page.press("#text", "Enter")
    expect(page.locator("[data-act=lesson_question] img")).to_be_visible()
    for hidden in ("#gallery", "#knows", "#starters"):
        expect(page.locator(hidden)).to_be_hidden()
    page.get_by_role("button", name="No idea").click()
    expect(page.locator("[data-act=lesson_question] img")).to_have_count(2)
    page.fill("#text", "pause")
    page.press("#text", "Enter")
    expect(page.locator("#knows")).to_contain_text("Nothing yet")
    expect(page.locator("#gallery")).to_be_visible()

    page.goto("/admin/chats/1")
    photos = page.locator("img[src^='/admin/photos/']")
    expect(photos).to_have_count(2)
    photos.first.scroll_into_view_if_needed()
    expect(photos.first).not_to_have_js_property("naturalWidth", 0)
