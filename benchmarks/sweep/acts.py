"""What a person says in one round of the sweep, and what the answer must hold."""

from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.large_chat import NAMES

#: In place of words: press the first button, or send a zip of ten photos.
FIRST, ZIP = "(first)", "(zip)"


@dataclass(frozen=True)
class Act:
    #: Empty for a message that only leads up to the next.
    name: str
    words: str
    #: A pattern. Where the answer depends on the photo, it lists the answers that there are.
    expected: str = "."
    photos: int = 0


NAMED = r"(?i)don't know|\b(bam|dev|fip|gor|kuz|lyt){3}|gadget"


def a_round(number: int) -> Iterator[Act]:
    """Each round works on things of its own, which the smaller chats know too."""
    one, two, three, four, five = NAMES[1 + 5 * number :][:5]
    new, routine = f"{('red', 'tall', 'wooden')[number]} gadget", f"{NAMES[-1 - number]} drill"
    yield from _teaching(one, two, new)
    yield from _managing(two, three, four, five, new)
    yield from _lessons(one, two, three)
    yield from _routines(one, routine, ("lock up", "tidy up", "wind down")[number])
    yield from _carrying()


def _teaching(one: str, two: str, new: str) -> Iterator[Act]:
    yield Act("Teach a known thing", f"this is a {one}", one, photos=1)
    yield Act("Undo", "undo that", "taken back")
    yield Act("Teach a new thing", f"this is a {new}", new, photos=1)
    yield Act("Teach an album of 5", f"these are {one}s", one, photos=5)
    yield Act("What is this?", "what is this?", NAMED, photos=1)
    yield Act("Why?", "why do you think so?", r"(?i)look|similar|like|closest")
    yield Act("Correct", f"no, it's a {two}", two)
    yield Act("Is this a …?", f"is this a {one}?", rf"(?i)^(yes|no)|sure|{one}", photos=1)
    yield Act("Deny", f"this is not a {two}", two, photos=1)
    yield Act("Show me", f"show me a {one}", one)
    yield Act("Which of 3?", f"which of these is a {one}?", rf"Number \d|{one}", photos=3)
    yield Act("A photo without words", "", rf"{NAMED}|\?", photos=1)
    yield Act("Stop", "stop")
    yield Act("A pile of 10", "", rf"{NAMED}|\?", photos=10)
    yield Act("Sort the pile", "/sort", r"\?")
    yield Act("", "/stop")
    yield Act("Ask less", "/quiet", "(?i)ask|question")
    yield Act("Ask more", "/ask", "(?i)ask|question")
    yield Act("", "/stop")
    yield Act("Small talk", "thanks a lot", "(?i)welcome|pleasure|glad")
    yield Act("Off the topic", "the trains are late in winter", "(?i)follow|beyond|hear you")
    yield Act("Help", "/help", "(?i)photo")


def _managing(two: str, three: str, four: str, five: str, new: str) -> Iterator[Act]:
    yield Act("What do you know?", "what do you know?", NAMES[0])
    yield Act("About a thing", f"/about {two}", two)
    yield Act("Its photos", f"/photos {two}", two)
    yield Act("Remove a photo", "/remove 2", "(?i)removed")
    yield Act("Another name", f"/alias {two} = {two} widget", "widget")
    yield Act("Its kind", f"/kind {two} = tool", "tool")
    yield Act("A note", f"/note {two}: keep it dry", "(?i)note|dry")
    yield Act("Rename", f"rename {new} to small {new}", f"small {new}")
    yield Act("Merge", f"/merge {four} into {three}", three)
    yield Act("", f"forget {five}", "Forget")
    yield Act("Forget", FIRST, "forgotten")


def _lessons(one: str, two: str, three: str) -> Iterator[Act]:
    yield Act("Choose a lesson", "teach me", r"\?")
    yield Act("", "/stop")
    yield Act("Start a lesson", f"/teach {one}, {two}, {three}", r"\b1 of \d")
    yield Act("Answer in a lesson", FIRST, r"\b2 of \d")
    yield Act("Pause a lesson", "/stop", "(?i)paus")
    yield Act("Resume a lesson", "/resume", r"\b2 of \d")
    yield Act("", "drop the lesson")
    yield Act("Start a quiz", "quiz me", "Question 1")
    yield Act("Answer in a quiz", "no idea", "Question 2")
    yield Act("", "drop the lesson")
    yield Act("Start a review", "/review", "Question 1")
    yield Act("Answer in a review", FIRST, "Question 2")
    yield Act("", "drop the lesson")
    yield Act("Progress", "/progress", NAMED)
    yield Act("Reminders", "/remind off", "(?i)remind")


def _routines(one: str, known: str, new: str) -> Iterator[Act]:
    steps = f"show me a {one}, then close the window and then say good night"
    yield Act("Teach a routine", f"{new} means {steps}", "close the window")
    yield Act("Save a routine", FIRST, "Saved")
    yield Act("Run a routine", new, "Your step")
    yield Act("Tick off a step", FIRST, "good night")
    yield Act("List routines", "what routines do you know?", "drill")
    yield Act("Show a routine", f"/routine {known}", "well done")
    yield Act("A routine as Python", f"/python {known}", "def ")


def _carrying() -> Iterator[Act]:
    yield Act("Import a zip of 10", ZIP, "Added 10 photos")
    yield Act("Export", "/export", r"<zip of \d{3,} files>")
    yield Act("Share", "/share", "share-")
    yield Act("Revoke the link", "/unshare", "(?i)revoked|no longer")
    yield Act("Privacy notice", "/privacy", "What I keep")
    yield Act("Download my data", "/mydata", r"<zip of \d{3,} files>")


def leaving() -> Iterator[Act]:
    yield Act("", "/erase", "(?i)erase")
    yield Act("Erase me", FIRST, "erased everything")


def taking_part(lamps: list[int], kettles: list[int]) -> Iterator[Act]:
    """A study's first arm, once its consent form is on show. The numbers are its gallery's."""
    yield Act("Study: consent", FIRST, "Teach two learners")
    yield Act("", FIRST)
    yield Act("Study: begin an arm", FIRST)
    yield Act("Study: teach", f"{lamps[0]} and {lamps[1]} are lamps", "lamp")
    yield Act("", f"{kettles[0]} is a kettle", "kettle")
    yield Act("Study: begin the test", "/done", "Test it")
    yield Act("Study: test", f"what is {lamps[2]}?", "lamp|kettle|know")
