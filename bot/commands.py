"""The slash commands. Each is a shortcut to an intent, and no other text is."""

import re
from dataclasses import dataclass

from nlu import Mention, Reading

# What may part a command's two names. The first that occurs is used, so a sign beats a word.
_SEPARATORS = (r'"\s+"', r"\s*(?:->|→|=)\s*", r"\s*:\s+", r"\s*,\s*", r" (?:into|to|as|with) ")
_LAST_RESORTS = (r" (?:and|is|are) ", r"(?<=\S) (?=\S+$)")


@dataclass(frozen=True)
class Command:
    description: str
    intent: str
    form: str = ""
    #: The roles of the names that follow it.
    roles: tuple[str, ...] = ()


COMMANDS = {
    "start": Command("Say hello and see how to begin", "help", "start"),
    "list": Command("What Tutee knows, and how well", "knowledge_query"),
    "about": Command("All about one thing: /about mug", "concept_query", roles=("name",)),
    "photos": Command("The photos of one thing: /photos mug", "photos_query", roles=("name",)),
    "remove": Command("Remove a photo on show: /remove 3", "remove_photo"),
    "rename": Command("Change a name: /rename mug to cup", "rename", roles=("name", "new")),
    "merge": Command("Make two things one: /merge mug into cup", "merge", "into", ("name", "name")),
    "alias": Command("Another name: /alias foxglove = digitalis", "alias", roles=("name", "alias")),
    "kind": Command("What it is a kind of: /kind nettle = weed", "kind", roles=("name", "kind")),
    "note": Command("Add a note: /note orchid: water on Sundays", "note", roles=("name", "note")),
    "forget": Command("Forget one thing: /forget mug", "forget", roles=("name",)),
    "undo": Command("Take back the last change", "undo"),
    "why": Command("The photos behind the last answer", "why"),
    "sort": Command("Name the unnamed photos in groups", "sort_pile"),
    "quiet": Command("Stop asking questions", "ask_less"),
    "ask": Command("Ask more questions", "ask_more"),
    "teach": Command("Get a lesson: /teach oak, ash, elm", "lesson", roles=("name",)),
    "quiz": Command("Be quizzed: /quiz, or /quiz birds", "lesson", "quiz", ("name",)),
    "review": Command("Go over what is due", "lesson", "review"),
    "resume": Command("Go on with a paused lesson", "lesson", "resume"),
    "progress": Command("How you are doing in your lessons", "progress"),
    "remind": Command("Turn reminders to review on or off", "remind", roles=("name",)),
    "routines": Command("The routines that you have taught", "routine", "list"),
    "run": Command("Run a routine: /run warm up", "routine", "run", ("name",)),
    "routine": Command("A routine's steps: /routine warm up", "routine", "show", ("name",)),
    "python": Command("A routine as Python: /python warm up", "routine", "python", ("name",)),
    "stop": Command("Drop the open question, pause a lesson or end a routine", "stop"),
    "help": Command("What you can say just now", "help", roles=("name",)),
    "export": Command("Get what Tutee knows as a zip", "export"),
    "share": Command("Make a link that copies it to a friend", "share"),
    "unshare": Command("Revoke that link", "share", "revoke"),
    "privacy": Command("What is kept, and who can see it", "privacy"),
    "mydata": Command("Download your data", "privacy", "download"),
    "donate": Command("Let your sentences improve Tutee, or stop", "privacy", "donate"),
    "withdraw": Command("Take back your consent", "privacy", "withdraw"),
    "erase": Command("Delete everything about you", "privacy", "erase"),
}
# What people type from habit with other bots. No menu lists these.
_OTHER_NAMES = {"cancel": "stop"}


def menu(takes_donations: bool = True) -> dict[str, str]:
    """Each command's description, for Telegram's menu and for `/help commands`."""
    return {
        name: command.description
        for name, command in COMMANDS.items()
        if takes_donations or command.form != "donate"
    }


def read_command(text: str) -> Reading | None:
    """The meaning of a text that starts with a slash. None for any other text."""
    if not text.startswith("/"):
        return None
    word, _, rest = re.sub(r"\s+", " ", text[1:]).partition(" ")
    command = COMMANDS.get(_OTHER_NAMES.get(word.lower(), word.lower()))
    if command is None:
        return Reading("help", text, "unknown")
    names = [name.strip().strip('"“”') for name in _split(rest, len(command.roles))]
    mentions = [Mention(n, role) for n, role in zip(names, command.roles, strict=False) if n]
    return Reading(command.intent, text, command.form, mentions=tuple(mentions))


def _split(arguments: str, names: int) -> list[str]:
    for separator in (*_SEPARATORS, *_LAST_RESORTS) if names > 1 else ():
        if len(parts := re.split(separator, arguments, maxsplit=1)) == 2:
            return parts
    return [arguments]
