"""How labelled sentences reach training, and which may not."""

import unicodedata
from collections.abc import Sequence

import regex
from rapidfuzz import fuzz, process
from sqlite_utils import Database

from bot.admin.annotate import queries
from bot.admin.annotate.queries import Sentence, Set
from bot.admin.language import examples
from bot.admin.review import queries as log
from bot.admin.review.filters import Filters
from bot.config import Config
from bot.errors import TuteeError
from bot.store.search import terms

# Out of 100, by characters and by words in any order. A changed letter or an added "please" is
# still a copy.
_COPY = 90
# A fresh example may hold a shorter message whole, as "yes please" holds "yes".
_QUOTED_WORDS = 4
# Across the whole log, somebody has said almost any shorter sentence, and it is nobody's own.
_OWN_WORDS = 5
#: For each search, how many of the latest turns are compared.
_SEARCHED = 50


def is_allowed(db: Database, config: Config, sentence: Sentence) -> bool:
    """Whether it may train and be downloaded. A given example outlives its turn in the log."""
    if sentence.turn_id is not None:
        return examples.may_train(db, config, sentence.turn_id)
    return sentence.person_id is None or sentence.example_id is not None


def clean_label(of: Set, text: str) -> str:
    """A set that is only for export is for another bot, so Tutee's own rules do not bind it."""
    if of.trains:
        try:
            return examples.clean_label(text)
        except ValueError as error:
            raise TuteeError(str(error)) from error
    if not 0 < len(label := "_".join(text.split())) <= examples.MAX_LABEL:
        raise TuteeError(f"A label needs from 1 to {examples.MAX_LABEL} characters.")
    return label


def teach(db: Database, config: Config, sentence: Sentence, label: str | None) -> None:
    """Give its example this label. None puts back what was there before this set labelled it."""
    if label == sentence.taught:
        return
    example, current = queries.example_of(db, sentence)
    # The transcript, or another set, may have labelled the same sentence before or since.
    before = sentence.displaced if current == sentence.taught else current
    if label is None:
        if example and (theirs := queries.hand_over(db, sentence, example)):
            before = theirs if current == sentence.taught else current
        if example and before:
            queries.relabel(db, example, before)
        elif example:
            examples.drop(db, example)
        queries.set_taught(db, sentence.id, None, None, None)
    elif is_allowed(db, config, sentence):
        if example:
            queries.relabel(db, example, label)
        elif sentence.turn_id:
            examples.keep_turn(db, config, sentence.turn_id, label)
        else:
            source = "written" if sentence.written else "file"
            examples.keep_written(db, sentence.text, label, source=source)
        queries.set_taught(db, sentence.id, label, queries.example_of(db, sentence)[0], before)


def refuse_copies(db: Database, config: Config, texts: Sequence[str]) -> None:
    """Raise if one of these merely repeats a message, of a set or the log, that may not train."""
    in_sets = queries.from_the_log(db)
    plain = [_plain(each.text) for each in in_sets]
    for text in texts:
        close = _repeated(_plain(text), plain)
        found = [(plain[at], is_allowed(db, config, in_sets[at])) for at in close]
        found += [
            (_plain(message), examples.may_train(db, config, turn))
            for turn, message in _copied_turns(db, text)
        ]
        # It is enough that one of those who sent the same words has given them.
        if {words for words, _ in found} - {words for words, allowed in found if allowed}:
            raise TuteeError(
                f"“{text}” is too close to a message that may not train, so nothing was added."
                " Say it in your own words. If you sent it yourself, use /donate in that chat."
            )


def logged_turns(db: Database, texts: Sequence[str]) -> dict[str, list[int]]:
    """Those of a file's sentences that are someone's own message, each with its turns.

    A file may be an export of the log. It is too long to search for near copies of each line, so
    this reads the log once, for the same words.
    """
    words = {text: tuple(terms(text)) for text in texts}
    turns: dict[tuple[str, ...], list[int]] = {each: [] for each in words.values()}
    for turn, message in queries.said(db):
        if (said := tuple(terms(message))) in turns:
            turns[said].append(turn)
    # In a file that is mostly from the log, even a short sentence is there by no coincidence.
    least = 1 if sum(map(bool, turns.values())) > len(turns) / 2 else _OWN_WORDS
    return {text: turns[its] for text, its in words.items() if turns[its] and len(its) >= least}


def _copied_turns(db: Database, text: str) -> list[tuple[int, str]]:
    """The search index finds them: a small change leaves one half of a sentence as it was."""
    words = terms(text)
    if len(words) < _OWN_WORDS:
        return []
    middle = len(words) // 2
    turns = {
        turn
        for run in (words, words[:middle], words[middle:])
        for turn, _ in log.matches(db, Filters(words=f'"{" ".join(run)}"'), _SEARCHED)
    }
    return [
        (turn, message)
        for turn, _, _, message in queries.messages(db, list(turns))
        if len(terms(message)) >= _OWN_WORDS and is_copy(text, message)
    ]


def is_copy(text: str, message: str) -> bool:
    return bool(_repeated(_plain(text), [_plain(message)]))


def _repeated(text: str, messages: Sequence[str]) -> set[int]:
    """The places of the messages that it copies or quotes."""
    close = {
        at
        for scorer in (fuzz.ratio, fuzz.token_sort_ratio)
        for _, _, at in process.extract_iter(text, messages, scorer=scorer, score_cutoff=_COPY)
    }
    return close | {at for at, each in enumerate(messages) if _quotes(text, each)}


def _quotes(text: str, message: str) -> bool:
    return message.count(" ") >= _QUOTED_WORDS - 1 and f" {message} " in f" {text} "


def _plain(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(regex.sub(r"\p{P}", " ", regex.sub(r"['’\p{Cf}]", "", folded)).split()) or text
