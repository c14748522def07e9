"""Fetch the two frozen sentence encoders, once, and have each converted."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from nlu.encoder import LARGE, SMALL, TOKENIZER
from nlu.processes import announce, run_in


class EncodersUnavailable(Exception):
    """The text says why, and what to do."""


@dataclass(frozen=True)
class Published:
    repository: str
    revision: str
    megabytes: int
    files: tuple[str, ...]


PUBLISHED = {
    SMALL: Published(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        25,
        (TOKENIZER, "onnx/model_quantized.onnx"),
    ),
    LARGE: Published(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        440,
        (TOKENIZER, "config.json", "model.safetensors"),
    ),
}


def fetch_encoders(cache: Path, source: Path | None = None) -> None:
    """Put both in `cache`, from the model hub or from copies of their repositories in `source`."""
    for name, folder in download_missing(cache, source).items():
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / f"{name}.lock"):
            if not (cache / name).exists():
                _convert(name, folder, cache)


def download_missing(cache: Path, source: Path | None = None) -> dict[str, Path]:
    """The folder of published files, for each encoder that is not yet in `cache`."""
    missing = [name for name in PUBLISHED if not (cache / name).exists()]
    return {name: source / name if source else _download(PUBLISHED[name]) for name in missing}


def _download(model: Published) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    repository, revision = model.repository, model.revision
    try:
        if not all(try_to_load_from_cache(repository, f, revision=revision) for f in model.files):
            announce(f"Fetching {repository} ({model.megabytes} MB, once)...")
            _knock(model)
        paths = [hf_hub_download(repository, file, revision=revision) for file in model.files]
    except Exception as error:  # The hub's errors and its HTTP client's share no other root.
        raise EncodersUnavailable(
            f"Could not download {repository} from huggingface.co: {error.__cause__ or error}\n"
            "Only the first run needs the network. Check the connection and the free disk space,"
            " then try again; or set TUTEE_MODELS to a copy of the models folder of a machine"
            " where Tutee has run."
        ) from error
    return Path(paths[0]).parent


def _knock(model: Published) -> None:
    """Raise at once if there is no connection. A download would first retry, in silence."""
    import httpx
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(model.repository, TOKENIZER, revision=model.revision)
    try:
        get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    except (httpx.ConnectError, httpx.ConnectTimeout):
        raise
    except Exception:
        return  # The download deals with these, and may well get past them.


def _convert(name: str, source: Path, cache: Path) -> None:
    announce(f"Converting {PUBLISHED[name].repository} for this processor (once)...")
    work = cache / f"{name}.partial"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    if why := run_in(work, "converting", f"convert({name!r}, {str(source.resolve())!r})", name):
        raise EncodersUnavailable(
            f"Could not convert the sentence encoder in {source}: {why}\nThe folder must hold"
            f" {', '.join(PUBLISHED[name].files)} of {PUBLISHED[name].repository}."
        )
    (work / name).rename(cache / name)
    shutil.rmtree(work)
