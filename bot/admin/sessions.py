"""Who is logged in. It is kept only in memory, so no file or backup holds a session."""

import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path

from starlette.requests import Request

from bot.admin import accounts
from bot.admin.accounts import Account

LIFE_SECONDS = 12 * 3600
MOST_FOR_AN_ACCOUNT = 20


@dataclass
class Session:
    account: Account
    ends: float
    token: str = field(default_factory=secrets.token_urlsafe, repr=False)
    #: What a form or a script must send back, and another site's page cannot know.
    csrf: str = field(default_factory=secrets.token_urlsafe, repr=False)
    #: For the next page to show.
    notice: str | None = None


class Sessions:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._open: dict[str, Session] = {}

    def begin(self, account: Account) -> Session:
        theirs = [each for each in self._open.values() if each.account.name == account.name]
        if len(theirs) >= MOST_FOR_AN_ACCOUNT:
            self.end(theirs[0])
        session = Session(account, time.time() + LIFE_SECONDS)
        self._open[session.token] = session
        return session

    def of(self, request: Request) -> Session | None:
        """A session ends when its account changes in any way, even by another process."""
        session = self._open.get(request.cookies.get(cookie_name(request), ""))
        if session is None or time.time() >= session.ends:
            return None
        now = accounts.read(self._data).get(session.account.name)
        return session if now == session.account else None

    def end(self, session: Session) -> None:
        self._open.pop(session.token, None)


def cookie_name(request: Request) -> str:
    """A host's ports share their cookies, and two Tutees must not log each other out."""
    return f"tutee-{request.url.port or 80}"
