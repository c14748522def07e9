# Every column of every table that holds participants' rows, in words for an ethics board.
# `references` lists the columns that only number a row or point to another.
participants:
  about: One record of each participant.
  references: [id, study_id, person_id, chat_id]
  columns:
    pseudonym: The made-up label under which their results appear.
    channel: Whether they took part in a browser or on Telegram.
    outside_id: >-
      The recruiting site's id for them, or their Telegram id. This can identify them. Of the
      exported files, only the payment list has it.
    status: Whether they have arrived, are under way, have finished or timed out.
    step: How many steps of the protocol they have passed.
    stage: The kind of step that they are at.
    cell: Their arms in order, each with its set of classes.
    place: Their place in the counterbalancing.
    arrived_at: When they opened the link.
    seen_at: When they last did anything.
    consent_version: Which version of the consent text they agreed to.
    consented_at: When they agreed.
    finished_at: When they finished.
    excluded: The experimenter's reason, if they are left out of the analysis.
    away: Whether they have stepped out of the study on Telegram.
    versions: The versions of Tutee that they met.
answers:
  about: Their answers to the questionnaires.
  references: [id, person_id, sitting_id]
  columns:
    moment: Which questionnaire.
    question: Which question.
    value: The answer, including any free text. Empty if they skipped it.
    at: When they answered.
    seconds: How long they took.
sittings:
  about: Each meeting with a learner.
  references: [id, person_id, knowledge_id]
  columns:
    position: Whether it was their first learner, their second, and so on.
    arm: The arm.
    class_set: The set of classes that they were to teach.
    began_at: When teaching began.
    taught_at: When teaching ended.
    tested_at: When testing ended.
turns:
  about: Each message that they send and each button that they press.
  references: [id, chat_id, person_id]
  columns:
    at: When.
    text: What they wrote, word for word, or the button's label.
    photos: The photos that came with it.
    about: The photos that it was taken to be about.
    pressed: Whether it was a button.
    intent: What Tutee took it to mean.
    confidence: How sure Tutee was of that.
    corrected_intent: What it turned out to mean, if that was corrected.
    names: The names of things found in it.
    tags: Which of its words name a routine, and which give its steps.
    why: Why the learner did or did not ask a question.
    milliseconds: How long Tutee took over it.
    corrected_names: The names that it really held, if an admin corrected them.
    learned: What the learner was taught by it.
    not_understood: Whether Tutee did not follow it.
    corrected: Whether it corrected an answer of the learner's.
    undone: Whether it took back a change.
    failed: Whether Tutee failed over it.
    waiting: Whether Tutee was then waiting for them.
    unprompted: Whether it is a reminder from Tutee, which a participant never gets.
conversations:
  about: How their conversation stands, for the admins who review it.
  references: [chat_id]
  columns:
    channel: Where they take part.
    purpose: Whether the study is live, a preview or a simulation.
    study: The study's name.
    last_turn: Their latest message.
    last_at: When they sent it.
    waiting: Whether Tutee is waiting for them.
    not_understood: Their latest message that Tutee did not follow.
    corrected: Their latest correction of an answer.
    undone: Their latest undo.
    failed: Their latest message that Tutee failed over.
    reviewed: The last message that an admin has reviewed.
    flagged: Whether an admin has flagged the conversation.
    note: An admin's note on it.
replies:
  about: What they were told.
  references: [id, turn_id, person_id]
  columns:
    body: The reply's text, photos and buttons.
study_turns:
  about: What each message to a learner did.
  references: [turn_id, person_id, sitting_id]
  columns:
    phase: Learning or testing.
    gained: The names that it gave to photos, or denied them.
    lost: The names and denials that it took back.
test_queries:
  about: Each question of the testing phase.
  references: [id, person_id, sitting_id, turn_id]
  columns:
    kind: Label, confirmation or demonstration.
    photos: The photos asked about.
    photo_id: The photo that is judged.
    asked: The name that they asked about.
    answer: The learner's answer.
    truth: The photo's class in the gallery.
    taught: Whether they had taught that photo.
    correct: Whether the answer was right.
lessons:
  about: Each lesson or quiz that Tutee gives them.
  references: [id, person_id, chat_id]
  columns:
    at: When it began.
    source: Whose photos it uses.
    plan: Its classes, strategy, numbers of photos and seed.
    status: Whether it is open, finished or dropped.
lesson_pictures:
  about: Each photo that a lesson shows them.
  references: [id, lesson_id]
  columns:
    role: Whether it was taught, tested or shown for comparison.
    class: Its class.
    number: Which photo it is.
    digest: A fingerprint of a gallery's file. Empty for participants.
    ref: The number of the Telegram message that carried it.
lesson_trials:
  about: Each of their answers in a lesson.
  references: [id, lesson_id, person_id]
  columns:
    at: When.
    phase: Teaching, testing or quiz.
    number: Which photo was asked about.
    truth: Its class.
    answer: The class that they chose. Empty for "no idea".
    seconds: How long they took.
    typed: Whether they typed it or pressed a button.
photos:
  about: Each photo that they pick or send.
  references: [id, knowledge_id, person_id]
  columns:
    digest: A fingerprint, to recognise the same photo again.
    removed: Whether they have told the learner to forget it.
photo_files:
  about: The pictures themselves.
  references: [photo_id]
  columns:
    jpeg: >-
      The picture, made smaller and without its metadata, such as place and camera. A photo of
      their own can show whatever they pointed the camera at.
    padding: Zeros, which let a deleted picture be wiped from the file.
embeddings:
  about: What the learner sees in each photo.
  references: [photo_id]
  columns:
    encoder: The image model.
    vector: The numbers that it computed from the photo.
