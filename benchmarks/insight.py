"""The overview on 1,000,000 turns, and a chat's knowledge on 5,000 photos, over HTTP."""

import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import numpy as np
from sqlite_utils import Database

from benchmarks.tables import print_table
from bot.config import load_config
from bot.messages import Address
from bot.models import load_models
from bot.store import concepts, conversations, identities, photos
from tests.bot.admin.hosting import Client, Hosted

TURNS, CHATS, DAYS = 1_000_000, 2000, 90
PHOTOS, CONCEPTS, DIMENSIONS = 5000, 200, 384


def fill_log(db: Database) -> None:
    addresses = (Address("telegram", str(number), str(number)) for number in range(CHATS))
    chats = [identities.ensure(db, address, "light") for address in addresses]
    db.execute(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT :turns)"
        " INSERT INTO turns (chat_id, person_id, at, text, intent, milliseconds, not_understood,"
        " corrected) SELECT 1 + n / 10 % :chats, 1 + n / 10 % :chats, :now - (:turns - n) * :gap,"
        " 'this is a thing' || n, 'description', 5 + n * 7919 % 1000 / 9.0, n % 31 = 0, n % 97 = 0"
        " FROM numbers",
        {"turns": TURNS, "chats": CHATS, "now": time.time(), "gap": DAYS * 86_400 / TURNS},
    )
    for ids in chats:
        conversations.recount(db, ids.chat)


def fill_knowledge(db: Database, encoder: str) -> None:
    """Random vectors round a centre for each concept, loose enough that some are confused."""
    ids = identities.ensure(db, Address("telegram", "0", "0"), "light")
    chance = np.random.default_rng(0)
    for concept in range(1, CONCEPTS + 1):
        row = (concept, ids.knowledge, ids.person, f"thing{concept}")
        db.execute("INSERT INTO concepts VALUES (?, ?, ?, ?, 'a')", row)
        centre = chance.normal(size=DIMENSIONS)
        for number in range(PHOTOS // CONCEPTS):
            photo = photos.add(db, ids, f"{concept} {number}", b"")
            vector = centre + 4 * chance.normal(size=DIMENSIONS)
            photos.set_vector(db, photo, encoder, vector / np.linalg.norm(vector))
            db.execute("INSERT INTO labels VALUES (NULL, ?, ?, ?, 1)", (photo, concept, ids.person))


def milliseconds(client: Client, path: str) -> float:
    started = time.perf_counter()
    client.get(f"/admin{path}").raise_for_status()
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        models = load_models(load_config(Path(scratch), preset="light"))
        with Hosted(models, Path(scratch)) as site, closing(site.visitor("admin")) as client:
            with site.engine.store.transaction() as db:
                fill_log(db)
                fill_knowledge(db, models.encoder.name)
            rows: list[list[object]] = []
            for days in (1, 7, 30, 365):
                path = f"/overview?since={date.today() - timedelta(days - 1)}"
                rows.append([days, median(milliseconds(client, path) for _ in range(3))])
            print_table("Overview", ["Days", "ms"], rows)
            rows = []
            for view in ("", "/concepts/1", "/confusions"):
                path, rounds = f"/chats/1/knowledge{view}", []
                for _ in range(3):
                    with site.engine.store.transaction() as db:
                        concepts.advance_revision(db, 1)
                    rounds.append([milliseconds(client, path), milliseconds(client, path)])
                rows.append([path, *np.median(rounds, axis=0)])
            print_table("Knowledge", ["Page", "After a lesson, ms", "Again, ms"], rows)


if __name__ == "__main__":
    main()
