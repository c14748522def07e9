import io
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import media
from bot.messages import MAX_PHOTOS, MAX_TEXT
from bot.web.queries import PAGE


def file(class_name, seed, kind="JPEG"):
    buffer = io.BytesIO()
    media.draw(class_name, seed).save(buffer, kind)
    return {"name": f"{seed}.{kind.lower()}", "mimeType": "", "buffer": buffer.getvalue()}


def attach(page, *files):
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Add photos").click()
    chooser.value.set_files(files)


def send(page, text=None):
    """Send what is in the box, and return the newest turn."""
    if text is not None:
        page.fill("#text", text)
    page.press("#text", "Enter")
    expect(page.locator("#thinking")).to_be_hidden()
    return page.locator("#turns .turn").last


def known(page, name):
    return page.locator("#concepts summary").filter(has=page.get_by_text(name, exact=True))


def test_a_newcomer_teaches_and_quizzes_and_finds_it_all_after_a_restart(serve, visit):
    with serve() as first:
        page = visit(first.link)
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        expect(page.locator("#knows")).to_contain_text("Nothing yet")
        for step in ("1. Teach", "2. Teach", "3. Quiz"):
            page.get_by_role("button", name=step).click()
            turn = send(page)
        expect(turn.locator("[data-act=answer]")).to_contain_text("mibble")
        expect(page.get_by_role("log")).to_contain_text(re.compile("Tutee: .*mibble"))
        assert page.url == first.link.partition("#")[0]
        assert all(url.removeprefix("blob:").startswith(page.url) for url in requested)
        before = page.inner_text("#turns")
        page.get_by_role("button", name="red cube 1", exact=True).click()
        expect(page.locator("#tray img")).to_have_count(1)

    send(page, "this is a brick")
    expect(page.locator("#problems")).to_contain_text("Can’t reach Tutee")
    expect(page.locator("#text")).to_have_value("this is a brick")

    with serve("--port", urlsplit(first.link).port, data=first.data) as second:
        assert second.link == first.link
        send(page)
        page.reload()
        expect(known(page, "brick")).to_contain_text("1 photo")
        assert page.inner_text("#turns").startswith(before)
        expect(page.locator("#turns .turn").last.locator(".mine img")).to_be_visible()


@pytest.mark.parametrize("fragment", ["", "#key=wrong"])
def test_without_the_secret_the_page_shows_nothing_until_the_link_is_pasted(
    visit, server, fragment
):
    page = visit(server.link.partition("#")[0] + fragment)
    expect(page.get_by_role("heading")).to_have_text("This chat is private")
    page.goto(server.link)
    expect(page.locator("#text")).to_be_focused()
    assert page.context.cookies() == []


def test_several_photos_share_a_caption(page):
    attach(page, file("orange cone", 101), file("orange cone", 102, "HEIF"))
    expect(page.locator("#tray img")).to_have_count(2)
    expect(send(page, "this is a traffic cone").locator(".mine img")).to_have_count(2)
    expect(known(page, "traffic cone")).to_contain_text("2 photos")


def test_photos_have_captions_of_their_own(page):
    attach(page, file("green pyramid", 111), file("blue cylinder", 112))
    page.get_by_label("Caption for 111").fill("this is a tent")
    page.get_by_label("Caption for 112").fill("this is a barrel")
    send(page)
    expect(known(page, "tent")).to_contain_text("1 photo")
    expect(known(page, "barrel")).to_contain_text("1 photo")


def test_a_caption_under_one_photo_does_not_name_the_others(page):
    attach(page, file("norp", 121), file("red cube", 122))
    page.get_by_label("Caption for 121").fill("this is a goblin")
    send(page)
    expect(known(page, "goblin")).to_contain_text("1 photo")


def test_a_button_works_once(page):
    attach(page, *(file("yellow hexagon", seed) for seed in (131, 132, 133)))
    send(page, "this is a nut")
    attach(page, file("yellow hexagon", 134))
    send(page, "what is this?").get_by_role("button", name="Yes", exact=True).click()
    expect(known(page, "nut")).to_contain_text("4 photos")
    page.reload()
    expect(page.locator("#turns .mine").last).to_have_text("You: Yes")
    spent = page.locator("#turns .turn").nth(-2)
    expect(spent.get_by_role("button", name="No", exact=True)).to_be_disabled()


