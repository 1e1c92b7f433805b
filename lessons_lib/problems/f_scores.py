"""Problems on F1."""

from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of


def harmonic(a: float, b: float) -> float:
    return 2 * a * b / (a + b)


@kind("compute", "An average that follows the lower number")
def f1_from_rates(dice: Dice) -> Problem:
    """Compute F1."""
    s, (p, r) = dice.setting(), (dice.whole(1, 9) / 10 for _ in "pr")
    wrong = {
        "That is the plain average. F1 stays nearer to the lower number.": (p + r) / 2,
        "That is half of F1. The top of the fraction starts with a 2.": p * r / (p + r),
    }
    return Problem(
        f"{s} Its precision is {p:.0%} and its recall is {r:.0%}. What is its **F1**?",
        Number(harmonic(p, r), "share", wrong),
        f"F1 is 2 × {p} × {r} / ({p} + {r}) = {2 * p * r:.2f} / {p + r:.1f}.",
    )


@kind("compute", "Is this F1 any good?")
def f1_of_flagging_everything(dice: Dice) -> Problem:
    """Work out the baseline for F1."""
    s, p = dice.setting(), dice.whole(5, 70, 5)
    wrong = {
        "That is the precision of flagging everything. Its recall is 100%.": p / 100,
        "That is the plain average of its precision and recall.": (100 + p) / 200,
    }
    return Problem(
        f"{s} In its test set, {p}% are {s.yes}. What **F1** would you get by flagging every case?",
        Number(harmonic(p / 100, 1), "share", wrong),
        f"Picture 100 cases. Flagging them all gives TP {p}, FN 0 and FP {100 - p}. So F1 is "
        f"{2 * p} / ({2 * p} + 0 + {100 - p}).",
    )


@kind("judge", "Is this F1 any good?")
def is_this_f1_any_good(dice: Dice) -> Problem:
    """Judge an F1 against its baseline."""
    s, case, p, f1 = (
        dice.setting(),
        dice.case(3),
        dice.pick([10, 20, 25, 30, 40, 50, 60, 80]),
        dice.whole(35, 88),
    )
    baseline = round(100 * harmonic(p / 100, 1))
    need((f1 >= baseline + 12, f1 == baseline, p < f1 <= baseline - 8)[case])
    again = "The baseline is neither the prevalence nor 50%. Work out 2p / (1 + p)."
    options = [
        "The model's F1 is clearly higher",
        "They are about the same",
        "The model's F1 is clearly lower",
    ]
    return Problem(
        f"{s} On a large test set in which {p}% are {s.yes}, its F1 is {f1}%. How does that "
        f"compare "
        "with flagging every case?",
        one_of(dict.fromkeys(options, again), case),
        f"Flagging every case scores 2 × {p / 100} / {1 + p / 100:g}, which is about {baseline}%.",
    )


@kind("judge", "F1 from the counts")
def does_f1_suit(dice: Dice) -> Problem:
    """Tell when F1 is the wrong summary."""
    s, case = dice.setting(), dice.case(3)
    p = dice.whole(85, 95) if case == 1 else dice.whole(2, 8)
    costs = "Both mistakes matter, but nobody can put a price on them."
    if case == 2:
        miss, alarm = dice.shuffled([dice.whole(2, 9), dice.whole(200, 900, 100)])
        costs = f"A miss is known to cost {miss} euros, and a false alarm {alarm}."
    options = {
        "Yes, it suits this job": "F1 suits rare positives, when the mistakes have no prices.",
        "No: positives are too common": "Look at the share of cases that are positive.",
        "No: add up the costs instead": "You can do that only when you know them.",
    }
    return Problem(
        f"{s} In its test set, {p}% are {s.yes}. {costs} Is F1 a sensible summary here?",
        one_of(options, case),
        (
            "Positives are rare, and the mistakes have no prices. That is the job that F1 is for.",
            f"With {p}% positive, flagging everything has an F1 of {harmonic(p / 100, 1):.0%}.",
            "F1 takes no account of the prices, and here one mistake costs many times the other.",
        )[case],
    )
