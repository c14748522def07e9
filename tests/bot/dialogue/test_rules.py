import re
from pathlib import Path

import bot
import learner
from bot.commands import COMMANDS
from nlu import Reading
from nlu.grammar import Grammar


def test_every_intent_and_open_question_reaches_its_action(models):
    rules = models.rules
    intents = {example.intent.partition(".")[0] for example in Grammar().examples()}
    intents |= {command.intent for command in COMMANDS.values()} | {"photo", "unsure"}
    for intent in intents:
        for expecting in rules.expectations:
            assert rules.choose(Reading(intent), expecting)[0] == rules.table[intent, expecting]
    assert rules.table["rejection", "choice"] == "action_choose"
    assert rules.table["rejection", "nothing"] == "action_reject"


def test_every_response_is_used(models):
    files = (path for each in (bot, learner) for path in Path(each.__file__).parent.rglob("*.py"))
    source = "".join(path.read_text() for path in files)
    words = set(re.findall(r'"(\w+)"', source))
    families = set(re.findall(r'f"(\w+_)\{', source))
    words |= {family + word for family in families for word in words}
    assert {name.removeprefix("utter_") for name in models.rules.responses} - words == set()
