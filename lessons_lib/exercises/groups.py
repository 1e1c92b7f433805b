"""Exercises on groups of people."""

import numpy as np

from lessons_lib.exercises.cases import drawn_mask, mask
from lessons_lib.exercises.checker import Exercise

# The truth, the flags and the groups.
PEOPLE = [
    (mask("11001100"), mask("11101000"), np.array(list("aaaabbbb"))),
    (mask("110001100001"), mask("101001110000"), np.array(list("aaaaabbbbbbb"))),
    (mask("110010110110100"), mask("100110111010011"), np.array(list("aaaabbbbbcccccc"))),
    (mask("10110110101100"), mask("11101010100110"), np.array(list("cabacbbaccabab"))),
    (drawn_mask(40, 3), drawn_mask(40, 4), np.array(list("abcd" * 10))),
    (drawn_mask(40, 5), drawn_mask(40, 8), np.array(list("dbe" * 13 + "b"))),
]


def my_group_rate(defaulted: np.ndarray, flagged: np.ndarray, in_group: np.ndarray) -> float:
    return flagged[in_group & ~defaulted].mean()


group_rate_exercise = Exercise(
    my_group_rate,
    clue="Look only at the people who are in the group and did not default.",
    cases=[(y, f, group == name) for y, f, group in PEOPLE for name in (group[0], "b")],
    mistakes={
        "That is the rate for everyone, not for the group.": lambda y, f, g: f[~y].mean(),
        "That is the group's false alarms as a share of the whole group. Only those who paid "
        "can be falsely flagged.": lambda y, f, g: (f & ~y)[g].mean(),
        "That is the group's false alarms as a share of everyone who paid. The bottom must be "
        "limited to the group too.": lambda y, f, g: (f & g)[~y].mean(),
        "That is the share of the group's alarms that are false. The rate is a share of those "
        "who paid.": lambda y, f, g: (~y)[f & g].mean(),
        "That is the group's recall. A false alarm goes to someone who did not default.": (
            lambda y, f, g: f[y & g].mean()
        ),
        "That is the share of the group that is flagged, rightly or wrongly.": (
            lambda y, f, g: f[g].mean()
        ),
    },
)


def my_recall_gap(defaulted: np.ndarray, flagged: np.ndarray, group: np.ndarray) -> float:
    recalls = [flagged[defaulted & (group == name)].mean() for name in set(group)]
    return max(recalls) - min(recalls)


def recall_in(y: np.ndarray, f: np.ndarray, g: np.ndarray, name: str) -> float:
    return f[y & (g == name)].mean()


recall_gap_exercise = Exercise(
    my_recall_gap,
    clue="`set(group)` gives the groups' names. Make a list with one recall for each.",
    cases=PEOPLE,
    mistakes={
        "That is the gap in precision.": lambda y, f, g: my_recall_gap(f, y, g),
        "That is the gap in the share flagged. Recall looks only at those who defaulted.": (
            lambda y, f, g: my_recall_gap(np.ones_like(y), f, g)
        ),
        "That is the gap in the false-positive rate. Recall looks at those who defaulted.": (
            lambda y, f, g: my_recall_gap(~y, f, g)
        ),
        "That is the gap in the defaulters found, as a share of the whole group. Recall is a "
        "share of the group's defaulters.": (
            lambda y, f, g: my_recall_gap(np.ones_like(y), f & y, g)
        ),
        "That is the gap between groups a and b only. There can be others.": (
            lambda y, f, g: abs(recall_in(y, f, g, "a") - recall_in(y, f, g, "b"))
        ),
    },
)


def my_forced_rate(prevalence: float, recall: float, precision: float) -> float:
    found = prevalence * recall
    false_alarms = found / precision - found
    return false_alarms / (1 - prevalence)


forced_rate_exercise = Exercise(
    my_forced_rate,
    clue="Picture 100 people. Recall gives the number found, and precision then gives the number "
    "of alarms. What share of the negatives are falsely flagged?",
    cases=[(0.4, 0.5, 0.8), (0.2, 0.5, 0.8), (0.25, 0.9, 0.6)],
    mistakes={
        "That is the share of alarms that are false. The rate is a share of the negatives.": (
            lambda p, r, precision: 1 - precision
        ),
        "Those are the false alarms as a share of everyone. Divide by the negatives.": (
            lambda p, r, precision: p * r / precision - p * r
        ),
        "That is all the alarms divided by the negatives. Take away the alarms that were "
        "right.": lambda p, r, precision: p * r / precision / (1 - p),
        "That is what you get when 1 minus precision is taken as a share of those found. It is "
        "a share of all the alarms.": lambda p, r, precision: p * r * (1 - precision) / (1 - p),
        "That is what you get when the right alarms and the false ones change places. "
        "Precision is the share that are right.": (
            lambda p, r, precision: my_forced_rate(p, r, 1 - precision)
        ),
    },
)
