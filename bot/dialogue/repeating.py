"""Asking again a question that may never have reached the person."""

from bot.dialogue.turn import Turn
from bot.store import outbox

# After these a question is open only in that the person may object. Nothing was asked.
_STATEMENTS = ("answer", "acknowledge")


def ask_if_unheard(turn: Turn) -> None:
    """Run it last: if the question is no longer open, it did arrive or no longer matters."""
    unconfirmed, question = outbox.take_unconfirmed(turn.db, turn.ids), turn.question
    if not (question and question.reply) or question.reply["act"] in _STATEMENTS:
        return
    text = question.reply["text"]
    # A reply may have had a sentence added after it became the question.
    lost = any(reply.text.startswith(text) for reply in unconfirmed)
    if lost and not any(reply.text.startswith(text) for reply in turn.replies):
        turn.ask_again()
