"""Problems on accuracy and its baseline."""

import numpy as np

from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of


@kind("compute", "The share of right decisions")
def accuracy_from_counts(dice: Dice) -> Problem:
    """Compute accuracy."""
    s, c = dice.setting(), dice.counts()
    wrong = {
        "That is the share of wrong decisions.": 1 - c.accuracy,
        f"Clearing the {s.no} ones is right too, so they belong on top.": c.tp / c.total,
        f"That looks only at the {s.yes} ones. Accuracy counts every decision.": c.recall,
    }
    return Problem(
        f"{s} It finds {c.tp} {s.yes} ones and misses {c.fn}. It flags {c.fp} {s.no} ones and "
        f"clears {c.tn}. What is its **accuracy**?",
        Number(c.accuracy, "share", wrong),
        f"The right decisions are {c.tp} + {c.tn} = {c.tp + c.tn}, out of {c.total}.",
    )


@kind("compute", "Always ask for the baseline")
def majority_baseline(dice: Dice) -> Problem:
    """Work out the majority baseline."""
    s, total = dice.setting(), dice.pick([200, 400, 500, 1000])
    small = dice.whole(3, 40) * total // 100
    positives = dice.pick([small, small, total - small])
    wrong = {
        "That is the smaller class. With no model, you would name the larger one.": small / total,
        "A coin gets 50%. Always naming the larger class does better.": 0.5,
    }
    return Problem(
        f"{s} It is tested on {total:,} {s.cases}, of which {positives} are {s.yes}. What is the "
        f"best "
        "accuracy that you could get with **no model**, by giving every case the same answer?",
        Number(1 - small / total, "share", wrong),
        f"Always say {s.no if positives == small else s.yes}, which is the larger class. That is "
        f"right {total - small} times in {total:,}.",
    )


@kind("compute", "When does the idle model win?")
def accuracy_somewhere_new(dice: Dice) -> Problem:
    """Predict accuracy at a new prevalence."""
    s, p = dice.setting(), dice.whole(10, 30, 10)
    finds, clears = dice.whole(40, 90, 10), dice.whole(60, 90, 10)
    found, cleared = p * finds // 100, (100 - p) * clears // 100
    need(min(abs(found + cleared - rate) for rate in (finds, clears)) > 2)
    wrong = {
        "That plain average treats the two classes as equal in size.": (finds + clears) / 200,
        "Each rate has the other class's size.": ((100 - p) * finds + p * clears) / 10_000,
        f"The {s.no} ones that are cleared are right decisions too.": found / 100,
    }
    return Problem(
        f"{s} It finds {finds}% of the {s.yes} ones, and clears {clears}% of the {s.no} ones. "
        f"What is its **accuracy** in a place where {p}% are {s.yes}?",
        Number((found + cleared) / 100, "share", wrong),
        f"Picture 100 {s.cases}. It finds {found} of the {p} {s.yes} ones, and clears {cleared} of "
        f"the {100 - p} others. That makes {found + cleared} right decisions.",
    )


@kind("judge", "Always ask for the baseline")
def beats_doing_nothing(dice: Dice) -> Problem:
    """Judge an accuracy against its baseline."""
    s, case, one_in = dice.setting(), dice.case(3), dice.pick([4, 5, 10, 20, 25, 50])
    baseline, claimed = 100 - 100 // one_in, dice.whole(72, 99)
    need(np.sign(claimed - baseline) == (1, 0, -1)[case])
    again = f"First work out what always saying {s.no} would score."
    options = ["It is more accurate", "It is just as accurate", "It is less accurate"]
    return Problem(
        f'{s} One in {one_in} is {s.yes}. The seller says, "Our model is {claimed}% accurate." '
        "How does that compare with flagging nothing at all?",
        one_of(dict.fromkeys(options, again), case),
        f"One in {one_in} is {100 - baseline}%, so flagging nothing is {baseline}% accurate. "
        f"Compare {claimed}% with that. Then ask how many {s.yes} ones the model finds.",
    )
