"""From the events of one turn to the engine's one incoming message."""

from dataclasses import replace
from functools import partial

from bot.channels.telegram.api import Api
from bot.channels.telegram.door import is_captioned
from bot.channels.telegram.sender import Route
from bot.channels.telegram.updates import Event, Json, Me, Picture
from bot.messages import Attachment, Incoming
from bot.store import Store, identities, inbox, photos


class Translator:
    def __init__(self, store: Store, api: Api, me: Me) -> None:
        self._store, self._api, self._me = store, api, me

    def incoming(self, events: list[Event]) -> Incoming:
        """`events` are one message, or the items of one album, in order."""
        first = events[0]
        base = Incoming(first.address, route=vars(Route.to(self._me, first)))
        if first.group:
            base = replace(base, is_admin=partial(self._api.is_admin, first.chat, first.person))
        if first.press:
            return replace(base, press=first.press.button)
        if first.edited and (about := self._captioned(first)):
            return replace(base, text=first.text, about=about)
        if first.reply_to:
            base = replace(base, reply_to=self._me.ref(first.chat, first.reply_to))

        if any(event.picture for event in events):
            return self._with_photos(base, events)
        if first.unsupported:
            return replace(base, unsupported=first.unsupported)
        if first.quoted and first.reply_to and not self.replied_to(first):
            # The photo was not addressed to us when it was sent to the group. Now it is.
            attachment = self._attach(first.quoted, "", first.chat, first.reply_to)
            return replace(base, text=first.text, photos=(attachment,), reply_to=None)
        # Nothing is left of a message that was only our name.
        return replace(base, text=first.text or "/help")

    def replied_to(self, event: Event) -> list[int]:
        """The stored photos in the message that `event` replies to."""
        ref = self._me.ref(event.chat, event.reply_to) if event.reply_to else None
        return self._linked(event, ref) if ref else []

    def earlier(self, event: Event) -> list[Json]:
        """The items of its album that have already had their turn."""
        return inbox.handled_items(self._store.db, event.album) if event.album else []

    def _captioned(self, event: Event) -> tuple[int, ...]:
        """The stored photos that an edited caption is for: all of an album that has no other."""
        own = self._me.ref(event.chat, event.message)
        others = inbox.captions(self._store.db, event.album) if event.album else {}
        others.pop(own, None)
        refs = [own] if any(map(is_captioned, others.values())) else [own, *others]
        # In the order of the album, for "the second one".
        refs.sort(key=lambda ref: (len(ref), ref))
        return tuple(dict.fromkeys(photo for ref in refs for photo in self._linked(event, ref)))

    def _with_photos(self, base: Incoming, events: list[Event]) -> Incoming:
        chat, earlier = events[0].chat, self.earlier(events[0])
        items = [event.item for event in events]
        captions = [item["caption"] for item in earlier + items if item["caption"]]
        shared = captions[0] if len(captions) == 1 else ""
        if shared and any(event.text for event in events):
            # The album's caption came late, so the photos that had none come round again.
            items = earlier + items
        # Telegram shows an album's only caption beneath all of it, whichever item has it.
        attachments = tuple(
            self._attach(
                Picture(**item["picture"]), "" if shared else item["caption"], chat, item["message"]
            )
            for item in items
            if item["picture"]
        )
        return replace(base, photos=attachments, text=shared)

    def _attach(self, picture: Picture, caption: str, chat: int, message: int) -> Attachment:
        fetch = partial(self._api.download, picture.file_id, picture.size)
        return Attachment(fetch, caption, picture.name, self._me.ref(chat, message))

    def _linked(self, event: Event, ref: str) -> list[int]:
        ids = identities.find(self._store.db, event.address)
        return photos.linked(self._store.db, ids.chat, ref) if ids else []
