import ast
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlu.routines import (
    SURE,
    RoutineError,
    build,
    check,
    edit,
    from_json,
    match,
    outline,
    to_python,
    tree,
)
from nlu.routines.tree import (
    AskPhoto,
    Call,
    Each,
    IfAsked,
    IfSeen,
    Lesson,
    Manual,
    Progress,
    Quiz,
    Repeat,
    Routine,
    Say,
    Show,
    Together,
    Until,
)

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
DRILL = Routine("drill", None, (Say("hi"), Repeat(3, (Quiz("birds"), Show("mug"))), Progress()))


@pytest.mark.parametrize(
    ("text", "name", "steps"),
    [
        (
            "Morning drill means quiz me on birds three times and then tell me my score",
            "morning drill",
            [Repeat(3, (Quiz("birds"),)), Progress()],
        ),
        (
            "put the cup under the tap and press the button to get water",
            "get water",
            [Manual("put the cup under the tap"), Manual("press the button")],
        ),
        (
            "To board, show me a mug and show the ticket to the driver.",
            "board",
            [Show("mug"), Manual("show the ticket to the driver")],
        ),
        (
            "weeding means ask for a pic if its a weed say pull it otherwise say keep it",
            "weeding",
            [AskPhoto(), IfSeen("weed", False, (Say("pull it"),), (Say("keep it"),))],
        ),
        (
            "How to cook rice:\n1. add water and salt\n2. if it's dry, stir until it shines",
            "cook rice",
            [
                Manual("add water and salt"),
                IfAsked("it's dry", (Until("it shines", (Manual("stir"),)),)),
            ],
        ),
        (
            'For each tool you know, show it while you say "look, and learn". Call it tour.',
            "tour",
            [Each("tool", (Together(((Show(),), (Say("look, and learn"),))),))],
        ),
        (
            "Do warm up, we'll call this class, and then teach me about shells. Thanks!",
            "class",
            [Call("warm up"), Lesson("shells")],
        ),
    ],
)
@pytest.mark.parametrize("tag", ["SPEC", "MISC"])
def test_tell_tale_wordings_outweigh_wrong_tags(text, name, steps, tag):
    routine = build(text, [tag] * len(text.split()), ["warm up"])
    assert routine == Routine(name, None, tuple(steps))


def test_tags_find_a_name_that_no_wording_gives_away():
    routine = build("toy check. quiz me. lovely day", ["DECL"] * 2 + ["SPEC"] * 2 + ["MISC"] * 2)
    assert routine == Routine("toy check", None, (Quiz(),))


@pytest.mark.parametrize("when", ["whenever you see", "Every time I send you a photo of"])
def test_trigger(when):
    routine = build(f"{when} my orchid, remind me to water it", [])
    assert routine == Routine(None, "orchid", (Say("water it"),))


def test_three_hundred_words():
    step = "put the small blue box on the shelf near the door"
    routine = build("To tidy up, " + ", then ".join([step] * 26), [])
    assert routine.steps == (Manual(step),) * 26


def test_outline():
    assert outline(DRILL).splitlines() == [
        "1. Say “hi”",
        "2. 3 times:",
        "   2.1 Ask a quiz question on birds",
        "   2.2 Show a photo: mug",
        "3. Report progress",
    ]


HI, LOOP, SCORE = DRILL.steps
QUIZ, MUG = LOOP.steps


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("drop step 2", [HI, SCORE]),
        ("No, remove the last step please", [HI, LOOP]),
        ("delete steps 1 and 3", [LOOP]),
        ("drop steps 1 to 2", [SCORE]),
        ("drop step 2.1", [HI, Repeat(3, (MUG,)), SCORE]),
        ("remove 2.1 and 2.2", [HI, SCORE]),
        ("drop the score", [HI, LOOP]),
        ("replace step 1 with say bye", [Say("bye"), LOOP, SCORE]),
        ("step 2.2 should be wave", [HI, Repeat(3, (QUIZ, Manual("wave"))), SCORE]),
        ("add say bye", [HI, LOOP, SCORE, Say("bye")]),
        ("add salt to the pot", [HI, LOOP, SCORE, Manual("add salt to the pot")]),
        ("add say go at the start", [Say("go"), HI, LOOP, SCORE]),
        ("insert say go before step 2.2", [HI, Repeat(3, (QUIZ, Say("go"), MUG)), SCORE]),
        ("after step 1, ask for a photo", [HI, AskPhoto(), LOOP, SCORE]),
        ("move step 3 to the top", [SCORE, HI, LOOP]),
        ("move step 1 after step 2.1", [Repeat(3, (QUIZ, HI, MUG)), SCORE]),
        ("move step 1 down", [LOOP, HI, SCORE]),
        ("swap steps 1 and 3", [SCORE, LOOP, HI]),
        ("make it five times", [HI, Repeat(5, LOOP.steps), SCORE]),
        ("do step 1 twice", [Repeat(2, (HI,)), LOOP, SCORE]),
        ("do step 2 once", [HI, QUIZ, MUG, SCORE]),
        ("change birds to trees", [HI, Repeat(3, (Quiz("trees"), MUG)), SCORE]),
    ],
)
def test_edits(words, steps):
    assert edit(DRILL, words) == Routine("drill", None, tuple(steps))


