"""Settings: the shipped `config.yml`, with the operator's file merged over it."""

import difflib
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
    threshold: float | int | None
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
    log_days: float | int
    backup_hours: float | int
    backup_days: float | int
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
    settings = _read(_defaults())
    if file is not None:
        settings = _merge(settings, _read(file), f"{file}: ")
    ours = settings.pop("tutee") | {k: v for k, v in options.items() if v is not None}
    types = get_type_hints(Config)
    for key, value in ours.items():
        # YAML reads `no` and `on` as booleans, which Python would take for numbers.
        stray_boolean = isinstance(value, bool) and types[key] is not bool
        if stray_boolean or not isinstance(value, types[key]):
            wanted = getattr(types[key], "__name__", types[key])
            raise TuteeError(f"The setting tutee.{key} cannot be {value!r}; expected {wanted}.")
    for key in (
        "messages_per_minute",
        "max_photos",
        "max_concepts",
        "log_days",
        "backup_hours",
        "backup_days",
    ):
        if not ours[key] >= 0:
            raise TuteeError(f"The setting tutee.{key} cannot be {ours[key]}; expected 0 or more.")
    if ours["public_url"] is not None:
        ours["public_url"] = _public_url(ours["public_url"])
    if file is not None and options.get("policy") is None and is_policy_file(ours["policy"]):
        # A service starts in any folder, so the path is taken from the file that holds it.
        ours["policy"] = str(file.parent / Path(ours["policy"]).expanduser())
    folder = data or platformdirs.user_data_path("tutee")
    return Config(data=folder.expanduser().resolve(), rasa=settings, **ours)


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


def _read(file: Path) -> Any:
    try:
        return yaml.safe_load(file.read_bytes())
    except OSError as error:
        raise TuteeError(f"Cannot read {file}: {error.strerror}.") from error
    except yaml.YAMLError as error:
        raise TuteeError(f"{file} is not valid YAML: {error}") from error


def _merge(defaults: dict[str, Any], given: Any, place: str) -> dict[str, Any]:
    if given is None:
        return defaults
    if not isinstance(given, dict):
        raise TuteeError(f"{place}expected lines of `key: value`, found {given!r}.")
    merged = dict(defaults)
    for key, value in given.items():
        if key not in defaults:
            raise TuteeError(f"{place}{key} is not a setting. {_hint(str(key), defaults)}")
        nested = isinstance(defaults[key], dict)
        merged[key] = _merge(defaults[key], value, f"{place}{key}.") if nested else value
    return merged


def _hint(key: str, known: dict[str, Any]) -> str:
    if key in known.get("tutee", ()):
        return "It belongs under `tutee:`."
    if close := difflib.get_close_matches(key.lower(), known, n=1):
        return f"Did you mean {close[0]}?"
    return f"Known here: {', '.join(known)}."
