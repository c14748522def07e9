"""Chats that hold given trees, so that tests of running do not hang on how words are parsed."""

import io
import json
import zipfile

from bot.messages import Bundle
from bot.store import identities, routines


def say(text):
    return {"do": "say", "text": text}


def manual(text):
    return {"do": "manual", "text": text}


def repeat(times, *steps):
    return {"do": "repeat", "times": times, "steps": list(steps)}


def if_it_is(thing, then, otherwise):
    return {"do": "if", "is": thing, "negated": False, "then": [then], "else": [otherwise]}


def call(name):
    return {"do": "call", "routine": name}


def routine(name, *steps, trigger=None):
    return {"name": name, "trigger": trigger, "steps": list(steps)}


def give(chat, *trees):
    """By importing a zip that holds them."""
    manifest = {"format": "tutee-collection", "version": 1, "concepts": [], "routines": trees}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("tutee-manifest.json", json.dumps(manifest))
    chat.send(imports=(Bundle.of(file.getvalue(), "routines.zip"),))
    return chat


def held(chat):
    db = chat.engine.store.db
    found = routines.read(db, identities.find(db, chat.address).knowledge)
    return {name: each.to_json() for name, each in found.items()}


def texts(chat):
    return [reply.text for reply in chat.replies]
