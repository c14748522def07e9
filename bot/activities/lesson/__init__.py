"""Tutee teaches back: lessons, quizzes and reviews."""
