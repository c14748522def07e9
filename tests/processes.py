"""Run the real `tutee` command."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
TUTEE = [sys.executable, "-c", "from bot.cli import main; main()"]


def environment(**extra):
    """Ours, less anything that could reach the developer's own bot, data or browser."""
    hidden = ("TELEGRAM_", "TUTEE_DATA", "TUTEE_CONFIG", "BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}
    assert "TELEGRAM_BOT_TOKEN" not in extra or "TELEGRAM_API_URL" in extra
    return kept | {"PYTHONPATH": str(ROOT)} | extra


def tutee(*arguments, stdin="", cwd=None):
    return subprocess.run(
        [*TUTEE, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        env=environment(),
        cwd=cwd,
        timeout=300,
    )


class Server:
    """A `tutee serve` process on a free port. `link` is its chat page's address."""

    def __init__(self, data, arguments=(), env=None):
        self.data = data
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115
        command = ["serve", "--preset", "light", "--port", "0", "--data", data, *arguments]
        self.process = subprocess.Popen(
            [*TUTEE, *map(str, command)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env=environment(**(env or {})),
        )
        self.link, self.console = self.next_link(), self.next_link()

    def next_link(self):
        """Wait for the next line that it prints. Empty if it has ended."""
        return self.process.stdout.readline().strip().rpartition(" ")[2]

    @property
    def errors(self):
        """All that it has written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
