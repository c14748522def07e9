"""`tutee chats`, and the names by which commands pick a chat."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigOption, DataOption
from bot.config import load_config
from bot.errors import TuteeError
from bot.messages import OWNER, Address, printable

if TYPE_CHECKING:
    from bot.store import Store

BROWSER = "browser"

WhichChat = Annotated[
    str | None,
    typer.Option(
        "--chat",
        metavar="NAME",
        help="A terminal chat's name, browser, or telegram:ID, as `tutee chats` lists them."
        " Default: the only chat that knows anything.",
    ),
]


def chats(data: DataOption = None, config: ConfigOption = None) -> None:
    """List the chats, and what each knows."""
    from bot.store import Store

    with closing(Store(load_config(data, config).database)) as store:
        typer.echo(_listing(store))


def pick(store: "Store", name: str | None) -> Address:
    """The chat that is meant. Only a terminal chat or the browser's may be new."""
    from bot.store import collections, identities

    known = identities.chats(store.db)
    if name is None:
        taught = [chat for chat, its in known.items() if collections.size(store.db, its)[0]]
        if len(taught) == 1:
            return taught[0]
        problem = "Several chats know something" if taught else "No chat knows anything yet"
        raise TuteeError(
            f"{problem}. Choose one with --chat: {BROWSER}, telegram:ID, or a terminal chat's"
            f" name.\n{_listing(store)}"
        )
    address = address_of(name)
    if address.channel == "telegram" and address not in known:
        raise TuteeError(f"There is no chat {name}.\n{_listing(store)}")
    return address


def taught(store: "Store", name: str | None) -> int:
    """The knowledge of the chat that is meant, which must hold something."""
    from bot.store import collections, identities, routines

    knowledge = identities.chats(store.db).get(pick(store, name))
    if knowledge is None or not (
        collections.size(store.db, knowledge)[0] or routines.ids(store.db, knowledge)
    ):
        raise TuteeError(f"The chat {name} has not been taught anything.\n{_listing(store)}")
    return knowledge


def address_of(name: str) -> Address:
    if name == BROWSER:
        return OWNER
    channel, colon, chat = name.partition(":")
    if colon and channel in ("telegram", "terminal"):
        return Address(channel, chat, chat)
    return Address("terminal", name, name)


def _name(address: Address) -> str:
    if address == OWNER:
        return BROWSER
    return (
        address.chat if address_of(address.chat) == address else f"{address.channel}:{address.chat}"
    )


def _listing(store: "Store") -> str:
    from bot.store import collections, concepts, identities

    rows = []
    for address, knowledge in identities.chats(store.db).items():
        names = [concept.name for concept in concepts.concepts(store.db, knowledge).values()]
        some = ", ".join(names[:5]) + (", …" if len(names) > 5 else "")
        rows.append((_name(address), len(names), collections.size(store.db, knowledge)[1], some))
    if not rows:
        return "There are no chats yet."
    width = max(4, *(len(row[0]) for row in rows))
    table = [("CHAT", "NAMES", "PHOTOS", "KNOWS"), *rows]
    return printable(
        "\n".join(f"{a:{width}}  {b:>5}  {c:>6}  {d}".rstrip() for a, b, c, d in table)
    )
