# A lesson study for Tutee. As it stands, Tutee teaches each participant to tell five kinds of
# creature apart, by one of five strategies, and then tests them on photos that they have not seen.
#
# How to edit this file
#   - Use a plain text editor. Everything after a # is a note like this one, and is not read.
#   - Keep the indentation, and make it with spaces, not tabs.
#   - If a one-line text holds a colon or a #, put "double quotes" around it.
#   - After `>`, a text goes on for as long as its lines are indented. An empty line starts a
#     new paragraph.
#
# Then:  tutee study check FILE      names every mistake
#        tutee study simulate FILE   sends simulated students through it
#        tutee study describe FILE   prints all texts and stored fields, for an ethics board
#        tutee study preview FILE    lets you take part yourself, uncounted
#        tutee study open FILE       freezes the design, and prints the link for participants

# lesson: Tutee teaches people. Without this line, people teach Tutee.
kind: lesson
# What the results are filed under. Participants do not see it.
name: teaching-strategies
# What participants see at the top of the page.
title: Learn to tell creatures apart
# How many should finish. The original experiment had 25 to 35 in each arm.
participants: 150

# between: everyone takes one lesson, in one arm.
# within: everyone takes a lesson in every arm, in a counterbalanced order. Nobody can learn the
#         same classes twice, so list a class set for each arm, and reword the texts.
design: between
# Fixes the order in which people are given their arms, and each one's test photos.
seed: 1
# After this long in silence, someone's place goes to the next person.
timeout_minutes: 30

# The conditions to compare. Participants never see these names.
#   strategy  How the next teaching photo is chosen.
#             random: any photo.
#             centroids: the most typical photo of a random class.
#             worst: the photo that the student is expected to get most wrong.
#             batch: a fixed order, planned as if every answer were right.
#             eer: the photo expected to remove the most error, given the answers so far.
#             contrast: Tutee's own, and no part of the original experiment.
#   preset    Whose image features the strategy works on: default, light or paper.
arms:
  - {name: random, strategy: random, preset: default}
  - {name: centroids, strategy: centroids, preset: default}
  - {name: worst, strategy: worst, preset: default}
  - {name: batch, strategy: batch, preset: default}
  - {name: eer, strategy: eer, preset: default}

# toys is built in, and its creatures are new to everyone, but they are soon learned. For a real
# study, install photos that are hard to tell apart: tutee gallery add NAME FOLDER
gallery: toys

# The 3 to 5 classes of a lesson. Participants see these names. With several sets, each lesson
# gets one of them, counterbalanced.
class_sets:
  - [mibble, norp, quib, snerl, tolo]

# Add who you are, how to reach you, your ethics approval, any payment, and how long you keep the
# data. Give the text a new version whenever it changes: each consent is stored with it.
consent:
  version: "1"
  text: >
    We are studying how people learn from pictures. A computer will teach you to tell some kinds
    of thing apart, test you, and ask a few questions. It takes about 10 minutes.

    We store the messages you write, the buttons you press, the pictures you are shown, your
    answers, and when each of these happened. We also store the id that you arrive with, from the
    recruiting site or from Telegram, so that you can resume and be credited. Results are analysed
    and published under a made-up label, without that id. Please do not write anything that
    identifies you. If you take part on Telegram, Telegram keeps its own copy of the chat.

    Taking part is your choice. You can withdraw at any time, even after finishing, by sending
    /withdraw. That deletes your data from the study. All that stays is a count of withdrawals and
    a scrambled form of your id (a keyed hash), which stops the same id from taking part twice.
    Withdrawing cannot reach results that the researchers have already exported, or backups until
    they expire.

    If you have questions, ask the researcher who invited you. By agreeing, you confirm that you
    are 18 or older and that you want to take part.

# Shown once, after consent.
instructions: >
  You will take a short lesson, and then a test. Please do both in one go, from memory, without
  notes or help. It is the lesson that is being judged, not you.

learning:
  # How many photos are taught. Each is answered, and then its true name is shown.
  photos: 15
  instructions: >
    You will see one picture at a time. Choose the name that you think fits, and you will be told
    the right one. At first you can only guess.

testing:
  # How many unseen photos are asked about, without feedback. The classes get equal shares, so it
  # must be a multiple of their number.
  photos: 15
  instructions: >
    The test has pictures that you have not seen. Name each as well and as promptly as you can.
    You will not be told whether you are right.

# Each question has an id (one word, which names it in the results), a text and a type:
#   choice   one of `options`
#   likert   a scale from 1 to `points` (5 unless you say), whose ends are `low` and `high`
#   number   a number, from `min` to `max` if you give them
#   text     free text
#   learner  one of the lessons that they took (only in at_end of a within design)
# `optional: yes` lets people skip a question. `expect` makes it an attention check: the results
# show who gave another answer, and you decide whether to exclude them.
questionnaires:
  # Once, before the first lesson.
  before:
    - id: age
      text: How old are you, in years?
      type: number
      min: 18
      max: 120
      optional: yes
    - id: attention
      text: To show that you are reading, please choose Triangle.
      type: choice
      options: [Circle, Square, Triangle, Star]
      expect: Triangle

  # After each test.
  after_arm:
    - id: difficulty
      text: How hard was it to tell the kinds apart in the test?
      type: likert
      low: Very easy
      high: Very hard
    - id: helpfulness
      text: How much did the pictures of the lesson help you?
      type: likert
      low: Not at all
      high: Very much

  # Once, at the very end.
  at_end:
    - id: knew
      text: Could you tell any of these kinds apart before today?
      type: choice
      options: [Yes, No]

# Shown at the end, with the completion code.
debriefing: >
  Thank you for taking part. People in this study had their lesson's pictures chosen in different
  ways: some by chance, and some by what they had answered so far. We want to know which way
  teaches best. We did not say so earlier, so as not to sway your answers.

# The one result that you commit to beforehand: the id of a likert or number question in
# after_arm, or one of testing_accuracy, testing_response_time, learning_accuracy and
# learning_response_time.
primary_outcome: testing_accuracy

recruiting:
  # The part of the link in which a recruiting site passes each person's id.
  id_parameter: PROLIFIC_PID
  # yes turns away anyone whose link has no id. With no, one person could take part twice.
  require_id: no
  # Shown to those who finish, and to those who decline. Use the site's own codes if it has any.
  completion_code: FINISHED
  decline_code: DECLINED
  # Where to send them back to:
  # completion_link: https://recruiter.example/complete?code=...
  # decline_link: https://recruiter.example/return?code=...
