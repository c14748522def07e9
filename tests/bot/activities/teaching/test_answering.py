def test_what_is_this(taught):
    taught.play("""
        > [cube4] what is this?
        < answer cube [cube4] "% sure"
    """)
    assert taught.replies[0].details["ranking"] == ["cube", "mibble"]
    assert "cube4" not in taught.labels()["cube"]


def test_a_question_before_or_after_its_photo(passive):
    passive.play("""
        > what is this?
        < say
        > [cube1]
        < answer nothing [cube1]
        > [mibble1 mibble2] a mibble
        > [mibble3]
        < say
        > what's that?
        < answer mibble [mibble3]
    """)


def test_it_does_not_know_what_it_was_never_taught_even_with_one_concept(chat):
    chat.play("""
        > [cube1] this is a cube
        > [mibble1] what is this?
        < answer nothing "I don't know"
        > a mibble
        = cube: cube1; mibble: mibble1
    """)


def test_is_this_a(taught):
    taught.play("""
        > [cube4] is this a cube?
        < answer yes
        > is this a mibble?
        < answer no "looks like a cube"
        > is this a zebra?
        < answer unsure "haven't been taught a zebra"
    """)


def test_show_me_goes_through_the_examples(taught):
    shown = [taught.send("show me a mibble").replies[0] for _ in range(3)]
    assert {reply.photos[0] for reply in shown} == {taught.ids[f"mibble{n}"] for n in (1, 2, 3)}
    assert all(reply.show and reply.act == "answer" for reply in shown)
    taught.play("""
        > show me a zebra
        < answer nothing []
    """)


def test_which_of_these(taught):
    taught.play("""
        > [mibble4 cube4 mibble5] which of these is a cube?
        < answer cube [cube4] "umber 2"
        > which of these are mibbles?
        < answer mibble [mibble4 mibble5]
        > [mibble6 mibble7] which one is a cube?
        < answer nothing [] "None"
    """)


def test_what_do_you_know(chat):
    assert chat.send("what do you know?").replies[0].details == {"concepts": []}
    chat.send("a cube", ["cube1", "cube2"])
    chat.send("a cone", ["cone1"])
    assert chat.send("/list").replies[0].details["concepts"] == [
        {"name": "cone", "photos": 1},
        {"name": "cube", "photos": 2},
    ]
