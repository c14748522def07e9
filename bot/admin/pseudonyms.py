"""Names for people and chats. They come from our own row ids, so no outside id leads to one."""

from sqlite_utils import Database

from bot.admin import queries
from bot.store import keys

_COLOURS = (
    *("amber", "azure", "beige", "bronze", "copper", "coral", "cream", "cyan", "golden", "green"),
    *("grey", "hazel", "indigo", "ivory", "jade", "khaki", "lemon", "lilac", "lime", "maroon"),
    *("mauve", "mint", "navy", "ochre", "olive", "peach", "plum", "ruby", "sage", "silver"),
    *("teal", "violet"),
)
_TREES = (
    *("acacia", "alder", "aspen", "bamboo", "beech", "birch", "cedar", "cherry", "clover", "elm"),
    *("fern", "fig", "fir", "heather", "holly", "ivy", "juniper", "larch", "laurel", "linden"),
    *("lotus", "maple", "moss", "oak", "palm", "pine", "poplar", "reed", "rowan", "spruce"),
    *("willow", "yew"),
)


def person(db: Database, person_id: int) -> str:
    """A participant keeps the study's pseudonym."""
    in_study = queries.study_pseudonym(db, "person_id", person_id)
    return in_study or _made_up(db, f"person {person_id}")


def chat(db: Database, chat_id: int) -> str:
    """A private chat goes by its person's name."""
    if member := queries.sole_member(db, chat_id):
        return person(db, member)
    return f"group-{_made_up(db, f'chat {chat_id}')}"


def _made_up(db: Database, subject: str) -> str:
    digest = bytes.fromhex(keys.digest(db, subject))
    colour, tree = _COLOURS[digest[0] % len(_COLOURS)], _TREES[digest[1] % len(_TREES)]
    return f"{colour}-{tree}-{digest[2:4].hex()}"
