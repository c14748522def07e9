"""Finding a routine's name and trigger in a message, and leaving its specification.

Tell-tale wordings are trusted before the tags, so that a few wrong tags do no harm. The tags
find what no wording gives away, and settle where a name ends when there is no punctuation.
"""

from collections.abc import Iterator, Sequence

import regex

from nlu.routines import wording
from nlu.routines.clauses import QUOTED, SIGHT, may_end, start_strength
from nlu.routines.finding import base_form
from nlu.routines.skills import bare

_MARKER = regex.compile(
    r"(?i)(?:(?<=^|\n) ?(?:[-*•–—·>]+ ?|[a-h][.)] )|(?<!\S)\(?[0-9]{1,2}\) ?"
    r"|(?<=^|\n|[:.,;] )(?:[0-9]{1,2}[.:](?![0-9]) ?|[0-9]{1,2} - )|(?<=^|\n)[0-9]{1,2} (?!times)"
    r"|\bstep (?:[0-9]{1,2}|one|two|three|four|five|six)(?:[:.,)]| is(?: to)?| -)? )"
)
_SENTENCE = regex.compile(rf"(?:{QUOTED}|[^.!?\n]|[.!?](?=\w))+[.!?\n]*")
_NAME_WORD = regex.compile(r" *((?:[^\s,.;:!?()=]|[.:](?=\w))+)")
_LONGEST_NAME = 10


def tidy_name(words: str) -> str | None:
    name = wording.unquote(wording.before("name_ending", wording.trim(words))).lower()
    name = wording.unquote(wording.after("name_opening", name)) or name
    verb, space, rest = name.partition(" ")
    # "Feeding the cat" is to feed the cat, but "reading time" is a name as it stands.
    if wording.opening("argument", rest) or (rest and wording.whole("light_gerund", verb)):
        name = base_form(verb) + space + rest
    return wording.trim(name.strip("\"“”'‘’")) or None


