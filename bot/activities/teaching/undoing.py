"""The action that takes back a change, or puts it back."""

from bot.activities.teaching import labelling, sorting
from bot.activities.teaching.scene import drop, focus_on, present, put_on_show, scene_of
from bot.activities.teaching.wording import ask_choice, saying
from bot.dialogue import Choice, Turn, action
from bot.store import concepts, events, routines
from bot.store.events import Event
from nlu.names import key, plural_keys
from policies.grouping import Group


def undo(turn: Turn) -> None:
    said, scene = turn.said, scene_of(turn)
    if turn.insists and not said.data:
        # "Undo" to "forget the lamp?" means "don't", and is no reason to take back the last name.
        turn.close_question()
        turn.say("okay")
        return
    if said.data.get("ask"):
        choices = [
            Choice("undo", saying("undo", turn=said.data["turn"])),
            Choice("keep_it", saying("other")),
        ]
        ask_choice(turn, "take_it_back", choices, optional=True)
        return
    just_undone = scene.undone and scene.undone[1] >= scene.clock - 1
    again = said.reading.form == "redo" or (said.reading.form == "restore" and just_undone)
    again = bool(again or said.data.get("again"))
    latest = events.last_undoable(turn.db, turn.ids) or 0
    if again:  # As in an editor, the next change ends it. A button still says which it means.
        latest = scene.undone[0] if scene.undone and latest < scene.undone[-1] else 0
    which: int = said.data.get("turn") or latest
    names = {concept.id: concept.name for concept in turn.knowledge.concepts.values()}
    try:
        changed = _revert(turn, which, again)
    except events.Overtaken:
        turn.say("cannot_redo" if again else "cannot_undo", "refuse")
        return
    if not changed:
        turn.say("nothing_to_redo" if again else "nothing_to_undo")
        return
    names |= {concept.id: concept.name for concept in turn.knowledge.concepts.values()}
    photos = present(turn, dict.fromkeys(event.photo for event in changed))
    is_sheet = bool(scene.pile) and len(photos) > 1 and {*photos} <= turn.knowledge.unnamed.keys()
    back = Choice("undo" if again else "redo", saying("undo", turn=which, again=not again))
    turn.say(
        "redone" if again else "undone",
        "acknowledge",
        photos=[] if is_sheet else photos[: labelling.CHECKED],
        choices=[back],
        what=_summary(turn, changed, names),
    )
    turn.close_question()
    if is_sheet:
        scene.pile = list(dict.fromkeys([*photos, *scene.pile]))
        sorting.show_group(turn, Group(photos, None))
    else:
        # The next words may name them rightly, but Tutee does not press for that.
        is_elsewhere = len(photos) > 1 and not {*photos} <= {*scene.view}
        (put_on_show if is_elsewhere else focus_on)(turn, photos)
        drop(turn, photos)
    scene.last, scene.undone = None, [] if again else [which, scene.clock, turn.id]
    turn.why = "a change was undone"


def _revert(turn: Turn, which: int, again: bool) -> list[Event]:
    """Out of order, as by an old button, rows that all fit may still clash with later ones."""
    before = _namesakes(turn)
    changed = turn.knowledge.undo(which, again)
    if _namesakes(turn) > before or _labels_a_removed_photo(turn, changed):
        turn.knowledge.undo(which, not again)
        raise events.Overtaken
    return changed


def _namesakes(turn: Turn) -> int:
    """How many things, and how many routines, answer to the name of another."""
    things = [
        (concept.id, name)
        for concept in turn.knowledge.concepts.values()
        for name in (concept.name, *concept.facts.get("alias", ()))
    ]
    saved = [(row, name) for name, row in routines.ids(turn.db, turn.ids.knowledge).items()]
    count = 0
    for named in (things, saved):
        owners = {key(name): owner for owner, name in named}
        for owner, name in named:
            count += any(owners.get(its, owner) != owner for its in (key(name), *plural_keys(name)))
    return count


def _labels_a_removed_photo(turn: Turn, changed: list[Event]) -> bool:
    touched = {
        (old or new or {})["id" if table == "photos" else "photo_id"]
        for event in changed
        for table, old, new in event.changes
        if table in ("photos", "labels")
    }
    return any(concepts.labels_of_photo(turn.db, p) for p in touched if p not in turn.knowledge)


def _summary(turn: Turn, changed: list[Event], names: dict[int, str]) -> str:
    parts = [
        turn.wording(f"event_{event.kind}")
        + (turn.wording("event_about", name=names[event.concept]) if event.concept in names else "")
        for event in changed
        if event.kind != "created"
    ]
    return ", ".join(list(dict.fromkeys(parts))[:5])


ACTIONS = [action(undo)]
