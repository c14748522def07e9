"""A student who knows the answers by looking at the pictures, as a person would."""

import media
from bot.activities.lesson import pictures, queries
from bot.store import identities
from tests.transcripts import Chat, picture

SHAPES = {"cube": "oak", "cone": "ash", "cylinder": "elm"}


class Student(Chat):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        #: The name of each picture that they know.
        self.truths = {}

    def teach(self, each=1, names=SHAPES):
        for shape, name in names.items():
            photos = [f"{shape}{seed}" for seed in range(each)]
            self.send("this is a gadget", photos)
            self.send(f"/rename gadget -> {name}")
            self.truths |= {media.read_photo(picture(photo)).jpeg: name for photo in photos}
        assert set(self.labels()) >= set(names.values())
        return self

    @property
    def who(self):
        return identities.find(self.engine.store.db, self.address)

    @property
    def question(self):
        assert self.replies[-1].act == "lesson_question", self.replies
        return self.replies[-1]

    @property
    def truth(self):
        return self.truths[self.look(self.question.photos[0])]

    @property
    def wrong(self):
        return next(b.text for b in self.question.buttons if b.text != self.truth)

    @property
    def trials(self):
        db, who = self.engine.store.db, self.who
        return queries.trials(db, queries.lessons_of(db, who.person, who.chat)[-1])

    def look(self, photo):
        return pictures.jpeg(self.engine.store, self.who.knowledge, photo)

    def press(self, text):
        self.send(press=self.buttons[text])
        return self.replies

    def say(self, text, **fields):
        self.send(text, **fields)
        return " ".join(reply.text for reply in self.replies)
