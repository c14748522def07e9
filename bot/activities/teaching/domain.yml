slots:
  expecting:
    values:
      - label          # Tutee asked what a photo is
      - confirmation   # it asked whether its guess is right
      - demonstration  # it asked to be shown something
      - answer         # it said what a photo is
      - verdict        # it said that a photo is not something, or that it is unsure
      - example        # it showed a photo that it was taught
      - choice         # it offered buttons, of which the first is yes and the last no
      - notice         # it offered buttons that no typed yes or no stands for
      - photo          # words are waiting for their photo

# {thing} is a name with its article, or in quotes. {lead} says which of several photos is meant.
responses:
  # Buttons and fragments
  utter_yes: [text: "Yes"]
  utter_learn_from_it: [text: "Teach me from it"]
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
  utter_last_photo_gone: [text: "That was my only photo of it, so I no longer know it."]
  utter_use_the_buttons: [text: "So that I don't get it wrong, please answer with one of the buttons above."]
  utter_plain_yes_or_no: [text: "I can only do all of that or none of it. Please say yes or no."]
  utter_denied_unknown: [text: "All right. I haven't been taught {thing}, so I won't take it for that."]
  utter_too_long_to_keep: [text: "That's too long for me to keep. Please use at most {limit} characters."]
  utter_left_out: [text: "Not {which}."]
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
  utter_concept_line: [text: "• {name}: {standing}"]
  utter_cannot_judge_safety:
    - text: >-
        I can't judge whether anything is safe to eat, take or touch. I only compare photos, and
        harmful things can look just like harmless ones. Please ask an expert, and if someone has
        already taken it, call a poison centre or the emergency services.

  # Names
  utter_did_you_mean: [text: "Did you mean {thing}?"]
  utter_yes_name: [text: "Yes, {name}"]
  utter_no_name: [text: "No, {name}"]
  utter_which_sort: [text: "I know more than one kind of {name}. Which is this?"]
  utter_just_name: [text: "Just “{name}”"]
  utter_folded: [text: "I'm taking “{longer}” to be the same thing."]
  utter_keep_apart: [text: "Keep them apart"]
  utter_same_or_different: [text: "Is {gone} the same thing as {kept}?"]
  utter_the_same: [text: "The same"]
  utter_different: [text: "Different"]
  utter_challenge:
    - text: "But I was sure it was {thing}, like this one that you taught me. Is either name a slip?"
  utter_challenge_same: [text: "You told me before that this very photo is {thing}, so I can change it back."]
  utter_name_is_right: [text: "Leave it so"]
  utter_earlier_is: [text: "The earlier one is {thing} too"]
  utter_new_is: [text: "The new one is {thing}"]
  utter_which_concept: [text: "Which one do you mean?"]
  utter_which_thing: [text: "Which thing do you mean? Say it again with its name."]

  utter_this_or_that: [text: "Do you mean this photo, or is {thing} {kind}?"]
  utter_this_photo: [text: "This photo is {kind}"]
  utter_that_thing: [text: "I meant {thing}"]

  # Other names, kinds and notes
  utter_kept_alias: [text: "I'll also know {thing} as “{text}”."]
  utter_kept_kind: [text: "I've filed {thing} under “{text}”."]
  utter_kept_note: [text: "When I see {thing}, I'll say: {text}"]
  utter_replaced_note: [text: "In place of the old note, when I see {thing} I'll say: {text}"]
  utter_your_note: [text: "Your note: {text}"]
  utter_note_caution: [text: "(I may have mistaken it, and I can't judge what is safe.)"]
  utter_name_taken: [text: "“{name}” is already the name of something else."]
  utter_too_many_facts: [text: "I keep at most {limit} other names, kinds and notes for one thing."]
  utter_how_to_alias: [text: "Tell me both names, as in “foxglove is also called digitalis”."]
  utter_how_to_kind: [text: "Tell me the thing and its kind, as in “nettles are weeds”."]
  utter_how_to_note: [text: "Tell me the thing and the note, as in “note for orchid: water on Sundays”."]
  utter_concept_card: [text: "{name}: {standing}.{facts}"]
  utter_fact_alias: [text: "Also called: {text}"]
  utter_fact_kind: [text: "Kind: {text}"]
  utter_fact_note: [text: "Note: {text}"]
  utter_see_photos: [text: "See its photos"]
  utter_drop_note: [text: "Drop the note"]
  utter_drop_fact: [text: "Drop “{text}”"]

  # Looking after what was taught
  utter_one_photo: [text: "1 photo"]
  utter_many_photos: [text: "{count} photos"]
  utter_known_barely: [text: "too few to check"]
  utter_known_well: [text: "known well"]
  utter_known_fairly: [text: "known fairly well"]
  utter_known_poorly: [text: "known poorly"]
  utter_confused_with: [text: "confused with {thing}"]
  utter_photos_of: [text: "{name}: {photos_held}. To take one out, say “remove” and its number."]
  utter_no_photos: [text: "I have no more photos of “{name}”."]
  utter_more: [text: "More"]
  utter_removed: [text: "Removed {photos_held}."]
  utter_removed_of: [text: "Removed {photos_held} of {of}."]
  utter_remove_which: [text: "Which photo? Reply to it, or ask for “all the photos of” a thing and give me its number."]
  utter_renamed: [text: "“{old}” is now “{name}”."]
  utter_routines_follow: [text: "I have changed that in your routines too: {names}."]
  utter_how_to_rename: [text: "Tell me both names, as in “rename mug to cup”."]
  utter_merged: [text: "Merged “{old}” into {thing}, which now has {photos_held} and answers to both names."]
  utter_how_to_merge: [text: "Tell me both names, as in “merge mug into cup”."]
  utter_already_one: [text: "Those are already one thing to me."]
  utter_merge_instead: [text: "I know {kept} and {gone} as two things. Shall I merge them?"]
  utter_merge_them: [text: "Merge them"]
  utter_really_forget: [text: "Forget {things}, with {photos_held}?"]
  utter_really_forget_all: [text: "Forget everything that I've been taught here, with {photos_held}{routines}? (To delete your messages too, send /erase.)"]
  utter_and_routines: [text: " and every routine"]
  utter_forget_it: [text: "Yes, forget"]
  utter_keep_it: [text: "No, keep"]
  utter_forgot: [text: "I've forgotten {things}."]
  utter_forgot_all: [text: "I've forgotten everything."]
  utter_nothing_to_forget: [text: "There's nothing to forget."]
  utter_how_to_forget: [text: "Tell me what to forget, as in “forget mug”."]
  utter_undo: [text: "Undo"]
  utter_undone: [text: "I've taken back {what}."]
  utter_take_it_back: [text: "Shall I take that change back?"]
  utter_redo: [text: "Redo"]
  utter_redone: [text: "I've put back {what}."]
  utter_nothing_to_redo: [text: "There's nothing to redo."]
  utter_event_about: [text: " (“{name}”)"]
  utter_event_named: [text: "the name"]
  utter_event_denied: [text: "the counter-example"]
  utter_event_renamed: [text: "the renaming"]
  utter_event_merged: [text: "the merge"]
  utter_event_forgotten: [text: "the forgetting"]
  utter_event_removed: [text: "the removal"]
  utter_event_imported: [text: "the import"]
  utter_event_routine: [text: "the saving of the routine"]
  utter_event_routine_forgotten: [text: "the forgetting of the routine"]
  utter_event_alias: [text: "the other name"]
  utter_event_kind: [text: "the kind"]
  utter_event_note: [text: "the note"]
  utter_nothing_to_undo: [text: "There's nothing to undo. I can go back 20 changes, within a day."]
  utter_cannot_undo: [text: "I can't undo that, because a later change is in the way. Say “undo” to take back the latest first."]
  utter_cannot_redo: [text: "I can't redo that, because a later change is in the way. Tell me again what you want."]
  utter_no_answer_yet: [text: "I haven't given an answer yet. Show me a photo and ask what it is."]
  utter_because_alike: [text: "Because it looks most like what you taught me here as {thing}."]
  utter_because_unlike: [text: "The closest I have is {thing}, shown here, and that wasn't close enough."]
  utter_because_nothing: [text: "I have no taught photos to compare it with."]
  utter_asking_off: [text: "All right, no more questions. Say “ask me more” to bring them back."]
  utter_asking_on: [text: "Gladly. I'll ask whenever I'm unsure."]
  utter_set_not_to_ask: [text: "I've been set up not to ask questions here."]

  # A pile of photos
  utter_name_group:
    - text: "These {count} look alike, of {left} with no name. What are they? You can say “ferns, except 2”."
  utter_confirm_group: [text: "Is each of these {count} {thing}? You can say “yes, except 2”."]
  utter_all_of_them: [text: "Yes, all"]
  utter_skip: [text: "Skip these"]
  utter_pile_done: [text: "That's the whole pile. Say “sort my photos” to go back to any that you skipped."]
  utter_nothing_to_sort: [text: "Every photo has a name. Send me a pile and I'll group it."]

  # When unsure what was meant
  utter_not_understood: [text: "Sorry, I didn't follow that, so I changed nothing. Say “help” to see what I understand."]
  utter_which_reading: [text: "I'm not sure I followed. Did you mean:"]
  utter_none_of_these: [text: "None of these"]
  utter_reading_description: [text: "This is {thing}"]
  utter_reading_denial: [text: "This is not {thing}"]
  utter_reading_confirmation: [text: "Yes, that's right"]
  utter_reading_rejection: [text: "No, that's wrong"]
  utter_reading_label_query: [text: "What is this?"]
  utter_reading_confirmation_query: [text: "Is this {thing}?"]
  utter_reading_demonstration_query: [text: "Show me {thing}"]
  utter_reading_knowledge_query: [text: "What do you know?"]
  utter_reading_concept_query: [text: "Tell me about {thing}"]
  utter_reading_photos_query: [text: "Show all photos of {thing}"]
  utter_reading_forget: [text: "Forget {thing}"]
  utter_reading_remove_photo: [text: "Remove the photo"]
  utter_reading_rename: [text: "Rename {one} to {other}"]
  utter_reading_merge: [text: "Merge {one} and {other}"]
  utter_reading_alias: [text: "{one} is also called {other}"]
  utter_reading_kind: [text: "{one} is a kind of {other}"]
  utter_reading_note: [text: "Note for {one}: {other}"]
  utter_reading_undo: [text: "Undo"]
  utter_reading_why: [text: "Why?"]
  utter_reading_ask_less: [text: "Stop asking"]
  utter_reading_ask_more: [text: "Ask me more"]
  utter_reading_sort_pile: [text: "Sort my photos"]
  utter_reading_help: [text: "Help"]

  # The conversation itself
  utter_i_mean_this: [text: "This is what I'm looking at."]
  utter_nothing_in_view: [text: "I have no other photo in view. Send one, or reply to an earlier one."]
  utter_which_number: [text: "Which one? Give me its number, as in “I meant number 2”."]
  utter_stopped: [text: "All right, stopped."]
  utter_unknown_command: [text: "I don't have that command. /help leads to a list of them."]
  utter_near_command: [text: "Did you mean /{name}?"]
  utter_welcome:
    - text: >-
        Hello, I'm Tutee. I learn to recognise things from you. Send me a photo and tell me
        what it is, as in “this is a mug”. Then send another and ask “what is this?”.
  utter_help:
    - text: |-
        Teach me: send a photo and say “this is a mug”.
        Test me: send another and ask “what is this?” or “is this a mug?”.
        Correct me: “no, it's a cup”, or “undo”.
        Check on me: “what do you know?”.
        /privacy says what I keep, and how to download or erase it.
  utter_help_teaching:
    - text: |-
        Ask me: “show me a mug”, “which of these is a mug?”, “why?”, “show me all the photos of mugs”.
        Tidy up: “rename mug to beaker”, “merge beaker and cup”, “forget cup”.
        Many photos? Send them together and I'll group them, or say “sort my photos”.
        “Stop” drops my question, and “stop asking” ends them all.
  utter_help_commands: [text: "{commands}"]
  utter_topic_teaching: [text: "More on teaching"]
  utter_topic_lessons: [text: "Lessons and quizzes"]
  utter_topic_routines: [text: "Routines"]
  utter_topic_commands: [text: "All commands"]
  utter_greeting: [text: "Hello! Show me a photo and tell me what it is, or ask me about one."]
  utter_thanks: [text: "You're welcome."]
  utter_goodbye: [text: "Bye! I'll remember what you taught me."]
  utter_okay: [text: "All right."]
  utter_self: [text: "I'm Tutee, a bot that learns to recognise whatever you show it. Try me with a photo."]
  utter_remark: [text: "I hear you. When you're ready, show me a photo."]
  utter_off_topic:
    - text: "That's beyond me, I'm afraid. I learn things from photos; say “help” to see how."

  # A person's own data
  utter_privacy: [text: "{notice}"]
  utter_download_mine: [text: "Download my data"]
  utter_withdraw_mine: [text: "Withdraw consent"]
  utter_erase_mine: [text: "Erase everything"]
  utter_donate_mine: [text: "Donate my sentences"]
  utter_undonate_mine: [text: "Take my sentences back"]
  utter_really_donate:
    - text: >-
        May your sentences in this chat improve how I understand everyone? An admin could then pick
        any of them, earlier or later, to train the language model that all my chats share. Those
        that are picked are kept beyond the usual log. Your photos and your other chats are never
        used. I work just the same if you say no, and /donate lets you take them back at any time.
        Press a button to answer.
  utter_donate_them: [text: "Yes, use my sentences"]
  utter_no_thanks: [text: "No, thanks"]
  utter_donated: [text: "Thank you. Your sentences in this chat may now train the shared model. /donate lets you take them back."]
  utter_already_donating: [text: "You're letting your sentences in this chat train the shared language model."]
  utter_undonated:
    - text: >-
        Done. Your sentences in this chat train nothing now. I've deleted any that were kept as
        examples, and every model that had learned from them.
  utter_no_donations_here: [text: "I can't take donated sentences here, so yours train no shared model."]
  utter_fixed_reply: [text: "{text}"]
  utter_your_data: [text: "Here's all that I hold about you, as a zip."]
  utter_data_in_studies: [text: "A study keeps its data apart: open its link, and send /mydata there."]
  utter_your_data_here:
    - text: "Here's what I hold about you in this group, as a zip. For your other chats, send me /mydata in private."
  utter_withdrawn:
    - text: >-
        You've withdrawn your consent. I won't read or learn from anything more of yours, in any
        chat, unless you agree again. Any sentences that you donated are taken back. The rest of what
        I already have stays until you send /erase.
  utter_no_consent_here:
    - text: "This chat belongs to whoever runs me, so I asked for no consent here. /erase deletes all of it."
  utter_really_erase:
    - text: >-
        Erase all your messages, photos and lessons, in every chat with me? This can't be undone,
        so you may want /mydata first. What others taught in a group stays. Press a button to answer.
  utter_erase_it: [text: "Yes, erase it all"]
  utter_erased: [text: "Done. I've erased everything I had about you. {backups}"]
  utter_concepts_full:
    - text: "This chat has {limit:,} names, which is my limit. To make room, merge some, or tell me to forget one."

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
  utter_conflict_routine: [text: "I have another routine of that name."]
  utter_no_routines_here: [text: "I take no routines here."]
  utter_routines_full: [text: "This chat has {limit} routines, which is my limit. To make room, tell me to forget one."]
  utter_only_routines: [text: "A link shares only the things that I recognise, and I know none yet. /export carries routines too."]
  utter_conflict_note: [text: "It has another note here."]
  utter_share_link: [text: "Your friend can open this link, or paste it into any chat with me:\n{link}"]
  utter_share_code: [text: "Your friend can paste this code into any chat with this same Tutee:\n{code}"]
  utter_shared:
    - text: |-
        {how}

        Anyone who has it can copy what I've been taught in this chat: every named photo and counter-example, with the names, other names, kinds and notes. That is {size} now, plus whatever I'm taught later. They get no messages, no routines, no other photos and nothing about who taught me, and can change nothing here.

        /unshare ends it. Copies made by then stay with their owners.
  utter_unshared: [text: "The share link no longer works. Copies already made stay with their owners."]
  utter_not_shared: [text: "This chat has no share link."]
  utter_link_dead: [text: "That share link doesn't work. It was revoked, is incomplete, or belongs to another Tutee."]
  utter_link_own: [text: "That's this chat's own share link. Give it to a friend, or end it with /unshare."]
  utter_link_empty: [text: "That link's collection is empty now."]
  utter_copy_offer: [text: "That link shares {size}: {names}. Shall I copy them into this chat? Nothing of yours is changed or sent back."]
  utter_copy_it: [text: "Copy them"]
  utter_copy_declined: [text: "All right, I copied nothing."]
