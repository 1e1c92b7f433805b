"""Problems on ROC curves and their area."""

from functools import partial

import numpy as np

from lessons_lib.problems import figures
from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of, table


@kind("compute", "The area, and what it means")
def auc_by_pairs(dice: Dice) -> Problem:
    """Compute AUC by counting pairs."""
    s = dice.setting()
    yes, no = (
        sorted(dice.shuffled(r)[:n])
        for r, n in ((range(3, 10), dice.whole(2, 3)), (range(1, 8), dice.whole(4, 5)))
    )
    wins, ties, pairs = sum(a > b for a in yes for b in no), len({*yes} & {*no}), len(yes) * len(no)
    area = (wins + ties / 2) / pairs
    need(area > 0.55)
    wrong = {
        "You gave the ties nothing. Each counts as half a win.": wins / pairs,
        "You counted the ties as wins. Each counts as half.": (wins + ties) / pairs,
        f"You counted the pairs that the {s.no} one wins.": 1 - area,
    }
    rows = [
        [name, ", ".join(str(n / 10) for n in scores)]
        for name, scores in ((s.yes, yes), (s.no, no))
    ]
    return Problem(
        f"{s}{table(['Truth', 'Scores'], *rows)}What is its **ROC-AUC** on these cases?",
        Number(area, "decimal", wrong),
        f"There are {len(yes)} × {len(no)} = {pairs} pairs. The {s.yes} one wins {wins} and ties "
        f"{ties}. So AUC is ({wins} + {ties / 2:g}) / {pairs}.",
    )


@kind("read", "Reading an AUC")
def match_the_roc_curves(dice: Dice) -> Problem:
    """Match ROC curves to models."""
    good = [(0, 0), (0.1, dice.whole(4, 6) / 10), (0.4, dice.whole(8, 9) / 10), (1, 1)]
    shapes: dict[str, tuple[figures.Curve, str]] = {
        "puts every positive above every negative": (
            [(0, 0), (0, 1), (1, 1)],
            "touches the top left corner",
        ),
        "gives its scores at random": ([(0, 0), (0.5, 0.5), (1, 1)], "follows the diagonal"),
        "is useful but not perfect": (
            good,
            "lies above the diagonal, and misses the corner",
        ),
        "has its scores the wrong way round": (
            [(y, x) for x, y in good],
            "lies below the diagonal",
        ),
    }
    named = dict(zip("ABCD", dice.shuffled(shapes), strict=True))
    asked = named["ABCD"[dice.case(4)]]
    options = {f"Curve {k}": f"That one {shapes[model][1]}." for k, model in named.items()}
    return Problem(
        f"Here are the ROC curves of four models for flagging {dice.setting().cases}. Which "
        f"belongs to the model that **{asked}**?",
        one_of(options, dice.case(4)),
        f"The curve of a model that {asked} {shapes[asked][1]}.",
        partial(figures.curves, (figures.ROC, {k: shapes[model][0] for k, model in named.items()})),
    )


@kind("read", "Ten biopsies in a row")
def read_a_roc_curve(dice: Dice) -> Problem:
    """Read a ROC curve."""
    s, heights = dice.setting(), sorted(dice.shuffled(range(3, 10))[:3])
    points = [
        (0.0, 0.0),
        *((x, y / 10) for x, y in zip((0.1, 0.2, 0.4), heights, strict=True)),
        (1.0, 1.0),
    ]
    need(heights[2] >= 7 and heights[1] - heights[0] <= heights[0])
    rate, recall = points[dice.whole(1, 3)]
    wrong = {
        "That is the share that it misses.": 1 - recall,
        "That is what guessing would find.": rate,
    }
    return Problem(
        f"{s} Here is its ROC curve. It may flag up to {rate:.0%} of the {s.no} ones. What share "
        f"of the {s.yes} ones can it **find**?",
        Number(recall, "reading", wrong),
        f"The share of {s.no} ones that are flagged is the false-positive rate. Go across to "
        f"{rate:.0%}, and up to the curve. Its height is the recall.",
        partial(figures.curves, (figures.ROC, {"": points})),
    )


@kind("judge", "When curves cross")
def choose_under_a_limit(dice: Dice) -> Problem:
    """Choose a model when the curves cross."""
    s, case, cross, height = dice.setting(), dice.case(3), dice.whole(2, 3), dice.whole(6, 7)
    early: figures.Curve = [(0, 0), (1, height - 1), (cross, height), (6, height + 1), (10, 10)]
    late: figures.Curve = [
        (0, 0),
        (1, height - dice.whole(3, 4)),
        (cross, height),
        (5, 9.5),
        (10, 10),
    ]
    names = dice.shuffled("AB")
    limit = cross if case == 2 else 1 if "AB"[case] == names[0] else dice.whole(5, 6)
    drawn = {
        k: [(x / 10, y / 10) for x, y in c]
        for k, c in sorted(zip(names, (early, late), strict=True))
    }
    reach = [np.interp(limit / 10, *np.array(curve).T) for curve in drawn.values()]
    again = "Look only at the height of each curve at the limit, not at its area."
    return Problem(
        f"{s.who} compares two models for flagging {s.yes} {s.cases}. It will flag {limit}0% of "
        f"the "
        f"{s.no} ones, and no more. Which model finds more {s.yes} ones at that limit?",
        one_of(dict.fromkeys(["Model A", "Model B", "They find about the same"], again), case),
        f"At a false-positive rate of {limit}0%, A finds about {reach[0]:.0%} and B about "
        f"{reach[1]:.0%}. "
        "The curves cross, so the better model depends on the limit.",
        partial(figures.curves, (figures.ROC, drawn)),
    )


@kind("judge", "Reading an AUC")
def what_moves_auc(dice: Dice) -> Problem:
    """Tell what changes an AUC."""
    s, case, area, n = dice.setting(), dice.case(3), dice.whole(62, 95) / 100, dice.whole(2, 9)
    changes = [
        [
            f"divides every score by {n}",
            f"adds {n} to every score",
            f"changes the threshold to 0.{n}",
        ],
        ["replaces every score with 1 minus that score", f"multiplies every score by −{n}"],
        [f"replaces every score with 0.{n}", "replaces the scores with random numbers"],
    ]
    options = {
        f"{area:.2f}": "AUC stays the same when the cases stay in the same order.",
        f"{1 - area:.2f}": "That happens when the order is reversed.",
        "0.50": "That happens when the scores say nothing about the class.",
    }
    return Problem(
        f"{s} On a large test set its ROC-AUC is {area:.2f}. Someone {dice.pick(changes[case])}. "
        f"What is the ROC-AUC now?",
        one_of(options, case),
        "AUC depends only on the order of the scores. "
        + (
            "That order has not changed.",
            "Every win has become a loss.",
            "Neither class now tends to score higher.",
        )[case],
    )
