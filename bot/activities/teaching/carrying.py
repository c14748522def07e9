"""Actions that take knowledge elsewhere: export, import and share links."""

from collections.abc import Sequence

from bot.activities.teaching.joining import Summary, join
from bot.activities.teaching.wording import ask_choice
from bot.dialogue import Choice, Turn, Utterance, action
from bot.imports import Staged
from bot.store import collections, concepts, routines
from nlu import Reading

# How many names and problems a reply spells out, and how many problems its data holds.
_SHOWN = 10
_LISTED = 1000


def export(turn: Turn) -> None:
    """Only promises the zip. Each channel makes it, away from the thread that decides."""
    turn.why = "The teacher is exporting."
    turn.permissions.check_carrying()
    count = len(routines.ids(turn.db, turn.ids.knowledge))
    parts = [_size(turn, turn.ids.knowledge), _count(count, "routine") if count else None]
    if size := ", and ".join(filter(None, parts)):
        turn.say("exported", details={"export": True}, size=size)
    else:
        turn.say("nothing_to_carry")


def take_in(turn: Turn) -> None:
    assert turn.staged
    _report(turn, turn.staged)


def share(turn: Turn) -> None:
    turn.why = "The teacher is sharing."
    turn.permissions.check_carrying()
    if turn.said.reading.form == "revoke":
        turn.say("unshared" if collections.unshare(turn.db, turn.ids.knowledge) else "not_shared")
    elif size := _size(turn, turn.ids.knowledge):
        code, bot = collections.share(turn.db, turn.ids), collections.bot_link(turn.db)
        link = f"{bot}?start={code}" if bot else None
        how = turn.wording("share_link" if link else "share_code", link=link, code=code)
        turn.say("shared", details={"code": code, "link": link}, how=how, size=size)
    elif routines.ids(turn.db, turn.ids.knowledge):
        turn.say("only_routines")
    else:
        turn.say("nothing_to_carry")


def receive(turn: Turn) -> None:
    """A share code was pasted, or the question about it was answered."""
    turn.why = "The teacher is receiving a collection."
    code, form = turn.said.reading.text, turn.said.reading.form
    source = collections.shared(turn.db, code)
    if form == "decline":
        turn.say("copy_declined")
    elif source is None:
        turn.say("link_dead", "refuse")
    elif source == turn.ids.knowledge:
        turn.say("link_own")
    elif not (size := _size(turn, source)):
        turn.say("link_empty")
    elif form != "accept":
        choices = [
            Choice("copy_it", Utterance(Reading("receive", code, "accept"))),
            Choice("learn_from_it", Utterance(Reading("lesson"), data={"source": f"share:{code}"})),
            Choice("no", Utterance(Reading("receive", code, "decline"))),
        ]
        names = [concept.name for concept in concepts.concepts(turn.db, source).values()]
        ask_choice(turn, "copy_offer", choices, size=size, names=_some(turn, names))
    else:
        copy = turn.workshop.tools["copy"]
        _report(turn, turn.workshop.result(("copy", source), lambda: copy(source)))


def _report(turn: Turn, staged: Staged) -> None:
    turn.why = "The teacher is importing."
    for name, reason in staged.refused:
        turn.say("import_refused", "refuse", which=name, reason=reason)
    if staged.refused and not (staged.concepts or staged.routines or staged.skipped):
        return
    summary = join(turn, staged)
    changed = summary.added or summary.counter_examples or summary.facts or summary.routines
    unusable = not (changed or staged.photos) and summary.skipped
    turn.say(
        "imported" if changed else "imported_nothing",
        "acknowledge" if changed else "refuse" if unusable else "say",
        details={"imported": _data(summary)},
        lines="".join(f"\n{line}" for line in _lines(turn, summary)),
    )


def _lines(turn: Turn, summary: Summary) -> list[str]:
    lines = []
    if summary.added:
        added = _count(summary.added, "photo")
        lines.append(turn.wording("import_added", added=added, names=_some(turn, summary.names)))
    extras = [(summary.counter_examples, "counter-example"), (summary.facts, "fact")]
    extras.append((summary.routines, "routine"))
    if also := [_count(number, noun) for number, noun in extras if number]:
        lines.append(turn.wording("import_also", also=" and ".join(also)))
    if summary.known:
        lines.append(turn.wording("import_known", known=_count(summary.known, "photo")))
    for response, problems in (
        ("import_conflicts", summary.conflicts),
        ("import_skipped", summary.skipped),
    ):
        if problems:
            lines.append(turn.wording(response, count=len(problems)))
            lines += [f"• {place}: {reason}" for place, reason in problems[:_SHOWN]]
        if len(problems) > _SHOWN:
            lines.append("• " + turn.wording("and_more", count=len(problems) - _SHOWN))
    return lines


def _data(summary: Summary) -> dict[str, object]:
    problems = [*summary.conflicts, *summary.skipped][:_LISTED]
    return vars(summary) | {
        "conflicts": len(summary.conflicts),
        "skipped": len(summary.skipped),
        "problems": [{"file": place, "reason": reason} for place, reason in problems],
    }


def _size(turn: Turn, knowledge: int) -> str | None:
    """How much a collection holds, in words. None if it is empty."""
    names, photos = collections.size(turn.db, knowledge)
    return f"{_count(names, 'name')} and {_count(photos, 'photo')}" if names else None


def _some(turn: Turn, names: Sequence[str]) -> str:
    more = [turn.wording("and_more", count=len(names) - _SHOWN)] if len(names) > _SHOWN else []
    return ", ".join([*names[:_SHOWN], *more])


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


ACTIONS = [action(export), action(take_in), action(share), action(receive)]
