"""Actions about a person's own data: what is kept, downloading, donating and erasing it."""

from bot import privacy
from bot.activities.teaching.wording import saying
from bot.dialogue import Choice, Turn, Utterance, action
from bot.store import access, donations, erasure, participants, personal
from nlu import Reading


def respect_privacy(turn: Turn) -> None:
    turn.why = "the person is looking after their data"
    # No earlier question may take their next "yes", and no photo is to be asked about.
    turn.frame.question = None
    steps = {"download": _download, "withdraw": _withdraw, "erase": _confirm, "erased": _erase}
    steps |= {"donate": _offer_donation, "donated": _donate, "undonate": _take_back}
    steps.get(turn.said.reading.form, _explain)(turn)


def _explain(turn: Turn) -> None:
    choices = [_choice("download_mine", "download"), _choice("erase_mine", "erase")]
    if _needs_consent(turn):
        choices.insert(1, _choice("withdraw_mine", "withdraw"))
    if donations.has_given(turn.db, turn.ids.person, turn.ids.chat):
        choices.append(_choice("undonate_mine", "undonate"))
    elif donations.is_offered(turn.config, _channel(turn)):
        choices.append(_choice("donate_mine", "donate"))
    turn.say("privacy", choices=choices, notice=privacy.notice(turn.config, _channel(turn)))


def _offer_donation(turn: Turn) -> None:
    if donations.has_given(turn.db, turn.ids.person, turn.ids.chat):
        turn.say("already_donating", choices=[_choice("undonate_mine", "undonate")])
    elif _may_donate(turn):
        choices = [
            Choice("donate_them", Utterance(Reading("privacy", form="donated"), data=_WHILE_OPEN)),
            Choice("no_thanks", Utterance(Reading("other", form="okay"))),
        ]
        turn.say("really_donate", choices=choices)
        turn.expect("notice")
    else:
        turn.say("no_donations_here")


def _donate(turn: Turn) -> None:
    if _may_donate(turn):
        donations.give(turn.db, turn.ids.person, turn.ids.chat)
        turn.say("donated", choices=[_choice("undonate_mine", "undonate")])
    else:
        turn.say("no_donations_here")


def _take_back(turn: Turn) -> None:
    donations.take_back(turn.db, turn.ids.person, turn.ids.chat)
    turn.say("undonated")


def _may_donate(turn: Turn) -> bool:
    """A button under the notice works even for someone who has withdrawn their consent."""
    consents = not _needs_consent(turn) or access.has_consented(turn.db, turn.ids)
    return consents and donations.is_offered(turn.config, _channel(turn))


def _download(turn: Turn) -> None:
    """Only promises the zip, as an export does. A group sees nothing from their other chats."""
    is_private = personal.is_private(turn.db, turn.ids.person, turn.ids.chat)
    whose = {"person": turn.ids.person, "chat": None if is_private else turn.ids.chat}
    response = "your_data" if is_private else "your_data_here"
    turn.say(response, details={"export": True, "personal": whose})
    if is_private and participants.known_as(turn.db, *personal.address(turn.db, turn.ids.person)):
        turn.add("data_in_studies")


def _withdraw(turn: Turn) -> None:
    if _needs_consent(turn):
        erasure.withdraw(turn.db, turn.ids.person)
        turn.say("withdrawn")
    else:
        turn.say("no_consent_here")


def _confirm(turn: Turn) -> None:
    choices = [
        Choice("erase_it", Utterance(Reading("privacy", form="erased"), data=_WHILE_OPEN)),
        Choice("keep_it", saying("other")),
    ]
    turn.say("really_erase", choices=choices)
    # It cannot be undone, so it takes the button, and not a word that was read as a yes.
    turn.expect("notice")


def _erase(turn: Turn) -> None:
    """The decider erases last of all, so that this turn goes too."""
    turn.say("erased", details={"erased": True}, backups=privacy.backup_notice(turn.config))


def _choice(label: str, form: str) -> Choice:
    return Choice(label, Utterance(Reading("privacy", form=form)))


def _needs_consent(turn: Turn) -> bool:
    return _channel(turn) == "telegram"


def _channel(turn: Turn) -> str:
    return personal.address(turn.db, turn.ids.person)[0]


_WHILE_OPEN = {"only_while_open": True}

ACTIONS = [action(respect_privacy)]
