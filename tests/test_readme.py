"""Follow the README: its commands through the real launcher, and its dialogue on their page."""

import base64
import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.processes import ROOT, TUTEE, environment
from tests.readme import README, dialogue

START, TEST = re.search(r"```sh\n(.*?)\n```", README.read_text("utf-8"), re.DOTALL)[1].splitlines()


def script(path, *command):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    path.chmod(0o700)


@pytest.fixture
def follow(tmp_path):
    """Starts a line of the README in a stand-in for a clone.

    Its .venv hands over to the packages that run this test, and its installer does nothing, so
    that no test downloads or changes them.
    """
    clone = tmp_path / "clone"
    script(clone / ".venv/bin/python", sys.executable)
    script(clone / ".venv/bin/tutee", *TUTEE)
    script(tmp_path / "bin/uv", "true")
    for entry in ROOT.glob("[!.]*"):
        (clone / entry.name).symlink_to(entry)
    (tmp_path / "settings.yml").write_text("tutee: {preset: light, port: 0}")
    variables = environment(
        PATH=f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}",
        TUTEE_DATA=str(tmp_path / "data"),
        TUTEE_CONFIG=str(tmp_path / "settings.yml"),
    )

    @contextmanager
    def start(line, *more):
        command = [*shlex.split(line, comments=True), *more]
        with subprocess.Popen(
            command, cwd=clone, env=variables, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    return start


def without_percentages(reply):
    """The README shows the default preset's, and tests have the light one."""
    return re.sub(r"\d+%", "%", reply)


def test_the_first_command_serves_a_page_that_holds_the_dialogue(follow, models):
    with follow(START) as server:
        origin, key = server.stdout.readline().split()[-1].split("/#key=")
        headers = {"Authorization": f"Bearer {key}"}
        with httpx.Client(base_url=origin, headers=headers, trust_env=False, timeout=60) as page:
            assert "Tutee" in page.get("/").text
            assert dialogue()
            for photo, words, reply in dialogue():
                message = {"text": words, "photos": []}
                if photo:
                    pick = {"gallery": "toys", "class": photo[0], "index": photo[1]}
                    jpeg = page.get("/api/galleries/photo", params=pick).raise_for_status().content
                    message["photos"] = [{"data": base64.b64encode(jpeg).decode()}]
                turn = page.post("/api/messages", json=message).raise_for_status().json()
                said = " ".join(each["text"] for each in turn["replies"])
                assert without_percentages(said) == without_percentages(reply)


def test_the_second_command_finds_the_tests(follow, request):
    """It only collects them, as running them would run this one again."""
    with follow(TEST, "--collect-only", "-q", "tests/test_readme.py") as run:
        assert request.node.name in run.stdout.read()
        assert run.wait() == 0
