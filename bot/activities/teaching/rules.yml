# A rule is an intent, optionally the kinds of open question that it is for, and one action.
# A rule with `expecting` beats one without.
rules:
  - {intent: description, action: action_describe}
  - {intent: photo, action: action_see}
  - {intent: photo, expecting: [photo], action: action_resume}

  - {intent: confirmation, action: action_confirm}
  - {intent: confirmation, expecting: [confirmation, answer, example], action: action_confirm_guess}
  - {intent: confirmation, expecting: [demonstration], action: action_accept_request}
  - {intent: confirmation, expecting: [verdict], action: action_judge_verdict}
  - {intent: confirmation, expecting: [choice], action: action_choose}
  - {intent: rejection, action: action_reject}
  - {intent: rejection, expecting: [confirmation, answer, example], action: action_reject_guess}
  - {intent: rejection, expecting: [verdict], action: action_judge_verdict}
  - {intent: rejection, expecting: [choice], action: action_choose}
  - {intent: confirmation, expecting: [notice], action: action_insist_on_buttons}
  - {intent: rejection, expecting: [notice], action: action_insist_on_buttons}

  - {intent: label_query, action: action_identify}
  - {intent: confirmation_query, action: action_verify}
  - {intent: demonstration_query, action: action_demonstrate}
  - {intent: knowledge_query, action: action_list_concepts}
  - {intent: concept_query, action: action_describe_concept}
  - {intent: photos_query, action: action_show_photos}
  - {intent: why, action: action_give_reasons}
  - {intent: safety_query, action: action_decline_to_judge}

  - {intent: alias, action: action_tell_fact}
  - {intent: kind, action: action_tell_fact}
  - {intent: note, action: action_tell_fact}
  - {intent: rename, action: action_rename}
  - {intent: merge, action: action_merge}
  - {intent: forget, action: action_forget}
  - {intent: remove_photo, action: action_remove_photo}
  - {intent: undo, action: action_undo}

  - {intent: sort_pile, action: action_sort_pile}
  - {intent: ask_less, action: action_ask_less}
  - {intent: ask_more, action: action_ask_more}

  - {intent: unsure, action: action_offer_readings}
  - {intent: clarification, action: action_clarify}
  - {intent: dont_know, action: action_skip}
  - {intent: stop, action: action_stop}
  - {intent: help, action: action_explain}
  - {intent: other, action: action_chat}

  - {intent: privacy, action: action_respect_privacy}

  - {intent: export, action: action_export}
  - {intent: import, action: action_take_in}
  - {intent: share, action: action_share}
  - {intent: receive, action: action_receive}
