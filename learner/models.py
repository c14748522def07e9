"""The pretrained networks: where they come from, and their one-time conversion to ONNX."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import platformdirs
from filelock import FileLock, Timeout
from PIL import Image

SIDE = 224
WEIGHTS = "model.safetensors"
GRAPH = "model.onnx"
MANIFEST = "manifest.json"
# Raise this with any change that moves the vectors more than storing a photo as a JPEG does: models
# are then converted again, and the encoders' names change, so that old and new are not mixed.
RECIPE = 1


class ModelUnavailable(Exception):
    """A model could not be fetched, converted or opened. The message says what to do."""


@dataclass(frozen=True)
class Model:
    """A published network, and how a photo is prepared for it."""

    repository: str
    revision: str
    megabytes: int
    mean: tuple[float, float, float] = (0.485, 0.456, 0.406)
    deviation: tuple[float, float, float] = (0.229, 0.224, 0.225)
    # The central share of the shorter side that the network sees. None shows it the whole photo.
    crop: float | None = None
    # Matrix products whose names match this stay in float. None keeps the whole network in float.
    float_layers: str | None = None

    def pixels(self, image: Image.Image) -> np.ndarray:
        """The network's input for one image, shaped (1, 3, SIDE, SIDE)."""
        box = None
        if self.crop:
            half, x, y = min(image.size) * self.crop / 2, image.width / 2, image.height / 2
            box = (x - half, y - half, x + half, y + half)
        if image.mode != "RGB":
            image = image.convert("RGB")
        small = image.resize((SIDE, SIDE), Image.Resampling.BILINEAR, box=box)
        planes = np.asarray(small).transpose(2, 0, 1).astype(np.float32, order="C")
        mean, deviation = np.array([self.mean, self.deviation], np.float32)[:, :, None, None]
        return ((planes / 255 - mean) / deviation)[None]


MODELS = {
    "siglip2": Model(
        "google/siglip2-base-patch16-224",
        "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
        megabytes=1500,
        mean=(0.5, 0.5, 0.5),
        deviation=(0.5, 0.5, 0.5),
        float_layers=r"mlp/loud/|head",
    ),
    "dinov2": Model(
        "facebook/dinov2-small",
        "ed25f3a31f01632728cabb09d1542f84ab7b0056",
        megabytes=90,
        float_layers=r"layer\.[01]/",
    ),
    "vgg16": Model(
        "timm/vgg16.tv_in1k", "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f", megabytes=550, crop=0.875
    ),
}


def models_folder() -> Path:
    """Where converted models are kept."""
    chosen = os.environ.get("TUTEE_MODELS")
    return Path(chosen) if chosen else Path(platformdirs.user_cache_dir("tutee")) / "models"


def announce(message: str) -> None:
    """Report progress on standard error; standard output is for results."""
    print(message, file=sys.stderr, flush=True)


def converted(name: str, source: Path | None = None) -> tuple[Path, str]:
    """The ONNX file of a model and the name of its vectors, converting it on first use."""
    if name not in MODELS:
        raise ModelUnavailable(f"There is no encoder {name!r}. Choose from {', '.join(MODELS)}.")
    folder = _folder(name, source)
    try:
        if not _complete(folder):
            _build(name, source, folder)
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    except OSError as error:
        raise ModelUnavailable(
            f"Could not keep the {name} model in {folder.parent}: {error}. "
            "Free some space there, or set TUTEE_MODELS to a folder you can write to."
        ) from error
    except ValueError as error:
        raise damaged(folder, error) from error
    return folder / GRAPH, f"{name}-{RECIPE}-{manifest['weights'][:8]}-{manifest['precision']}"


def is_converted(name: str, source: Path | None = None) -> bool:
    """Whether using it would need no download and no conversion."""
    return _complete(_folder(name, source))


def damaged(folder: Path, error: Exception) -> ModelUnavailable:
    """The error for a converted model that can no longer be opened."""
    return ModelUnavailable(
        f"The converted model in {folder} is damaged ({error}). "
        "Delete that folder, and it will be made again."
    )


def download(name: str) -> Path:
    """The folder with a model's published files, fetched from huggingface.co unless cached."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    model = MODELS[name]
    if not try_to_load_from_cache(model.repository, WEIGHTS, revision=model.revision):
        announce(f"Fetching {model.repository} ({model.megabytes} MB, once)...")
    try:
        hf_hub_download(model.repository, "config.json", revision=model.revision)
        return Path(hf_hub_download(model.repository, WEIGHTS, revision=model.revision)).parent
    except Exception as error:  # The hub's errors and its HTTP client's share no other root.
        raise ModelUnavailable(
            f"Could not download {model.repository} from huggingface.co: {error}\n"
            "Check the connection and the free disk space, then try again; or name a folder "
            f"that holds its config.json and {WEIGHTS}."
        ) from error


def _folder(name: str, source: Path | None) -> Path:
    origin = MODELS[name].revision if source is None else _fingerprint(name, source)
    return models_folder() / f"{name}-{RECIPE}-{origin[:12]}"


def _complete(folder: Path) -> bool:
    return (folder / GRAPH).is_file() and (folder / MANIFEST).is_file()


def _fingerprint(name: str, source: Path) -> str:
    """Tells one folder's weights from another's without reading a gigabyte at every start."""
    try:
        status = (source / WEIGHTS).stat()
    except OSError as error:
        raise ModelUnavailable(
            f"Could not read {source / WEIGHTS}: {error.strerror}. Name a folder that holds "
            f"config.json and {WEIGHTS} of {MODELS[name].repository}."
        ) from error
    identity = (source.resolve(), status.st_size, status.st_mtime_ns)
    return hashlib.sha256(repr(identity).encode()).hexdigest()


def _build(name: str, source: Path | None, folder: Path) -> None:
    """Convert in a draft folder and rename it, so that a finished folder is always whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        announce(f"Waiting for another process that is preparing the {name} model...")
        lock.acquire()
    # A converter can outlive a killed parent, so each attempt has a draft of its own.
    draft = folder.with_name(f"{folder.name}.draft-{os.getpid()}")
    try:
        if _complete(folder):
            return
        for leftover in (folder, *folder.parent.glob(f"{folder.name}.draft*")):
            shutil.rmtree(leftover, ignore_errors=True)
        source = source or download(name)
        announce(f"Converting {MODELS[name].repository} for this processor (once)...")
        draft.mkdir()
        _convert(name, source, draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        lock.release()


def _convert(name: str, source: Path, draft: Path) -> None:
    """Run the converter in a process of its own, which gives torch's memory back when done."""
    result = subprocess.run(
        [sys.executable, "-m", "learner.convert", name, source.resolve(), draft.resolve()],
        cwd=Path(__file__).resolve().parents[1],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if result.returncode:
        killed = result.returncode < 0 or not result.stderr.strip()
        cause = "it was stopped" if killed else result.stderr.strip().splitlines()[-1]
        raise ModelUnavailable(
            f"Could not convert the {name} model in {source}: {cause}\n"
            f"The folder must hold config.json and {WEIGHTS} of {MODELS[name].repository}, "
            "and converting needs about 3 GB of free memory and 1 GB of disk."
        )
    announce(result.stdout.strip())
