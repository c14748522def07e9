slots:
  expecting:
    values:
      - lesson  # Tutee asked the student something

responses:
  # Buttons
  utter_lesson_own: [text: "What I taught you"]
  utter_lesson_start: [text: "Start"]
  utter_lesson_others: [text: "Suggest others"]
  utter_lesson_pick: [text: "I'll pick"]
  utter_lesson_go_ahead: [text: "Go ahead"]
  utter_lesson_not_now: [text: "Not now"]
  utter_lesson_no_idea: [text: "No idea"]
  utter_lesson_resume: [text: "Resume"]
  utter_lesson_drop: [text: "Drop it"]
  utter_lesson_again: [text: "Once more"]
  utter_lesson_another: [text: "Another lesson"]
  utter_lesson_review_more: [text: "Review more"]
  utter_lesson_quiz_anyway: [text: "Quiz me anyway"]

  # Choosing
  utter_lesson_which_subject: [text: "What would you like to study? Pick a subject, or type the things to tell apart. For a friend's collection, send “teach me” with their link."]
  utter_lesson_suggestion: [text: "These look alike to me: {names}. Shall we start with them? You can also type the ones you want."]
  utter_lesson_which_classes: [text: "Pick 2 to {limit} things, or type their names.{more}"]
  utter_lesson_picked: [text: "So far: {names}. Pick up to {limit} in all, or type the whole list.{more}"]
  utter_lesson_more_classes: [text: " Another {count:,} have no button."]
  utter_lesson_wait: [text: "First I have to look through {count:,} photos that are new to me. That takes about {seconds:,} seconds, or longer if I'm busy, and only this once. I'll answer when I'm done."]
  utter_lesson_unknown: [text: "I have no photos of {names} to go with this lesson."]
  utter_lesson_too_few: [text: "A lesson needs photos of at least two things, and that subject has fewer."]
  utter_lesson_too_many: [text: "That's {count} things, and a lesson takes at most {limit}. A quiz takes any number."]
  utter_lesson_no_subject: [text: "That link or gallery no longer works. It may have been revoked or removed."]
  utter_lesson_nothing_due: [text: "Nothing is due for review."]
  utter_lesson_begins: [text: "Let's tell apart {names}. First {teaching} photos with the answers, then a test on {testing} new ones. Guess if you don't know yet, and say “pause” at any time."]
  utter_lesson_begins_untested: [text: "Let's tell apart {names}, with {teaching} photos. There's no test, as that needs at least two photos of each. Say “pause” at any time."]
  utter_lesson_quiz_begins: [text: "A quiz of {count}. Press a button or type the name, and say “pause” at any time."]
  utter_lesson_review_begins: [text: "A review of {count}. Press a button or type the name."]

  # Questions and answers
  utter_lesson_ask_teaching: [text: "Photo {number} of {total}. What is this?"]
  utter_lesson_ask_testing: [text: "Test {number} of {total}. What is this?"]
  utter_lesson_ask_quiz: [text: "Question {number} of {total}. What is this?"]
  utter_lesson_test_begins: [text: "Now the test: {count} photos that this lesson hasn't shown, and no answers until the end."]
  utter_lesson_right: [text: "Right: {truth}."]
  utter_lesson_it_is: [text: "That was “{truth}”."]
  utter_lesson_wrong: [text: "No, that was “{truth}” (1). Beside it is the closest “{answer}” I have (2)."]
  utter_lesson_unclear: [text: "I couldn't tell which one you mean, so I didn't count that. Press a button, type one of the names, or say “no idea”."]
  utter_lesson_lost: [text: "I didn't count that."]
  utter_lesson_pause_first: [text: "During a lesson I change nothing that I know. Say “pause” first, or answer the open question."]
  utter_lesson_question_over: [text: "That photo isn't your open question, so I didn't count that."]
  utter_lesson_photo_gone: [text: "That photo or name has been removed or changed since I asked, so I didn't count your answer."]

  # Leaving
  utter_lesson_paused: [text: "Paused. Say “resume the lesson” when you like."]
  utter_lesson_interrupted: [text: "I've paused the lesson for this."]
  utter_lesson_set_aside: [text: "I've paused the other lesson. You can resume it after this one."]
  utter_lesson_dropped: [text: "I've dropped that lesson."]
  utter_lesson_not_begun: [text: "All right, no lesson."]
  utter_lesson_none_running: [text: "No lesson is running."]
  utter_lesson_none_paused: [text: "You have no such unfinished lesson. Say “teach me” or “quiz me” to start one."]
  utter_lesson_subject_gone: [text: "This lesson's photos have been removed or are no longer shared, so it ends here."]

  # The result
  utter_lesson_over: [text: "That was the last photo."]
  utter_lesson_result: [text: "{lines}"]
  utter_lesson_score_testing: [text: "You got {right} of {asked} in the test."]
  utter_lesson_score_teaching: [text: "You got {right} of {asked} while learning. There were no unseen photos for a test."]
  utter_lesson_score_quiz: [text: "You got {right} of {asked}."]
  utter_lesson_confused: [text: "You took “{truth}” for “{answer}” ({count}×)."]
  utter_lesson_time: [text: "The one timed answer took {usual:.1f} s."]
  utter_lesson_times: [text: "A typical answer took {usual:.1f} s: the quickest {least:.1f} s, the slowest {most:.1f} s."]

  # Progress and reminders.
  utter_no_progress: [{text: "You have no scores yet. Say “teach me” or “quiz me” to begin."}]
  utter_progress: [{text: "{text}"}]
  utter_latest_quiz: [{text: "Your latest quiz: {right} of {asked}."}]
  utter_latest_testing: [{text: "Your latest lesson's test: {right} of {asked}."}]
  utter_progress_of_chat: [{text: "What I was taught here"}]
  utter_progress_of_share: [{text: "A shared collection"}]
  utter_progress_of_study: [{text: "This study"}]
  utter_recent_scores: [{text: "Scores, latest first: {scores}"}]
  utter_class_progress: [{text: "• {name}: {standing} ({right}/{asked} last time), due {when}"}]
  utter_standing_shaky: [{text: "shaky"}]
  utter_standing_fading: [{text: "fading"}]
  utter_standing_learning: [{text: "getting there"}]
  utter_standing_fresh: [{text: "remembered"}]
  utter_more_classes: [{text: "…and {count} more, due no sooner."}]
  utter_more_subjects: [{text: "Subjects not shown: {count}. Ask “how am I doing with NAME?”"}]
  utter_reviews_due: [{text: "Due for review now: {count}."}]
  utter_reviews_discarded: [{text: "I've taken {count} off your reviews, as the photos to ask with are gone."}]
  utter_next_review: [{text: "Nothing is due. Your next review is {when}."}]
  utter_due_now: [{text: "now"}]
  utter_due_in_one_hour: [{text: "in an hour"}]
  utter_due_in_hours: [{text: "in {count} hours"}]
  utter_due_in_one_day: [{text: "in a day"}]
  utter_due_in_days: [{text: "in {count} days"}]
  utter_review_now: [{text: "Review now"}]
  utter_start_reminders: [{text: "Remind me to review"}]
  utter_stop_reminders: [{text: "No reminders"}]
  utter_reminders_on:
    - text: >-
        I'll remind you here when a review is due, once a day at most. If you don't come back, I'll
        wait {days} days before the next. Say “stop reminding me” or /remind off to end it.
  utter_reminders_off: [{text: "No more reminders. /remind turns them on again."}]
  utter_reminders_offered: [{text: "I can only remind you of reviews, when they are due. Shall I?"}]
  utter_reminder: [{text: "Time to review {names}. Send /review to begin, or /remind off to stop these reminders."}]
  utter_names_and_more: [{text: "{names} and {more} more"}]

  # Help
  utter_help_lessons:
    - text: |-
        “Teach me” gives a lesson on things that look alike, and “quiz me” only asks.
        “Pause” leaves either, and “resume” goes back to it.
        Afterwards: “how am I doing?”, /review for what is due, and /remind to be told when.
  utter_help_in_choosing:
    - text: "Press a button, or type a subject or the things to tell apart. “Stop” leaves it."
  utter_help_in_lesson:
    - text: "Press a button or type the name, or say “no idea”. “Pause” keeps your place, and “drop it” ends the lesson."
