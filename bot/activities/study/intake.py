"""The slow half of a participant's turn, with the study's own gallery and models."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import Any

from bot import prepare
from bot.activities.study.hearing import Hearing
from bot.activities.study.picking import MAX_PICKS, find_picks
from bot.activities.study.progress import PHASES, Standing
from bot.config import Config
from bot.encoders import load_preset_encoder
from bot.languages import Languages
from bot.messages import Address, Attachment, Incoming
from bot.prepare import Prepared, Preparer, Seen, Senses
from bot.store import Store, participants, studies
from learner import Encoder
from nlu import Reading


class Intake:
    def __init__(
        self,
        config: Config,
        store: Store,
        preparer: Preparer,
        encoder: Encoder,
        languages: Languages,
    ) -> None:
        self._config, self._store, self._preparer = config, store, preparer
        self._languages = languages
        self._encoders = {config.preset: encoder}
        self._loading = threading.Lock()

    async def prepare(self, message: Incoming, expecting: str) -> tuple[Incoming, Prepared]:
        """Returns the message too, with the photos that it picked."""
        standing = self._standing(message.address)
        if standing is None:
            return replace(message, imports=()), Prepared()
        design, stage = standing.design, standing.step.stage
        in_phase = stage in PHASES
        picks, text = list(dict.fromkeys(message.picks)), message.text
        if in_phase and standing.gallery and not picks:
            picks, text = find_picks(text)
        if refusal := _refusal(standing, message, picks, in_phase):
            return replace(message, photos=()), Prepared(refusal=refusal)
        preset = design.arm(standing.sitting.arm).preset if in_phase else ""
        picked = [Seen(*studies.photo(self._store.db, standing.study.id, preset, n)) for n in picks]
        if picked:
            message = replace(message, photos=tuple(Attachment.of(seen.jpeg) for seen in picked))

        hearing = Hearing(standing, with_photos=bool(message.photos))

        def see(source: bytes | Path) -> Seen:
            known = next((seen for seen in picked if seen.jpeg == source), None)
            return known or prepare.see(self.encoder(preset), source)

        def read(words: str, expecting: str) -> list[Reading]:
            if form := hearing.request(words):
                return [Reading("study", words, form)]
            return prepare.read(self._languages.named(standing.study.language), words, expecting)

        to_read = replace(message, text=text)
        return message, await self._preparer.prepare(to_read, expecting, Senses(see, read))

    def takes_photos(self, address: Address) -> bool:
        standing = self._standing(address)
        return bool(standing and standing.design.own_photos and standing.step.stage in PHASES)

    def encoder(self, preset: str) -> Encoder:
        """Blocks the first time."""
        with self._loading:
            if preset not in self._encoders:
                self._encoders[preset] = load_preset_encoder(self._config, preset)
            return self._encoders[preset]

    def _standing(self, address: Address) -> Standing | None:
        participant = participants.with_token(self._store.db, address.person)
        return Standing(self._store.db, participant) if participant else None


def _refusal(
    standing: Standing, message: Incoming, picks: list[int], in_phase: bool
) -> tuple[str, dict[str, Any]] | None:
    design = standing.design
    if (message.photos or message.imports or picks) and not in_phase:
        return "study_no_photos_now", {}
    if (message.photos or message.imports) and not design.own_photos:
        return "study_gallery_only", {}
    if message.imports and not ("import" in design.allow and standing.step.stage == "learning"):
        return "study_not_here", {}
    if len(picks) > MAX_PICKS:
        return "study_too_many_picks", {"limit": MAX_PICKS}
    if strays := set(picks).difference(standing.gallery):
        return "study_no_such_pick", {"number": min(strays)}
    return None
