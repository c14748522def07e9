# While a lesson is on top, hearing.py decides which of these a message is.
rules:
  - {intent: lesson, action: action_give_lesson}
  - {intent: lesson_answer, action: action_take_answer}
  - {intent: progress, action: action_show_progress}
  - {intent: remind, action: action_set_reminders}
