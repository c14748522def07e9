# The reading's form says what is wanted. hearing.py gives it to words that manage a routine.
rules:
  - {intent: routine, action: action_handle_routine}