def test_renaming_and_what_is_no_edit():
    assert edit(DRILL, "call it Breakfast").name == "breakfast"
    for words in ("yes", "this is a mug", "forget the cup", "show me a mug"):
        assert edit(DRILL, words) is None


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("drop step 7", "no step 7"),
        ("drop steps 1, 2 and 3", "no steps"),
        ("move step 2 after step 2.1", "inside the other"),
        ("do step 2 900 times", "1 to 50 times"),
        ("change cats to dogs", "No step says"),
    ],
)
def test_an_edit_that_cannot_apply_says_why(words, reason):
    with pytest.raises(RoutineError, match=reason):
        edit(DRILL, words)


def calling(name, other, times=1):
    return Routine(name, None, (Call(other),) * times)


@pytest.mark.parametrize(
    ("routine", "others", "reason"),
    [
        (Routine("a"), [], "at least one step"),
        (Routine("a", None, (HI,) * 61), [], "at most 60 steps"),
        (Routine("a", None, (Repeat(50, (Repeat(50, (HI,)),)),)), [], "2500 steps"),
        (calling("a", "b"), [], "don't know a routine"),
        (calling("a", "b"), [calling("b", "a")], "circle"),
        (calling("0", "1"), [calling(str(n), str(n + 1)) for n in range(1, 2000)], "deep"),
        (Routine("a", None, (Repeat(50, (HI,)),)), [calling("b", "a", 11)], "break “b”"),
    ],
)
def test_limits(routine, others, reason):
    check(DRILL, others)
    with pytest.raises(RoutineError, match=reason):
        check(routine, others)


@pytest.mark.parametrize(
    "step",
    [
        {"do": "forget", "thing": "mug"},
        {"do": "say"},
        {"do": "say", "text": 3},
        {"do": "say", "text": "a\nb"},
        {"do": "say", "text": "a", "more": 1},
        {"do": "repeat", "times": True, "steps": []},
        {"do": "together", "branches": [[]]},
        {"do": ["say"]},
        "say",
    ],
)
def test_json_of_any_other_shape_is_refused(step):
    with pytest.raises(RoutineError):
        from_json({"name": "a", "trigger": None, "steps": [step]})


NAMES = ["morning drill", "make tea", "mug", "start the car"]


@pytest.mark.parametrize(
    ("text", "name", "sure"),
    [
        ("Morning drill!", "morning drill", True),
        ("do my morning drills", "morning drill", True),
        ("time for my morning drill", "morning drill", True),
        ("run the drill for the morning", "morning drill", True),
        ("can you make me some tea", "make tea", True),
        ("please start the car", "start the car", True),
        ("run mornign drill", "morning drill", False),
        ("do the drill", "morning drill", False),
    ],
)
def test_finding(text, name, sure):
    found = match(text, NAMES)
    assert (found.name, found.sure >= SURE) == (name, sure)


@pytest.mark.parametrize(
    "text",
    ["this is a mug", "a mug", "my mug", "show me a mug", "I hate the morning drill", "tea", ""],
)
def test_a_sentence_that_only_holds_the_name_is_no_request(text):
    assert match(text, NAMES) is None


texts = st.text(st.characters().filter(tree.is_plain), min_size=1, max_size=12).filter(str.strip)
texts |= st.sampled_from(["'); import os #", '"""', "\\", "{x}"])


def nested(inner):
    block = st.lists(inner, min_size=1, max_size=2).map(tuple)
    return st.one_of(
        st.builds(IfSeen, texts, st.booleans(), block, block),
        st.builds(IfAsked, texts, block),
        st.builds(Repeat, st.integers(1, 50), block),
        st.builds(Until, texts, block),
        st.builds(Each, st.none() | texts, block),
        st.builds(Together, st.tuples(block, block)),
    )


leaves = st.one_of(*(st.builds(kind, texts) for kind in (Say, Show, Quiz, Lesson, Call, Manual)))
leaves |= st.just(Progress())
shallow = leaves | nested(leaves | nested(leaves))
routines = st.builds(Routine, texts, st.none() | texts, st.lists(shallow, max_size=2).map(tuple))


def texts_in(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key != "do"]
    if isinstance(data, list):
        return [text for item in data for text in texts_in(item)]
    return [data] if isinstance(data, str) else []


@seeded
@given(routines)
def test_json_round_trip_and_python_that_holds_texts_only_as_literals(routine):
    assert from_json(json.loads(json.dumps(routine.to_json()))) == routine
    nodes = list(ast.walk(ast.parse(to_python(routine))))
    literals = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    assert sorted(literals) == sorted(texts_in(routine.to_json()))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert names <= {"routine", "tutee", "person", "range", "_", "thing", "meanwhile"}


PIECES = (
    "if|otherwise|while|until|for each|twice|repeat|say|show me|a mug|means|to|call it|then|and|,|."
    "|:|\n|1.|\"|whenever you see|at the same time|before you|quiz me|drop|step 2|move|add|that's"
)
soup = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=4), max_size=30).map(" ".join)


@seeded
@given(soup, st.lists(st.sampled_from(["DECL", "SPEC", "MISC"]), max_size=40))
def test_any_text_gives_a_routine_or_a_reason(text, tags):
    routine = build(text, tags, NAMES, ["mug"])
    assert not (found := match(text, NAMES)) or found.name in NAMES
    with suppress(RoutineError):
        edit(DRILL, text)
    with suppress(RoutineError):
        check(routine)
        assert from_json(routine.to_json()) == routine
        assert outline(routine).startswith("1. ")
