import pytest

from tests.transcripts import Chat

CREATURES = ["mibble", "norp", "quib", "snerl", "tolo", "vump"]


def questions(outcome):
    return [reply for reply in outcome.replies if reply.act.endswith("_query")]


def test_passive_never_asks_or_volunteers_a_guess(passive):
    passive.send("a cube", ["cube1", "cube2"])
    for text, photos in [
        ("", ["cube3"]),
        ("", ["cube1"]),
        ("", ["cone1", "mibble1", "cube4"]),
        ("the first is a cone", []),
        ("lol", ["cube5"]),
        ("that's not a cube", []),
    ]:
        outcome = passive.send(text, photos)
        assert {reply.act for reply in outcome.replies} <= {"say", "acknowledge"}
        assert not any(reply.buttons or "?" in reply.text for reply in outcome.replies)
        assert text or all("cube" not in reply.text for reply in outcome.replies)


@pytest.mark.parametrize("policy", ["herding", "entropy"])
def test_active_policies_ask_all_three_kinds_one_at_a_time(make_engine, policy):
    chat = Chat(make_engine(policy=policy))
    kinds = set()
    for seed in range(1, 4):
        for creature in CREATURES:
            outcome = chat.send(photos=[f"{creature}{seed}"])
            assert len(questions(outcome)) == 1
            later = chat.send(f"this is a {creature}")
            assert len(questions(later)) <= 1
            kinds |= {reply.act for reply in questions(outcome) + questions(later)}
    assert kinds == {"label_query", "confirmation_query", "demonstration_query"}


def test_the_learned_policy_asks_all_three_kinds_and_keeps_quiet_when_sure(make_engine):
    chat = Chat(make_engine(policy="imitation")).play("""
        > [mibble1]
        > [cube1]
        > a cube
        < acknowledge cube
        < label_query [mibble1]
        > a mibble
        > [cube4]
        < confirmation_query cube [cube4]
        > (Yes)
    """)
    photos = [(name, f"{name}2") for name in CREATURES[1:4]] + [
        ("cube", f"cube{n}") for n in (2, 3, 6)
    ]
    asked = [questions(chat.send(f"a {name}", [photo])) for name, photo in photos]
    assert "demonstration_query" in {reply.act for replies in asked for reply in replies}

    Chat(chat.engine, "b").play("""
        > [cube1 cube2 cube3] a cube
        > [cone1 cone2 cone3] a cone
        > [cube4] what is this?
        < answer cube
        > [cone4] this is a cone
        < acknowledge cone
    """)


def test_it_asks_about_the_photo_it_knows_least(taught):
    taught.play("""
        > [cube4 mibble4 cylinder1 cube5]
    """)
    assert taught.replies[0].photos == (taught.ids["cylinder1"],)
    assert taught.replies[0].text.startswith("Number 3")
    taught.play("> a cylinder")
    assert taught.labels()["cylinder"] == {"cylinder1"}


def test_it_returns_to_an_earlier_photo(make_engine):
    Chat(make_engine()).play("""
        > [mibble1]
        > [cube1]
        > a cube
        < acknowledge cube
        < label_query [mibble1]
        > a mibble
        = cube: cube1; mibble: mibble1
    """)


def test_it_backs_off_when_ignored_and_recovers_when_answered(make_engine):
    chat = Chat(make_engine())
    chat.send(photos=[f"{creature}{seed}" for creature in CREATURES for seed in (1, 2)])
    asked = [n for n in range(1, 23) if questions(chat.send("a cube", [f"cube{n}"]))]
    assert asked == [3, 9, 21]
    chat.send(photos=["cone1"])
    assert questions(chat.send("a cone"))


def test_a_photo_after_a_request_is_still_checked(make_engine):
    chat = Chat(make_engine(threshold=0.0))
    asked = []
    for creature in CREATURES:
        if asked := questions(chat.send(f"a {creature}", [f"{creature}1"])):
            break
    assert asked[0].act == "demonstration_query"
    wanted = asked[0].concept
    chat.play(f"""
        > [cube1]
        < confirmation_query {wanted}
    """)
    assert chat.labels()[wanted] == {f"{wanted}1"}
