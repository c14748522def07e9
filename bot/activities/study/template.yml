# A study for Tutee. As it stands, each participant teaches a passive and an active learner, tests
# both, and answers questions about them.
#
# How to edit this file
#   - Use a plain text editor. Everything after a # is a note like this one, and is not read.
#   - Keep the indentation, and make it with spaces, not tabs.
#   - If a one-line text holds a colon or a #, put "double quotes" around it.
#   - After `>`, a text goes on for as long as its lines are indented. An empty line starts a
#     new paragraph.
#
# Then:  tutee study check FILE      names every mistake, and tries each arm
#        tutee study describe FILE   prints all texts and stored fields, for an ethics board
#        tutee study preview FILE    lets you take part yourself, uncounted
#        tutee study open FILE       freezes the design, and prints the link for participants

# What the results are filed under. Participants do not see it.
name: passive-or-active
# What participants see at the top of the page.
title: Teach a computer to recognise things
# How many should finish. The study is full once this many have finished or are under way.
participants: 20

# within: everyone meets every arm, in a counterbalanced order.
# between: everyone meets one arm. Then remove the `learner` questions at the end.
design: within
# Fixes the random order in which people are given their arms. Any whole number.
seed: 1
# After this long in silence, someone's place goes to the next person.
timeout_minutes: 30

# The conditions to compare. Participants never see these names.
#   policy     passive: never asks.
#              random: asks about any photo that it is not sure of.
#              entropy: asks about the photo that it is least sure of.
#              diversity: asks about the photo that is least like those that have a name.
#              herding: asks about the photo that would teach it most about the others.
#              imitation: asks as a network does that learned which photos help most.
#              Or a file from `tutee policy train`, such as mine.npz, beside this one.
#   preset     paper: the original study's learner (VGG-16 and IKNN-SVM).
#              default: Tutee's most accurate learner.  light: a smaller, faster one.
#   threshold  How useful a question must be before it is asked, from 0 (asks often) to about 1
#              (hardly ever). Leave it out for the policy's own.
arms:
  - name: passive
    policy: passive
    preset: paper
  - name: active
    policy: entropy
    preset: paper
    # threshold: 0.3

# What participants know the learners as: the first that they meet, the second, and so on.
learner_names: [Learner A, Learner B, Learner C, Learner D]

# The photos that participants pick from. They never see the names of its classes.
#   lookalikes  built in, and hard enough for the `paper` preset to make mistakes
#   toys        built in, and easier
#   own         participants send photos of their own, and judge the answers themselves
#   or one that you installed with: tutee gallery add NAME FOLDER
gallery: lookalikes

# free: participants choose which classes to teach. Or list sets of the gallery's classes, and
# each arm gets one of them, counterbalanced:
# class_sets:
#   - [cat, rabbit, mouse]
#   - [bear, owl, frog]
class_sets: free

# Participants can describe, confirm, reject and ask, and nothing else. To allow more, list any of
#   switching   changing when the learner asks     challenges  the learner's quizzes of itself
#   grouping    naming look-alike photos at once   knowledge   asking what it knows
#   managing    renaming, merging and forgetting   import      loading many photos from a file
#   lessons     being taught by the learner        routines    teaching it a procedure
# as in: allow: [knowledge, managing]
allow: []

# Add who you are, how to reach you, your ethics approval, any payment, and how long you keep the
# data. Give the text a new version whenever it changes: each consent is stored with it.
consent:
  version: "1"
  text: >
    We are studying how people teach computers. You will teach two computer learners to recognise
    things in pictures, test them, and answer some questions. It takes about 20 minutes.

    We store the messages you write, the buttons you press, the pictures you pick or send, the
    learners' replies, your answers, and when each of these happened. We also store the id that you
    arrive with, from the recruiting site or from Telegram, so that you can resume and be credited.
    Results are analysed and published under a made-up label, without that id. Please do not write
    anything that identifies you. If you take part on Telegram, Telegram keeps its own copy of the
    chat.

    Taking part is your choice. You can withdraw at any time, even after finishing, by sending
    /withdraw. That deletes your data from the study. All that stays is a count of withdrawals and
    a scrambled form of your id (a keyed hash), which stops the same id from taking part twice.
    Withdrawing cannot reach results that the researchers have already exported, or backups until
    they expire.

    If you have questions, ask the researcher who invited you. By agreeing, you confirm that you
    are 18 or older and that you want to take part.

