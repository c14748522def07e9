"""How a turn reaches an action. It knows that there are activities, but none of them."""

from bot.dialogue.activity import Activity, action
from bot.dialogue.frames import Choice, Frame, Question, Utterance
from bot.dialogue.turn import Turn

__all__ = ["Activity", "Choice", "Frame", "Question", "Turn", "Utterance", "action"]
