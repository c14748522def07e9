"""Both ports of a server in this process, so that a test can open studies on it."""

import asyncio
import threading
from contextlib import contextmanager
from itertools import count

import httpx

from bot import server
from bot.config import load_config
from bot.engine import Engine
from tests.bot.activities.study.studies import opened, small
from tests.nginx import free_port, nginx

#: Browsers take any name under localhost to loopback, but to Tutee it is a public name.
NAME = "study.localhost"
_HOST = "proxy_set_header Host $host;"
_FORWARDED = "proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
_MODERN = "proxy_http_version 1.1;"
#: Each proxy's location, the port that it leads to, the path there, and its other settings.
PROXIES = {
    "documented": ("/tutee/", "public", "/", _HOST),
    "public, bare": ("/", "public", "", ""),
    "public, no sign of a proxy": ("/tutee/", "public", "/", _MODERN),
    "main, bare": ("/", "main", "", ""),
    "main, usual": ("/tutee/", "main", "/", _MODERN + _HOST + _FORWARDED),
    "main, host only": ("/", "main", "", _MODERN + _HOST),
    "main, forwarded only": ("/tutee/", "main", "/", _MODERN + _FORWARDED),
}


class Site:
    def __init__(self, models, data, **more):
        self.ports = {"main": free_port(), "public": free_port(), "proxy": free_port()}
        self.origin = f"http://{NAME}:{self.ports['proxy']}"
        settings = {"port": self.ports["main"], "public_url": f"{self.origin}/tutee"}
        settings |= {"messages_per_minute": 60, **more}
        self.config = load_config(data, preset="light", **settings)
        self._models, self._names = models, count()
        self.client = httpx.Client(
            base_url=f"http://127.0.0.1:{self.ports['public']}/s/api", trust_env=False, timeout=60
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.client.close()
        self.stop()

    def start(self):
        self.engine = Engine(self.config, self._models)
        self._pages = list(map(server.Pages, server.create_apps(self.engine, lambda: True)))
        sockets = [[server.listen(self.ports[which])] for which in ("main", "public")]

        ready = threading.Event()

        async def serve():
            self.loop = asyncio.get_running_loop()
            ready.set()
            await asyncio.gather(*map(server.Pages.serve, self._pages, sockets))

        self._thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
        self._thread.start()
        ready.wait()

    def stop(self):
        for pages in self._pages:
            pages.stop()
        self._thread.join()
        self.engine.close()

    def open(self, purpose="live", **changes):
        return opened(self.engine, small(name=f"study-{next(self._names)}", **changes), purpose)

    def enter(self, study, query=""):
        return self.client.post(f"/door/{study.code}?{query}")

    @contextmanager
    def behind_nginx(self, folder):
        ports = {name: free_port() for name in PROXIES} | {"documented": self.ports["proxy"]}
        servers = {
            ports[name]: f"location {location} {{"
            f" proxy_pass http://127.0.0.1:{self.ports[which]}{path}; {more} }}"
            for name, (location, which, path, more) in PROXIES.items()
        }
        with nginx(folder, servers):
            yield ports


class Guest:
    """A participant who uses the page's API. `received` is all that it has told them."""

    def __init__(self, site, study, query=""):
        self.client, self.received = site.client, ""
        self.token = site.enter(study, query).json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.say("/start")

    def get(self, path):
        return self.client.get(path, headers=self.headers)

    def post(self, path, **body):
        return self.client.post(path, headers=self.headers, **body)

    def say(self, text="", *picks, **fields):
        sent = self.post("/messages", json={"text": text, "picks": picks, **fields})
        chat = self.get("/chat")
        self.received += sent.raise_for_status().text + chat.text
        self.chat = chat.json() if chat.is_success else None
        return self

    def press(self, *labels):
        for label in labels:
            replies = [reply for turn in self.chat["turns"] for reply in turn["replies"]]
            buttons = {b["text"]: b["id"] for reply in replies for b in reply["buttons"]}
            self.say(press=buttons[label])
        return self

    def begin(self):
        return self.press("I agree", "Continue", "Begin")
