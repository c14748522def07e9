"""One knowledge, several people."""

import pytest

CUBE, CYLINDER = "red cube", "blue cylinder"
TEACHER, OTHER, ADMIN = 7, 8, 9


@pytest.fixture
def group(bot, telegram, picture):
    """In privacy mode. TEACHER has taught a cube, and OTHER a cylinder."""
    group = telegram.group()
    group.admins.add(ADMIN)
    hello = group.ask("/start@fake_tutee_bot")
    for person, thing in ((TEACHER, CUBE), (OTHER, CYLINDER)):
        caption = f"this is a {thing.split()[1]}"
        group.send_photo(picture(thing), caption, by=person, reply_to=hello)
        group.next()
    return group


def test_in_privacy_mode_an_ordinary_photo_never_arrives(bot, telegram, picture):
    group = telegram.group()
    group.send_photo(picture(), "@fake_tutee_bot this is a cube")
    group.ask("/list@fake_tutee_bot")
    assert len(bot.rows("inbox")) == 1


def test_each_question_is_its_own_persons(bot, group, picture):
    group.send_photo(picture(CUBE, 1), by=TEACHER, reply_to=group.sent[0])
    assert "cube" in group.next().text
    group.ask("yes", by=OTHER, reply_to=group.sent[0])
    assert bot.knows(group) == {"cube": 1, "cylinder": 1}
    group.ask("yes", by=TEACHER, reply_to=group.sent[0])
    assert bot.knows(group) == {"cube": 2, "cylinder": 1}


def test_a_member_cannot_change_what_another_taught(bot, group):
    shown = group.ask("/photos cube", by=OTHER)
    attempts = ["/forget cube", "/forget everything", "/rename cube to box"]
    attempts += ["/merge cube into cylinder", "/remove", "this is a box", "this is not a cube"]
    for words in attempts:
        assert "only they or an admin" in group.ask(words, by=OTHER, reply_to=shown).text, words
    for words in ("/export", "/share", "/unshare"):
        assert "only an admin" in group.ask(words, by=OTHER).text
    assert bot.knows(group) == {"cube": 1, "cylinder": 1}
    assert len(bot.rows("labels")) == 2


@pytest.mark.parametrize("person", [TEACHER, ADMIN])
def test_the_teacher_or_an_admin_can(bot, telegram, group, person):
    group.ask("/rename cube to box", by=person)
    question = group.ask("/forget box", by=person)
    group.press(question, question.buttons[0], by=person)
    group.next()
    assert bot.knows(group) == {"cylinder": 1}
    assert bool(telegram.requests("getChatAdministrators")) == (person == ADMIN)


def test_anyone_adds_to_a_concept_and_then_it_is_not_one_persons_to_forget(bot, group, picture):
    mine = group.send_photo(picture(CUBE, 1), "this is a cube", by=OTHER, reply_to=group.sent[0])
    group.next()
    assert "only they" in group.ask("/forget cube", by=TEACHER).text
    assert "Removed" in group.ask("/remove", by=OTHER, reply_to=mine).text
    assert bot.knows(group) == {"cube": 1, "cylinder": 1}


def test_nothing_is_allowed_when_the_admins_cannot_be_found_out(telegram, group):
    telegram.inject("getChatAdministrators", 502, times=3)
    assert "couldn't find out" in group.ask("/share", by=ADMIN).text
    assert "start=share-" in group.ask("/share", by=ADMIN).text


def test_topics_share_the_knowledge(group):
    group.topics.add(55)
    assert "cube" in group.ask("/list", message_thread_id=55, is_topic_message=True).text


@pytest.mark.parametrize("order", ["to from", "from to", "message to", "refusal from"])
def test_knowledge_and_open_questions_survive_migration(guarded, telegram, picture, order):
    # Met by others: https://github.com/GreyWolfDev/Werewolf/issues/12
    old, new = telegram.group(kind="group"), telegram.group()
    new.member = old.member
    hello = old.join(guarded.links[0])
    old.send_photo(picture(CUBE), "this is a cube", reply_to=hello)
    old.next()
    old.send_photo(picture(CYLINDER), reply_to=hello)
    old.next()
    for step in order.split():
        if step == "to":
            old.send_other(migrate_to_chat_id=new.id)
        elif step == "from":
            new.send_other(migrate_from_chat_id=old.id)
        elif step == "message":
            new.ask(f"/start@fake_tutee_bot {guarded.links[0]}")
        else:
            old.migrated_to = new.id
            old.send("/list")
            new.next()
    listed = new.ask("/list@fake_tutee_bot")
    assert listed.text.count("cube") == 1
    assert [row["address"] for row in guarded.rows("chats")] == [str(new.id)]
    new.ask("this is a cylinder", reply_to=listed)
    assert guarded.knows(new) == {"cube": 1, "cylinder": 1}
