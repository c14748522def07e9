"""The addresses of a study's pages. Keys go in the fragment, which browsers never send."""

import hmac

from bot import locks
from bot.config import Config
from bot.store.participants import Participant
from bot.store.studies import Study


def participant_link(config: Config, study: Study) -> str:
    """The one link for everyone. A recruiter adds its id for each of them to the query."""
    return f"{config.public_url or _loopback(config)}/s/{study.code}"


def personal_link(config: Config, study: Study, participant: Participant) -> str:
    """Lets one participant go on, or withdraw, in any browser."""
    return f"{participant_link(config, study)}#key={participant.token}"


def watch_link(config: Config, study: Study) -> str:
    """The experimenter's live page, which no proxy reaches."""
    return f"{_loopback(config)}/watch/{study.code}#key={watch_key(study)}"


def watch_key(study: Study) -> str:
    """Not the secret itself, which also keys the record of who has withdrawn."""
    return hmac.digest(study.secret.encode(), b"live page", "sha256")[:20].hex()


def _loopback(config: Config) -> str:
    return locks.address(config.data, config.port)
