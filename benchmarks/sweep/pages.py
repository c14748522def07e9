"""Each page and form of the console, over HTTP, with the two sizes taking turns."""

import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import httpx
from starlette.routing import Route

from benchmarks.large_chat import NAMES
from benchmarks.sweep.timings import Timings
from benchmarks.sweep.worlds import CHATS, World
from bot.activities.study import opening
from bot.admin import pseudonyms
from bot.admin.annotate import queries as annotation
from bot.admin.app import create_app
from bot.admin.studies.downloads import FILES
from bot.models import load_models
from bot.store import access, blocks, concepts, identities, log, participants, versions
from bot.store import examples as stored_examples
from tests.bot.admin.hosting import PASSWORD, Hosted

REPEATS = 3
SENTENCES = 100
#: These need a retrained model.
SLOW = {
    "POST /language/train",
    "GET /language/models/{model}",
    "GET /language/models/{model}/progress",
    "POST /language/models/{model}/promote",
    "POST /language/rollback",
}


@dataclass(frozen=True)
class Visit:
    #: The method and the path as the console lists them, and perhaps a query.
    route: str
    #: A pattern that the page must hold. For a form, that is the page that it leads to.
    expected: str
    form: dict[str, Any] = field(default_factory=dict)
    file: bytes | None = None


class Admin:
    """Logged in to one console. `ids` fills the gaps in a route."""

    def __init__(self, stack: ExitStack, site: Hosted, scale: int) -> None:
        self.site, self.scale, self.db = site, scale, site.engine.store.db
        self.client = stack.enter_context(closing(site.visitor("admin")))
        self.page = ""
        ids = identities.find(self.db, CHATS["Telegram"])
        assert ids
        self.study = opening.find(self.db, "small", "live")
        concept = min(concepts.concepts(self.db, ids.knowledge))
        self.ids: dict[str, object] = {
            **{"chat": ids.chat, "person": ids.person, "study": self.study.id, "concept": concept},
            "photo": concepts.labels_of_concept(self.db, concept)[0]["photo_id"],
            "turn": log.first_since(self.db, 0) + 100,
        }

    def open(self, visit: Visit) -> httpx.Response:
        method, path = visit.route.format_map(self.ids).split()
        files = {"file": ("sentences.txt", visit.file)} if visit.file else None
        url = f"/admin{path}".removesuffix("/")
        response = self.client.request(method, url, data=visit.form, files=files)
        self.page = response.text
        return response

    def wait_for(self, route: str, expected: str) -> None:
        """For work that goes on in the background, and is not timed."""
        deadline = time.monotonic() + 600
        while expected not in self.open(Visit(route, "")).text:
            assert time.monotonic() < deadline, f"{route} never showed {expected}"
            time.sleep(0.5)


def _reviewing(admin: Admin) -> Iterator[Visit]:
    yield Visit("GET /", "/admin/chats/")
    yield Visit("GET /?intent=rename&below=0.9", "/admin/chats/")
    yield Visit("GET /search?words=heirloom", "<mark>heirloom")
    yield Visit("GET /chats/{chat}", "drill")
    yield Visit("POST /chats/{chat}/flag", "(?i)unflag|flagged", {"flagged": 1})
    yield Visit("POST /chats/{chat}/note", "Look again", {"note": "Look again"})
    yield Visit("POST /chats/{chat}/review", "reviewed", {"seen": log.newest(admin.db)})
    yield Visit("POST /turns/{turn}/fix", "alias", {"intent": "alias"})
    example = {"intent": "greeting", "text": "a very good morning to you"}
    yield Visit("POST /turns/{turn}/example", "is kept", example)
    yield Visit("GET /photos/{photo}", "JFIF")
    yield Visit("GET /overview", "<svg")
    yield Visit("GET /chats/{chat}/knowledge", NAMES[0])
    yield Visit("GET /chats/{chat}/knowledge/concepts/{concept}", "/admin/photos/")
    for view, expected in (("confusions", "onfus"), ("corrected", "orrect"), ("unnamed", "name")):
        yield Visit(f"GET /chats/{{chat}}/knowledge/{view}", expected)
    yield Visit("GET /audit", "flagged")


def _annotating(admin: Admin) -> Iterator[Visit]:
    def form(**fields: Any) -> dict[str, Any]:
        return {"revision": annotation.sets(admin.db)[0][0].revision, **fields}

    verbs = ("order", "return", "repair", "paint", "borrow")
    lines = [f"how do I {verb} a {name}" for name, verb in product(NAMES, verbs)]
    file = "\n".join(lines[: SENTENCES * admin.scale]).encode()
    yield Visit("POST /annotate/file", '"page"', {"trains": 1}, file)
    admin.ids["set"] = annotation.sets(admin.db)[0][0].id
    admin.wait_for("GET /annotate/{set}", 'name="shown"')
    yield Visit("GET /annotate/{set}/progress", '"done":true')
    yield Visit("GET /annotate/{set}", 'name="shown"')
    shown, kind = (re.findall(rf'name="{n}" value="(\w+)"', admin.page) for n in ("shown", "kind"))
    decision = form(shown=shown, yes=shown, kind=kind[0], label="errands")
    yield Visit("POST /annotate/{set}/decide", "errands", decision)
    written = form(sentences="could someone fetch the post", **{"for": "errands"})
    yield Visit("POST /annotate/{set}/write", "Added 1 example", written)
    yield Visit("POST /annotate/{set}/undo", "Undone", form())
    yield Visit("POST /annotate/{set}/rename", "is now chores", form(old="errands", new="chores"))
    yield Visit("GET /annotate/{set}/labels", "chores")
    yield Visit("GET /annotate/{set}/nlu.yml", 'intent: "chores"')
    yield Visit("GET /annotate/{set}/guidelines.md", "chores")
    yield Visit("POST /annotate/{set}/mode", 'name="shown"', form())
    yield Visit("GET /annotate", "sentences.txt")
    yield Visit("POST /annotate/{set}/delete", "Deleted", {"untrain": 1})


