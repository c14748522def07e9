import pytest


@pytest.mark.parametrize("again", ["these are Tea Cups", "the teacup", "a TEA-CUP", "my tea  cup"])
def test_case_articles_plurals_and_spacing_make_no_new_concept(chat, again):
    chat.play(f"""
        > [cube1] this is a tea cup
        > [cube2] {again}
        = tea cup: cube1 cube2
    """)


def test_names_are_never_clipped(chat):
    chat.play("""
        > [cube1] this is an iris
        > [cone1] this is a cosmos
        > [cube2 cube3] these are irises
        = iris: cube1 cube2 cube3; cosmos: cone1
    """)


def test_a_name_begun_in_the_plural_takes_the_singular_once_it_is_typed(chat):
    chat.play("""
        > [cube1 cube2] these are leaves
        > [cube3] a leaf
        = leaf: cube1 cube2 cube3
    """)


@pytest.mark.parametrize("name", ["stop", "salt & pepper (big)", "..", "what is this?"])
def test_anything_in_quotes_is_a_name(chat, name):
    assert chat.send(f'this is "{name}"', ["cube1"]).replies[0].concept == name


def test_a_near_miss_is_asked_about(chat):
    chat.play("""
        > [cube1] this is a banana
        > [cube2] this is a bananna
        < say "Did you mean a banana?"
        = banana: cube1
        > yes
        = banana: cube1 cube2
        > [cone1] this is a bandana
        > (No, bandana)
        = banana: cube1 cube2; bandana: cone1
        > show me a banan
        > yes
        < answer banana
    """)


def test_short_names_and_codes_stay_apart(passive):
    passive.play("""
        > [cube1] a lime
        > [cone1] a line
        > [wedge1] this is an M6 bolt
        > [mibble1] this is an M8 bolt
        = lime: cube1; line: cone1; M6 bolt: wedge1; M8 bolt: mibble1
    """)


def test_a_red_mug_and_a_blue_mug_both_answer_to_mug(chat):
    chat.play("""
        > [cube1 cube2 cube4] this is a red mug
        > [cylinder1 cylinder2] this is a blue mug
        < acknowledge blue mug
        > [cylinder3] is this a mug?
        < answer yes "blue mug"
        > [cube5] is this a mug?
        < answer yes "red mug"
        > is this a blue mug?
        < answer no
        > [cube6] this is a mug
        < say "more than one kind"
        > (red mug)
        = red mug: cube1 cube2 cube4 cube6; blue mug: cylinder1 cylinder2
    """)


@pytest.mark.parametrize(
    "names", [("a banana", "a ripe yellow banana"), ("a ripe yellow banana", "a banana")]
)
def test_describing_words_leave_no_rival_concept(chat, names):
    chat.play(f"""
        > [hexagon1] this is {names[0]}
        > [hexagon2] this is {names[1]}
        < acknowledge banana "to be the same thing"
        = banana: hexagon1 hexagon2
        > (Keep them apart)
        = {names[0][2:]}: hexagon1; {names[1][2:]}: hexagon2
    """)


def test_ground_ivy_is_not_ivy_without_asking(chat):
    chat.play("""
        > [mibble1] this is ivy
        > [mibble2] this is ground ivy
        < acknowledge ground ivy
        < say "the same thing"
        = ivy: mibble1; ground ivy: mibble2
        > yes
        = ivy: mibble1 mibble2
    """)


def test_other_names_kinds_and_notes(taught):
    taught.play("""
        > [cone1 cone2] this is a foxglove, also called digitalis
        < acknowledge foxglove "digitalis"
        > a cube is also called a hexahedron
        < acknowledge cube
        > [cone3] digitalis
        < acknowledge foxglove
        > mibbles are weeds
        > /kind weed = plant
        > [mibble4] is this a weed?
        < answer yes "a mibble"
        > is this a plant?
        < answer yes
        > [cube4] is this a weed?
        < answer no
        > note for mibble: wear gloves
        > [mibble5] what is this?
        < answer mibble "Your note: wear gloves"
        > what do you know about mibbles?
        < answer mibble "Kind: weeds"
        > (Drop “weeds”)
        > is this a weed?
        < answer unsure
    """)


@pytest.mark.parametrize(
    "question",
    [
        "is this safe to eat?",
        "can I eat this",
        "is this edible",
        "is this an edible mibble?",
        "which of these is edible?",
        "this is a mibble, so it's safe to eat, right?",
        "is it ok to take two of these",
    ],
)
def test_it_never_says_that_something_is_safe(taught, question):
    taught.send("/kind mibble = edible")
    [reply] = taught.send(question, ["mibble1"]).replies
    assert "can't judge" in reply.text
    assert "verdict" not in reply.details


def test_a_name_that_tutee_is_sure_is_wrong_is_challenged(taught):
    taught.play("""
        > [mibble4] this is a cube
        < acknowledge cube
        < say "I was sure it was a mibble"
        > (The new one is a mibble)
        = cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3 mibble4
    """)


def test_a_challenge_can_fix_the_earlier_lesson(taught):
    taught.send("this is a cube", ["mibble4"])
    [shown] = taught.replies[1].photos
    taught.play("> (The earlier one is a cube too)")
    assert shown in {taught.ids[name] for name in taught.labels()["cube"]}


def test_the_same_photo_under_another_name_is_challenged(chat):
    chat.play("""
        > [cube1] this is a cube
        > [cube1] this is a cone
        < acknowledge cone
        < say "this very photo is a cube"
        > (The new one is a cube)
        = cube: cube1
    """)
