"""Decides what is kept of each update, in the transaction that makes it safe to confirm."""

import hashlib
import time
from collections import OrderedDict
from dataclasses import asdict, dataclass, replace

from sqlite_utils import Database

from bot import privacy, rights
from bot.channels.telegram import notices, studies
from bot.channels.telegram.notices import Notice
from bot.channels.telegram.updates import CHANNEL, Event, Json, Me, Membership, Move, read
from bot.config import Config
from bot.store import access, blocks, identities, inbox, moves, outbox, reminders

#: The most messages of one person, and replies to their chat, that may be waiting.
MAX_BACKLOG = 1000
_MINUTES_REMEMBERED = _TEXTS_REMEMBERED = 10_000


@dataclass(frozen=True)
class Admitted:
    receipt: int
    chat: int
    event: Event


@dataclass(frozen=True)
class Answered:
    """An update that gets a notice in place of a turn."""

    to: Event | Membership
    notice: Notice


class Door:
    def __init__(self, config: Config, me: Me) -> None:
        self._config, self._me = config, me
        # Ids, not a count, because a batch that could not be stored comes again.
        self._minutes: OrderedDict[tuple[int, int], set[int]] = OrderedDict()
        #: A hash of each latest text that was let in, by its chat and message.
        self._texts: OrderedDict[tuple[int, int], int] = OrderedDict()

    def receive(self, db: Database, updates: list[Json]) -> list[Admitted | Answered]:
        """An update that is not admitted leaves only its id."""
        inbox.forget_old(db)
        return [verdict for update in updates if (verdict := self._judge(db, update))]

    def forget(self, chat: int) -> None:
        for memory in (self._minutes, self._texts):
            for key in [key for key in memory if key[0] == chat]:
                del memory[key]

    def _judge(self, db: Database, update: Json) -> Admitted | Answered | None:
        receipt = inbox.note(db, self._me.source, update["update_id"])
        event = read(update, self._me) if receipt else None
        if receipt is None or event is None:
            return None
        if isinstance(event, Move):
            moves.move(db, CHANNEL, str(event.old), str(event.new))
            return None
        if isinstance(event, Membership):
            return _follow(db, event)
        if event.edited and not event.picture:
            return self._answer_edit(db, event)
        text = event.text
        if block := blocks.find(db, CHANNEL, str(event.person)):
            routed = self._route_blocked(db, event, block["id"])
        else:
            routed = studies.route(db, self._config, event)
        if not isinstance(routed, Event):
            return Answered(event, routed) if routed else None
        event = routed
        if refusal := self._refusal(db, event, update["update_id"]):
            return Answered(event, refusal) if event.addressed and not event.edited else None
        if access.CODE.search(event.text):
            event = replace(event, text="" if event.picture else "/start")
        if event.command in privacy.RIGHTS:
            # These work without consent, so nothing else may come in with them.
            event = replace(event, text=f"/{event.command}", reply_to=None, quoted=None)
        if text and event.addressed and not event.picture:
            self._remember(event, text)
        return self._keep(db, receipt, event)

    def _answer_edit(self, db: Database, event: Event) -> Answered | None:
        """Those words have been acted on, perhaps about another photo, so they are not read again.

        Telegram also reports edits that change no word, such as a reaction or a link's preview.
        """
        before = self._texts.get((event.chat, event.message))
        if before in (None, hash(event.text)) or blocks.find(db, CHANNEL, str(event.person)):
            return None
        self._remember(event, event.text)
        return Answered(event, notices.EDITED)

    def _remember(self, event: Event, text: str) -> None:
        self._texts[event.chat, event.message] = hash(text)
        if len(self._texts) > _TEXTS_REMEMBERED:
            self._texts.popitem(last=False)

    def _route_blocked(self, db: Database, event: Event, block: int) -> Event | Notice | None:
        """Only what concerns their own data gets through."""
        if not event.addressed or event.edited:
            return None
        command = event.command if event.command in privacy.RIGHTS and not event.picture else None
        if command or event.press:
            # Without the rest of its text, which could join a study or use an invite.
            bare = replace(event, text=f"/{command}" if command else "")
            routed = studies.route(db, self._config, bare)
            if isinstance(routed, Event):
                ids = identities.find(db, routed.address)
                if ids and claims_right(db, ids, routed):
                    return routed
        if command:
            text = privacy.notice(self._config) if command == "privacy" else privacy.ONLY_THE_BLOCK
            return Notice(text, to_stranger=True)
        return Notice(privacy.BLOCKED) if blocks.mark_told(db, block) else None

    def _refusal(self, db: Database, event: Event, update: int) -> Notice | None:
        address, preset = event.address, self._config.preset
        code = access.CODE.search(event.text) if event.addressed else None
        if code and access.is_valid(db, code[0]):
            access.admit(db, identities.ensure_chat(db, CHANNEL, address.chat, preset), code[0])
        ids = identities.find(db, address)
        chat = identities.find_chat(db, CHANNEL, address.chat)
        admitted = event.participant or access.is_admitted(db, chat)
        # Someone who has been shut out can still get their data, or erase it.
        if not (admitted or self._config.open_to_all or (ids and claims_right(db, ids, event))):
            if event.command == "privacy":
                return Notice(privacy.notice(self._config), to_stranger=True)
            if code:
                return notices.DEAD_INVITE
            if event.group:
                return notices.UNINVITED_GROUP
            return notices.SHARE_IS_NO_INVITE if "share-" in event.text else notices.UNINVITED
        if event.anonymous:
            return notices.ANONYMOUS
        if not event.addressed:
            return None
        behind = inbox.backlog(db, ids.person) + outbox.backlog(db, ids.chat) if ids else 0
        # The answer to the request for consent is what ends a backlog of held messages.
        stuck = behind >= MAX_BACKLOG and not event.press
        return notices.TOO_FAST if stuck or not self._in_rate(event, update) else None

    def _in_rate(self, event: Event, update: int) -> bool:
        """By the time of sending, so that what piled up in an outage is not taken for a flood."""
        limit = self._config.messages_per_minute
        if not limit:
            return True
        seen = self._minutes.setdefault((event.chat, int(event.date or time.time()) // 60), set())
        if len(self._minutes) > _MINUTES_REMEMBERED:
            self._minutes.popitem(last=False)
        if len(seen) < limit:
            seen.add(update)
        return update in seen

    def _keep(self, db: Database, receipt: int, event: Event) -> Admitted | None:
        address, preset = event.address, self._config.preset
        ref = self._me.ref(event.chat, event.message) if event.picture else None
        caption = _digest(event) if ref else None
        if ref and caption and event.edited:
            before = inbox.caption(db, identities.find_chat(db, address.channel, address.chat), ref)
            # Telegram also reports edits that change nothing we can see. And a photo that was
            # refused, forgotten or never ours must not come in by being edited.
            if before in (None, caption):
                return None
            # With another picture it is a new message, not a correction.
            replaced = str(before).split()[0] != caption.split()[0]
            event = replace(event, edited=not replaced)
        chat = identities.ensure_chat(db, address.channel, address.chat, preset)
        ids = identities.ensure(db, address, preset) if event.addressed else None
        ids = ids or identities.find(db, address)
        item = event.item if event.album and not event.edited else None
        person = ids.person if ids else None
        arrival = inbox.Arrival(chat, person, asdict(event), event.album, item, ref, caption)
        inbox.keep(db, receipt, arrival)
        return Admitted(receipt, chat, event)


def claims_right(db: Database, ids: identities.Ids, event: Event) -> bool:
    return rights.is_claimed(db, ids, event.command, event.press.button if event.press else None)


def is_captioned(digest: str) -> bool:
    return len(digest.split()) > 1


def _digest(event: Event) -> str:
    """One word for the picture, and one for its caption if it has any."""
    assert event.picture
    texts = (event.picture.key or event.picture.file_id, event.text)
    return " ".join(hashlib.sha256(ascii(text).encode()).hexdigest()[:16] for text in texts if text)


def _follow(db: Database, change: Membership) -> Answered | None:
    if change.present:
        return Answered(change, notices.JOINED) if change.group else None
    # Blocked or removed. What was taught stays, in case they come back.
    if (chat := identities.find_chat(db, CHANNEL, str(change.chat))) is not None:
        reminders.stop(db, chat=chat)
        outbox.drop_chat(db, chat)
    return None
