"""A turn's replies as few Telegram messages as its limits allow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.constants import MessageLimit

from bot.messages import Button, Reply

MAX_TEXT = int(MessageLimit.MAX_TEXT_LENGTH)
MAX_CAPTION = int(MessageLimit.CAPTION_LENGTH)
# Buttons share a row equally, and a phone cuts their labels short beyond about this.
ROW_CHARACTERS = 30
ROW_BUTTONS = 5


@dataclass(frozen=True)
class Part:
    """One message."""

    text: str
    #: The photos that a reply to this message is about.
    photos: tuple[int, ...] = ()
    show: bool = False
    numbers: tuple[int, ...] = ()
    buttons: tuple[Button, ...] = ()
    #: Which zip of an export it carries, counting from 1.
    volume: int | None = None
    #: The study from whose gallery it shows `numbers`, in place of any `photos`.
    gallery: int | None = None

    @property
    def fits(self) -> bool:
        return length(self.text) <= (MAX_CAPTION if self.show else MAX_TEXT)


def parts(replies: Iterable[Reply], volumes: int = 0) -> list[Part]:
    """The same replies always give the same parts, because the outbox counts them.

    A reply that promises an export is followed by that many `volumes`.
    """
    done: list[Part] = []
    revealed = False
    for reply in replies:
        for part in _pieces(reply):
            # A lesson's last answer must not become the caption of its next photo.
            joinable = done and not revealed
            if joinable and (joined := _join(done[-1], part, reply.act.endswith("_query"))):
                done[-1] = joined
            else:
                done.append(part)
        revealed = "correct" in reply.details
        if reply.details.get("export"):
            done += [Part(_caption(reply, n, volumes), volume=n) for n in range(1, volumes + 1)]
    return done


def length(text: str) -> int:
    """Length as Telegram counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def split(text: str, limit: int) -> list[str]:
    """Cut `text` at the end of a line if it can be, else at a comma, a space, or anywhere."""
    pieces = []
    text = text.strip()
    while length(text) > limit:
        # Ignoring errors drops the half of a character that straddles the limit.
        head = text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
        ends = (head.rfind(mark, len(head) // 2) + 1 for mark in ("\n", ", ", " "))
        end = next(filter(None, ends), len(head))
        pieces.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return [*pieces, text] if text else pieces


def keyboard(buttons: Sequence[Button]) -> InlineKeyboardMarkup | None:
    rows: list[list[Button]] = []
    for button in buttons:
        row = [*rows[-1], button] if rows else []
        widest = max((len(each.text) for each in row), default=0)
        if 0 < len(row) <= ROW_BUTTONS and widest * len(row) <= ROW_CHARACTERS:
            rows[-1] = row
        else:
            rows.append([button])
    keys = [[InlineKeyboardButton(b.text, callback_data=b.id) for b in row] for row in rows]
    return InlineKeyboardMarkup(keys) if keys else None


def _caption(reply: Reply, volume: int, volumes: int) -> str:
    if volumes == 1:
        return ""
    if "personal" in reply.details:
        return f"Part {volume} of {volumes}."
    return f"Part {volume} of {volumes}. Import it alone, or with the others in any order."


def _pieces(reply: Reply) -> list[Part]:
    """One reply in parts that fit, with its picture and buttons on the last."""
    texts = split(reply.text, MAX_TEXT)
    gallery = reply.details.get("gallery")
    show = bool(gallery or (reply.show and reply.photos))
    if show and (not texts or length(texts[-1]) > MAX_CAPTION):
        texts.append("")
    if not texts:
        return []
    last = Part(texts.pop(), reply.photos, show, reply.numbers, reply.buttons, gallery=gallery)
    return [*(Part(text, reply.photos) for text in texts), last]


def _join(first: Part, second: Part, asks: bool) -> Part | None:
    if first.volume:
        return None
    text = "\n\n".join(filter(None, (first.text, second.text)))
    if first.show or first.buttons:
        # A message has one picture and one keyboard, and it must stay clear what they are for.
        if second.photos or second.buttons:
            return None
        joined = replace(first, text=text)
    elif second.show or (asks and second.photos):
        # A reply to the whole message will be about its picture, or an answer to its question.
        joined = replace(second, text=text)
    else:
        photos = tuple(dict.fromkeys(first.photos + second.photos))
        joined = replace(second, text=text, photos=photos)
    return joined if joined.fits else None
