slots:
  expecting:
    values:
      - label          # Tutee asked what a photo is
      - confirmation   # it asked whether its guess is right
      - demonstration  # it asked to be shown something
      - answer         # it said what a photo is
      - verdict        # it said that a photo is not something, or that it is unsure
      - example        # it showed a photo that it was taught
      - choice         # it offered buttons, of which the first is yes and the second no
      - photo          # words are waiting for their photo

# {thing} is a name with its article, or in quotes. {lead} says which of several photos is meant.
responses:
  # Buttons and fragments
  utter_yes: [text: "Yes"]
  utter_no: [text: "No"]
  utter_name: [text: "{name}"]
  utter_it_is: [text: "Yes, it is"]
  utter_it_is_not: [text: "No, it isn't"]
  utter_i_meant_last: [text: "I meant the last photo"]
  utter_number: [text: "Number {number}: "]
  utter_about_earlier: [text: "Back to this photo. "]

  # Learning
  utter_learned:
    - text: "{lead}Got it, that's {thing}."
    - text: "{lead}So that's {thing}. I'll remember."
  utter_learned_several: [text: "Got it: {count} photos of {thing}."]
  utter_already_known: [text: "{lead}I already have that as {thing}."]
  utter_replaced: [text: "I no longer count it as {things}."]
  utter_denied: [text: "{lead}Noted: not {thing}."]
  utter_denied_unknown: [text: "All right. I haven't been taught {thing}, so I won't take it for that."]
  utter_name_too_long: [text: "That name is too long. Please use at most {limit} characters."]
  utter_name_missing: [text: "I didn't catch the name. Try “this is a mug”, or put the name in quotes."]
  utter_another_what: [text: "Another what? Tell me its name, as in “this is a mug”."]
  utter_one_name_a_photo: [text: "I learn one thing from each photo. Which name should this one have?"]
  utter_names_mismatch:
    - text: "That's {names} names for {count} photos. Say which is which, as in “1 and 2 are cups, 3 is a bowl”."
  utter_send_photo_of: [text: "Ready for {thing}. Send me the photo."]
  utter_send_photo: [text: "Send me the photo and I'll have a look."]
  utter_send_photos: [text: "Send me the photos together and I'll pick."]
  utter_tell_name: [text: "Tell me its name, or say “no idea”."]
  utter_what_instead: [text: "Sorry. Tell me the right name and I'll change it."]
  utter_which_is_wrong: [text: "Which one is wrong? Say, for example, “the second is a bowl”."]
  utter_is_it_or_not: [text: "So that I get this right: is it {thing}?"]

  # Tutee's questions
  utter_seen: [text: "Got the photo."]
  utter_seen_several: [text: "Got {count} photos."]
  utter_what_is_it: [text: "{lead}I don't know this one. What is it?"]
  utter_what_then: [text: "What is it, then?"]
  utter_guess_sure: [text: "{lead}I'm {percent}% sure that's {thing}. Am I right?"]
  utter_guess_hedged: [text: "{lead}Is that {thing}? I'm only {percent}% sure."]
  utter_guess_requested: [text: "{lead}Thanks. Is that {thing}, as I asked?"]
  utter_show_me: [text: "I'm still shaky on {thing}. Could you show me one more photo?"]
  utter_skipped: [text: "No problem, let's leave it."]

  # Tutee's answers
  utter_answer_sure: [text: "{lead}That's {thing}. I'm {percent}% sure."]
  utter_answer_hedged: [text: "{lead}I think that's {thing}, but I'm only {percent}% sure."]
  utter_you_told_me: [text: "{lead}You told me that's {thing}."]
  utter_dont_know: [text: "{lead}I don't know."]
  utter_tell_me: [text: "Tell me what it is and I'll learn it."]
  utter_verdict_yes: [text: "{lead}Yes, that's {thing}. I'm {percent}% sure."]
  utter_verdict_no: [text: "{lead}No, I don't think that's {thing}. I'm {percent}% sure."]
  utter_verdict_unsure: [text: "{lead}I can't tell. It could be {thing}; I'd give that {percent}%."]
  utter_neither: [text: "{lead}Neither, I think."]
  utter_never_taught: [text: "{lead}I haven't been taught {thing} yet."]
  utter_looks_like: [text: "It looks like {thing} to me."]
  utter_here_is: [text: "Here's {thing}."]
  utter_show_what: [text: "What should I show you? Say, for example, “show me a mug”."]
  utter_picked: [text: "Number {number}. I'm {percent}% sure."]
  utter_picked_unsure: [text: "Perhaps number {number}, but I'm only {percent}% sure."]
  utter_picked_several: [text: "Numbers {number}."]
  utter_none_of_them: [text: "None of them looks like {thing} to me."]
  utter_know_nothing: [text: "Nothing yet. Send me a photo and tell me what it is."]
  utter_know_these: [text: "Here's what I know:\n{lines}"]
  utter_concept_one: [text: "• {name}: 1 photo"]
  utter_concept_line: [text: "• {name}: {photos} photos"]

  # The conversation itself
  utter_i_mean_this: [text: "This is what I'm looking at."]
  utter_nothing_in_view: [text: "I have no other photo in view. Send one, or reply to an earlier one."]
  utter_which_number: [text: "Which one? Give me its number, as in “I meant number 2”."]
  utter_stopped: [text: "All right, stopped."]
  utter_unknown_command: [text: "I don't have that command."]
  utter_welcome:
    - text: >-
        Hello, I'm Tutee. I learn to recognise things from you. Send me a photo and tell me
        what it is, as in “this is a mug”. Then send another and ask “what is this?”.
  utter_help:
    - text: |-
        Teach me: send a photo and say “this is a mug”.
        Quiz me: “what is this?”, “is this a mug?”, “show me a mug”, “which of these is a mug?”
        Correct me: “no, it's a cup”, “that's not a mug”.
        See what I've learned: “what do you know?”
  utter_greeting: [text: "Hello! Show me a photo and tell me what it is, or quiz me."]
  utter_thanks: [text: "You're welcome."]
  utter_goodbye: [text: "Bye! I'll remember what you taught me."]
  utter_okay: [text: "All right."]
  utter_self: [text: "I'm Tutee, a bot that learns to recognise whatever you show it. Try me with a photo."]
  utter_remark: [text: "I hear you. When you're ready, show me a photo or quiz me."]
  utter_off_topic:
    - text: "That's beyond me, I'm afraid. I learn things from photos; say “help” to see how."

  # Taking it elsewhere
  utter_nothing_to_carry: [text: "I haven't been taught anything here yet. Send me a photo and tell me what it is."]
  utter_exported: [text: "Here's what I know, as a zip: {size}. Any Tutee can import it."]
  utter_import_refused: [text: "I can't import {which}. {reason}"]
  utter_imported: [text: "Imported. Say “undo” to take it all back.{lines}"]
  utter_imported_nothing: [text: "That added nothing.{lines}"]
  utter_import_added: [text: "Added {added}: {names}."]
  utter_import_also: [text: "Added {also}."]
  utter_import_known: [text: "Already known: {known}."]
  utter_import_conflicts: [text: "Conflicts, where I kept what I had: {count:,}"]
  utter_import_skipped: [text: "Skipped: {count:,}"]
  utter_and_more: [text: "and {count:,} more"]
  utter_conflict_named: [text: "I have that photo as “{here}”, not “{name}”."]
  utter_conflict_denied: [text: "I was told that photo is not “{name}”."]
  utter_conflict_example: [text: "It comes as a counter-example of “{name}”, which is its name here."]
  utter_conflict_alias: [text: "Its other name “{alias}” already means “{here}”."]
  utter_conflict_note: [text: "It has another note here."]
  utter_share_link: [text: "Your friend can open this link, or paste it into any chat with me:\n{link}"]
  utter_share_code: [text: "Your friend can paste this code into any chat with this same Tutee:\n{code}"]
  utter_shared:
    - text: |-
        {how}

        Anyone who has it can copy what I've been taught in this chat: every named photo and counter-example, with the names, other names, kinds and notes. That is {size} now, plus whatever I'm taught later. They get no messages, no other photos and nothing about who taught me, and can change nothing here.

        /unshare ends it. Copies made by then stay with their owners.
  utter_unshared: [text: "The share link no longer works. Copies already made stay with their owners."]
  utter_not_shared: [text: "This chat has no share link."]
  utter_link_dead: [text: "That share link doesn't work. It was revoked, is incomplete, or belongs to another Tutee."]
  utter_link_own: [text: "That's this chat's own share link. Give it to a friend, or end it with /unshare."]
  utter_link_empty: [text: "That link's collection is empty now."]
  utter_copy_offer: [text: "That link shares {size}: {names}. Shall I copy them into this chat? Nothing of yours is changed or sent back."]
  utter_copy_it: [text: "Copy them"]
  utter_copy_declined: [text: "All right, I copied nothing."]
