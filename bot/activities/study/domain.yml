# What a study says besides the texts of its design. It is the same in every arm.
responses:
  # Buttons
  utter_study_agree: [text: "I agree"]
  utter_study_decline: [text: "I do not agree"]
  utter_study_try_again: [text: "Try again"]
  utter_study_continue: [text: "Continue"]
  utter_study_begin: [text: "Begin"]
  utter_study_skip: [text: "Skip"]
  utter_study_more_photos: [text: "More photos"]
  utter_study_finish: [text: "Finish teaching"]
  utter_study_right: [text: "Right"]
  utter_study_wrong: [text: "Wrong"]
  utter_study_download: [text: "Download my data"]
  utter_study_withdraw: [text: "Withdraw"]
  utter_study_yes_withdraw: [text: "Yes, withdraw"]
  utter_study_stay: [text: "No, keep my data"]

  # In place of the usual wording of these
  utter_study_expired: [text: "That button has been used, or has expired. To see where you are, send /start."]
  utter_study_unsupported: [text: "That kind of message ({kind}) can't be used in this study."]
  utter_study_send_photo_of: [text: "Ready for {thing}. Show me the photo."]
  utter_study_send_photo: [text: "Show me the photo and I'll have a look."]
  utter_study_send_photos: [text: "Show me the photos together and I'll pick."]
  utter_study_lesson_test_begins: [text: "Now the test: {count} photos that you have not seen. You will not be told the answers."]
  utter_study_lesson_which_subject: [text: "Pick the subject, or type the things to tell apart."]
  utter_study_lesson_no_subject: [text: "In this study, a lesson is only on what you have taught."]

  # The steps
  utter_study_help: [text: "/start shows where you are, /privacy says what is kept, and /withdraw deletes it."]
  utter_study_use_buttons: [text: "Please answer with a button."]
  utter_study_text: [text: "{text}"]
  utter_study_consent: [text: "{title}\n\n{text}"]
  utter_study_preview: [text: "\n\nThis is a preview. It is not counted."]
  utter_study_first_learner: [text: "You will now teach {learner}, which knows nothing yet."]
  utter_study_next_learner:
    - text: "Next is {learner}. It starts from nothing: it knows none of what you have taught so far."
  utter_study_learning: [text: "Teaching {learner}\n\n{text}"]
  utter_study_budget: [text: "\n\nTeaching ends when {budget} photos have a name."]
  utter_study_testing: [text: "Testing {learner}\n\n{text}"]
  utter_study_lesson: [text: "{learning}\n\n{testing}"]
  utter_study_tested: [text: "That completes the test of {learner}."]
  utter_study_code: [text: "\n\nYour code: {code}"]
  utter_study_link: [text: "\n\nTo go back, open {link}"]

  # Questionnaires
  utter_study_about: [text: "About {learner}: "]
  utter_study_scale: [text: "\n\n1 = {low}, {points} = {high}"]
  utter_study_type_number: [text: "\n\nPlease type a number."]
  utter_study_type_text: [text: "\n\nPlease type your answer."]
  utter_study_needs_number: [text: "That isn't a number that I can read. Please use digits, as in 25."]
  utter_study_too_low: [text: "The number must be at least {min:g}."]
  utter_study_too_high: [text: "The number must be at most {max:g}."]
  utter_study_needs_button: [text: "Please choose one of the answers."]

  # Teaching and testing
  utter_study_how_to_finish: [text: "When you have finished teaching, send /done."]
  utter_study_or_finish: [text: "Or have you finished teaching?"]
  utter_study_sheet_learning:
    - text: >-
        Sheet {sheet} of {sheets}. Use a photo by its number, as in “{one} is a …” or
        “what is {one}?”. Numbers alone, as in “{several}”, just show those photos. For more, send
        /gallery.
  utter_study_sheet_testing:
    - text: >-
        Sheet {sheet} of {sheets}. Ask “what is {one}?”, “is {one} a …?” or
        “which of {several} is a …?”. For more, send /gallery.
  utter_study_gallery_is_beside: [text: "Pick photos from the gallery on this page."]
  utter_study_no_gallery: [text: "There is no gallery in this part of the study."]
  utter_study_no_photos_now: [text: "This part of the study takes no photos, so that was not kept. To see where you are, send /start."]
  utter_study_gallery_only: [text: "This study uses only the photos of its gallery, so yours was not kept."]
  utter_study_too_many_picks: [text: "Please pick at most {limit} photos at a time."]
  utter_study_no_such_pick: [text: "Your gallery has no photo {number}, so nothing was changed."]
  utter_study_not_here: [text: "That isn't part of this study. You can name photos and ask about them."]
  utter_study_too_soon_for_lesson: [text: "For a lesson, teach me at least two kinds of thing first."]
  utter_study_only_the_lesson: [text: "That isn't part of this study. Please say what the photo shows."]
  utter_study_too_few_classes:
    - text: "Please teach {classes} kinds of thing before you finish. So far you have taught {taught}."
  utter_study_budget_left: [text: "Teaching ends when {budget} photos have a name. So far {named} do."]
  utter_study_over_budget:
    - text: "That is more photos than you have left to name, which is {left}. Nothing was changed."
  utter_study_keep_budget:
    - text: "You have {left} more to name, and must keep enough to teach {classes} kinds of thing. Nothing was changed."
  utter_study_not_in_test: [text: "Nothing is learned during the test. Please go on with your questions."]
  utter_study_only_the_test: [text: "That isn't part of this study's test. Please go on with your questions."]
  utter_study_finish_checklist: [text: "The test ends when you have asked all of these."]
  utter_study_check_label: [text: "{boxes} Ask what a photo is"]
  utter_study_check_confirmation: [text: "{boxes} Ask whether a photo is something"]
  utter_study_check_demonstration: [text: "{boxes} Ask which of several photos is something"]
  utter_study_uncounted_name: [text: "That one doesn't count. Please use a name that you taught this learner."]
  utter_study_uncounted_class: [text: "That one doesn't count. Please ask about a kind of thing that you taught this learner."]
  utter_study_uncounted_choice: [text: "That one doesn't count. Please give at least two photos to choose from."]
  utter_study_uncounted_kind: [text: "That one doesn't count, as you have asked enough of its kind."]
  utter_study_uncounted_repeat: [text: "That one doesn't count, as you have asked it before."]
  utter_study_uncounted_several: [text: "Only the first answer counts. Please ask about one photo at a time."]
  utter_study_judge_first: [text: "Please judge the last answer first, with just “right” or “wrong”."]
  utter_study_judged_right: [text: "Recorded as right."]
  utter_study_judged_wrong: [text: "Recorded as wrong."]
  utter_study_was_it_right: [text: "Was the learner's answer right?"]

  # Leaving
  utter_study_declined: [text: "You have not joined the study, and we keep only a count of those who decline. Thank you for your time."]
  utter_study_really_withdraw:
    - text: >-
        Withdraw from this study? All that you sent and answered in it will be deleted, and you
        cannot take part again.
  utter_study_other_consent: [text: "\n\nFor any chat with me outside the study, see /privacy."]
  utter_study_withdrawn:
    - text: >-
        You have withdrawn, and your data in this study is deleted. All that stays is a count of
        withdrawals, and a scrambled form of your id that stops it from taking part twice.
  utter_study_staying: [text: "Nothing was deleted."]
  utter_study_your_data: [text: "Here is what this study holds about you, as a zip."]
  utter_study_away: [text: "You have stepped out of the study. To go back in, open its link again."]
  utter_study_place_gone:
    - text: >-
        You were away for a long time, and the study has no place for you now. Please contact the
        experimenter, or try again later. To have your data deleted, send /withdraw.
