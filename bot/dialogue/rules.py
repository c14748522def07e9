"""Rasa's side of a turn: a rule picks the action, and the action executor runs it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from bot.dialogue.activity import Activity, current_turn
from bot.dialogue.frames import NOTHING
from bot.dialogue.turn import Turn
from nlu import Reading
from nlu.runtime import finish, load_processor
from nlu.training import rules_model


class Rules:
    """The activities' rules as one trained Rasa model.

    In `rules.yml` a rule is an intent, optionally the kinds of open question that it is
    for, and an action. Rasa picks silently between two rules that both match, so each
    is spelled out here for exactly the values of `expecting` that no narrower one takes.
    If `wordless`, nobody will type: no model is loaded, and `table` gives the action.
    """

    def __init__(
        self,
        activities: Sequence[Activity],
        config: dict[str, Any],
        cache: Path,
        wordless: bool = False,
    ) -> None:
        from rasa_sdk.executor import ActionExecutor

        self._executor = ActionExecutor()
        self.responses: dict[str, list[dict[str, str]]] = {}
        self.expectations = [NOTHING]
        rules = []
        for activity in activities:
            domain = yaml.safe_load((activity.folder / "domain.yml").read_bytes())
            self.responses |= domain["responses"]
            self.expectations += domain["slots"]["expecting"]["values"] if "slots" in domain else []
            rules += yaml.safe_load((activity.folder / "rules.yml").read_bytes())["rules"]
            for action in activity.actions:
                self._executor.register_action(action)
        #: The action meant for each intent and value of `expecting`.
        self.table = {
            (rule["intent"], expecting): rule["action"]
            for rule in sorted(rules, key=lambda rule: "expecting" in rule)
            for expecting in rule.get("expecting", self.expectations)
        }
        # A rule sees no words, so each pair needs predicting only once.
        self._predicted = lru_cache(maxsize=None)(self._predict)
        self._processor: Any = None
        if not wordless:
            model = rules_model(config, self._domain(), self._rasa_rules(), cache)
            self._processor = load_processor(model)

    def choose(self, reading: Reading, expecting: str) -> tuple[str, dict[str, Any]]:
        """The action that Rasa predicts, and the tracker that it saw."""
        # An admin's language model may know an intent that no rule does.
        intent = reading.intent if (reading.intent, expecting) in self.table else "other"
        return self._predicted(intent, expecting)

    def act(self, turn: Turn, expecting: str) -> None:
        """Carry out `turn.said`. Whatever the action raises comes through, to be rolled back."""
        action, tracker = self.choose(turn.said.reading, expecting)
        token = current_turn.set(turn)
        try:
            finish(self._executor.run({"next_action": action, "tracker": tracker}))
        finally:
            current_turn.reset(token)

    def _predict(self, intent: str, expecting: str) -> tuple[str, dict[str, Any]]:
        if self._processor is None:
            return self.table[intent, expecting], {"sender_id": "turn"}

        from rasa.shared.core.events import ActionExecuted, SlotSet, UserUttered
        from rasa.shared.core.trackers import DialogueStateTracker

        events = [
            SlotSet("expecting", expecting),
            ActionExecuted("action_listen"),
            UserUttered(f"/{intent}", {"name": intent, "confidence": 1.0}),
        ]
        tracker = DialogueStateTracker.from_events("turn", events, self._processor.domain.slots)
        prediction = self._processor.predict_next_with_tracker(tracker)
        best = max(prediction["scores"], key=lambda entry: entry["score"])
        return best["action"], prediction["tracker"]

    def _domain(self) -> dict[str, Any]:
        slot = {
            "type": "categorical",
            "values": self.expectations,
            "mappings": [{"type": "custom"}],
        }
        return {
            "version": "3.1",
            "intents": sorted({intent for intent, _ in self.table}),
            "actions": sorted(self._executor.actions),
            "slots": {"expecting": slot},
        }

    def _rasa_rules(self) -> list[dict[str, Any]]:
        by_intent: dict[str, dict[str, str]] = {}
        for (intent, expecting), action in self.table.items():
            by_intent.setdefault(intent, {})[expecting] = action
        rules: list[dict[str, Any]] = []
        for intent, actions in by_intent.items():
            # Rasa tries its rules one by one, so an intent with one action gets one rule.
            uniform = len(set(actions.values())) == 1
            for expecting in [NOTHING] if uniform else actions:
                steps = [{"intent": intent}, {"action": actions[expecting]}]
                condition = [] if uniform else [{"slot_was_set": [{"expecting": expecting}]}]
                rules.append(
                    {"rule": f"{intent} {expecting}", "condition": condition, "steps": steps}
                )
        return rules
