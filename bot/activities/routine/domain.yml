slots:
  expecting:
    values:
      - routine  # a draft or a run is waiting for the person

responses:
  # Buttons
  utter_routine_save: [text: "Save"]
  utter_routine_replace: [text: "Replace it"]
  utter_routine_discard: [text: "Discard"]
  utter_routine_bring_back: [text: "Bring it back"]
  utter_routine_save_them: [text: "Save them"]
  utter_routine_done: [text: "Done"]
  utter_routine_skip: [text: "Skip"]
  utter_routine_stop: [text: "Stop"]
  utter_routine_yes: [text: "Yes"]
  utter_routine_no: [text: "No"]
  utter_routine_continue: [text: "Continue"]
  utter_routine_run: [text: "Run it"]
  utter_routine_change: [text: "Change it"]
  utter_routine_python: [text: "As Python"]
  utter_routine_forget: [text: "Forget it"]
  utter_routine_the_routine: [text: "The routine"]
  utter_routine_the_thing: [text: "The thing"]

  # Teaching one
  utter_routine_title: [text: "Routine “{name}”"]
  utter_routine_trigger: [text: "Starts whenever I'm sure that I see: {name}"]
  utter_routine_unnamed: [text: "{name} reminder"]
  utter_routine_has_manual: [text: "I can't do the steps that are yours, but I'll walk you through them."]
  utter_routine_save_it: [text: "Here's what I understood.\n\n{card}\n\nShall I save it? You can first fix it in words, as in “drop step 2” or “call it breakfast”."]
  utter_routine_which_name: [text: "Here's what I understood.\n\n{card}\n\nWhat shall I call it?"]
  utter_routine_replace_it: [text: "Here's what I understood.\n\n{card}\n\nI already have “{name}”:\n{old}\n\nShall I replace it? You can first fix the new one in words, or say “call it” and another name to keep both."]
  utter_routine_unfit: [text: "Here's what I understood.\n\n{card}\n\nI can't save that. {reason} You can fix it in words, as in “drop step 2”."]
  utter_routine_refused: [text: "I can't do that. {reason}"]
  utter_routine_how_to_fix: [text: "I didn't follow that, so I changed nothing. Try “drop step 2”, “change step 1 to say hello” or “call it breakfast”, or tell me the whole routine again."]
  utter_routine_save_first: [text: "That routine isn't saved yet."]
  utter_routine_no_way_back: [text: "I can take back only the fix or the tick that you have just made. To undo something else, first say “pause”."]
  utter_routine_saved: [text: "Saved. Say “run {name}” whenever you like."]
  utter_routine_saved_trigger: [text: "Saved as “{name}”. It starts whenever I'm sure that I see “{thing}”."]
  utter_routine_discarded: [text: "All right, I saved nothing."]

  # Looking after them
  utter_routine_none: [text: "I have no routines yet. Teach me one, as in “warm up means quiz me twice and then tell me my score”."]
  utter_routine_list: [text: "My routines:\n{lines}"]
  utter_routine_line_trigger: [text: "• {name} (whenever I see “{thing}”)"]
  utter_routine_unknown: [text: "I have no routine called “{name}”."]
  utter_routine_run_it: [text: "Shall I run “{name}”?"]
  utter_routine_or_thing: [text: "“{name}” is both a routine and a thing that I recognise. Which should I forget?"]
  utter_routine_really_forget: [text: "Forget the routine “{name}”?{callers}"]
  utter_routine_callers: [text: " It is called by {names}, which would then skip that step."]
  utter_routine_forgot: [text: "I've forgotten the routine “{name}”."]

  # Running one
  utter_routine_begins: [text: "Running “{name}”."]
  utter_routine_triggered: [text: "I see {thing}, so I'm running “{name}”."]
  utter_routine_for_thing: [text: "{name}: "]
  utter_routine_yours: [text: "{lead}Your step: {text}"]
  utter_routine_together: [text: "{lead}At the same time:\n{lines}"]
  utter_routine_meanwhile: [text: "{lead}And your part of that:\n{lines}"]
  utter_routine_condition: [text: "{lead}Only you can tell. Is this so: “{words}”?"]
  utter_routine_send_photo: [text: "{lead}Please send me a photo."]
  utter_routine_first_photo: [text: "I'll go by the first of those photos."]
  utter_routine_cannot_tell: [text: "I'm not sure what this is, and I won't guess. Does it count as “{name}”?"]
  utter_routine_never_taught: [text: "I haven't been taught “{name}”, so I can't tell. Does this count as one?"]
  utter_routine_nothing_to_show: [text: "I have recognised nothing that I could show, so I'm skipping that step."]
  utter_routine_no_things: [text: "I know no things yet, so I'm skipping that step."]
  utter_routine_not_here: [text: "I'm skipping this step, which isn't open to you here: {step}"]
  utter_routine_call_gone: [text: "I no longer have the routine “{name}”, so I'm skipping that step."]
  utter_routine_too_deep: [text: "Calling “{name}” would nest steps more than {limit} deep, so the run ends here."]
  utter_routine_lesson_waits: [text: "The routine's lesson or quiz isn't finished. Shall we go on with it?"]
  utter_routine_more: [text: "There's more to come. Shall I go on?"]
  utter_routine_how_to_answer: [text: "I didn't follow that. Press a button or type its word, or say “stop”."]
  utter_routine_on_hold: [text: "The routine is on hold. Say “continue” to go back to it, or “stop” to drop it."]
  utter_routine_other_first: [text: "That routine is waiting for a later one. Finish or stop that first."]
  utter_routine_too_many_open: [text: "{limit} routines are open already, which is my limit. Finish or stop one first."]
  utter_routine_stopped: [text: "I've stopped “{name}”."]
  utter_routine_over: [text: "That's the end of “{name}”."]
  utter_routine_tally: [text: "Of your own steps, you ticked off {done} and skipped {skipped}."]

  # Plain commands
  utter_routine_cannot_do: [text: "I can't do, and so am leaving out: {steps}."]
  utter_routine_offer: [text: "Shall I save those steps as a routine? Say “call it” and a name."]

  # Help
  utter_help_routines:
    - text: |-
        Teach me a routine in one message: “warm up means quiz me twice and then tell me my score”. I show what I understood before I save it.
        Then: “run warm up”, “show warm up”, “forget warm up”. /routines lists them.
        One can also start by itself: “whenever you see a mug, say drink up”.
  utter_help_in_draft:
    - text: "This routine isn't saved yet. Fix it with “drop step 2”, “change step 1 to say hello” or “call it breakfast”, and take a fix back with “undo”. “Save” keeps it, and “stop” throws it away."
  utter_help_in_run:
    - text: "A routine is running. Press a button or type its word. “Pause” puts it aside, “continue” brings it back, and “stop” ends it."
