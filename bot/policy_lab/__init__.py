"""Asking policies on an experimenter's own labelled data, with no chat and no database."""
