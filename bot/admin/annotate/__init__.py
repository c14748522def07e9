"""Active annotation in the console: sets of sentences, labelled a screen at a time."""
