"""Problems on thresholds and the precision-recall curve."""

from functools import partial

import numpy as np

from lessons_lib.problems import figures
from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of, others, table


@kind("compute", "Six biopsies")
def rates_at_a_threshold(dice: Dice) -> Problem:
    """Apply a threshold to a list of scores."""
    s, scores = dice.setting(), np.array(dice.shuffled(range(10, 100, 5))[:8]) / 100
    y = np.array([dice.whole(0, 99) < 100 * score for score in scores])
    cut, asked = dice.pick(sorted(scores)[2:6]), dice.pick(["precision", "recall"])
    found, flagged = int(y[scores >= cut].sum()), int((scores >= cut).sum())
    need(3 <= y.sum() <= 5 and y[scores == cut].all())
    rates = {"precision": found / flagged, "recall": found / y.sum()}
    strict = (found - 1) / (flagged - 1 if asked == "precision" else y.sum())
    wrong = others(rates, asked, "That is the {}.") | {
        "A score equal to the threshold is flagged too.": strict
    }
    rows = [
        [f"{score:.2f}", s.yes if truth else s.no] for score, truth in zip(scores, y, strict=True)
    ]
    return Problem(
        f"{s}{table(['Score', 'Truth'], *rows)}It flags scores of {cut:.2f} or more. What is its "
        f"**{asked}**?",
        Number(rates[asked], "share", wrong),
        f"It flags {flagged} cases, and {found} of them are {s.yes}. There are {y.sum()} {s.yes} "
        f"ones "
        f"in all. So precision is {found} / {flagged}, and recall is {found} / {y.sum()}.",
    )


@kind("read", "All the biopsies")
def read_a_pr_curve(dice: Dice) -> Problem:
    """Read a precision-recall curve."""
    s, heights = dice.setting(), sorted(dice.shuffled(range(10, 100, 10))[:5], reverse=True)
    points = [(0.0, 1.0), *((step / 5, height / 100) for step, height in enumerate(heights, 1))]
    need(heights[0] >= 70 and heights[-1] <= 30)
    recall, precision = points[dice.whole(1, 4)]
    across, up = np.array(points).T
    wrong = {
        "You found that number on the precision axis. Recall runs across.": np.interp(
            recall, up[::-1], across[::-1]
        ),
        "That is the precision when everything is flagged.": up[-1],
    }
    return Problem(
        f"{s} Here is its PR curve. It must find at least {recall:.0%} of the {s.yes} ones. What "
        f"is "
        "the best **precision** that it can have?",
        Number(precision, "reading", wrong),
        f"Go across to a recall of {recall:.0%}, and up to the curve. Further right also has "
        f"enough "
        "recall, but the curve is lower there.",
        partial(figures.curves, (figures.PR, {"": points})),
    )


@kind("read", "All the biopsies")
def read_two_piles(dice: Dice) -> Problem:
    """Find the mistakes in two piles of scores."""
    s, edge = dice.setting(), dice.whole(2, 4)
    yes, no = sorted(dice.shuffled(range(1, 16))[:5]), sorted(dice.shuffled(range(1, 31))[:5])[::-1]
    parts = {
        "misses": (yes[:edge], s.yes, "left"),
        "false alarms": (no[edge:], s.no, "right"),
        "true positives": (yes[edge:], s.yes, "right"),
        "true negatives": (no[:edge], s.no, "left"),
    }
    cells, asked = {name: sum(part[0]) for name, part in parts.items()}, dice.pick(list(parts)[:2])
    bars, pile, side = parts[asked]
    return Problem(
        f"{s} The picture counts the {s.cases} in each band of scores. With a threshold of "
        f"{edge / 5}, how many **{asked}** are there?",
        Number(cells[asked], "count", others(cells, asked, "Those are the {}.")),
        f"Everything to the right of {edge / 5} is flagged. The {asked} are the {pile} ones on its "
        f"{side}: {' + '.join(map(str, bars))}.",
        partial(figures.piles, {s.yes: yes, s.no: no}),
    )


@kind("judge", "Six biopsies")
def which_way_to_move(dice: Dice) -> Problem:
    """Decide which way to move a threshold."""
    s, case, floors = dice.setting(), dice.case(3), (dice.whole(40, 75, 5), dice.whole(40, 75, 5))
    signs = ((1, -1), (-1, 1), (1, 1))[case]
    precision, recall = (
        f + (dice.whole(12, 22) if up > 0 else -dice.whole(4, 10))
        for f, up in zip(floors, signs, strict=True)
    )
    options = {
        "Lower the threshold": "That flags more. Do it when recall is too low.",
        "Raise the threshold": "That flags less. Do it when precision is too low.",
        "Nothing: it meets both needs": "Compare each number with its own minimum.",
    }
    return Problem(
        f"{s} It needs a precision of at least {floors[0]}% and a recall of at least {floors[1]}%. "
        f"Now its recall is {recall}% and its precision is {precision}%. What is your next step?",
        one_of(options, case),
        (
            "Recall is too low, and only flagging more can raise it. Then check precision again.",
            "Precision is too low. Flagging only the surer cases usually raises it. Then check "
            "recall.",
            "Precision and recall are both above their minimums.",
        )[case],
    )


@kind("judge", "Choosing fairly")
def is_the_figure_fair(dice: Dice) -> Problem:
    """Spot a result that was measured on the wrong rows."""
    s, case, sets = dice.setting(), dice.case(3), dice.shuffled("ABC")
    steps = [
        f"The model was trained on set {sets[0]}.",
        f"Its threshold is the one that did best on set {sets[1]}.",
    ]
    options = {
        "No: the model learned from those rows": f"The model learned from set {sets[0]}.",
        "No: those rows chose the threshold": f"Set {sets[1]} chose the threshold.",
        "Yes: those rows played no part": "Look at what else that set was used for.",
    }
    return Problem(
        f"{s} Its data was cut at random into three sets. {' '.join(dice.shuffled(steps))} The "
        f"report quotes a precision of {dice.whole(60, 95)}%, measured on set {sets[case]}. Is "
        f"that a fair estimate for new cases?",
        one_of(options, case),
        f"Only set {sets[2]} had no part in training or in choosing. A result on either of the "
        "others is likely to be too good.",
    )
