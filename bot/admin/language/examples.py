"""Which sentences may train the shared model, and under which labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlite_utils import Database

from bot.config import Config
from bot.intents import INTERNAL, OWN
from bot.messages import MAX_TEXT
from bot.store import donations, examples
from bot.store.examples import drop, of_turn

__all__ = [
    "Label",
    "clean_label",
    "drop",
    "keep_turn",
    "keep_written",
    "labels",
    "may_train",
    "names_in",
    "of_turn",
    "set_reply",
]

MAX_LABEL, MAX_REPLY = 60, 2000


@dataclass(frozen=True)
class Label:
    name: str
    description: str
    has_action: bool
    reply: str | None
    #: How many of the admins' examples have it.
    examples: int


def may_train(db: Database, config: Config, turn_id: int) -> bool:
    """Whether it is a typed sentence whose sender chose that, where the operator allows it."""
    turn = examples.said(db, turn_id)
    if turn is None or turn["pressed"] or turn["text"].strip()[:1] in ("", "/"):
        return False
    if turn["intent"] == "lesson_answer":
        return False
    if re.match(r"\d+: ", turn["text"]):
        return False  # An album's captions are logged as a numbered list, which is no one sentence.
    chosen = donations.has_given(db, turn["person_id"], turn["chat_id"])
    return chosen and donations.is_offered(config, turn["channel"])


def keep_turn(
    db: Database, config: Config, turn_id: int, intent: str, names: Sequence[str] | None = None
) -> bool:
    """False, storing nothing, if it may not train. With no `names`, the model finds them."""
    if allowed := may_train(db, config, turn_id):
        examples.keep_turn(db, turn_id, clean_label(intent), names)
    return allowed


def keep_written(
    db: Database, text: str, intent: str, names: Sequence[str] = (), source: str = "written"
) -> int:
    """An admin's own sentence. Raises ValueError with the reason if it cannot be one."""
    text = " ".join(text.split())
    if not 0 < len(text) <= MAX_TEXT:
        raise ValueError(f"An example needs from 1 to {MAX_TEXT:,} characters.")
    for name in names:
        if name.lower() not in text.lower():
            raise ValueError(f"The name “{name}” is not in the sentence. Spell it as it is there.")
    return examples.keep_written(db, text, clean_label(intent), names or None, source)


def names_in(text: str, names: Sequence[str]) -> list[str]:
    """Those that the sentence holds as whole words, in its order."""
    found = {name: re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.I) for name in names}
    places = {name: match.start() for name, match in found.items() if match}
    return sorted(places, key=places.__getitem__)


def labels(db: Database) -> dict[str, Label]:
    """Tutee's own intents, and then those that admins made."""
    counts, replies = examples.counts(db), examples.replies(db)
    found = {name: Label(name, what, True, None, counts.get(name, 0)) for name, what in OWN.items()}
    for name in sorted({*counts, *replies} - set(OWN)):
        what = "Gets a fixed reply" if name in replies else "Is answered as small talk"
        found[name] = Label(name, what, False, replies.get(name), counts.get(name, 0))
    return found


def clean_label(text: str) -> str:
    """ "Opening hours" is `opening_hours`. Raises ValueError with the reason."""
    label = re.sub(r"[\s-]+", "_", text.strip().lower())
    if not 0 < len(label) <= MAX_LABEL:
        raise ValueError(f"A label needs from 1 to {MAX_LABEL} characters.")
    # A dot would begin a form, and Rasa reads a slash as a retrieval intent.
    if not re.fullmatch(r"\w+", label):
        raise ValueError("A label can hold only letters, digits, spaces, hyphens and underscores.")
    if label in INTERNAL:
        raise ValueError(f"Tutee keeps “{label}” for its own use. Choose another label.")
    return label


def set_reply(db: Database, label: str, text: str) -> None:
    """An empty text removes the reply. Raises ValueError with the reason."""
    label, text = clean_label(label), text.replace("\r\n", "\n").strip()
    if label in OWN:
        raise ValueError(f"Tutee has an action for {label}, so it takes no fixed reply.")
    if len(text) > MAX_REPLY:
        raise ValueError(f"A reply can have {MAX_REPLY:,} characters, and this has {len(text):,}.")
    examples.set_reply(db, label, text)
