"""Actions about the conversation itself: clarifying, stopping and small talk."""

from bot.activities.teaching import asking
from bot.activities.teaching.scene import (
    about,
    drop,
    focus_on,
    numbered,
    pointed_at,
    present,
    scene_of,
)
from bot.activities.teaching.wording import ask_choice, saying, thing_of
from bot.dialogue import Choice, Turn, Utterance, action
from bot.store import events, examples
from nlu import positions

_TOPICS = ("greeting", "thanks", "goodbye", "okay", "self", "remark")


def clarify(turn: Turn) -> None:
    scene = scene_of(turn)
    if turn.said.reading.form == "meant" and not turn.insists:
        _redirect(turn)
    elif turn.question and turn.question.kind not in ("answer", "verdict"):
        turn.ask_again()
    elif photos := (turn.question.photos if turn.question else scene.focus):
        turn.say("i_mean_this", photos=photos, show=True)
    else:
        turn.say("nothing_in_view")


def _redirect(turn: Turn) -> None:
    """ "I meant the second one": take back the last thing said, and say it of that photo."""
    scene, question = scene_of(turn), turn.question
    photos = pointed_at(turn) or list(turn.said.photos)
    if not photos and positions.means_earlier(turn.said.reading):
        photos = present(turn, [scene.earlier])
    if not photos:
        counted = {n: p for n, p in enumerate(numbered(turn), 1) if present(turn, [p])}
        response = "which_number" if counted else "nothing_in_view"
        turn.say(response, photos=present(turn, counted.values()), numbers=list(counted), show=True)
        return
    last = scene.last and Utterance.from_json(scene.last)
    if question and question.kind == "photo":
        last = Utterance.from_json(question.data["words"])
    elif last and last.reading.intent == "demonstration_query" and question and question.concepts:
        concept = question.concepts[0]
        choices = [
            Choice("yes", saying("confirmation", photos, concept=concept)),
            Choice("no", saying("dont_know")),
        ]
        ask_choice(turn, "is_it_or_not", choices, photos=photos, thing=thing_of(turn, concept))
        return
    elif last and events.last_undoable(turn.db, turn.ids) == scene.last_turn:
        turn.knowledge.undo(scene.last_turn)
    turn.close_question()
    focus_on(turn, photos)
    if last:
        turn.then(about(last, photos))
    else:
        asking.react_to_photos(turn, photos)


def stop(turn: Turn) -> None:
    scene = scene_of(turn)
    turn.say("stopped")
    drop(turn, [*scene.view, *(turn.question.photos if turn.question else ())])
    turn.close_question()
    scene.focused_at, scene.lesson, scene.pile = 0, [], []


def chat(turn: Turn) -> None:
    form = turn.said.reading.form
    if fixed := _fixed_reply(turn):
        turn.say("fixed_reply", text=fixed)
    elif not turn.fresh:
        turn.say(form if form in _TOPICS else "off_topic")
    if turn.fresh:
        return  # The photo is the news, and gets its answer at the end of the turn.
    # "Ok" to a yes-or-no question could be either an answer or a shrug.
    if turn.insists or (form == "okay" and turn.frame.expecting == "confirmation"):
        turn.ask_again()


def _fixed_reply(turn: Turn) -> str | None:
    """What an admin has written for a label of their own. It must not vary a study."""
    if not turn.permissions.allows("fixed_replies"):
        return None
    return examples.replies(turn.db).get(turn.said.reading.intent)


ACTIONS = [action(clarify), action(stop), action(chat)]
