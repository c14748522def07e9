"""One way to talk to a real process over each channel, as far as the end of its answer."""

import base64
import io
import json
import subprocess
import time
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import httpx

from benchmarks.sweep.worlds import CHATS, World
from bot.store import Store
from tests.fake_telegram.chats import Chat, Sent
from tests.processes import TUTEE, environment

PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Message:
    text: str = ""
    photos: tuple[Path, ...] = ()
    zip: Path | None = None
    #: The text of one of the last answer's buttons.
    press: str | None = None


@dataclass
class Answer:
    seconds: float
    texts: list[str]
    buttons: list[str]
    zips: list[bytes] = field(default_factory=list)

    def __str__(self) -> str:
        counts = [len(zipfile.ZipFile(io.BytesIO(file)).namelist()) for file in self.zips]
        return "\n".join([*self.texts, *(f"<zip of {count} files>" for count in counts)])


class Line(Protocol):
    def send(self, message: Message) -> Answer: ...


class Telegram:
    """Timed from the update reaching the fake to the last reply doing so."""

    def __init__(self, chat: Chat, store: Store) -> None:
        self._chat, self._outbox = chat, store.db.table("outbox")
        self._offers: dict[str, tuple[Sent, dict[str, Any]]] = {}

    def send(self, message: Message) -> Answer:
        chat, jpegs = self._chat, [photo.read_bytes() for photo in message.photos]
        before, started = len(chat.sent), time.monotonic()
        if message.press:
            chat.press(*self._offers[message.press])
        elif message.zip:
            chat.send_file(message.zip.read_bytes(), message.zip.name)
        elif len(jpegs) > 1:
            chat.send_album(jpegs, [message.text])
        elif jpegs:
            chat.send_photo(jpegs[0], message.text)
        else:
            chat.send(message.text)
        while len(chat.sent) == before or self._outbox.count:
            if time.monotonic() > started + PATIENCE_SECONDS:
                raise TimeoutError(f"No answer to {message}.")
            time.sleep(0.005)
        sent = chat.sent[before:]
        self._offers = {button["text"]: (each, button) for each in sent for button in each.buttons}
        zips = [each.document for each in sent if each.document]
        return Answer(sent[-1].at - started, [each.text for each in sent], [*self._offers], zips)


class _Json:
    """The two channels that answer with a turn's JSON."""

    _offers: dict[str, str]

    def _answer(self, started: float, outcome: dict[str, Any], zips: list[bytes]) -> Answer:
        seconds, replies = time.monotonic() - started, outcome["replies"]
        self._offers = {each["text"]: each["id"] for reply in replies for each in reply["buttons"]}
        return Answer(seconds, [reply["text"] for reply in replies], [*self._offers], zips)


class Browser(_Json):
    """The requests that the owner's page makes for one message, less its photos' previews."""

    def __init__(self, client: httpx.Client) -> None:
        self._client = client

    def send(self, message: Message) -> Answer:
        client, started = self._client, time.monotonic()
        if message.zip:
            sent = client.post("/import", content=message.zip.read_bytes())
        else:
            clean = [client.post("/clean", content=photo.read_bytes()) for photo in message.photos]
            photos = [{"data": base64.b64encode(each.content).decode()} for each in clean]
            press = self._offers[message.press] if message.press else ""
            body = {"text": message.text, "photos": photos, "press": press}
            sent = client.post("/messages", json=body)
        outcome = sent.raise_for_status().json()
        client.get("/chat", params={"after": outcome["turn"] - 1}).raise_for_status()
        zips = [
            client.get("/my-data" if "personal" in reply else "/export").content
            for reply in outcome["replies"]
            if reply.get("export")
        ]
        return self._answer(started, outcome, zips)


class Participant:
    """The requests that a study's page makes for one message."""

    def __init__(self, client: httpx.Client) -> None:
        self._client = client
        self._offers: dict[str, str] = {}
        self._seen = 0

    def send(self, message: Message) -> Answer:
        started, press = time.monotonic(), self._offers[message.press] if message.press else ""
        body = {"text": message.text, "press": press}
        self._client.post("/messages", json=body).raise_for_status()
        turn = self._client.get("/chat", params={"after": self._seen}).json()["turns"][-1]
        self._seen, replies = turn["id"], turn["replies"]
        self._offers = {each["text"]: each["id"] for reply in replies for each in reply["buttons"]}
        texts = [reply["text"] for reply in replies]
        return Answer(time.monotonic() - started, texts, [*self._offers])


class Terminal(_Json):
    def __init__(self, world: World) -> None:
        options = ["--data", str(world.data), "--config", str(world.settings)]
        self._process = subprocess.Popen(
            [*TUTEE, "chat", "--json", "--chat", CHATS["Terminal"].chat, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=world.folder,
            env=environment(),
        )

    def send(self, message: Message) -> Answer:
        assert self._process.stdin and self._process.stdout
        line = {
            "text": message.text,
            "photos": message.photos,
            "import": message.zip,
            "press": message.press and self._offers[message.press],
        }
        started = time.monotonic()
        print(json.dumps(line, default=str), file=self._process.stdin, flush=True)
        outcome = json.loads(self._process.stdout.readline())
        zips = [Path(reply["file"]).read_bytes() for reply in outcome["replies"] if "file" in reply]
        return self._answer(started, outcome, zips)

    def close(self) -> None:
        self._process.communicate()
