"""When the slow encoder is consulted."""

from nlu import checks, reader
from nlu.kernel import KernelIntents


def test_sparing_it_on_questions_and_small_talk_changes_no_intent(models, monkeypatch):
    texts = [case.text for case in checks.read_cases(checks.SENTENCES / "1.tsv")][::4]
    scores, asked = KernelIntents.scores, []
    monkeypatch.setattr(KernelIntents, "scores", lambda *given: asked.append(1) or scores(*given))

    def read_all():
        asked.clear()
        return [models.language.read(text, "label").intent for text in texts], len(asked)

    sparing, fewer = read_all()
    monkeypatch.setattr(reader, "_SURE_OF_TALK", reader._SURE)
    thorough, more = read_all()
    assert sparing == thorough
    assert 0 < fewer < more