class Message:
    """A message with a tag for each character, from which parts are struck out as they are read."""

    def __init__(self, text: str, tags: Sequence[str]) -> None:
        lines = (wording.one_line(line) for line in text.splitlines())
        self.text = "\n".join(filter(None, lines))
        self._tags: list[str] = []
        for place, word in enumerate(self.text.split()):
            self._tags += [tags[place] if place < len(tags) else ""] * (len(word) + 1)
        self._replace(_marker_spans(self.text), "\n")

    def take_name(self) -> str | None:
        """A name that is spelt out."""
        return self._named() or self._opening()

    def take_implied_name(self) -> str | None:
        return self._summed_up() or self._purpose() or self._tagged()

    def take_trigger(self, named: bool) -> str | None:
        for start in self._word_starts():
            ahead = self._ahead(start)
            found = wording.opening("triggered_before", ahead) or wording.opening(
                "triggered", ahead
            )
            if not found:
                continue
            thing, end = found.groupdict().get("name"), start + found.end()
            # After a step, "if you see a weed" is a condition.
            weak = wording.opening("plain_when", ahead) and (named or self._steps_before(start))
            if weak and (ahead.lower().startswith("if") or (named and self._steps_before(start))):
                return None
            if wording.opening("if", ahead) and wording.within("else", self.text):
                return None
            if thing is None:
                end = self._name_end(end)
                thing = self.text[start + found.end() : end]
            self._strike(start, end)
            return bare(wording.before("in_a_photo", wording.trim(thing))) or None
        return None

    def _tagged(self) -> str | None:
        """The last resort: the longest run of words tagged as the declaration."""
        marks = "".join("D" if tag == "DECL" else " " for tag in self._tags[: len(self.text)])
        runs = sorted(regex.finditer("D+", marks), key=lambda run: -len(run[0]))
        for start, end in (run.span() for run in runs[:1]):
            words = wording.after("greeting", self._ahead(start)[: end - start].strip())
            if start_strength(words) == 3 or not self.text[:start] + self.text[end:].strip():
                return None
            if wording.whole("chatter", wording.trim(words)):
                return None
            self._strike(start, end)
            words = wording.after("announcing", words)
            return tidy_name(wording.before("means", regex.split("[,.;:!?\n]", words)[0]))
        return None

    def specification(self) -> str:
        """What is left, without the sentences that are neither tagged nor worded as steps."""
        kept = []
        for found in _SENTENCE.finditer(self.text):
            sentence = wording.after("greeting", found[0].lstrip(" ,;:"))
            tags = self._tags[found.start() : found.end()]
            idle = tags.count("MISC") + tags.count("DECL") > len(tags) / 2
            if _is_step(sentence) or not (idle or wording.opening("remark", sentence)):
                kept.append(" " + sentence)
        return "".join(kept)

    def _named(self) -> str | None:
        """ "Call it X", "a routine named X" or "when I say X", wherever it stands."""
        for start in self._word_starts():
            ahead = self._ahead(start)
            if self._follows("saying", start):
                continue
            if found := wording.opening("named_before", ahead):
                self._strike(start, start + found.end())
                return tidy_name(found["name"])
            if (found := wording.opening("named", ahead)) and (
                name := self._take(start, start + found.end())
            ):
                return name
        return None

    def _opening(self) -> str | None:
        """ "X means", "to X," or "X:", at the start of a sentence."""
        starts = [0, *(gap.end() for gap in regex.finditer(r"[.!?,:;] |\n", self.text))]
        stepped = False
        for start in starts:
            ahead = wording.after("greeting", self._ahead(start))
            start += len(self._ahead(start)) - len(ahead)
            if name := self._opened(start, ahead, stepped):
                return name
            stepped = stepped or _is_step(ahead)
        return None

    def _opened(self, start: int, ahead: str, stepped: bool) -> str | None:
        found = wording.pattern("defined").match(ahead) or wording.opening("done_by", ahead)
        if found and not wording.whole("not_a_name", found["name"]):
            words = found["name"]
            likely = self._tags[start] == "DECL" or found[0].lower().endswith("means")
            if not stepped or (likely and start_strength(ahead) < 3):
                self._strike(start, start + found.end())
                return tidy_name(wording.after("announcing", words))
        if wording.opening("each", ahead) or wording.opening("count", ahead):
            return None
        if found := wording.opening("heading", ahead):
            sure = not stepped or self._tags[min(start + found.end(), len(self.text))] == "DECL"
            if sure and (name := self._take(start, start + found.end())):
                return name
        found = wording.pattern("titled").match(ahead)
        if found and not stepped and not wording.whole("not_a_name", found["name"]):
            listed = found[0].endswith("\n") and self._tags[start] != "DECL"
            if not (listed and _is_step(ahead)) and not wording.whole("not_a_title", found["name"]):
                self._strike(start, start + found.end())
                return tidy_name(wording.after("announcing", found["name"]))
        return None

    def _summed_up(self) -> str | None:
        """A closing ", and that's X"."""
        found = wording.pattern("summing_up").search(self.text, max(len(self.text) - SIGHT, 0))
        if not found or wording.whole("chatter", wording.after("lead", wording.trim(found[0]))):
            return None
        self._replace([found.span()], ". ")
        return tidy_name(found["name"])

    def _purpose(self) -> str | None:
        """ "... and press the button to scan a page" """
        for start in reversed(list(self._word_starts())):
            if not (found := wording.opening("purpose", self._ahead(start))):
                continue
            begin = start + found.end()
            if self._follows("takes_to", start):
                continue
            end = self._name_end(begin)
            tags = self._tags[begin:end]
            tagged = tags.count("DECL") > len(tags) / 2
            last = not self.text[end : end + SIGHT].strip(" .!\n")
            worded = found[0].lower() != "for " and start_strength(self.text[begin:end]) > 0
            if tagged or (worded and (last or found[0].lower().startswith("in order"))):
                longer = regex.search(r"(?i)(?:in order|so as|if you want) $", self.text[:start])
                return self._take(longer.start() if longer else start, begin)
        return None

    def _take(self, start: int, begin: int) -> str | None:
        end = self._name_end(begin)
        words = self.text[begin:end].strip()
        if not words or wording.whole("not_a_name", wording.before("name_ending", words)):
            return None
        self._strike(start, end)
        return tidy_name(words)

    def _name_end(self, begin: int) -> int:
        """Where the name that begins here ends: at punctuation, or where a step seems to start."""
        if quoted := regex.match(QUOTED, self._ahead(begin)):
            return begin + quoted.end()
        end, best, best_score, previous = begin, begin, 0.0, ""
        for count in range(_LONGEST_NAME):
            word = _NAME_WORD.match(self.text, end)
            ahead = self._ahead(word.start(1)) if word else ""
            turn = 2 * (word is not None and self._tags[word.start(1)] != "DECL")
            turn *= self._tags[max(end - 1, 0)] == "DECL"
            if not word or word[1] in "-–—" or (count and wording.opening("after_name", ahead)):
                steps_follow = bool(self.text[end : end + SIGHT].strip(" .!?\n"))
                score = (2.5 if count < 5 else 1.5) * (steps_follow or self._steps_before(begin))
                return end if score >= best_score else best
            if count and (may_end(previous) or wording.whole("particle", previous)):
                strength, rest = start_strength(ahead), ahead[len(word[1]) :]
                taking = strength > 1 or wording.opening("determiner", rest.lstrip())
                # A last word is no step, whatever its tag: "call it morning stretch".
                score = strength + turn * rest.startswith(" ") + 0.6 * bool(count > 1 and taking)
                score -= 1.5 * (word[1].lower() == "and")
                if strength and score > best_score:
                    best, best_score = end, score
            end, previous = word.end(), word[1]
        return best if best_score else end

    def _follows(self, entry: str, start: int) -> bool:
        return bool(wording.closing(entry, " " + self.text[max(start - 30, 0) : start].strip()))

    def _steps_before(self, end: int, start: int = 0) -> bool:
        parts = regex.split(r"[.!?,:\n] ?", self.text[max(start, end - 4 * SIGHT) : end])
        return any(_is_step(part) or wording.within("skill_opening", part) for part in parts)

    def _strike(self, start: int, end: int) -> None:
        """Take out a declaration, with the words that only led to it or from it."""
        opening = regex.search(r"(?r)[.!?\n]|^", self.text[:start])
        led = opening and not self._steps_before(start, opening.end())
        if opening and led and (start - opening.end() < 20 or self._tags[start - 3] != "SPEC"):
            start = opening.end()
        rest = self.text[end : end + SIGHT]
        end += len(rest) - len(wording.after("linking", rest.lstrip(" ,:;.!?-–—)")))
        self._replace([(start, end)], ". ")

    def _replace(self, spans: list[tuple[int, int]], filler: str) -> None:
        text, tags, done = [], [], 0
        for start, end in spans:
            text += [self.text[done:start], filler]
            tags += self._tags[done:start] + [""] * len(filler)
            done = end
        self.text, self._tags = "".join(text) + self.text[done:], [*tags, *self._tags[done:], ""]

    def _ahead(self, start: int) -> str:
        return self.text[start : start + SIGHT]

    def _word_starts(self) -> Iterator[int]:
        """The starts of the words outside quotes."""
        words = regex.finditer(rf"{QUOTED}|(\w[\w'’]*)", self.text)
        return (word.start() for word in words if word[1])


def _marker_spans(text: str) -> list[tuple[int, int]]:
    """The numbers and bullets of a list. Within a line, "2." counts only after a "1."."""
    spans = [found.span() for found in _MARKER.finditer(text)]
    expected, inline = 1, []
    for found in regex.finditer(r"(?<!\S)([0-9]{1,2})\. ", text):
        if int(found[1]) == expected:
            expected += 1
            inline.append(found.span())
    merged: list[tuple[int, int]] = []
    for span in sorted({*spans, *(inline if len(inline) > 1 else ())}):
        if not merged or span[0] >= merged[-1][1]:
            merged.append(span)
    return merged


def _is_step(words: str) -> bool:
    words = wording.after("greeting", words.strip()[:SIGHT])
    if wording.whole("chatter", wording.trim(words)) or wording.opening("aside", words):
        return False
    return bool(wording.opening("control", words)) or start_strength(words) > 0
