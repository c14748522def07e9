"""Install Tutee as a stranger would, away from the checkout, and use it with no network.

It borrows the models that the tests leave behind, so run those first.
"""

import argparse
import base64
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from learner import models_folder
from media import draw

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("bot", "learner", "media", "nlu", "policies")
CONSOLE = ("overview", "annotate", "language", "studies", "people", "invites", "audit")
# How Python's warnings, tracebacks, and the logs of Rasa, TensorFlow and ONNX Runtime look.
NOISE = re.compile(r"Warning\b|WARNING|ERROR|Traceback|\.py:\d+|\.cc:\d+|^[IWEF]\d{4} ", re.M)
# Every Python that Tutee starts runs this first. It also leaves a note, as a caller may go on.
NO_NETWORK = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", "::1", "localhost"):
        with open(os.path.join(os.path.dirname(__file__), "asked"), "a") as asked:
            print(host, file=asked)
        raise OSError("there is no network")

sys.addaudithook(refuse)
"""


def expect(holds: object, problem: str) -> None:
    if not holds:
        raise SystemExit(f"The install check failed: {problem}")


class Stranger:
    """Someone with an empty home, in an empty directory, who has only the `tutee` command."""

    def __init__(self, scratch: Path, environment: Path) -> None:
        self.command = environment / "bin" / "tutee"
        folders = [scratch / name for name in ("home", "here", "files", "hook")]
        for folder in folders:
            folder.mkdir()
        self.home, self.here, self.files, self.hook = folders
        (self.hook / "sitecustomize.py").write_text(NO_NETWORK)
        (self.files / "settings.yml").write_text("tutee: {preset: light}")
        self.variables = {
            "HOME": str(self.home),
            "PATH": os.defpath,
            "PYTHONPATH": str(self.hook),
            "TUTEE_CONFIG": str(self.files / "settings.yml"),
            "TUTEE_MODELS": str(models_folder()),
        }

    def start(self, *arguments: object) -> "subprocess.Popen[str]":
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [self.command, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.here, env=self.variables, text=True, **pipes)

    def finish(self, process: "subprocess.Popen[str]", silent: bool = False) -> str:
        """Its output. A `silent` command may write nothing at all to standard error."""
        output, errors = process.communicate(timeout=600)
        name = " ".join(map(str, process.args[1:3]))
        expect(not process.returncode, f"`tutee {name}` failed:\n{errors}")
        noisy = NOISE.search(output + errors) or (silent and errors)
        expect(not noisy, f"`tutee {name}` printed:\n{output}{errors}")
        return output

    def run(self, *arguments: object) -> str:
        return self.finish(self.start(*arguments))


def serve(stranger: Stranger) -> None:
    password = stranger.run("account", "add", "admin", "--role", "admin", "--generate").strip()
    server = stranger.start("serve", "--port", "0")
    try:
        if link := server.stdout.readline().rpartition(" ")[2].strip():
            address, _, key = link.partition("/#key=")
            headers = {"Authorization": f"Bearer {key}"}
            with httpx.Client(base_url=address, headers=headers, timeout=120) as client:
                converse(client)
                browse(client, password)
    finally:
        server.terminate()
        stranger.finish(server, silent=True)


def converse(client: httpx.Client) -> None:
    def say(text: str, drawn: str = "", seed: int = 0) -> list[dict]:
        message = {"text": text, "photos": []}
        if drawn:
            draw(drawn, seed).save(file := io.BytesIO(), "PNG")
            message["photos"].append({"data": base64.b64encode(file.getvalue()).decode()})
        return client.post("/api/messages", json=message).raise_for_status().json()["replies"]

    for seed in range(3):
        say("this is a brick", "red cube", seed)
        say("this is a mibble", "mibble", seed)
    replies = say("what is this?", "mibble", 3)
    expect(replies[0].get("concept") == "mibble", f"a mibble was not recognised: {replies}")
    replies = say("morning drill means show me a brick and then show me a mibble")
    expect("morning drill" in str(replies).lower(), f"no routine was learned: {replies}")
    say("yes")
    replies = say("quiz me")
    expect(replies[-1]["act"] == "lesson_question", f"no quiz began: {replies}")


def browse(client: httpx.Client, password: str) -> None:
    client.post("/admin/login", data={"name": "admin", "password": password})
    for path in ("/", "/admin", *(f"/admin/{page}" for page in CONSOLE)):
        page = client.get(path)
        expect(page.status_code == 200, f"{path} answered {page.status_code}")
        linked = re.findall(r'(?:src|href)="([^"]+\.(?:js|css|svg))"', page.text)
        expect(linked, f"{path} has no styles or scripts")
        for file in linked:
            expect(client.get(page.url.join(file)).is_success, f"{path} lacks {file}")


def simulate(stranger: Stranger) -> None:
    study, report = stranger.files / "study.yml", stranger.files / "report.html"
    data = ("--data", stranger.files / "study")
    stranger.run("study", "new", study, *data)
    study.write_text(study.read_text().replace("preset: paper", "preset: light"))
    stranger.run("study", "simulate", study, "--participants", 2, *data)
    stranger.run("study", "report", study, "--simulated", "--out", report, *data)
    expect("<svg" in report.read_text() or "image/svg" in report.read_text(), "a bare report")


def compare(stranger: Stranger) -> None:
    table, out = stranger.files / "texts.csv", stranger.files / "compared"
    things = ("mug", "lamp", "fern", "spoon", "clock", "shoe", "kite", "pear", "drum")
    rows = [f"{verb} my {thing},{verb}" for verb in ("find", "wash") for thing in things]
    table.write_text("\n".join(["text,label", *rows]))
    stranger.run("policy", "compare", table, "--out", out, "--seeds", 2, "--workers", 2)
    expect("imitation" in (out / "summary.csv").read_text(), "the learned policy did not run")


def install(scratch: Path, source: str | None) -> Path:
    """With no constraints, and with no bytecode, which is the harder case."""
    uv = shutil.which("uv", path=f"{os.environ['PATH']}:{ROOT / '.uv' / 'bin'}")
    expect(uv, "uv is not on the PATH.")
    environment = scratch / "environment"

    def call(*arguments: object) -> None:
        subprocess.run([uv, "--quiet", *map(str, arguments)], cwd=scratch, check=True)

    if source is None:
        call("build", "--wheel", "--python", sys.executable, "--out-dir", scratch, ROOT)
    call("venv", "--python", sys.executable, environment)
    call("pip", "install", "--python", environment, source or next(scratch.glob("*.whl")))
    return environment


def check_files(environment: Path) -> None:
    listing = subprocess.check_output(["git", "ls-files", "-z", *PACKAGES], cwd=ROOT, text=True)
    ours = [file for file in listing.split("\0") if (ROOT / file).is_file()]
    installed = next(environment.glob("lib/*/site-packages"))
    missing = [file for file in [*ours, "bot/config.yml"] if not (installed / file).exists()]
    expect(not missing, f"the install lacks {', '.join(missing)}")


def contents(folder: Path) -> set[tuple[str, int]]:
    paths = (Path(at, name) for at, _, names in os.walk(folder) for name in names)
    return {(str(path), path.lstat().st_mtime_ns) for path in paths}


def check(scratch: Path, environment: Path) -> None:
    check_files(environment)
    stranger = Stranger(scratch, environment)
    # Python compiles the launcher's few modules before any line of ours can send that elsewhere.
    python = environment / "bin" / "python"
    subprocess.run([python, "-I", "-c", "import bot.launch"], check=True)
    before = contents(environment)
    try:
        with ThreadPoolExecutor(2) as lanes:
            list(lanes.map(lambda job: job(stranger), (simulate, compare, serve)))
    finally:
        asked = stranger.hook / "asked"
        if asked.exists():
            expect(False, f"it reached for {', '.join(set(asked.read_text().split()))}")
    written = sorted({path for path, _ in contents(environment) ^ before})
    expect(not written, f"it wrote into the install: {', '.join(written[:5])}")
    for folder, usual in (stranger.here, ()), (stranger.home, (".cache", ".config", ".local")):
        left = [path for path in folder.iterdir() if path.name not in (*usual, "Library")]
        expect(not left, f"it left {', '.join(map(str, left))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--source", help="such as a git URL; by default, a wheel of this checkout")
    where.add_argument("--installed", type=Path, help="an environment that already has Tutee")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        given = options.installed and options.installed.resolve()
        check(scratch, given or install(scratch, options.source))
    print("The install works, offline and quietly, and leaves nothing behind.")


if __name__ == "__main__":
    main()
