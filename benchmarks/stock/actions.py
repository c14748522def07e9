"""The stock bot's action server: torchvision's VGG-16, IKNN-SVM and SQLite behind `rasa_sdk`.

Usage: python -m benchmarks.stock.actions FOLDER. It prints its port on loopback when ready.
"""

import asyncio
import socket
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from rasa_sdk import Action, Tracker
from rasa_sdk.endpoint import create_app
from sqlite_utils import Database
from torchvision.models import VGG16_Weights

from learner.convert import Vgg
from learner.heads import NeighbourSvmHead
from learner.models import download


@dataclass
class Chat:
    #: The name and vector of each taught photo.
    taught: dict[int, tuple[str, np.ndarray]] = field(default_factory=dict)
    latest: tuple[int, np.ndarray] | None = None

    def guess(self) -> str | None:
        if not (self.taught and self.latest):
            return None
        names, vectors = zip(*sorted(self.taught.values(), key=lambda pair: pair[0]), strict=True)
        known, labels = np.unique(names, return_inverse=True)
        scores = NeighbourSvmHead(np.array(vectors), labels).weigh(self.latest[1][None]).scores
        return str(known[scores.argmax()])


class Memory:
    def __init__(self, folder: Path) -> None:
        # On a processor, this layout is the faster one for convolutions.
        network: Any = Vgg(download("vgg16")).eval()
        self._network = network.to(memory_format=torch.channels_last)
        self._transform = VGG16_Weights.IMAGENET1K_V1.transforms()
        self._db = Database(folder / "stock.db")
        self._db.enable_wal()
        self._photos = self._db.table("photos")
        columns = {"id": int, "chat": str, "name": str, "jpeg": bytes, "vector": bytes}
        self._photos.create(columns, pk="id")
        self._chats: dict[str, Chat] = defaultdict(Chat)

    async def chat(self, tracker: Tracker, name: str | None = None) -> Chat:
        """The sender's chat, with any photo of this message stored. `name` names its latest."""
        chat = self._chats[tracker.sender_id]
        if path := tracker.latest_message["metadata"].get("photo"):
            # On a thread, so that other chats' texts need not wait.
            vector = await asyncio.to_thread(self._encode, path)
            row = {"chat": tracker.sender_id, "name": name, "jpeg": Path(path).read_bytes()}
            photo = self._photos.insert(row | {"vector": vector.tobytes()}).last_pk
            assert isinstance(photo, int)
            chat.latest = photo, vector
        elif name and chat.latest:
            self._photos.update(chat.latest[0], {"name": name})
        if name and chat.latest:
            chat.taught[chat.latest[0]] = name, chat.latest[1]
        return chat

    def _encode(self, path: str) -> np.ndarray:
        with Image.open(path) as image, torch.inference_mode():
            image.draft("RGB", (256, 256))
            pixels = self._transform(image.convert("RGB"))[None]
            return self._network(pixels.contiguous(memory_format=torch.channels_last))[0].numpy()


memory: Memory


def _name(tracker: Tracker) -> str | None:
    return next(tracker.get_latest_entity_values("name"), "").lower() or None


class Teach(Action):
    def name(self) -> str:
        return "action_teach"

    async def run(self, dispatcher: Any, tracker: Tracker, domain: Any) -> list[Any]:
        chat = await memory.chat(tracker, name := _name(tracker))
        dispatcher.utter_message(f"Got it: {name}." if name and chat.latest else "What is it?")
        return []


class Name(Action):
    def name(self) -> str:
        return "action_name"

    async def run(self, dispatcher: Any, tracker: Tracker, domain: Any) -> list[Any]:
        guess = (await memory.chat(tracker)).guess()
        dispatcher.utter_message(f"That is: {guess}." if guess else "I know nothing yet.")
        return []


class Verify(Action):
    def name(self) -> str:
        return "action_verify"

    async def run(self, dispatcher: Any, tracker: Tracker, domain: Any) -> list[Any]:
        guess = (await memory.chat(tracker)).guess()
        dispatcher.utter_message("Yes." if guess and guess == _name(tracker) else "No.")
        return []


class Show(Action):
    def name(self) -> str:
        return "action_show"

    async def run(self, dispatcher: Any, tracker: Tracker, domain: Any) -> list[Any]:
        taught, wanted = (await memory.chat(tracker)).taught, _name(tracker)
        if photos := [photo for photo, (name, _) in taught.items() if name == wanted]:
            dispatcher.utter_message(f"Here is one: {wanted}.", image=str(photos[-1]))
        else:
            dispatcher.utter_message("I have no photo of that.")
        return []


class List(Action):
    def name(self) -> str:
        return "action_list"

    async def run(self, dispatcher: Any, tracker: Tracker, domain: Any) -> list[Any]:
        names = sorted({name for name, _ in (await memory.chat(tracker)).taught.values()})
        dispatcher.utter_message(f"I know: {', '.join(names) or 'nothing'}.")
        return []


if __name__ == "__main__":
    memory = Memory(Path(sys.argv[1]))
    # The stock command would listen on every address.
    listener = socket.create_server(("127.0.0.1", 0))
    app = create_app(sys.modules[__name__], cors_origins=[])
    print(listener.getsockname()[1], flush=True)
    app.run(sock=listener, access_log=False)
