"""Problems on the confusion matrix."""

import numpy as np

from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of, others, table


@kind("compute", "Four things can happen")
def counts_from_a_story(dice: Dice) -> Problem:
    """Work out the four counts from a story."""
    s, c = dice.setting(), dice.counts()
    cells = {"false negatives": c.fn, "false positives": c.fp, "true negatives": c.tn}
    asked, positives, alarms = dice.pick(list(cells)), c.tp + c.fn, c.tp + c.fp
    totals = {
        "false negatives": {"That is all the cases that were not flagged.": c.fn + c.tn},
        "false positives": {"That is all the alarms, and some were right.": alarms},
        "true negatives": {f"That is all the {s.no} ones, and some were flagged.": c.tn + c.fp},
    }
    return Problem(
        f"{s} Of {c.total} {s.cases}, {positives} are {s.yes}. The model flags {alarms}, and "
        f"{c.tp} of those are {s.yes}. How many **{asked}** are there?",
        Number(cells[asked], "count", others(cells, asked, "Those are the {}.") | totals[asked]),
        f"The false negatives are the misses: {positives} − {c.tp} = {c.fn}. The false positives "
        f"are the false alarms: {alarms} − {c.tp} = {c.fp}. The true negatives are all the rest: "
        f"{c.total} − {positives} − {c.fp} = {c.tn}.",
    )


@kind("compute", "Four things can happen")
def counts_from_a_list(dice: Dice) -> Problem:
    """Count an outcome in a list of cases."""
    s = dice.setting()
    rows = {
        "true positives": (s.yes, "flagged"),
        "false negatives": (s.yes, "not flagged"),
        "false positives": (s.no, "flagged"),
        "true negatives": (s.no, "not flagged"),
    }
    cells = dict(zip(rows, dice.shuffled([1, 2, 3, 4]), strict=True))
    cases = dice.shuffled(rows[name] for name in rows for _ in range(cells[name]))
    asked = dice.pick(list(cells))
    return Problem(
        f"{s}{table(['Truth', 'Decision'], *cases)}How many **{asked}** are there?",
        Number(cells[asked], "count", others(cells, asked, "That is the number of {}.")),
        f"The {asked} are the rows that say {' and '.join(rows[asked])}. Count them: "
        f"{cells[asked]}.",
    )


@kind("read", "In scikit-learn")
def read_a_matrix(dice: Dice) -> Problem:
    """Read a matrix in any layout, with either class positive."""
    s, c = dice.setting(), dice.counts()
    count = {(s.yes, s.yes): c.tp, (s.yes, s.no): c.fn, (s.no, s.yes): c.fp, (s.no, s.no): c.tn}
    order, (yes, no) = (
        dice.shuffled([s.yes, s.no]),
        dice.pick([(s.yes, s.no)] * 2 + [(s.no, s.yes)]),
    )
    step = dice.pick([1, -1])  # Whether the truth is in the rows or in the columns.
    down, across = ("really", "model says")[::step]
    rows = [
        [f"**{down} {a}**", *(count[a, b] if step == 1 else count[b, a] for b in order)]
        for a in order
    ]
    places = {
        "true positives": (yes, yes),
        "false negatives": (yes, no),
        "false positives": (no, yes),
        "true negatives": (no, no),
    }
    cells, asked = {k: count[at] for k, at in places.items()}, dice.pick(list(places)[1:3])
    return Problem(
        f"A model sorts {s.cases} into two "
        f"classes.{table(['', *(f'{across} {b}' for b in order)], *rows)}"
        f"Take **{yes}** as the positive class. How many **{asked}** are there?",
        Number(
            cells[asked],
            "count",
            others(cells, asked, f"With {yes} as positive, those are the {{}}."),
        ),
        f"Positive or negative is what the model said, and false means that it was wrong. So "
        f"find the cell where the "
        f"model says {places[asked][1]}, but the case is really {places[asked][0]}: "
        f"{cells[asked]}.",
    )


@kind("read", "Four things can happen")
def name_the_outcome(dice: Dice) -> Problem:
    """Name an outcome."""
    s, case = dice.setting(), dice.case(4)
    truth, was_flagged = (s.yes, s.yes, s.no, s.no)[case], case % 2 == 0
    decision = dice.pick(
        ["gives a flag", "raises an alarm"] if was_flagged else ["gives no flag", "raises no alarm"]
    )
    answer = one_of(
        {
            "A true positive": f"Then it would be {s.yes}, and flagged.",
            "A false negative": f"Then it would be {s.yes}, and not flagged.",
            "A false positive": f"Then it would be {s.no}, and flagged.",
            "A true negative": f"Then it would be {s.no}, and not flagged.",
        },
        case,
    )
    return Problem(
        f"{s} In one case, the model {decision}. Later, that case turns out to be {truth}. "
        f"With {s.yes} as the positive class, what was it?",
        answer,
        f"The model said {'positive' if was_flagged else 'negative'}, which gives the second word. "
        f"It was {'right' if case in (0, 3) else 'wrong'}, which gives the first.",
    )


@kind("judge", "Back to the clinic")
def which_mistakes_cost_more(dice: Dice) -> Problem:
    """Weigh the two kinds of mistake."""
    s, case, (miss, alarm) = dice.setting(), dice.case(3), dice.shuffled([1, dice.whole(2, 5)])
    a, b = ((dice.whole(1, 12), dice.whole(1, 12)) for _ in "ab")
    bills = [miss * fn + alarm * fp for fn, fp in (a, b)]
    need((a[0] - b[0]) * (a[1] - b[1]) < 0 and np.sign(bills[0] - bills[1]) == (-1, 1, 0)[case])
    sums = [
        f"{fn} × {miss} + {fp} × {alarm} = {bill}"
        for (fn, fp), bill in zip((a, b), bills, strict=True)
    ]
    again = "Multiply each kind of mistake by its own cost before you add."
    return Problem(
        f"{s} Each miss wastes {miss * 10} minutes, and each false alarm {alarm * 10}."
        f"{table(['Model', 'FN', 'FP'], ['A', *a], ['B', *b])}Which model wastes less time?",
        one_of(dict.fromkeys(["Model A", "Model B", "They are equal"], again), case),
        f"FN is the misses, and FP the false alarms. In tens of minutes, A wastes {sums[0]}, and "
        f"B wastes {sums[1]}.",
    )
