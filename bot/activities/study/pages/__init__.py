"""A study in the browser: the participants' page."""
