"""What an admin narrows the log down by, the same in the console and in the terminal."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time

from bot.errors import TuteeError
from bot.store.search import BANDS, band, tag, terms

MAX_SEARCH = 200
PURPOSES = ("live", "preview", "simulated")
CHANNELS = ("telegram", "web", "terminal")


class BadFilter(TuteeError):
    """Its message says which filter, and what it should be."""


@dataclass(frozen=True)
class Filters:
    words: str = ""
    since: float | None = None
    until: float | None = None
    channel: str | None = None
    study: str | None = None
    arm: str | None = None
    intent: str | None = None
    at_least: float | None = None
    below: float | None = None
    purpose: str = "live"

    @classmethod
    def parse(cls, typed: Mapping[str, str | None]) -> "Filters":
        given = {key: value.strip() for key, value in typed.items() if value and value.strip()}
        if len(given.get("words", "")) > MAX_SEARCH:
            raise BadFilter(f"A search can have at most {MAX_SEARCH} characters.")
        if given.setdefault("purpose", "live") not in PURPOSES:
            raise BadFilter(f"The purpose must be one of {', '.join(PURPOSES)}.")
        if given.get("channel") not in (None, *CHANNELS):
            raise BadFilter(f"The channel must be one of {', '.join(CHANNELS)}.")
        return cls(
            given.get("words", ""),
            _moment(given.get("since"), time.min),
            _moment(given.get("until"), time.max),
            given.get("channel"),
            given.get("study"),
            given.get("arm"),
            given.get("intent"),
            _confidence(given.get("at_least")),
            _confidence(given.get("below")),
            given["purpose"],
        )

    @property
    def picks_turns(self) -> bool:
        """Whether a conversation's own row cannot say if it fits."""
        of_turns = (self.until, self.arm, self.intent, self.at_least, self.below)
        return bool(self.words) or any(value is not None for value in of_turns)

    def match(self, only_notable: bool = False, chat: int | None = None) -> str:
        """An FTS5 query. It rounds confidence outwards, and leaves dates to the caller."""
        place = {"purpose": self.purpose, "channel": self.channel, "study": self.study}
        place |= {"arm": self.arm}
        parts = [tag(*pair) for pair in [*place.items(), ("chat", chat)] if pair[1] is not None]
        if self.at_least is not None or self.below is not None:
            low = band(self.at_least or 0)
            high = BANDS - 1 if self.below is None else max(low, band(self.below - 1e-12))
            tenths = (tag("reading", only_notable, self.intent, n) for n in range(low, high + 1))
            parts.append(f"({' OR '.join(tenths)})")
        elif self.intent or only_notable:
            parts.append(tag("reading", only_notable, self.intent, None))
        # A term holds no quote, so nothing that is typed can be an operator.
        parts += ['("' + '" OR "'.join(forms) + '")' for forms in self.phrases]
        return " AND ".join(parts)

    @property
    def phrases(self) -> list[list[str]]:
        """For each word typed, or run of words in double quotes, the forms that it may take."""
        pieces = self.words.split('"')
        exact = [[" ".join(found)] for found in map(terms, pieces[1::2]) if found]
        loose = map(terms, " ".join(pieces[::2]).split())
        return exact + [_forms(" ".join(found)) for found in loose if found]


def _forms(word: str) -> list[str]:
    """Tutee repeats a name as it was taught, so a search for "mug" must find "mugs"."""
    if len(word) < 3 or not word.isascii():
        return [word]
    forms = [word, f"{word}s", word.removesuffix("s")]
    if word.removesuffix("es").endswith(("s", "x", "ch", "sh", "o")):
        forms += [f"{word}es", word.removesuffix("es")]
    return [form for form in dict.fromkeys(forms) if len(form) >= 3]


def _moment(day: str | None, clock: time) -> float | None:
    try:
        return datetime.combine(date.fromisoformat(day), clock).timestamp() if day else None
    except (ValueError, OverflowError):
        raise BadFilter(f"{day!r} is not a date. Write it like 2026-12-31.") from None


def _confidence(typed: str | None) -> float | None:
    with suppress(ValueError):
        if typed is None or 0 <= float(typed) <= 1:
            return None if typed is None else float(typed)
    raise BadFilter(f"{typed!r} is not a confidence. Give a number from 0 to 1, such as 0.6.")
