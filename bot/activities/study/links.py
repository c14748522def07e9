"""The addresses of a study's pages. Keys go in the fragment, which browsers never send."""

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


def live_link(config: Config, study: Study) -> str:
    """Its page in the console, which no proxy reaches."""
    return f"{_loopback(config)}/admin/studies/{study.id}"


def _loopback(config: Config) -> str:
    return locks.address(config.data, config.port)
