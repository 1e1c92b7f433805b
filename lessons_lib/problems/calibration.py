"""Problems on calibration."""

from functools import partial

from lessons_lib.problems import figures
from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import Number, Problem, kind, one_of


def dots(factor: float) -> list[tuple[float, float]]:
    """A reliability curve for a model whose odds are `factor` times too high."""
    return [
        (said, round(20 * said / (said + factor * (1 - said))) / 20)
        for said in (0.2, 0.4, 0.6, 0.8)
    ]


@kind("read", "The reliability diagram")
def read_a_reliability_diagram(dice: Dice) -> Problem:
    """Read a reliability diagram."""
    s, points = dice.setting(), dots(dice.pick([2, 3, 4, 6]) ** dice.pick([1, -1]))
    said, seen = dice.pick(points)
    wrong = {
        "That is what the model said. Read how often it happened.": said,
        f"That is the share that are {s.no}.": 1 - seen,
    }
    return Problem(
        f"{s} Here is its reliability diagram. Among the {s.cases} that it scores near {said}, "
        f"what share are really **{s.yes}**?",
        Number(seen, "reading", wrong),
        f"Go across to {said:.0%}, and up to the dot. It is "
        f"{'below' if seen < said else 'above'} the diagonal, so the model says too "
        f"{'much' if seen < said else 'little'}.",
        partial(figures.curves, (figures.RELIABILITY, {"": points})),
    )


@kind("judge", "How it happens by accident")
def trust_the_total(dice: Dice) -> Problem:
    """Judge whether probabilities can be added up."""
    s, case, factor = dice.setting(), dice.case(3), dice.pick([2, 3, 4, 6])
    options = {
        "Far fewer than that total": "That is so when the dots lie below the diagonal.",
        "Far more than that total": "That is so when the dots lie above the diagonal.",
        "About that total": "That is so when the dots follow the diagonal.",
    }
    return Problem(
        f"{s} Here is its reliability diagram. Its scores for 1,000 similar {s.cases} lie from "
        f"0.2 to 0.8, and "
        f"add up to {dice.whole(350, 600, 10)}. How many of them would you expect to be {s.yes}?",
        one_of(options, case),
        "Calibrated scores add up to the expected number of positives. These "
        + ("say more than happens.", "say less than happens.", "are calibrated.")[case],
        partial(figures.curves, (figures.RELIABILITY, {"": dots((factor, 1 / factor, 1)[case])})),
    )


@kind("judge", "One number: the Brier score")
def is_this_brier_any_good(dice: Dice) -> Problem:
    """Judge a Brier score against its baseline."""
    s, case, p = dice.setting(), dice.case(3), dice.pick([5, 10, 20, 30]) / 100
    baseline = p * (1 - p)
    brier = baseline * (dice.pick([0.4, 0.5, 0.6]), 1, dice.pick([1.5, 2]))[case]
    again = "Lower is better. The baseline is the prevalence times 1 minus the prevalence."
    return Problem(
        f"{s} In its test set, {p:.0%} are {s.yes}, and its Brier score is {brier:.3f}. How does "
        f"that "
        "compare with always predicting the prevalence?",
        one_of(
            dict.fromkeys(
                ["The model is better", "They are about the same", "The model is worse"], again
            ),
            case,
        ),
        f"Saying {p} every time scores {p} × {1 - p:g}² + {1 - p:g} × {p}² = {baseline:.3f}. "
        f"Lower is better.",
    )
