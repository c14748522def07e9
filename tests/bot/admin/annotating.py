"""An admin at the Annotate pages, by keyboard."""


def settled(page):
    """Wait until the screen takes keys."""
    page.locator("body[data-ready]").wait_for(state="attached", timeout=60_000)
    return page


def press(page, key):
    """A key that sends the screen."""
    with settled(page).expect_navigation():
        page.keyboard.press(key)
    return settled(page)


def start_from_log(page, every=False):
    page.get_by_role("navigation", name="Console").get_by_role("link", name="Annotate").click()
    if every:
        page.get_by_label("All typed messages").check()
    page.get_by_role("button", name="Start from the log").click()
    return settled(page)


def on_screen(page):
    return page.locator("#screen .words").all_inner_texts()


def answer(page, wanted, label):
    """Give the label to those of the screen's sentences that are wanted, and to no others."""
    page.keyboard.press("Escape")
    for number, text in enumerate(on_screen(page), 1):
        if text not in wanted:
            page.keyboard.press(str(number % 10))
    if page.locator("#label").count():
        page.keyboard.press("l")
        page.keyboard.type(label)
    press(page, "Enter")


def label_messages(page, texts, label, every=False):
    """From any page of the console: start a set from the log, and label these messages in it.

    The set holds the messages that were not understood, or with `every` all typed ones. The
    messages train only if their sender has chosen that.
    """
    start_from_log(page, every)
    left = set(texts)
    while left:
        shown = on_screen(page)
        assert shown, f"The set ran out before it showed {left}"
        if left.intersection(shown):
            answer(page, left, label)
            left.difference_update(shown)
        else:
            page.keyboard.press("Escape")
            press(page, "s")


def label_message(page, text, label, every=False):
    label_messages(page, [text], label, every)
