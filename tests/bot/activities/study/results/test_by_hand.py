"""The report's numbers for the fixed study, against those worked out in the comments."""

import pytest

from bot.activities.study.results import curve, load, scores
from bot.activities.study.results.report import build
from tests.bot.activities.study.results.fixed import MUG, PASSIVE, SHOE, by_title, fixed, table


def report(folder, **changes):
    with fixed(folder, **changes) as made:
        made.everyone()
        return build(load(made.db, made.study)).html


@pytest.fixture(scope="module")
def within(tmp_path_factory):
    return report(tmp_path_factory.mktemp("within"))


@pytest.fixture(scope="module")
def between(tmp_path_factory):
    return report(tmp_path_factory.mktemp("between"), design="between")


@pytest.fixture(params=["within", "between"])
def either(request):
    """Both designs have the same four sittings in each arm."""
    return request.getfixturevalue(request.param)


def test_table_1(either):
    # Right of six: 3 4 4 5 (mean 4, variance 2/3) and 5 5 6 6 (mean 5.5, variance 1/3).
    # Label queries: 0 0 0 .5 (variance 1/16) and .5 .5 1 1 (variance 1/12).
    # Confirmation queries: .5 1 1 1 (variance 1/16), and all right.
    assert table(either, "accuracy") == [
        ["", "quiet (n = 4)", "Paper, passive", "curious (n = 4)", "Paper, active"],
        ["Learning accuracy", "100.0 ± 0.0%", "85%", "100.0 ± 0.0%", "93%"],
        ["Testing accuracy", "66.7 ± 13.6%", "73%", "91.7 ± 9.6%", "87%"],
        ["Label queries", "12.5 ± 25.0%", "62%", "75.0 ± 28.9%", "76%"],
        ["Confirmation queries", "87.5 ± 25.0%", "73%", "100.0 ± 0.0%", "86%"],
        ["Demonstration queries", "100.0 ± 0.0%", "84%", "100.0 ± 0.0%", "100%"],
    ]


def test_table_2(either):
    # A quiet sitting has 2 descriptions and 6 queries. A curious one has 3 descriptions (one of
    # them predicted as a rejection), a bare photo, a confirmation and 6 queries: 11 turns.
    rows = by_title(either, "intents")
    assert rows["Description"] == ["25.0% (8)", "26%", "27.3% (12)", "28%"]
    assert rows["Confirmation"] == ["0.0% (0)", "20%", "9.1% (4)", "30%"]
    assert rows["Rejection"] == ["0.0% (0)", "3%", "0.0% (0)", "1%"]
    assert rows["Label query"] == ["25.0% (8)", "18%", "18.2% (8)", "16%"]
    assert rows["Other"] == ["0.0% (0)", "7%", "9.1% (4)", "4%"]
    assert rows["Teacher turns in all"] == ["32", "532", "44", "688"]


def test_table_3_and_control(either):
    # 2 3 3 4: mean 3, variance 2/3. 4 4 5 4: mean 4.25, variance 1/4.
    expected = ["3.00 ± 0.82", "4.35 ± 0.99", "4.25 ± 0.50", "4.55 ± 0.69"]
    assert by_title(either, "ratings") == {"Enjoyability": expected}
    assert by_title(either, "choices") == {
        "Control: I did": ["100.0% (4)", "80%", "25.0% (1)", "25%"],
        "Control: The learner did": ["0.0% (0)", "–", "25.0% (1)", "20%"],
        "Control: Both of us": ["0.0% (0)", "–", "50.0% (2)", "55%"],
    }


def test_table_4(within):
    rows = by_title(within, "selections")
    assert rows["Preference"] == ["0.0% (0)", "15%", "100.0% (4)", "85%", "–", "–", "–", "–"]
    assert rows["Learning speed"][::2] == ["25.0% (1)", "50.0% (2)", "25.0% (1)", "0.0% (0)"]
    assert rows["Learning speed"][1::2] == ["15%", "60%", "20%", "5%"]


