"""Running every policy on every seed's trial, here or on a Dask cluster, and resuming."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import joblib
import numpy as np

import learner
import policies
from bot.errors import TuteeError
from bot.policy_lab.shelf import Shelf
from learner import Learner
from media import Progress, no_progress
from policies import Policy
from policies.comparison import Trial, checkpoints, draw_trial, learning_curve

if TYPE_CHECKING:
    from distributed import Client

# By default, five labels a class within these bounds. The upper is about the most that the
# learner solves exactly, and so quickly.
LABELS_A_CLASS, FEWEST_LABELS, MOST_LABELS = 5, 50, 250
SMALLEST_POOL, POOL_A_LABEL = 500, 4
TESTED = 500
PATIENCE = 5  # seconds, for a scheduler to answer and for it to have a worker


@dataclass(frozen=True)
class Plan:
    """The data, and how each seed's trial is drawn from it."""

    vectors: np.ndarray
    labels: np.ndarray
    preset: str | None
    seeds: int
    mistakes: float = 0.0
    budget: int | None = None
    pool: int | None = None

    def trial(self, seed: int) -> Trial:
        pool = self.pool or max(SMALLEST_POOL, POOL_A_LABEL * self._wanted())
        return draw_trial(self.vectors, self.labels, seed, pool, TESTED, self.mistakes)

    @property
    def marks(self) -> np.ndarray:
        return checkpoints(min(self._wanted(), len(self.trial(0).pool)))

    def _wanted(self) -> int:
        by_classes = LABELS_A_CLASS * (int(self.labels.max()) + 1)
        return self.budget or min(max(by_classes, FEWEST_LABELS), MOST_LABELS)


def new_learner(preset: str | None, unlabelled: np.ndarray) -> Learner:
    """The bot's learner for photos; for texts, its kernel head around these vectors."""
    return Learner(preset) if preset else Learner.centred_on(unlabelled)


def run_all(
    plan: Plan,
    chosen: Mapping[str, Policy],
    shelf: Shelf,
    workers: int = -1,
    progress: Progress = no_progress,
    note: Callable[[str], None] = lambda message: None,
) -> dict[str, np.ndarray]:
    """Each policy's curves, shaped (seeds, marks). Each is put on the shelf as it finishes."""
    marks, code = plan.marks, _code()
    keys: dict[tuple[int, str], str] = {}
    for seed in range(plan.seeds):
        # A key holds all that decides a curve, down to weights, so none can go stale.
        shared = joblib.hash((code, plan.preset, marks, plan.trial(seed)), "sha1")
        keys |= {(seed, name): joblib.hash((shared, p), "sha1") for name, p in chosen.items()}
    curves = {key: curve for key in keys.values() if (curve := shelf.get(key)) is not None}
    missing = {key: run for run, key in keys.items() if key not in curves}
    total = len(curves) + len(missing)
    if curves:
        note(f"Reusing {len(curves)} of {total} runs, which had already finished.")
    progress(len(curves), total)
    if missing:
        note(f"Runs to do: {len(missing):,}, of {marks[-1]:,} labels each.")
        jobs = (
            joblib.delayed(_run)(key, code, chosen[name], plan.preset, plan.trial(seed), marks)
            for key, (seed, name) in missing.items()
        )
        parallel = joblib.Parallel(workers, return_as="generator_unordered", batch_size=1)
        for key, curve in parallel(jobs):
            shelf.put(key, curve)
            curves[key] = curve
            progress(len(curves), total)
    return {
        name: np.array([curves[keys[seed, name]] for seed in range(plan.seeds)]) for name in chosen
    }


@contextmanager
def backend(scheduler: str | None) -> Iterator[None]:
    """Within this, runs go to the Dask scheduler at this address, or else to local processes."""
    if scheduler is None:
        with joblib.parallel_config("loky", max_nbytes=None, inner_max_num_threads=1):
            yield
        return

    from distributed import Client, KilledWorker
    from distributed.comm import CommClosedError

    # It logs a traceback for each failure that we explain below.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(scheduler, timeout=PATIENCE)
    except Exception as error:  # A malformed address raises all sorts.
        raise TuteeError(
            f"Cannot reach a Dask scheduler at {scheduler}: {error}. Give an address such as "
            "tcp://HOST:8786, or leave out --scheduler to use this computer."
        ) from error
    with client:
        _check_workers(client, scheduler)
        try:
            with joblib.parallel_config("dask", wait_for_workers_timeout=PATIENCE):
                yield
        except (CancelledError, CommClosedError, KilledWorker) as error:
            raise TuteeError(
                f"Lost the Dask cluster at {scheduler}. Run the same command again to resume."
            ) from error


def _check_workers(client: "Client", scheduler: str) -> None:
    from distributed import TimeoutError as NoAnswer

    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except NoAnswer as error:
        raise TuteeError(f"The Dask scheduler at {scheduler} has no workers.") from error
    try:
        client.run(_check_code, _code())
    except TuteeError:
        raise
    except Exception as error:  # Dask passes a worker's failure to import on as a bare Exception.
        raise TuteeError(f"Install this Tutee on every Dask worker. One says: {error}.") from error


def _run(
    key: str, code: str, policy: Policy, preset: str | None, trial: Trial, marks: np.ndarray
) -> tuple[str, np.ndarray]:
    _check_code(code)
    return key, learning_curve(policy, new_learner(preset, trial.pool), trial, marks)


def _check_code(expected: str) -> None:
    if _code() != expected:
        raise TuteeError("A worker has another version of Tutee. Install the same one everywhere.")


@cache
def _code() -> str:
    """A fingerprint of the learner and the policies, with their shipped weights."""
    digest = hashlib.sha256()
    for package in (learner, policies):
        for file in sorted(Path(package.__path__[0]).rglob("*")):
            if file.suffix in (".py", ".npz"):
                digest.update(file.read_bytes())
    return digest.hexdigest()
