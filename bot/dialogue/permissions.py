"""What a person may do: as a member of a group, and within an activity that limits them."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

from sqlite_utils import Database

from bot.dialogue.workshop import Workshop
from bot.store import routines, teachers
from bot.store.events import Event


class Refused(Exception):
    """Rolls the turn back, and answers with this response."""

    def __init__(self, response: str, **values: Any) -> None:
        super().__init__(response)
        self.response, self.values = response, values


@dataclass(frozen=True)
class Permissions:
    db: Database
    person: int
    workshop: Workshop
    #: As in `Incoming`. Few turns depend on it, so only those ask, and the answer is never stale.
    is_admin: Callable[[], Awaitable[bool | None]] | None
    may_learn: bool = True
    #: The only intents and skills that are allowed. None allows all.
    only: frozenset[str] | None = None

    @property
    def admin(self) -> bool:
        """True for the one person of a private chat, and for a group's admin once that is known."""
        return self.is_admin is None or self.workshop.done.get("admin") is True

    def allows(self, skill: str) -> bool:
        """An intent, or one of Tutee's own habits: `grouping`, `challenges`, `fixed_replies`."""
        return self.only is None or skill in self.only

    def check_change(self, event: Event) -> None:
        """Every change passes through here, so no action can forget to ask."""
        if event.changes and not self.may_learn:
            raise Refused("not_learning")
        if not self.admin and teachers.overrules_another(self.db, self.person, event.changes):
            self._refuse_unless_admin("not_yours")

    def check_forgetting(self, concepts: Iterable[int], its_routines: Iterable[int] = ()) -> None:
        """So that nobody is asked to confirm what would then be refused."""
        if not self.admin and (
            teachers.others_taught(self.db, self.person, concepts)
            or routines.others_taught(self.db, self.person, its_routines)
        ):
            self._refuse_unless_admin("not_yours")

    def check_carrying(self) -> None:
        """An export or a share link takes everyone's photos out of the group."""
        if not self.admin:
            self._refuse_unless_admin("admins_only")

    def may_rename(self, concept: int) -> bool:
        return self.admin or teachers.named_concept(self.db, self.person, concept)

    def _refuse_unless_admin(self, response: str) -> NoReturn:
        """Has the channel asked first. For an admin the turn runs again, and does not come here."""
        assert self.is_admin
        answer = self.workshop.result("admin", self.is_admin)
        raise Refused("admins_unknown" if answer is None else response)
