"""Binding one clause to one of Tutee's skills, to a routine, or else to the person."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from nlu import names
from nlu.routines import finding, tree, wording
from nlu.routines.tree import Step, Steps


@dataclass(frozen=True)
class Known:
    """What the chat already has."""

    routines: tuple[str, ...] = ()
    things: frozenset[str] = frozenset()

    @classmethod
    def of(cls, routines: Iterable[str], things: Iterable[str]) -> "Known":
        keys = (key for thing in things for key in (names.key(thing), *names.plural_keys(thing)))
        return cls(tuple(routines), frozenset(keys))

    def has(self, thing: str) -> bool:
        return names.key(thing) in self.things or bool(names.plural_keys(thing) & self.things)

    def routine(self, words: str) -> str | None:
        found = self.routines and finding.match(f"run {words}", self.routines)
        return found.name if found and found.sure >= finding.SURE else None


def bare(name: str) -> str:
    """A thing's name without quotes, an article or a possessive."""
    name = wording.unquote(name)
    return wording.unquote(wording.after("owner", name)) or name


def imperative(clause: str) -> str:
    """ "You have to open it" and "opening it" as "open it"."""
    clause = wording.after("lead", wording.trim(clause))
    return finding.plain_verb(clause[wording.end_of("keeping", clause) :])


def bind(clause: str, known: Known) -> Steps:
    """The steps of a clause that has no condition or loop but a count."""
    clause = imperative(clause)
    clause = wording.before(
        "spoken_tail" if wording.opening("speaking", clause) else "tail", clause
    )
    if not any(map(str.isalnum, clause)):
        return ()
    count = wording.closing("count", clause) or wording.within("count", clause)
    if count and not known.routine(clause):
        head, rest = clause[: count.start()].strip(), clause[count.end() :]
        # "Quiz me twice on birds" has a count. "Say brush twice a day" has none.
        if head and (not rest or wording.opening("quiz", head) or wording.opening("counted", rest)):
            steps = _uncounted(head + rest, known)
            if not (rest and isinstance(steps[0], tree.Say)):
                return repeated(wording.number(count["times"]), steps)
    return _uncounted(clause, known)


def repeated(times: int | None, steps: Steps) -> Steps:
    return steps if times == 1 or not steps else (tree.Repeat(times or 0, steps),)


def _uncounted(clause: str, known: Known) -> Steps:
    called = clause[wording.end_of("calling", clause) :]
    if name := known.routine(called) or known.routine(clause):
        return (tree.Call(name),)
    if called != clause and all(several := [known.routine(part) for part in _listed(called)]):
        return tuple(tree.Call(name) for name in several if name)
    for entry, plain in _PLAIN.items():
        if wording.whole(entry, clause):
            return (plain,)
    if found := wording.whole("questions", clause):
        return repeated(wording.number(found["times"]), (tree.Quiz(_subject(found)),))
    if found := wording.whole("quiz", clause):
        return (tree.Quiz(_subject(found)),)
    if found := wording.whole("lesson", clause):
        return (tree.Lesson(_subject(found)),)
    if (found := wording.whole("show", clause)) and (shown := _shown(found, known)):
        return shown
    if (found := wording.whole("say", clause)) and (text := wording.unquote(found["text"])):
        return (tree.Say("do not " + text if found["not"] else text),)
    if clause[:1].isupper() and clause[1:2].islower():
        clause = clause[0].lower() + clause[1:]
    return (tree.Manual(clause),)


_PLAIN: dict[str, Step] = {
    "progress": tree.Progress(),
    "list": tree.ListThings(),
    "ask_photo": tree.AskPhoto(),
    "identify": tree.Identify(),
}


def _listed(words: str) -> list[str]:
    return regex.split(r",? and |, ", words)


def _subject(found: wording.Found) -> str | None:
    subject = found["subject"]
    return bare(subject) if subject and not wording.whole("any_subject", subject) else None


def _shown(found: wording.Found, known: Known) -> Steps:
    """Nothing for "show the ticket to the driver", which is for the person to do."""
    words = found["thing"] or "it"
    if wording.whole("current", words):
        return (tree.Show(),)
    if every := wording.whole("every_thing", words):
        return (tree.Each(kind_of(every), (tree.Show(),)),)
    things = [words] if known.has(words) else _listed(words)
    for thing in things:
        plain = found["me"] and not wording.opening("question_word", thing)
        if not (known.has(thing) or plain or not wording.whole("not_a_thing", thing)):
            return ()
    return tuple(tree.Show(bare(thing)) for thing in things if bare(thing))


def kind_of(found: wording.Found) -> str | None:
    kind = found["kind"]
    return kind if kind and not wording.whole("anything", kind) else None


def condition(words: str, negated: bool, known: Known) -> tree.IfSeen | tree.IfAsked:
    """ "It's a weed" is about the photo. "It's raining" is for the person to tell."""
    if found := wording.whole("seen", words):
        thing = found["thing"]
        a_thing = wording.opening("owner", thing) and not wording.whole("not_pictured", thing)
        if (known.has(thing) or found["sure"] or a_thing) and bare(thing):
            return tree.IfSeen(bare(thing), negated != bool(found["not"]))
    return tree.IfAsked(f"it is not so that {words}" if negated else words)
