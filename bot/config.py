"""Settings: the shipped `config.yml`, with the operator's file merged over it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

import platformdirs
import yaml

from bot.errors import TuteeError

# A name or an IP address, a port, and a path with nothing that a browser or proxy would rewrite.
_PUBLIC_URL = re.compile(
    r"https?://(?:[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
    r"(?:/[\w~-][\w.~-]*)*",
    re.IGNORECASE | re.ASCII,
)
#: The folder of installed galleries, beside the database.
GALLERIES = "galleries"
#: What tells a trained policy's file from a policy's name.
POLICY_SUFFIX = ".npz"


@dataclass(frozen=True)
class Config:
    data: Path
    #: Everything outside `tutee:`, which is Rasa's to read.
    rasa: dict[str, Any]
    preset: str
    #: A name, or the path of a trained policy.
    policy: str
    threshold: float | None
    model_folder: str | None
    port: int
    #: Without a slash at its end.
    public_url: str | None
    public_port: int | None
    cache_megabytes: int
    open_to_all: bool
    telegram_donations: bool
    messages_per_minute: int
    max_photos: int
    max_concepts: int
    log_days: float
    backup_hours: float
    backup_days: float
    backup_folder: str | None

    def offers_donation(self, channel: str) -> bool:
        """Whether people there may let their sentences train the shared model."""
        return self.telegram_donations or channel != "telegram"

    @property
    def database(self) -> Path:
        return self.data / "tutee.db"

    @property
    def galleries(self) -> Path:
        return self.data / GALLERIES

    @property
    def policies(self) -> Path:
        """Where a trained policy goes, unless it is sent elsewhere."""
        return self.data / "policies"

    @property
    def training(self) -> Path:
        """Exists only while a language model is being retrained."""
        return self.data / "training"

    @property
    def backups(self) -> Path:
        return self.data / Path(self.backup_folder or "backups").expanduser()


def load_config(data: Path | None = None, file: Path | None = None, **options: Any) -> Config:
    """Merge the defaults, `file` and any `options` that are not None, in that order."""
    rasa = yaml.safe_load(_defaults().read_bytes())
    ours = rasa.pop("tutee")
    if file is not None:
        from bot.settings_file import read_settings

        file = file.expanduser()
        rasa, ours = read_settings(file, rasa, ours, get_type_hints(Config))
    ours |= {key: value for key, value in options.items() if value is not None}
    ours["preset"] = ours["preset"].lower()
    if ours["public_url"] is not None:
        ours["public_url"] = _public_url(ours["public_url"])
    if file is not None and options.get("policy") is None and is_policy_file(ours["policy"]):
        # A service starts in any folder, so the path is taken from the file that holds it.
        ours["policy"] = str(file.parent / Path(ours["policy"]).expanduser())
    folder = data or platformdirs.user_data_path("tutee")
    return Config(data=folder.expanduser().resolve(), rasa=rasa, **ours)


def is_policy_file(policy: str) -> bool:
    return policy.lower().endswith(POLICY_SUFFIX)


def _public_url(given: str) -> str:
    url = given.strip().rstrip("/")
    match = _PUBLIC_URL.fullmatch(url)
    if not match or not 0 < int(match["port"] or 1) < 2**16:
        raise TuteeError(
            f"The setting tutee.public_url cannot be {given!r}; expected an address such as"
            " https://example.org or https://example.org/tutee, in ASCII, with no ? or # part."
        )
    return url


def _defaults() -> Path:
    in_wheel = Path(__file__).with_name("config.yml")
    return in_wheel if in_wheel.exists() else Path(__file__).parents[1] / "config.yml"
