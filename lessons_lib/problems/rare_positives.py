"""Problems on prevalence and PR-AUC."""

from functools import partial

import numpy as np

from lessons_lib.problems import figures
from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of, others


@kind("compute", "Precision depends on who is tested")
def precision_somewhere_new(dice: Dice) -> Problem:
    """Predict precision from two rates and a prevalence."""
    s, p, recall, rate = (
        dice.setting(),
        dice.pick([2, 5, 10, 20]),
        dice.whole(60, 90, 10),
        dice.pick([5, 10, 20]),
    )
    positives = 10 * p
    found, false = positives * recall / 100, (1000 - positives) * rate / 100
    need(false % 1 == 0)
    wrong = {
        "That is the recall. Precision is a share of the alarms.": recall / 100,
        "That would be right if the two classes were equal in size.": recall / (recall + rate),
        "That is the share of the alarms that are false.": false / (found + false),
    }
    return Problem(
        f"{s} It flags {recall}% of the {s.yes} ones and {rate}% of the {s.no} ones. What is its "
        f"**precision** in a place where {p}% are {s.yes}?",
        Number(found / (found + false), "share", wrong),
        f"Picture 1,000 {s.cases}. It flags {found:g} of the {positives} {s.yes} ones, and "
        f"{false:g} of "
        f"the {1000 - positives} others. So precision is {found:g} / {found + false:g}.",
    )


@kind("read", "Add the honest payments back")
def roc_beside_pr(dice: Dice) -> Problem:
    """Read ROC and PR curves together."""
    s, p, power = dice.setting(), dice.pick([0.03, 0.05, 0.1, 0.15]), dice.pick([3, 4, 5, 6])
    recalls = np.arange(2, 21, 2) / 20
    rates = recalls**power
    precisions = p * recalls / (p * recalls + (1 - p) * rates)
    at = dice.whole(5, 7)
    shares = {f"the {s.no} ones are flagged": rates[at], "its alarms are false": 1 - precisions[at]}
    asked = dice.pick(list(shares))
    wrong = others(shares, asked, "That is how many of {}, which is on the other curve.")
    wrong["That is the precision: the share of its alarms that are right."] = precisions[at]
    roc, pr = (
        [(0, 0), *zip(rates, recalls, strict=True)],
        list(zip(recalls, precisions, strict=True)),
    )
    return Problem(
        f"{s} Here are its ROC curve and its PR curve. Its threshold gives a recall of "
        f"{recalls[at]:.0%}. What share of **{asked}**?",
        Number(shares[asked], "reading", wrong),
        f"At that recall, the ROC curve shows that about {rates[at]:.0%} of the {s.no} ones are "
        f"flagged. The PR curve "
        f"shows a precision of about {precisions[at]:.0%}, so about {1 - precisions[at]:.0%} of "
        f"the alarms are false.",
        partial(figures.curves, (figures.ROC, {"": roc}), (figures.PR, {"": pr})),
    )


@kind("judge", "A common rule, and its limits")
def what_carries_over(dice: Dice) -> Problem:
    """Tell what carries over to a new population."""
    s, case = dice.setting(), dice.case(3)
    rare, common = dice.whole(1, 5), dice.whole(20, 50, 10)
    before, after = ((rare, common), (common, rare), dice.shuffled([rare, common]))[case]
    metric = dice.pick(
        ["recall", "false-positive rate", "ROC-AUC"] if case == 2 else ["precision", "PR-AUC"]
    )
    mixes = (
        "Precision and PR-AUC follow the prevalence. Recall, the false-positive rate and "
        "ROC-AUC do not."
    )
    return Problem(
        f"{s} It was tested where {before}% were {s.yes}, and will be used where {after}% are. "
        f"Each "
        f"class gets the same scores as before, and the threshold stays. What happens to its "
        f"**{metric}**?",
        one_of(dict.fromkeys(["It rises", "It falls", "It stays about the same"], mixes), case),
        (
            "There are now more positives for each negative, so more of the alarms are right.",
            "There are now more negatives for each positive, so more of the alarms are false.",
            "It does not depend on how large the two classes are.",
        )[case],
    )


@kind("judge", "The area under the PR curve")
def better_than_guessing(dice: Dice) -> Problem:
    """Judge an area against its own baseline."""
    s, case, p, metric = (
        dice.setting(),
        dice.case(3),
        dice.whole(5, 70, 5),
        dice.pick(["PR-AUC"] * 3 + ["ROC-AUC"]),
    )
    baseline, area = p if metric == "PR-AUC" else 50, dice.whole(25, 70, 5)
    need(
        p != 50
        and (area >= baseline + 20, area == baseline, baseline - 25 <= area <= baseline - 15)[case]
    )
    need(metric == "ROC-AUC" or area >= 0.75 * baseline)  # Even a reversed model gets some PR-AUC.
    again = "Guessing gets a ROC-AUC of 0.5, and a PR-AUC equal to the prevalence."
    return Problem(
        f"{s} On a large test set in which {p}% are {s.yes}, its {metric} is {area / 100:.2f}. "
        f"How does that compare with guessing?",
        one_of(dict.fromkeys(["Clearly better", "About the same", "Clearly worse"], again), case),
        f"On these cases, guessing would get a {metric} of about {baseline / 100:.2f}.",
    )
