"""Tutee's own intents, as against the labels that admins make."""

OWN = {
    "description": "Says what a photo shows",
    "confirmation": "Says that Tutee is right",
    "rejection": "Says that Tutee is wrong, perhaps with the right name",
    "clarification": "Asks which photo Tutee means, or says which was meant",
    "label_query": "Asks what a photo shows",
    "confirmation_query": "Asks whether a photo shows a named thing",
    "demonstration_query": "Asks to be shown a named thing",
    "other": "Small talk, or anything off the topic",
    "knowledge_query": "Asks what Tutee knows",
    "concept_query": "Asks about one named thing",
    "photos_query": "Asks for all the photos of a named thing",
    "why": "Asks for the reason behind an answer",
    "safety_query": "Asks whether something is safe to eat or touch",
    "help": "Asks how to use Tutee",
    "alias": "Gives a thing another name",
    "kind": "Says what a thing is a kind of",
    "note": "Adds a note to a thing",
    "rename": "Changes a thing's name",
    "merge": "Says that two names are one thing",
    "forget": "Tells Tutee to forget a thing",
    "remove_photo": "Tells Tutee to remove a photo",
    "undo": "Takes back the last change",
    "dont_know": "Cannot answer Tutee's question, or skips it",
    "stop": "Drops what is going on",
    "ask_less": "Wants fewer questions",
    "ask_more": "Wants more questions",
    "sort_pile": "Wants to name the unnamed photos",
    "export": "Asks for what Tutee knows as a file",
    "share": "Asks for a link that shares what Tutee knows",
    "lesson": "Asks to be taught, quizzed or reviewed, or pauses, resumes or drops a lesson",
    "progress": "Asks how their own learning is going",
    "remind": "Turns reminders of reviews on or off",
}
#: Only a command, a button, a file, a component of their own or Rasa may bring these about.
INTERNAL = frozenset(
    {
        *("study", "privacy", "import", "receive", "photo", "unsure", "lesson_answer", "routine"),
        *("restart", "back", "session_start", "nlu_fallback", "out_of_scope"),
    }
)
