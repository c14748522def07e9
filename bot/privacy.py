"""What people are told about their data. It needs no store, so it can be said before consent."""

import re

from bot.config import Config

#: The commands that must work for someone who has withdrawn their consent.
RIGHTS = ("privacy", "mydata", "withdraw", "erase")

BLOCKED = (
    "Whoever runs this bot has blocked you, so I will not keep or answer your messages."
    " /privacy, /mydata and /erase still work."
)
ONLY_THE_BLOCK = (
    "I hold nothing about you here but a keyed hash of your id, by which I know that you are"
    " blocked."
)

NOT_YET_WIPED = (
    "I've deleted all my records of you, but couldn't yet wipe their traces from the disk."
    " I'll keep trying until that's done."
)

# Narrow on purpose, and it leads only to the notice, so a false match costs nothing.
_ABOUT_THEIR_DATA = re.compile(
    r"\bprivacy (policy|notice)\b|^\W*privacy\W*$|\bgdpr\b|\bpersonal (data|information)\b"
    r"|\bmy (data|account|consent)\W*( please\W*)?$|\b(withdraw|revoke) consent\b"
    r"|\b(forget|erase|delete) (me|(everything|all) about me)\W*$"
    r"|\b(keep|store|know|hold|collect) (about|on) me\b",
    re.IGNORECASE,
)


def is_about_their_data(text: str) -> bool:
    """The right to erasure must not hang on how a trained model reads "delete my data"."""
    return bool(_ABOUT_THEIR_DATA.search(text))


def notice(config: Config, channel: str = "telegram") -> str:
    """The answer to /privacy."""
    offered = config.offers_donation(channel)
    unless = ", unless you choose that with /donate" if offered else ""
    logs = f"after {_days(config.log_days)}" if config.log_days else "only when you erase it"
    return (
        "What I keep: your id in this chat, the messages and photos that you send me, what you"
        " teach me, and my replies. Photos are made smaller, and lose their location and other"
        " metadata.\n\n"
        "Why: to recognise things for this chat. What you teach stays in it, unless someone"
        " here shares or exports it. Admins read what I misunderstood to improve me, but your"
        f" sentences train no model that other chats use{unless}.\n\n"
        "Who can see it: the admins who run this bot can read the conversation and see the"
        " photos. I send it to no other service.\n\n"
        "How long: photos and lessons stay until I'm told to forget them. The log of our"
        f" conversation is deleted {logs}. {backup_notice(config)}\n\n"
        "/mydata downloads your data.\n"
        "/withdraw takes back your consent.\n"
        "/erase deletes everything I have about you."
    )


def backup_notice(config: Config) -> str:
    if not config.backup_hours:
        return "I make no backups by myself, but an admin may have made some."
    return (
        f"Backups keep a copy of anything deleted for {_days(config.backup_days)} more,"
        " or until the next backup if that is later."
    )


def _days(days: float) -> str:
    return f"{days:g} day{'' if days == 1 else 's'}"
