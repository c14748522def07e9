"""Each command as a process of its own, from its start to its end."""

import shlex
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import typer

from benchmarks.large_chat import NAMES
from benchmarks.sweep.timings import Timings
from benchmarks.sweep.worlds import World
from bot.cli import app
from tests.processes import TUTEE, Server, environment


@dataclass(frozen=True)
class Run:
    #: After `tutee`. `{last}` is the last word that the command before it printed.
    line: str
    #: A pattern that it must print, or write in `file`.
    expected: str
    file: str | None = None
    stdin: str = ""
    repeats: int = 1
    slow: bool = False


#: In this order, as some need what others leave.
RUNS = [
    Run("--help", "backup", repeats=3),
    Run("serve", "http://127.0.0.1"),
    Run("chat --json --chat sweep", NAMES[0], stdin='{"text": "what do you know?"}\n'),
    Run("chats", "sweep", repeats=3),
    Run("logs", "  > ", repeats=3),
    Run("logs search heirloom", "heirloom", repeats=3),
    Run("logs export --out log.csv", "heirloom", "log.csv"),
    Run("failures", "No message"),
    Run("backup", r"backup-.*\.zip", repeats=3),
    Run("restore", "Restored"),
    Run("doctor", "ok +database"),
    Run("export all.zip --chat sweep", f"{NAMES[0]}/", "all.zip"),
    Run("predict pictures --chat sweep --out names.csv", "kind 1", "names.csv"),
    Run("import pictures --chat sweep", r"Added \d+ photos"),
    Run("gallery add mine pictures", "mine"),
    Run("gallery list", "mine"),
    Run("gallery remove mine", "mine"),
    Run("account add colleague --role experimenter --generate", "colleague"),
    Run("account reset colleague --generate", "colleague"),
    Run("account list", "colleague"),
    Run("study owner study.yml colleague", "colleague"),
    Run("account remove colleague", "colleague"),
    Run("invite new", r"[\w-]{12}"),
    Run("invite revoke -- {last}", "(?i)revoked"),
    Run("invite list", "revoked"),
    Run("nlu parse", '"description"', stdin="this is a mug\n"),
    Run("nlu models", "shipped"),
    Run("nlu train", "(?i)model 1", slow=True),
    Run("nlu promote 1 --even-if-worse", "(?i)model 1", slow=True),
    Run("nlu rollback", "shipped", slow=True),
    Run("study new new.yml", "arms:", "new.yml"),
    Run("study check study.yml", "(?i)no mistakes|small"),
    Run("study describe study.yml", "May we keep"),
    Run("study status study.yml", "completed"),
    Run("study link study.yml teacher-0", "http"),
    Run("study exclude study.yml teacher-0 --reason late", "Excluded"),
    Run("study report study.yml --out report.html", "curious", "report.html"),
    Run("study export study.yml --out results", "curious", "results/turns.csv"),
    Run("study close study.yml", "Closed"),
    Run("study open study.yml", "Browser: http"),
    Run("study preview study.yml", "The whole study", slow=True),
    Run("study simulate study.yml --participants 4", "4 of 4", slow=True),
    Run("study withdraw study.yml teacher-1 --yes", "Withdrew"),
    Run("policy compare pictures --out lab --seeds 2", "herding", "lab/summary.csv", slow=True),
    Run("policy train pictures --out mine.npz --episodes 8", "mine.npz", slow=True),
    Run("erase sweep --yes", "Erased"),
]


def commands(group: Any = None, before: str = "") -> Iterator[str]:
    """The name of each that `tutee` has."""
    group = group or typer.main.get_command(app)
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            yield from commands(command, f"{before}{name} ")
        else:
            yield before + name


def unknown() -> list[str]:
    return [
        name for name in commands() if not any(f"{r.line} ".startswith(f"{name} ") for r in RUNS)
    ]


def run(both: list[World], slow: bool) -> list[str]:
    timings, last = Timings(), dict.fromkeys(both, "")
    for each in RUNS:
        for world in both * each.repeats if slow or not each.slow else ():
            seconds, printed, last[world] = _time(world, each, last[world])
            if timings.check(f"tutee {each.line}, {world.scale}x", each.expected, printed):
                timings.add(f"`{each.line}`", world.scale, seconds)
    timings.print("Commands, median ms", "tutee …")
    return [*timings.problems, *(f"The sweep does not know tutee {name}." for name in unknown())]


def _time(world: World, run: Run, last: str) -> tuple[float, str, str]:
    """Its seconds, its result, and its last word. A server is timed until it is ready."""
    settings = {"TUTEE_DATA": str(world.data), "TUTEE_CONFIG": str(world.settings)}
    started = time.perf_counter()
    if run.line == "serve":
        with Server(world.data, env=settings) as server:
            return time.perf_counter() - started, server.link, ""
    done = subprocess.run(
        [*TUTEE, *shlex.split(run.line.format(last=last))],
        input=run.stdin,
        capture_output=True,
        text=True,
        cwd=world.folder,
        env=environment(**settings),
    )
    seconds, word = time.perf_counter() - started, "".join(done.stdout.split()[-1:])
    if done.returncode:
        print(done.stdout + done.stderr)
        return seconds, f"<exit status {done.returncode}>", word
    if run.file:
        return seconds, (world.folder / run.file).read_text("latin-1"), word
    return seconds, done.stdout + done.stderr, word
