"""The action for help: a few lines to begin with, and a button for each further topic.

A lesson, a routine and a study each answer a plain "help" themselves.
"""

from difflib import get_close_matches

from bot import commands
from bot.activities.teaching.scene import is_asking
from bot.dialogue import Choice, Turn, Utterance, action
from bot.store import donations, personal
from nlu import Reading

TOPICS = ("teaching", "lessons", "routines", "commands")


def explain(turn: Turn) -> None:
    reading = turn.said.reading
    if reading.form == "start":
        turn.say("welcome")
    elif reading.form == "unknown":
        _refuse_command(turn, reading.text.lower().split()[0][1:])
    else:
        asked = " ".join(reading.names).lower() or reading.form
        _tell(turn, next(iter(get_close_matches(asked, TOPICS, 1)), None))
    if turn.frame.kind == "teaching" and is_asking(turn) and not turn.fresh:
        turn.ask_again()


def _tell(turn: Turn, topic: str | None) -> None:
    choices = [
        Choice(f"topic_{other}", Utterance(Reading("help", form=other)))
        for other in TOPICS
        if other != topic
    ]
    channel = personal.address(turn.db, turn.ids.person)[0]
    menu = commands.menu(donations.is_offered(turn.config, channel))
    lines = "\n".join(f"/{name}: {description}" for name, description in menu.items())
    turn.say(f"help_{topic}" if topic else "help", choices=choices, commands=lines)


def _refuse_command(turn: Turn, typed: str) -> None:
    turn.say("unknown_command")
    for near in get_close_matches(typed, commands.COMMANDS, 1, cutoff=0.85):
        turn.add("near_command", name=near)


ACTIONS = [action(explain)]