def _annotating_the_log(admin: Admin) -> Iterator[Visit]:
    yield Visit("POST /annotate/log", "Not understood")
    admin.ids["set"] = annotation.sets(admin.db)[0][0].id
    admin.wait_for("GET /annotate/{set}", 'name="shown"')
    yield Visit("GET /annotate/{set}?from=log", 'name="shown"')
    yield Visit("POST /annotate/{set}/newer", "end of the log", {"revision": 0})


def _language(admin: Admin) -> Iterator[Visit]:
    example = {"sentences": "when do you open", "label": "hours"}
    yield Visit("POST /language/examples", "Saved 1 example", example)
    yield Visit("POST /language/replies", "is saved", {"label": "hours", "reply": "At nine."})
    yield Visit("GET /language", "when do you open")
    admin.ids["example"] = stored_examples.every(admin.db)[-1].id
    yield Visit("POST /language/examples/{example}/remove", "Removed")


def _training(admin: Admin) -> Iterator[Visit]:
    yield Visit("POST /language/train", "Model")
    admin.ids["model"] = versions.every(admin.db)[0].id
    admin.wait_for("GET /language/models/{model}/progress", '"done":true')
    yield Visit("GET /language/models/{model}/progress", '"done":true')
    yield Visit("GET /language/models/{model}", "(?i)promote")
    yield Visit("POST /language/models/{model}/promote", "is serving now", {"even_if_worse": 1})
    yield Visit("POST /language/rollback", "Rolled back")


def _studies(admin: Admin) -> Iterator[Visit]:
    who = participants.of_study(admin.db, admin.study.id)[0].pseudonym
    yield Visit("GET /studies", "small")
    yield Visit("GET /studies/{study}", "small")
    yield Visit("GET /studies/{study}/now", who)
    yield Visit("POST /studies/{study}/exclusion", "Too quick", {"who": who, "reason": "Too quick"})
    for name, expected in zip(FILES, ("curious", "tabular", "participants.csv"), strict=True):
        admin.ids["file"] = name
        yield Visit(f"GET /studies/{{study}}/files/{{file}}?{name}", expected)


def _people(admin: Admin) -> Iterator[Visit]:
    yield Visit("GET /people", "/admin/people/")
    yield Visit("GET /people/{person}", "(?i)block")
    yield Visit("POST /people/{person}/block", "Blocked")
    admin.ids["block"] = blocks.every(admin.db)[0]["id"]
    yield Visit("POST /blocks/{block}/lift", "Unblocked")
    yield Visit("GET /people/{person}/erase", "confirm")
    yield Visit("POST /invites", "Made an invite", {"note": "A class"})
    yield Visit("GET /invites", "A class")
    yield Visit(
        "POST /invites/revoke", "(?i)revoked", {"code": access.invites(admin.db)[-1]["code"]}
    )


def _leaving(admin: Admin) -> Iterator[Visit]:
    name = pseudonyms.person(admin.db, int(str(admin.ids["person"])))
    yield Visit("POST /people/{person}/erase", "Erased", {"confirm": name})
    yield Visit("POST /logout", "Password")
    yield Visit("GET /login", "Password")
    yield Visit("POST /login", "Log out", {"name": "admin", "password": PASSWORD})


def run(both: list[World], slow: bool) -> list[str]:
    timings, models, visited = Timings(), load_models(both[0].config), set()
    tours = [_reviewing, _annotating, _language, _studies, _people] * REPEATS
    with ExitStack() as stack:
        sites = [stack.enter_context(Hosted(models, world.data)) for world in both]
        admins = [Admin(stack, site, w.scale) for site, w in zip(sites, both, strict=True)]
        for tour in [*tours, _annotating_the_log, *[_training] * slow, _leaving]:
            for visits in zip(*map(tour, admins), strict=True):
                for admin, visit in zip(admins, visits, strict=True):
                    visited.add(visit.route.partition("?")[0])
                    started = time.perf_counter()
                    response = admin.open(visit)
                    seconds, what = time.perf_counter() - started, f"{visit.route}, {admin.scale}x"
                    expected = visit.expected if response.is_success else "a page, not a refusal"
                    if timings.check(what, expected, response.text):
                        timings.add(f"`{visit.route}`", admin.scale, seconds)
        unknown = _routes(sites[0]) - visited - SLOW
    timings.print("Console, median ms", "Request")
    return [*timings.problems, *(f"The sweep does not know {each}." for each in sorted(unknown))]


def _routes(site: Hosted) -> set[str]:
    return {
        f"{method} {route.path.removeprefix('/admin') or '/'}"
        for route in create_app(site.engine).routes
        if isinstance(route, Route) and "/static/" not in route.path
        for method in (route.methods or set()) - {"HEAD"}
    }
