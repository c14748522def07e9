"""Asking for a lesson, as against what only sounds like it."""

import pytest


@pytest.mark.parametrize(
    ("text", "meaning", "names"),
    [
        ("teach me", "lesson.", []),
        ("teach me to tell warblers apart", "lesson.", ["warblers"]),
        ("teach me oak, ash and elm", "lesson.", ["oak", "ash", "elm"]),
        ("quiz me on birds", "lesson.quiz", ["birds"]),
        ("let's review", "lesson.review", []),
        ("pause the lesson", "lesson.pause", []),
        ("resume the lesson", "lesson.resume", []),
        ("drop the lesson", "lesson.drop", []),
        ("how am I doing?", "progress.", []),
        ("remind me to review", "remind.on", []),
        ("don't remind me to review", "remind.off", []),
    ],
)
def test_requests(models, text, meaning, names):
    reading = models.language.read(text)
    assert (f"{reading.intent}.{reading.form}", reading.names) == (meaning, names)


@pytest.mark.parametrize("expecting", ["nothing", "caption"])
def test_lookalikes_are_left_alone(models, expecting):
    texts = ["let me quiz you", "I'll teach you", "teach me French", "remind me to call mum"]
    texts += ["what's my credit score", "test", "how are you doing?", "don't quiz me"]
    intents = {text: models.language.read(text, expecting).intent for text in texts}
    assert not {"lesson", "progress", "remind"} & set(intents.values()), intents