def test_what_was_learned(either):
    rows = {title: cells[::2] for title, cells in by_title(either, "learned").items()}
    # Quiet learners have one photo of each name, so both are missed when held out.
    assert rows["Leave-one-out accuracy"] == ["0.0 ± 0.0%", "100.0 ± 0.0%"]
    # Of the ten mugs and shoes, 8 and 5 are unseen. 105 is misnamed, and 110 is not known.
    assert rows["Accuracy on unseen photos"] == ["75.0 ± 0.0%", "60.0 ± 0.0%"]
    assert rows["Accuracy on unseen photos, forced choice"] == ["87.5 ± 0.0%", "80.0 ± 0.0%"]
    assert rows["Descriptions"] == ["2.00 ± 0.00", "5.00 ± 0.00"]
    equal = rows["Unseen accuracy at 2 descriptions, forced choice"]
    assert equal == ["87.5 ± 0.0%", "80.0 ± 0.0%"]
    # Of four untaught queries: 1 2 2 3 and 3 3 4 4.
    assert rows["Testing accuracy on photos not taught"] == ["50.0 ± 20.4%", "87.5 ± 14.4%"]
    # After one description everything is called a mug: 4 of 8, and 3 of 5.
    assert [(arm, x, n, forced) for arm, x, n, _, forced in table(either, "curves")[1:]] == [
        ("quiet", "1", "4", "50.0"),
        ("quiet", "2", "4", "87.5"),
        ("curious", "1", "4", "60.0"),
        *(("curious", x, "4", "80.0") for x in "2345"),
    ]


def test_paired_tests(within):
    # Differences in sixths: 2 1 2 1. Mean 1.5, SD .5774, error .2887; t = 5.196, dz = 2.598.
    # The tables give t(3) = 3.182, so 1.5 ± .9186 sixths. With three degrees of freedom and
    # x = t / sqrt 3 = 3, p = 1 - (2 / pi)(atan x + x / (1 + x²)) = .01385.
    [[test, n, difference, effect, p, holm]] = by_title(within, "primary-tests").values()
    assert (test, n, difference) == ("paired t(3) = 5.20", "4", "25.0 [9.7, 40.3]")
    assert effect.startswith("dz 2.60 [") and p == holm == "0.014"
    rows = by_title(within, "secondary")
    # Differences 2 1 2 0: three ranks, all positive, which is 1 of 8 sign patterns, doubled.
    # Their mean is 1.25 and its error .4787, so ± 1.523.
    enjoyment = ["Wilcoxon W = 6", "4", "1.25 [−0.27, 2.77]", "r 1.00", "0.250"]
    assert rows["Enjoyment"][:5] == enjoyment
    # Always 3 more, so no t: 1 of 16 sign patterns, doubled.
    assert rows["Teacher turns"][:5] == ["Wilcoxon W = 10", "4", "3.00", "r 1.00", "0.125"]
    assert rows["Demonstration queries"] == ["all tied", "4", "0.0", "–", "1.000", "1.000"]
    # Three changed their answer, all one way: 2 / 8. With half added to each of the four cells,
    # the interval is -3/6 ± 1.96 sqrt(4 - 9/6) / 6 = -.5 ± .5165.
    control = ["exact McNemar", "4", "−75.0 [−100.0, 1.6]", "–", "0.250"]
    assert rows["Control: I did"][:5] == control
    # 4 of 4: 2 / 16, and the share's lower limit is the fourth root of .025 = .3976.
    preference = ["exact binomial", "4", "100.0 [−20.5, 100.0]", "share 1.00 [0.40, 1.00]", "0.125"]
    assert rows["Preference"][:5] == preference
    # The smallest p of 15. Differences .5 .5 1 .5 give t = .625 / .125 = 5; x = 2.8868, and
    # p = 1 - (2 / pi)(1.23732 + .30929) = .015392. Times 15, that is .2309.
    assert len(rows) == 15
    assert rows["Label queries"][-2:] == ["0.015", "0.231"]


