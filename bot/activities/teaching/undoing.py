"""The action that takes back a change, or puts it back."""

from bot.activities.teaching import labelling
from bot.activities.teaching.scene import drop, focus_on, present, scene_of
from bot.activities.teaching.wording import ask_choice, saying
from bot.dialogue import Choice, Turn, action
from bot.store import events
from bot.store.events import Event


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
    latest = next(iter(scene.undone), 0) if again else events.last_undoable(turn.db, turn.ids)
    which: int = said.data.get("turn") or latest or 0
    names = {concept.id: concept.name for concept in turn.knowledge.concepts.values()}
    try:
        changed = turn.knowledge.undo(which, again)
    except events.Overtaken:
        turn.say("cannot_undo", "refuse")
        return
    if not changed:
        turn.say("nothing_to_redo" if again else "nothing_to_undo")
        return
    names |= {concept.id: concept.name for concept in turn.knowledge.concepts.values()}
    photos = present(turn, dict.fromkeys(event.photo for event in changed))
    back = Choice("undo" if again else "redo", saying("undo", turn=which, again=not again))
    turn.say(
        "redone" if again else "undone",
        "acknowledge",
        photos=photos[: labelling.CHECKED],
        choices=[back],
        what=_summary(turn, changed, names),
    )
    turn.close_question()
    # The next words may name them rightly, but Tutee does not press for that.
    focus_on(turn, photos)
    drop(turn, photos)
    scene.last, scene.undone = None, [] if again else [which, scene.clock]
    turn.why = "a change was undone"


def _summary(turn: Turn, changed: list[Event], names: dict[int, str]) -> str:
    parts = [
        turn.wording(f"event_{event.kind}")
        + (turn.wording("event_about", name=names[event.concept]) if event.concept in names else "")
        for event in changed
        if event.kind != "created"
    ]
    return ", ".join(list(dict.fromkeys(parts))[:5])


ACTIONS = [action(undo)]
