"""A routine taught on the owner's page, and then in the console."""

from playwright.sync_api import expect

from bot.web import queries


def test_the_transcript_labels_the_parts_of_a_routine(console, page):
    page.goto(f"/#key={console.run(console.engine.store.write(queries.secret))}")
    page.fill("#text", "morning drill means quiz me three times and then tell me my score")
    page.press("#text", "Enter")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Run it").click()
    expect(page.get_by_text("Running “morning drill”.", exact=True)).to_be_visible()

    page.goto("/admin/chats/1")
    expect(page.locator(".part.declaration")).to_contain_text("declaration morning drill")
    expect(page.locator(".part.steps").first).to_contain_text("quiz me three times")
    expect(page.get_by_text("the routine “morning drill”")).to_be_visible()
