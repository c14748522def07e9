# What Tutee says before a message reaches any activity.
responses:
  utter_photo_refused:
    - text: "I can't use {which}. {reason}"
  utter_that_file:
    - text: "that file"
  utter_numbered_file:
    - text: "file {number}"
  utter_too_long:
    - text: "That message has {length:,} characters, and I read at most {limit:,}. Please send a shorter one."
  utter_too_many_photos:
    - text: "That's {count:,} photos, and I take at most {limit:,} at once. Please send them in smaller batches."
  utter_photos_full:
    - text: "This chat holds {limit:,} photos, which is my limit, so I can't take more. To make room, remove some, or tell me to forget a thing."
  utter_no_such_earlier_photo:
    - text: "I don't have the photo that you replied to, so I changed nothing. Please send it again."
  utter_empty:
    - text: "That message was empty. Send me a photo or some words."
  utter_unsupported:
    - text: "I can't read that kind of message ({kind}). I understand photos and typed words: send a photo and tell me what it is."
  utter_expired:
    - text: "That button has expired. Tell me in words, or send the photo again."
  utter_not_your_button:
    - text: "That button is for the person I asked."
  utter_not_yours:
    - text: "That would change what someone else taught me, which only they or an admin of this group may do. I changed nothing."
  utter_admins_only:
    - text: "That takes everyone's photos out of this group, so only an admin of the group may do it."
  utter_admins_unknown:
    - text: "That needs an admin of this group, and I couldn't find out who they are. I changed nothing. Please try again."
  utter_not_learning:
    - text: "I'm not learning anything just now, so I changed nothing."
  utter_crashed:
    - text: "Sorry, something went wrong on my side, and I learned nothing from that message. Please try again."
  utter_no_such_photo:
    - text: "There's no number {number} among these photos, so I changed nothing."
