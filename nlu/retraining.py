"""Retrain a language model on an admin's examples, and test it, in a process of low priority."""

import hashlib
import json
import os
import selectors
import subprocess
import sys
import tarfile
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from nlu.checks import SENTENCES, Case, fixed_cases
from nlu.processes import REASON, command

#: Takes the share that is done and what is going on. It may raise, to end the training.
Report = Callable[[float, str], None]

MODEL = "model.tar.gz"
_JOB, _RESULT = "job.json", "result.json"
# What a retrained model and its test results depend on, besides the shipped model.
_SOURCES = ("amended", "labelling", "tuning")
# A pipeline that starts from nothing meets each example this often among our own.
_REPEATS = 10


@dataclass(frozen=True)
class Job:
    #: Rasa's.
    config: dict[str, Any]
    cache: Path
    shipped: Path
    #: The model to set the new one beside, on the examples.
    current: Path
    examples: Sequence[Case]


@cache
def recipe(shipped: Path) -> str:
    """Changes with any upgrade or setting after which a retrained model must be built again."""
    files = [Path(__file__).with_name(f"{name}.py") for name in _SOURCES]
    inputs = [shipped.name, *(file.read_bytes() for file in files), _tests_digest()]
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def retrain(job: Job, work: Path, report: Report) -> dict[str, list[Any]]:
    """Leave `MODEL` in `work`, the only folder that the examples or their traces are written to.

    Returns the readings, each as (intent, names, confidence): of the fixed sentences by the `new`
    model and the `shipped` one, and of the examples `before` and `after`.
    """
    from nlu.training import TrainingFailed

    (work / _JOB).write_text(json.dumps(asdict(job), default=os.fspath))
    # Rasa unpacks and builds models in temporary folders. One thread leaves a core to the bot.
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    with subprocess.Popen(
        command("retraining", "run()"),
        cwd=work,
        env=os.environ | threads | {"TMPDIR": os.fspath(work)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
    ) as process:
        try:
            _follow(process, report)
        finally:
            process.kill()
    if not (work / _RESULT).exists():
        reason = work / REASON
        stopped = "the training process was stopped, perhaps for want of memory"
        raise TrainingFailed(reason.read_text() if reason.exists() else stopped)
    return json.loads((work / _RESULT).read_bytes())


def _follow(process: "subprocess.Popen[bytes]", report: Report) -> None:
    assert process.stdout
    share, doing = 0.0, "Starting"
    # `select` itself fails in a server that has over a thousand files open.
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ)
        while True:
            report(share, doing)
            if selector.select(0.3):
                if not (line := process.stdout.readline()):
                    return
                share, doing = json.loads(line)


def run() -> None:
    """The training process. It finds its files in the current directory."""
    os.nice(10)
    warnings.simplefilter("ignore")  # The exporter has several, and none concerns an admin.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Rasa prints to standard output, so progress gets a copy of its own.
    pipe = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def report(share: float, doing: str) -> None:
        print(json.dumps([share, doing]), file=pipe, flush=True)

    given = json.loads(Path(_JOB).read_bytes())
    given |= {key: Path(given[key]) for key in ("cache", "shipped", "current")}
    job = Job(**given | {"examples": [Case(**case) for case in given["examples"]]})
    try:
        _build(job, report)
        Path("partial").write_text(json.dumps(_test(job, report)))
        Path("partial").rename(_RESULT)
    except Exception as error:
        Path(REASON).write_text(str(error) or type(error).__name__)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _build(job: Job, report: Report) -> None:
    from nlu.reader import WEIGHTS

    report(0.02, "Learning the examples")
    unpacked = Path("unpacked")
    with tarfile.open(job.shipped) as archive:
        archive.extractall(unpacked, filter="data")
    weights = next(unpacked.rglob(WEIGHTS), None)
    if weights is None:
        _build_from_nothing(job)
        return
    from nlu.tuning import tune

    # Only the reader's folder changes, so any other component is carried over as it is.
    tune(weights.parent, job.cache, job.examples, lambda s: report(s / 2, "Learning the examples"))
    with tarfile.open(MODEL, "w:gz", compresslevel=1) as archive:
        archive.add(unpacked, arcname="")


def _build_from_nothing(job: Job) -> None:
    from nlu.grammar import Example, Grammar
    from nlu.labelling import given_spans
    from nlu.training import TrainingFailed, language_config, train, write_language

    theirs = [Example(case.text, case.intent, given_spans(case)) for case in job.examples]
    config = language_config(job.config, job.cache)
    write_language(Path(), config, Grammar().examples() + theirs * _REPEATS)
    train("language")
    if not Path(MODEL).exists():
        raise TrainingFailed(Path(REASON).read_text())


def _test(job: Job, report: Report) -> dict[str, list[Any]]:
    from nlu.language import Language

    load = cache(Language)

    def read(model: Path, cases: Sequence[Case]) -> list[Any]:
        readings = (load(model).read(case.text) for case in cases)
        return [(r.intent, r.names, round(r.confidence, 3)) for r in readings]

    report(0.55, "Reading the examples")
    found = {"before": read(job.current, job.examples), "after": read(Path(MODEL), job.examples)}
    report(0.7, "Reading the test sentences")
    found["new"] = read(Path(MODEL), fixed_cases())
    # These hold nothing of anyone's, so they are kept beside the shipped model.
    kept = job.cache / f"{job.shipped.name.partition('.')[0]}-{_tests_digest()}.json"
    if not kept.exists():
        report(0.85, "Reading the test sentences with the shipped model")
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps(read(job.shipped, fixed_cases())))
        partial.rename(kept)
    return found | {"shipped": json.loads(kept.read_bytes())}


def _tests_digest() -> str:
    files = sorted(SENTENCES.glob("*.tsv"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]
