"""The messages that get their turn even from someone who is blocked, or has not consented."""

from sqlite_utils import Database

from bot.commands import COMMANDS
from bot.privacy import RIGHTS
from bot.store import frames
from bot.store.identities import Ids

# The buttons by which a participant downloads their data, or withdraws.
_IN_A_STUDY = ("download", "withdraw", "withdrawn", "stay", "decline")


def is_claimed(db: Database, ids: Ids, command: str | None, press: str | None) -> bool:
    """Whether it is a command about the person's own data, or a button under its answer."""
    if not press:
        return command in RIGHTS
    button = frames.button(db, ids.chat, press)
    if button and (reading := button.data["says"]["reading"])["intent"] == "study":
        return reading["form"] in _IN_A_STUDY
    first = button and button.person == ids.person and frames.button(db, ids.chat, button.offer)
    intents = {command.intent for name, command in COMMANDS.items() if name in RIGHTS}
    return bool(first and first.intent in intents)
