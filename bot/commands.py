"""The slash commands. Each is a shortcut to an intent, and no other text is."""

from dataclasses import dataclass

from nlu import Reading


@dataclass(frozen=True)
class Command:
    description: str
    intent: str
    form: str = ""


COMMANDS = {
    "start": Command("Say hello and see how to begin", "help", "start"),
    "list": Command("What Tutee knows", "knowledge_query"),
    "stop": Command("Drop the open question", "stop"),
    "help": Command("How to teach and quiz Tutee", "help"),
    "export": Command("Get what Tutee knows as a zip", "export"),
    "share": Command("Make a link that copies it to a friend", "share"),
    "unshare": Command("Revoke that link", "share", "revoke"),
}


def read_command(text: str) -> Reading | None:
    """The meaning of a text that starts with a slash. None for any other text."""
    if not text.startswith("/"):
        return None
    word = text[1:].partition(" ")[0]
    command = COMMANDS.get(word.lower())
    if command is None:
        return Reading("help", text, "unknown")
    return Reading(command.intent, text, command.form)