photo_refs:
  about: Which message a photo came in, so that they can reply to it.
  references: [chat_id, photo_id]
  columns:
    ref: The message's number.
    caption: A fingerprint of its caption, to notice an edit.
concepts:
  about: The things that they teach.
  references: [id, knowledge_id, person_id]
  columns:
    name: Their name for it.
    article: Whether they said "a", "an" or neither.
facts:
  about: Anything else that they teach about a thing.
  references: [id, concept_id, person_id]
  columns:
    role: Whether it is another name, a kind or a note.
    text: Their words.
routines:
  about: The routines that they teach, if the design allows any.
  references: [id, knowledge_id, person_id]
  columns:
    name: What they called it.
    tree: Its steps, with their words.
labels:
  about: Which photo has which name.
  references: [id, photo_id, concept_id, person_id]
  columns:
    truth: Whether they said that it is that thing, or that it is not.
events:
  about: The history of their teaching.
  references: [id, knowledge_id, person_id, turn_id, concept_id, photo_id]
  columns:
    at: When.
    kind: What happened, such as naming or denying.
    changes: What was there before and after, so that it can be undone.
    undone: Whether it was undone.
knowledges:
  about: Each of their learners.
  references: [id]
  columns:
    preset: The kind of learner.
    encoder: Its image model.
    revision: A count of its changes.
people:
  about: Who is speaking.
  references: [id]
  columns:
    channel: The way in which their messages arrive.
    address: The key by which Tutee knows them.
chats:
  about: Their conversation.
  references: [id, knowledge_id]
  columns:
    channel: The way in which replies are delivered.
    address: The key by which Tutee knows the conversation. For a Telegram chat, Telegram's id.
    invite: The invite that let a Telegram chat in, if any.
    moved_from: A Telegram group's earlier id. Empty for participants.
consents:
  about: Agreement to use the bot outside the study, if they ever give it.
  references: [person_id, chat_id]
  columns:
    at: When.
shares:
  about: A link that shares what they taught, if the design lets them make one.
  references: [knowledge_id, person_id]
  columns:
    code: The link's secret.
frames:
  about: Where the conversation stands, so that they can resume.
  references: [chat_id, person_id]
  columns:
    stack: The open question and the photos under discussion.
buttons:
  about: The buttons that they can still press.
  references: [id, offer, chat_id, person_id]
  columns:
    at: When it was offered.
    text: Its label.
    intent: What pressing it means.
    data: The photos, names or answer that it stands for.
inbox:
  about: Telegram messages on their way in.
  references: [id, chat_id, person_id]
  columns:
    source: Which bot received it.
    update_id: Telegram's number for it, so that it is not handled twice.
    at: When it came.
    payload: The message, until it has been handled.
    held: Whether it waits for consent.
    tries: How often handling it was begun.
    album: Which album it belongs to.
    item: Its part of that album, kept for some minutes.
    ref: The message's number.
    caption: A fingerprint of its caption, to notice an edit.
outbox:
  about: Replies on their way out to Telegram.
  references: [turn_id, chat_id]
  columns:
    route: The Telegram chat to send to.
    parts_sent: How much has been sent.
    sending: Whether a part is being sent now.
unconfirmed:
  about: Replies that Telegram may not have delivered.
  references: [turn_id, person_id]
  columns:
    taken: Whether they have written since.
failures:
  about: Messages that Tutee failed to handle.
  references: [turn_id, person_id]
  columns:
    reason: What went wrong.
    messages: The message, so that it can be tried again.
annotation_sentences:
  about: >-
    A copy of a message to a learner, if an admin sorts messages by their meaning. It never trains a
    model, and is left out of what the admin downloads from there.
  references: [id, set_id, person_id, chat_id, turn_id, example_id]
  columns:
    twin: A number that messages with the same words share.
    text: What they wrote.
    folded: The same in small letters, to recognise a repeat.
    written: Whether an admin wrote it. Never so for participants.
    taught: The label under which it trains. Empty for participants.
    displaced: The label under which it trained before. Empty for participants.
label_words:
  about: >-
    Kept when such a message has gone and an admin's label has one of its words, so that an erasure can
    take that word out of the label.
  references: [person_id]
  columns:
    word: The one word.
annotation_vectors:
  about: What such a message is grouped by.
  references: [sentence_id]
  columns:
    vector: The numbers that a language model computed from it.
annotation_marks:
  about: What the admin decided about such a message.
  references: [sentence_id]
  columns:
    step: Which of the admin's screens showed it.
    place: Where on that screen it stood.
    kind: The kind of screen that showed it.
    label: The meaning that was asked about.
    "yes": Whether it has that meaning.
departures:
  about: The count that stays of someone who withdraws, declines, or leaves before consenting.
  references: [study_id]
  columns:
    kind: Which of the three.
    digest: >-
      Only after a withdrawal: a keyed hash of their id, so that it cannot take part again. It does
      not show the id, but whoever holds the database can test whether a given id is among them.
revocations:
  about: >-
    That an erasure was carried out. The file erasures.log holds the same number, with a keyed hash
    of the erased participant's key, so that restoring a backup erases them again.
  references: [id]
  columns:
    wiped: Whether the data has also been wiped from the database file's free space.
audit:
  about: What an admin or the experimenter did, such as excluding someone. It outlasts a withdrawal.
  references: [id]
  columns:
    at: When.
    account: Who did it.
    action: What they did.
    subject: The pseudonym or the study that it concerned. Never a participant's words.
blocks:
  about: Only for someone whom an admin has blocked. It outlasts a withdrawal.
  references: [id]
  columns:
    digest: A keyed hash of their id.
    pseudonym: Their pseudonym.
    at: When they were blocked.
    told: Whether they have been told.
