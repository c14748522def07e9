"""A study in the browser: the participants' page, and the experimenter's live page."""