# Shown once, after consent. Tutee itself adds how to pick photos and how to end a phase, which
# differ between Telegram and the browser.
instructions: >
  You will meet two learners, one after the other. Each starts out knowing nothing, and they
  share nothing with each other.

  With each, you first teach, then test, and then answer five short questions. Write to them in
  plain English, as you would to a person. It is the learners that are being tested, not you.

learning:
  # How many classes each learner is taught. If you change it, change the text too.
  classes: 3
  # Empty: the participant decides when teaching is over. With a number, as in `budget: 12`, it is
  # over once that many photos have a name.
  budget:
  instructions: >
    Choose three kinds of thing from the pictures, and teach the learner to recognise them. Call
    them whatever you like, but keep to one name for each kind.

    Pick a picture and say what it shows, as in "this is a ...". You can also ask "what is this?"
    and correct the answer. Take as long and use as many pictures as you like. Finish when you
    believe that the learner can recognise all three kinds.

testing:
  # How many questions of each kind the participant puts to the learner, in any order.
  label: 2          # "What is this?"
  confirmation: 2   # "Is this a ...?"
  demonstration: 2  # "Which of these is a ...?"
  instructions: >
    Now find out what the learner has learned about the kinds that you taught. It learns nothing
    more from here on. Ask these in any order:

    Twice, pick a picture and ask "what is this?"

    Twice, pick a picture and ask "is this a ...?" with one of your names.

    Twice, pick a few pictures and ask "which of these is a ...?" with one of your names.

# Each question has an id (one word, which names it in the results), a text and a type:
#   choice   one of `options`
#   likert   a scale from 1 to `points` (5 unless you say), whose ends are `low` and `high`
#   number   a number, from `min` to `max` if you give them
#   text     free text
#   learner  one of the learners, or of any further `options` (only in at_end)
# `optional: yes` lets people skip a question. `expect` makes it an attention check: the results
# show who gave another answer, and you decide whether to exclude them.
questionnaires:
  # Once, before the first learner.
  before:
    - id: age
      text: How old are you, in years?
      type: number
      min: 18
      max: 120
      optional: yes
    - id: gender
      text: What is your gender?
      type: choice
      options: [Woman, Man, Non-binary, Another]
      optional: yes
    - id: experience
      text: Have you ever used a chatbot or a voice assistant?
      type: choice
      options: [Yes, No]
      optional: yes
    - id: attention
      text: To show that you are reading, please choose Triangle.
      type: choice
      options: [Circle, Square, Triangle, Star]
      expect: Triangle

  # After each learner. Keep these ids, and the report shows the original study's results too.
  after_arm:
    - id: control
      text: Who did more to steer the learning?
      type: choice
      options: [I did, The learner did, Both of us]
    - id: difficulty
      text: How hard did you find it to get each kind of thing across?
      type: likert
      points: 5
      low: Very easy
      high: Very hard
    - id: clarity
      text: While teaching, how clear was it to you what the learner knew?
      type: likert
      low: Not clear at all
      high: Very clear
    - id: intelligence
      text: How smart did this learner strike you as being?
      type: likert
      low: Not smart at all
      high: Very smart
    - id: enjoyment
      text: How much did you enjoy chatting with this learner?
      type: likert
      low: Not at all
      high: Very much

  # Once, after the last learner.
  at_end:
    - id: preference
      text: Which learner did you like better?
      type: learner
    - id: appropriateness
      text: Which one behaved more as a learner should?
      type: learner
      options: [Both, Neither]
    - id: speed
      text: Which one picked things up more quickly?
      type: learner
      options: [Both, Neither]
    - id: naturalness
      text: Which conversation felt more natural?
      type: learner
      options: [Both, Neither]
    # - id: comments
    #   text: Is there anything else that you would like to tell us?
    #   type: text
    #   optional: yes

# Shown at the end, with the completion code.
debriefing: >
  Thank you for taking part. The two learners learned in the same way, and differed in one thing:
  one only responded to you, while the other could ask you questions when it was unsure. We want
  to know whether asking helps a learner, and how it feels to the person who teaches. We did not
  say so earlier, so as not to sway your answers.

# The one result that you commit to beforehand: the id of a likert or number question in
# after_arm, or one of testing_accuracy, label_accuracy, confirmation_accuracy,
# demonstration_accuracy, learning_accuracy, leave_one_out_accuracy, unseen_accuracy,
# teacher_turns and descriptions.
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
