"""Problems on what scikit-learn really scores."""

from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import Problem, kind, one_of


@kind("read", "Which class is it scoring?")
def what_is_scored(dice: Dice) -> Problem:
    """Tell what a few lines of scikit-learn score."""
    s, case, code = dice.setting(), dice.case(3), dice.whole(0, 1)
    meaning = {code: s.yes, 1 - code: s.no}
    wanted = (code, 1 - code, None)[case]
    named = f", scoring=make_scorer(recall_score, pos_label={wanted})"
    scoring = (
        ""
        if wanted is None
        else dice.pick([named, ', scoring="recall"', ', scoring="recall"'][: 3 if wanted else 1])
    )
    call = f"cross_val_score(model, X, y{scoring})".replace(", scoring", ",\n    scoring")
    options = {
        f"The share of {s.yes} ones that it gets right": "Recall scores the class coded 1, "
        "unless `pos_label` names another.",
        f"The share of {s.no} ones that it gets right": "Recall scores the class coded 1, unless "
        "`pos_label` names another.",
        "The share of all cases that it gets right": "That is accuracy, which you get when there "
        "is no `scoring`.",
    }
    return Problem(
        f"{s} In `y`, 0 means {meaning[0]} and 1 means {meaning[1]}. What does this "
        f"measure?\n\n```python\n{call}\n```",
        one_of(options, case),
        "With no `scoring`, a classifier is scored by accuracy."
        if wanted is None
        else f"It is the recall of the class coded {wanted}, which is {meaning[wanted]}.",
    )


@kind("judge", "Choose the threshold")
def what_the_tuner_will_do(dice: Dice) -> Problem:
    """Predict what a threshold search will choose."""
    s, case, p = dice.setting(), dice.case(3), dice.whole(2, 6)
    scoring = dice.pick((["recall"], ["accuracy", "precision"], ["f1"])[case])
    options = {
        "It flags nearly everything": "That is the best way to raise recall alone.",
        "It flags very little": "With rare positives and a modest model, that is best for "
        "accuracy or precision alone.",
        "It balances misses and false alarms": "That needs a metric that both mistakes lower a "
        "lot, such as F1.",
    }
    return Problem(
        f"{s} Only {p}% are {s.yes}, and they are coded 1. The model is useful, but at almost "
        f"any threshold most of its alarms are false. "
        f"What will the tuned model do?\n\n```python\nTunedThresholdClassifierCV(\n    model, "
        f'scoring="{scoring}")\n```',
        one_of(options, case),
        (
            "Recall is highest when nothing is missed, whatever that costs. A goal needs a floor.",
            f"Most new alarms would be false and lower its {scoring}, so it keeps only the very "
            f"surest.",
            "F1 is low if it flags everything, and also if it flags almost nothing.",
        )[case],
    )
