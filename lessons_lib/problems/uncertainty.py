"""Problems on intervals."""

from functools import partial

from lessons_lib.problems import figures
from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import Number, Problem, kind, one_of


@kind("read", "An interval in place of a number")
def meets_the_target(dice: Dice) -> Problem:
    """Read an interval against a target."""
    s, case, target, reach = dice.setting(), dice.case(3), dice.whole(60, 75, 5), dice.whole(4, 8)
    middle = (
        target
        + (reach + dice.whole(2, 5), -reach - dice.whole(2, 5), dice.pick([-2, 2, reach - 2]))[case]
    )
    options = {
        "It is above the target": "That needs the whole interval to be above it.",
        "It is below the target": "That needs the whole interval to be below it.",
        "This test cannot tell": "That is so only when the target is inside the interval.",
    }
    return Problem(
        f"{s} Its recall must be at least {target}%. The picture shows the measured recall, with "
        f"its 95% interval. What can you say about the true recall?",
        one_of(options, case),
        f"The interval runs from {middle - reach}% to {middle + reach}%. Any value in it could "
        f"plausibly be the truth, and "
        + ("all are above the target.", "all are below the target.", "so could the target.")[case],
        partial(figures.spans, {"the model": (middle - reach, middle + reach)}, "recall"),
    )


@kind("judge", "Comparing two models")
def is_the_gap_real(dice: Dice) -> Problem:
    """Judge whether two models really differ."""
    s, case, reach, b = dice.setting(), dice.case(3), dice.whole(3, 4), dice.whole(60, 75)
    gap = (reach + 2, -reach - 2, dice.pick([-1, 1]) * (reach - 2))[case]
    own = abs(gap) // 2 + dice.whole(3, 4)
    again = "Use only the paired difference: is 0 inside its interval, and if not, on which side?"
    return Problem(
        f"{s.who} tests two models on the same {s.cases}. A's recall is {b + gap}% and B's is "
        f"{b}%. Each has a 95% interval of {own} points either way, so those overlap. "
        "The picture shows the 95% interval of the paired difference. Which has the higher true "
        "recall?",
        one_of(dict.fromkeys(["Model A", "Model B", "This test cannot tell"], again), case),
        f"The overlap settles nothing. A minus B is somewhere from {gap - reach} to "
        f"{gap + reach} points, which {'takes in' if case == 2 else 'leaves out'} 0.",
        partial(
            figures.spans,
            {"A minus B": (gap - reach, gap + reach)},
            "difference in recall, in points",
            "",
        ),
    )


@kind("compute", "How many cases do you need?")
def how_many_cases(dice: Dice) -> Problem:
    """Work out how many cases an interval needs."""
    s, positives, times = dice.setting(), dice.whole(40, 100, 10), dice.pick([2, 3])
    rows = positives * dice.pick([10, 20, 50])
    wrong = {
        "The width shrinks only with the square root of the number.": positives * times,
        "That is all the rows. The question asks for the positives.": rows * times**2,
    }
    return Problem(
        f"{s} Its test set has {rows:,} rows, of which {positives} are {s.yes}. How many "
        f"**{s.yes}** ones "
        f"would it need in all, to make the interval for recall {('half', 'a third')[times - 2]} "
        f"as wide?",
        Number(positives * times**2, "count", wrong),
        f"Recall rests on the positives alone. To divide the width by {times}, multiply them by "
        f"{times} × {times}.",
    )
