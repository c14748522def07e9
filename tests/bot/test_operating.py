"""What an operator relies on, with real processes."""

import subprocess
import sys
import time
import zipfile
from contextlib import closing

import httpx
import pytest

from bot import backups
from bot.cli.doctor import _backups
from bot.config import load_config
from bot.errors import TuteeError
from bot.store import Store
from tests.bot.admin.logs import add_turn
from tests.fake_telegram import FakeTelegram
from tests.processes import TUTEE, environment, tutee
from tests.transcripts import picture


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


IMPATIENT = """
from functools import partial
from bot.channels.telegram import channel
channel.Timing = partial(channel.Timing, poll=1, deaf=2, longest_retry=0.5)
from bot.cli import main
main()
"""


def test_a_server_is_alone_backs_up_and_reports_its_health(serve, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.processes.TUTEE", [sys.executable, "-c", IMPATIENT])
    data, settings = tmp_path / "data", tmp_path / "often.yml"
    settings.write_text("tutee: {backup_hours: 0.0002}")
    with (
        FakeTelegram(up=False) as telegram,
        serve("--config", settings, data=data, env=telegram.environment) as server,
    ):
        health = server.link.partition("#")[0] + "health"
        wait_until(lambda: httpx.get(health, trust_env=False).status_code == 503)
        telegram.come_up()
        wait_until(lambda: httpx.get(health, trust_env=False).text == "ok\n")

        second = tutee("serve", "--port", "0", "--data", data)
        assert second.returncode == 1 and "already serving" in second.stderr
        assert "Stop it first" in tutee("restore", "any.zip", "--data", data).stderr
        wait_until(lambda: list(data.glob("backups/backup-*.zip")))
        assert tutee("backup", tmp_path / "mine.zip", "--data", data).returncode == 0
        assert zipfile.ZipFile(tmp_path / "mine.zip").namelist() == ["tutee.db"]
        assert server.stop() == 0
    assert [p for p in (tmp_path / "mine.zip", *data.rglob("*")) if p.stat().st_mode & 0o77] == []


def doctor(data, **variables):
    command = [*TUTEE, "doctor", "--preset", "light", "--data", str(data)]
    result = subprocess.run(command, capture_output=True, text=True, env=environment(**variables))
    problems = [line for line in result.stdout.splitlines() if line.startswith("PROBLEM")]
    assert (result.returncode, result.stderr) == (int(bool(problems)), "")
    return result.stdout, problems


def test_the_doctor_passes_a_sound_setup(make_engine):
    with FakeTelegram() as telegram:
        report, problems = doctor(make_engine().config.data, **telegram.environment)
    assert problems == [] and "@fake_tutee_bot" in report
    assert [method for method, _ in telegram.calls] == ["getMe"]


def test_the_doctor_says_what_to_do(tmp_path):
    (tmp_path / "tutee.db").write_bytes(b"ruined" * 1000)
    (tmp_path / "tutee.db").chmod(0o644)
    with FakeTelegram() as telegram:
        wrong = telegram.environment | {"TELEGRAM_BOT_TOKEN": "4242:a-secret-that-is-wrong"}
        report, problems = doctor(tmp_path, **wrong, TUTEE_MODELS=str(tmp_path / "none"))
    advice = ["BotFather", "huggingface.co", "chmod", "tutee restore"]
    assert all(words in line for words, line in zip(advice, problems, strict=True))
    assert "a-secret" not in report


def test_the_doctor_flags_backups_that_have_never_worked(tmp_path):
    config = load_config(tmp_path)
    with closing(Store(config.database)) as store, store.transaction() as db:
        add_turn(db, "a", "hello", age=3 * 86_400)
    with pytest.raises(TuteeError, match="None has been made in 72 hours"):
        _backups(config)
    config.backups.write_text("a file in the folder's place")
    with pytest.raises(TuteeError, match=r"Cannot write in .* set tutee\.backup_folder"):
        _backups(config)
    config.backups.unlink()
    made = backups.make(config)
    assert str(made) in _backups(config)


# Python reports connections, look-ups and imports to an audit hook, whichever library makes them.
WATCHED = """
import sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        print("CONTACT", *arguments[1][:2], file=sys.stderr)
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        print("CONTACT", *arguments[:2], file=sys.stderr)
    elif event == "import" and arguments[0] == "torch":
        print("TORCH", file=sys.stderr)
sys.addaudithook(watch)
sys.modules["uvloop"] = None  # Its sockets are made in C, where the hook cannot see them.
from bot.cli import main
main()
"""


def test_serving_contacts_only_the_bot_api_and_imports_no_torch(serve, monkeypatch, tmp_path):
    monkeypatch.setattr("tests.processes.TUTEE", [sys.executable, "-c", WATCHED])
    (tmp_path / "open.yml").write_text("tutee: {open_to_all: true, policy: imitation}")
    with (
        FakeTelegram() as telegram,
        serve("--config", tmp_path / "open.yml", env=telegram.environment) as server,
    ):
        chat = telegram.private_chat()
        chat.send_photo(picture("cube1"), "this is a cube")
        asked = chat.next()
        chat.press(asked, asked.buttons[0])
        assert "cube" in chat.next().text
        # With a photo left unnamed, the policy's network runs after the next lesson.
        for name in ("mibble1", "cone1"):
            chat.send_photo(picture(name))
            chat.next()
        chat.send("this is a cone")
        assert "cone" in chat.next().text
        assert server.stop() == 0
    assert "TORCH" not in server.errors
    lines = server.errors.replace("b'", "").replace("'", "").splitlines()
    contacted = {":".join(line.split()[1:]) for line in lines if line.startswith("CONTACT")}
    assert contacted == {telegram.url.removeprefix("http://")}
