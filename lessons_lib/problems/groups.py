"""Problems on groups of people."""

from functools import partial

import numpy as np

from lessons_lib.problems import figures
from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Problem, kind, one_of, table

DECISIONS = [
    ("A lender flags customers who may not pay", "would have paid"),
    ("An insurer flags customers whose claims may be false", "made an honest claim"),
    ("A college flags students whose essays may be copied", "wrote their own essay"),
]


@kind("read", "Three questions to ask of each group")
def who_is_wrongly_flagged(dice: Dice) -> Problem:
    """Compare groups by the right rate."""
    (story, innocent), case = dice.pick(DECISIONS), dice.case(3)
    negatives, rates = dice.shuffled([50, 100, 400]), dice.shuffled(range(2, 22, 4))[:3]
    fp = [n * rate // 100 for n, rate in zip(negatives, rates, strict=True)]
    need(np.argmax(rates) == case and (np.argmax(fp) != case or dice.whole(1, 6) == 1))
    rows = [
        [k, dice.whole(8, 30), dice.whole(4, 15), a, n - a]
        for k, a, n in zip("ABC", fp, negatives, strict=True)
    ]
    options = {
        f"Group {k}": f"There it is {a} of {n}. Compare FP / (FP + TN), not the counts."
        for k, a, n in zip("ABC", fp, negatives, strict=True)
    }
    return Problem(
        f"{story}.{table(['Group', 'TP', 'FN', 'FP', 'TN'], *rows)}Think of someone who "
        f"{innocent}. In which group are they most likely to be flagged?",
        one_of(options, case),
        f"That is the false-positive rate, FP / (FP + TN). It is {rates[0]}% in A, {rates[1]}% "
        f"in B and {rates[2]}% in C.",
    )


@kind("judge", "Men and women")
def is_the_group_gap_real(dice: Dice) -> Problem:
    """Judge a gap between groups."""
    (story, _), case, narrow, wide = (
        dice.pick(DECISIONS),
        dice.case(3),
        dice.whole(1, 2),
        dice.whole(5, 7),
    )
    large = dice.whole(20, 25)
    small = large + (wide + narrow + dice.whole(2, 4), -wide - narrow - 2, dice.pick([-3, 3]))[case]
    options = {
        "It is higher in the small group": "A gap between the dots could be luck. See where the "
        "intervals lie.",
        "It is lower in the small group": "A gap between the dots could be luck. See where the "
        "intervals lie.",
        "These rows do not show a gap": "Intervals that are apart show a real gap.",
    }
    drawn = {
        "large group": (large - narrow, large + narrow),
        "small group": (small - wide, small + wide),
    }
    return Problem(
        f"{story}. The picture shows the false-positive rate in two groups, with 95% intervals. "
        f"What can you say about the true rate?",
        one_of(options, case),
        "The large group's whole interval lies inside the small group's, so luck could explain "
        "the gap. More rows might still show one."
        if case == 2
        else "The two intervals are well apart, so luck does not explain the gap.",
        partial(figures.spans, drawn, "false-positive rate"),
    )
