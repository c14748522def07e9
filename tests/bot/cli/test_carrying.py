import asyncio
import csv
import io
import json
import os
import pty
import subprocess
import sys
from contextlib import nullcontext, suppress
from pathlib import Path

import pytest
from PIL import Image

from bot.channels import terminal
from bot.messages import Address, Bundle, Incoming
from tests.processes import environment, tutee
from tests.zips import folder_of, listing, zipped

TOYS = {
    f"{name}/{n}.jpg": f"{toy}{n}"
    for name, toy in (("=cube", "cube"), ("mibble", "mibble"))
    for n in (1, 2, 3)
}


def teach(engine, address):
    asyncio.run(engine.handle(Incoming(address, imports=(Bundle.of(zipped(TOYS), "a.zip"),))))


@pytest.fixture
def engine(make_engine):
    engine = make_engine()
    teach(engine, terminal.address_of("a"))
    return engine


def test_export_then_import_elsewhere(engine, tmp_path, monkeypatch):
    file, data = tmp_path / "out.zip", ("--data", engine.config.data)
    assert tutee("export", file, *data).returncode == 0
    assert len(listing(file.read_bytes())) == 7
    assert "add --replace" in tutee("export", file, *data).stderr
    assert "Cannot write" in tutee("export", tmp_path / "no" / "out.zip", *data).stderr
    fresh = ("--data", tmp_path / "fresh", "--preset", "light")
    assert "does not exist" in tutee("import", tmp_path / "no.zip", *fresh).stderr
    assert "No chat knows anything yet" in tutee("import", file, *fresh).stderr
    broken = folder_of(tmp_path / "b", {f"x/{n}.jpg": "broken1" for n in range(12)})
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = tutee("import", file, broken, "--chat", "b", *fresh)
    assert "bot.engine" in done.stderr and "rasa.core" not in done.stderr
    assert done.returncode == 0
    assert "Added 6 photos: =cube, mibble." in done.stdout
    assert all(f"b/x/{n}.jpg" in done.stdout + done.stderr for n in range(12))


def test_chats_are_listed_and_picked_by_name(engine, tmp_path):
    teach(engine, Address("telegram", "-42", "7"))
    teach(engine, terminal.address_of("browser"))
    data = ("--data", engine.config.data)
    listed = tutee("chats", *data).stdout
    names = [line.split()[0] for line in listed.splitlines()[1:]]
    assert names == ["a", "telegram:-42", "terminal:browser"]
    refused = tutee("export", tmp_path / "x.zip", *data)
    assert refused.returncode == 1
    assert listed in refused.stderr
    for name, status in (("telegram:-42", 0), ("terminal:browser", 0), ("browser", 1)):
        done = tutee("export", tmp_path / "x.zip", "--replace", "--chat", name, *data)
        assert done.returncode == status


def test_predict_writes_safe_csv_with_a_bar_and_without_rasa(engine, tmp_path):
    stranger = io.BytesIO()
    Image.effect_mandelbrot((200, 200), (-2, -1.5, 1, 1.5), 50).save(stranger, "PNG")
    files = {"@1.jpg": "cube1", "deep/é,2.jpg": "mibble9", "cut.jpg": "broken1", "a.txt": b"hi"}
    folder = folder_of(
        tmp_path / "new", files | {".DS_Store": b"litter", "z.jpg": stranger.getvalue()}
    )
    arguments = ["predict", folder, "--data", engine.config.data, "--preset", "light"]
    script = (
        "import atexit, sys; from bot.cli import main;"
        "atexit.register(lambda: print('rasa:', 'rasa' in sys.modules, file=sys.stderr)); main()"
    )
    screen, its_end = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        stdout=subprocess.PIPE,
        stderr=its_end,
        text=True,
        env=environment(TERM="xterm"),
    ) as process:
        os.close(its_end)
        shown = b""
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as drawn:
            while chunk := drawn.read(4096):
                shown += chunk
        printed = process.stdout.read()
    assert b"Naming photos" in shown
    assert b"rasa: False" in shown
    rows = {row["file"]: row for row in csv.DictReader(printed.splitlines())}
    assert list(rows) == ["'@1.jpg", "cut.jpg", "deep/é,2.jpg", "z.jpg", "a.txt"]
    assert (rows["'@1.jpg"]["name"], rows["'@1.jpg"]["status"]) == ("'=cube", "sure")
    assert rows["deep/é,2.jpg"]["name"] == "mibble"
    assert (rows["z.jpg"]["name"], rows["z.jpg"]["status"]) == ("", "unknown")
    assert rows["cut.jpg"]["status"] == rows["a.txt"]["status"] == "unreadable"
    assert "not a photo" in rows["cut.jpg"]["problem"]
    assert tutee(*arguments, "--out", tmp_path / "out.csv").stdout == ""
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == printed


def test_the_terminal_exports_and_imports(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(folder_of(tmp_path, {"my toys/cone/1.jpg": "cone1"}))

    def ask(**line):
        answer = terminal.answer_json(engine, json.dumps(line).encode(), "a")
        return json.loads(asyncio.run(answer))["replies"][0]

    first, second = (Path(ask(text="/export")["file"]) for _ in range(2))
    assert first != second
    assert first.parent == tmp_path
    assert ask(chat="b", **{"import": [str(first), "my toys"]})["imported"]["added"] == 7
    for bad in ("missing", "nul\0", "", [1]):
        assert ask(**{"import": bad})["act"] == "refuse"

    console = terminal.Console(engine, "c", lambda: nullcontext(lambda done, total: None))
    for typed, wanted in (
        ("/import", "Name the zip"),
        ("/import my toys", "Added 1 photo: cone."),
        ("/import 'my toys' gone", "I can't import gone. It does not exist."),
        (f"'{first}'", "Added 6 photos"),
        ("/export", f"{first.stem}-3.zip"),
    ):
        assert wanted in asyncio.run(console.answer(typed))
