"""Freezing a design, so that nothing done later to its file, gallery or models counts."""

from contextlib import closing
from functools import lru_cache
from pathlib import Path
from random import Random

from sqlite_utils import Database

import media
from bot.activities.study.design import Design
from bot.activities.study.learned import read_weights
from bot.config import Config
from bot.encoders import load_preset_encoder
from bot.errors import TuteeError
from bot.galleries import GalleryVectors
from bot.store import Store, erasure, participants, studies
from bot.store.studies import GalleryPhoto, Purpose, Study
from bot.version import code_version
from learner import Encoder
from media import PhotoError, Progress, no_progress, work_through


def freeze(
    store: Store,
    config: Config,
    design: Design,
    purpose: Purpose,
    progress: Progress = no_progress,
    folder: Path = Path(),
) -> Study:
    """A preview or a simulation takes the place of the last one of that name.

    The paths of trained policies start from `folder`.
    """
    from bot.activities.study.checking import require_sound
    from bot.languages import keep_promoted
    from bot.models import language_archive

    require_sound(config, design)
    weights = read_weights(design, folder)
    encoders = _encoders(config, design)
    gallery = _encode(store, config, design, encoders, progress)
    shipped = language_archive(config)
    with store.transaction() as db:
        if earlier := studies.named(db, design.name, purpose):
            if purpose == "live":
                raise TuteeError(f"The study {design.name} is already open.")
            for participant in participants.of_study(db, earlier.id):
                erasure.dismiss(db, participant)
            studies.delete(db, earlier.id)
        names = {preset: encoder.name for preset, encoder in encoders.items()}
        frozen = (design.json(), keep_promoted(db, shipped), names, code_version())
        study = studies.add(db, design.name, purpose, *frozen)
        studies.add_gallery(db, study.id, gallery)
        studies.add_policies(db, study.id, weights)
    return study


def design_of(study: Study) -> Design:
    return _parse(study.design)


def find(db: Database, name: str, purpose: Purpose) -> Study:
    if study := studies.named(db, name, purpose):
        return study
    done, command = {
        "live": ("opened", "open"),
        "preview": ("previewed", "preview"),
        "simulated": ("simulated", "simulate"),
    }[purpose]
    raise TuteeError(
        f"The study {name} has not been {done} in this data folder. Run `tutee study {command}`."
    )


def encode_gallery(
    config: Config, design: Design, progress: Progress = no_progress
) -> list[GalleryPhoto]:
    """The photos that the design uses, shuffled, with a vector for each arm's preset."""
    with closing(Store(config.database)) as store:
        return _encode(store, config, design, _encoders(config, design), progress)


def _encoders(config: Config, design: Design) -> dict[str, Encoder]:
    presets = dict.fromkeys(arm.preset for arm in design.arms)
    return {preset: load_preset_encoder(config, preset) for preset in presets}


def _encode(
    store: Store, config: Config, design: Design, encoders: dict[str, Encoder], progress: Progress
) -> list[GalleryPhoto]:
    if design.own_photos:
        return []
    gallery = media.open_gallery(config.galleries, design.gallery)
    used = {name for names in design.class_sets for name in names}
    places = [
        (name, index)
        for name, count in gallery.counts.items()
        if name in used or not used
        for index in range(count)
    ]
    # With the seed alone, two studies would share their numbers.
    Random(f"{design.name} {design.seed}").shuffle(places)
    kept = {preset: GalleryVectors(store, each, len(places)) for preset, each in encoders.items()}

    def encode(place: tuple[str, int]) -> GalleryPhoto:
        photo = media.read_photo(jpeg := gallery.jpeg(*place))
        vectors = {preset: each.of(jpeg) for preset, each in kept.items()}
        return GalleryPhoto(place[0], photo.digest, photo.jpeg, vectors)

    found: dict[str, GalleryPhoto] = {}
    for done, ((name, _), photo) in enumerate(work_through(encode, places), 1):
        if isinstance(photo, PhotoError):
            raise TuteeError(
                f"A photo of {name} in the gallery {design.gallery} is damaged. Add the gallery"
                " again."
            ) from photo
        if photo.digest in found and found[photo.digest].class_name != name:
            raise TuteeError(
                f"The gallery {design.gallery} has the same photo under {name} and under"
                f" {found[photo.digest].class_name}. Remove one, and add the gallery again."
            )
        found[photo.digest] = photo
        for each in kept.values():
            each.keep(done)
        progress(done, len(places))
    return list(found.values())


@lru_cache(64)
def _parse(design: str) -> Design:
    return Design.parse_raw(design)
