"""One tap of consent, before which a person's messages wait unread."""

from functools import partial

from sqlite_utils import Database

from bot import privacy
from bot.channels.telegram import notices
from bot.channels.telegram.door import claims_right
from bot.channels.telegram.notices import Notice, Notices
from bot.channels.telegram.sender import Route
from bot.channels.telegram.updates import CHANNEL, Event, Me
from bot.config import Config
from bot.store import Store, access, inbox
from bot.store.identities import Ids


def is_answer(event: Event) -> bool:
    return bool(event.press and event.press.button in (notices.AGREE, notices.DECLINE))


class Consent:
    def __init__(self, config: Config, store: Store, me: Me, voice: Notices) -> None:
        self._config, self._store, self._me, self._voice = config, store, me, voice

    async def allows(self, ids: Ids, event: Event, receipts: tuple[int, ...]) -> bool:
        """Whether the message may have its turn. If not, it has been dealt with."""
        db, route = self._store.db, Route.to(self._me, event)
        # A study asks for its own consent.
        if event.participant or access.has_consented(db, ids):
            return True
        if event.command == "privacy":
            await self._store.write(inbox.discard, receipts)
            self._voice.say(Notice(privacy.notice(self._config)), route)
            return False
        if claims_right(db, ids, event):
            return True
        await self._store.write(inbox.hold, receipts, ids)
        if self._voice.is_due(notices.CONSENT, event.chat, event.person):
            asked = partial(self._store.write, inbox.mark_asked, ids)
            self._voice.say(notices.CONSENT, route, asked)
        return False

    async def settle(self, ids: Ids, event: Event, receipt: int) -> list[inbox.Stored]:
        """Record the answer of whoever pressed. Returns the messages that it lets through."""
        assert event.press
        agrees = event.press.button == notices.AGREE
        notice, released = await self._store.write(self._record, ids, agrees, receipt)
        self._voice.make_due(notices.CONSENT, event.chat, event.person)
        if not released:
            self._voice.say(notice, Route.to(self._me, event))
        return released

    def _record(
        self, db: Database, ids: Ids, agrees: bool, receipt: int
    ) -> tuple[Notice, list[inbox.Stored]]:
        inbox.discard(db, [receipt])
        if access.has_consented(db, ids):
            return notices.ALREADY_AGREED, []
        if agrees:
            access.consent(db, ids)
            return notices.AGREED, inbox.release(db, self._me.source, ids)
        inbox.discard_held(db, ids)
        access.forget_bystanders(db, CHANNEL)
        return notices.DECLINED, []