def test_unpaired_tests(between):
    # Squared error 2/12 + 1/12 = 1/4, so t = 1.5 / .5 = 3, on (1/16) / (1/108 + 1/432) = 5.4
    # degrees of freedom. d = 1.5 / sqrt .5. The tables give p = .030 and t = 2.571 for 5 degrees,
    # and .024 and 2.447 for 6. Interpolating in 1 / df gives .027 and 2.516: 1.5 ± 1.258 sixths.
    [[test, n, difference, effect, p, _]] = by_title(between, "primary-tests").values()
    assert (test, n, difference, p) == ("Welch t(5.4) = 3.00", "4 + 4", "25.0 [4.0, 46.0]", "0.027")
    assert effect.startswith("d 2.12 [")
    rows = by_title(between, "secondary")
    # Mid-ranks 1 2.5 2.5 5.5 against 5.5 5.5 5.5 8: U = 24.5 - 10, and r = 2 U / 16 - 1. Of 70
    # splits, 4 take the 8 and three of the four 5.5s, and none does better: p = 8 / 70.
    test, _, _, effect, p, _ = rows["Enjoyment"]
    assert (test, p) == ("Mann–Whitney U = 14.5", "0.114") and effect.startswith("r 0.81 [")
    # Four of the five "I did" fall in one arm in 5 of 70 splits, doubled. With one added to each
    # cell, the interval is 2/6 - 5/6 ± 1.96 sqrt(5/216 + 8/216) = -.5 ± .4808.
    control = ["Fisher's exact", "4 + 4", "−75.0 [−98.1, −1.9]", "–", "0.143"]
    assert rows["Control: I did"][:5] == control


def test_order_effects(within):
    # Teachers 0 and 2 met the quiet learner first, and scored 3 4 and then 5 6.
    # Teachers 1 and 3 met the curious one first, and scored 5 6 and then 4 5.
    assert table(within, "positions")[1:3] == [
        ["Testing accuracy", "quiet", "58.3 ± 11.8%", "75.0 ± 11.8%"],
        ["Testing accuracy", "curious", "91.7 ± 11.8%", "91.7 ± 11.8%"],
    ]
    # Gaps of 2 2 against 1 1 sixths do not vary, so ranks: 1 of 6 splits, doubled.
    order = ["Mann–Whitney U = 4", "2 + 2", "16.7", "r 1.00", "0.333"]
    assert by_title(within, "order")["Testing accuracy"][:5] == order
    # 5 6 against 3 4: t = 2 / sqrt .5 = 2.828; on two degrees, p = 1 - t / sqrt(2 + t²) = .1056.
    test, _, _, _, p, _ = by_title(within, "first")["Testing accuracy"]
    assert (test, p) == ("Welch t(2) = 2.83", "0.106")


def test_participants(within):
    assert dict(table(within, "flow")[1:]) == {
        "Arrived": "11",
        "Declined": "2",
        "Left before consenting": "1",
        "Yet to consent": "1",
        "Withdrew": "1",
        "Still taking part": "0",
        "Timed out": "1",
        "Timed out: curious, at the testing stage": "1",
        "Completed": "5",
        "Excluded": "1",
        "Excluded: Did not try": "1",
        "Analysed": "4",
        "Analysed: curious, then quiet": "2",
        "Analysed: quiet, then curious": "2",
    }
    assert by_title(within, "attention") == {"Pick 2.": ["5", "1", "1"]}
    # 20 30 30 40: variance 200 / 3.
    assert [row[2] for row in table(within, "before")[1:]] == ["30.00 ± 8.16", "30 (20 to 40)"]
    assert 'class="warning"' not in within


def test_a_curve_follows_corrections_and_undo(tmp_path):
    teaching = [
        ("description", None, [101, 106], {101: MUG, 106: MUG}),
        ("rejection", None, [], {106: SHOE}),
        ("description", None, [111], {111: 3}),
        ("undo", None, [], {111: None}),
    ]
    with fixed(tmp_path) as made:
        made.teacher(0, [PASSIVE], teaching=teaching)
        [sitting] = load(made.db, made.study).sittings(PASSIVE).values()
    assert scores(sitting)["descriptions"] == 2
    assert {n: each.forced for n, each in curve(sitting).items()} == {1: 4 / 8, 2: 7 / 8}