def test_a_reply_names_an_earlier_photo(page, api):
    attach(page, file("tolo", 141))
    send(page, "what is this?")
    attach(page, file("quib", 142))
    send(page, "what is this?")
    page.locator("#turns .turn").nth(-2).get_by_label("Reply to your photo").click()
    expect(send(page, "this is a cyclops").locator(".quote img")).to_be_visible()
    chat = api.get("/chat").json()
    (cyclops,) = (concept for concept in chat["concepts"] if concept["name"] == "cyclops")
    assert cyclops["photos"] == chat["turns"][-3]["photos"]

    send(page, "show me a cyclops").get_by_label(re.compile("Enlarge")).first.click()
    expect(page.get_by_role("dialog").get_by_role("img")).to_be_visible()


def test_photos_can_be_dropped_pasted_and_taken(page):
    page.evaluate(
        """(bytes) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "photo.jpg"));
          dispatchEvent(new DragEvent("drop", { dataTransfer: data }));
          dispatchEvent(new ClipboardEvent("paste", { clipboardData: data }));
        }""",
        list(file("vump", 151)["buffer"]),
    )
    page.get_by_label("Take a photo").click()
    page.get_by_role("button", name="Take photo").click()
    page.get_by_role("button", name="Done (1 photo)").click()
    expect(page.locator("#tray img")).to_have_count(3)
    expect(page.locator("#camera-view")).to_have_js_property("srcObject", None)


def test_refusals_lose_nothing(page):
    page.fill("#text", "x" * (MAX_TEXT + 1))
    attach(page, file("vump", 161), {"name": "notes.pdf", "mimeType": "", "buffer": b"%PDF"})
    expect(page.locator("#problems")).to_contain_text("notes.pdf: That file is not a photo")
    send(page)
    expect(page.locator("#problems")).to_contain_text("too long")
    expect(page.locator("#tray img")).to_have_count(1)
    page.get_by_label("Remove 161").click()
    page.reload()
    expect(page.locator("#text")).to_have_value("x" * (MAX_TEXT + 1))


def test_the_tray_holds_no_more_than_a_message_can(page):
    attach(page, *[file("red cube", 171)] * (MAX_PHOTOS + 2))
    expect(page.locator("#problems")).to_contain_text("left out 2")
    expect(page.locator("#tray li")).to_have_count(MAX_PHOTOS)


def test_markup_stays_text(page):
    words = "this is a <b>mug</b>"
    attach(page, file("snerl", 181))
    expect(send(page, words).locator(".mine p")).to_have_text(words)
    expect(page.locator("#concepts")).to_contain_text("<b>mug</b>")
    expect(page.locator("#turns b, #concepts b")).to_have_count(0)


def test_earlier_messages_load_a_page_at_a_time(visit, server, api):
    for number in range(PAGE + 1):
        api.post("/messages", json={"text": f"hello {number}"})
    page = visit(server.link)
    expect(page.locator("#turns .turn")).to_have_count(PAGE)
    expect(page.get_by_text(f"hello {PAGE}")).to_be_in_viewport()
    page.get_by_role("button", name="Show earlier").click()
    expect(page.get_by_text("hello 0")).to_be_visible()
    expect(page.get_by_text("hello 1", exact=True)).to_be_in_viewport()


def test_teaching_from_the_gallery_with_the_keyboard_alone(page):
    expect(page.locator(".tile").first).to_be_visible()
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", pressed=True)).to_have_accessible_name("blue cylinder 2")
    for key in ("Shift+Tab", "Shift+Tab", "Shift+Tab"):
        page.keyboard.press(key)
    page.keyboard.type("this is a tin\n")
    expect(known(page, "tin")).to_contain_text("1 photo")


def test_on_a_phone_with_an_installed_gallery(visit, server, tmp_path):
    (tmp_path / "R&D #1").mkdir()
    media.draw("vump", 191).save(tmp_path / "R&D #1" / "1.png")
    media.install_gallery(server.data / "galleries", "lab", tmp_path)
    size = {"width": 320, "height": 600}
    page = visit(server.link, viewport=size, is_mobile=True, has_touch=True)
    page.get_by_role("button", name="Gallery").tap()
    page.get_by_role("button", name="R&D #1 1").tap()
    page.get_by_role("button", name="Done (1 photo)").tap()
    page.fill("#text", "this is a gremlin")
    page.get_by_label("Send", exact=True).tap()
    page.get_by_role("button", name="Knows").tap()
    expect(known(page, "gremlin")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    media.remove_gallery(server.data / "galleries", "lab")
