"""Problems on scores that are too good to be true."""

from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import Problem, kind, one_of


@kind("read", "Copies on both sides")
def where_is_the_leak(dice: Dice) -> Problem:
    """Find the leak in a few lines, if there is one."""
    s, case = dice.setting(), dice.case(4)
    late, early = (
        dice.pick(["inspector_verdict", "final_report", "refund_paid"]),
        dice.shuffled(["age", "region", "size", "source"]),
    )
    columns = dice.shuffled([*early[:2], late if case == 1 else early[2]])
    lines = ["train, test = train_test_split(rows)"]
    lines.insert(
        int(case != 2),
        "rows = copy_positives(rows)" if case == 2 else "train = copy_positives(train)",
    )
    judged = "train" if case == 3 else "test"
    lines += [
        f"use = {columns}".replace("'", '"'),
        "model.fit(train[use], train.y)",
        f"p = model.predict_proba({judged}[use])",
        f"roc_auc_score({judged}.y, p[:, 1])",
    ]
    options = {
        "Nowhere: the score is fair": "Check the columns, the order of the steps, and which rows "
        "are scored.",
        "A column gives the answer away": "Look at which columns are in `use`.",
        "Copies are on both sides of the split": "Copying is safe after the split, on the "
        "training rows alone.",
        "It is scored on its training rows": "Look at which rows the last two lines use.",
    }
    code = "\n".join(lines)
    return Problem(
        f"{s} Each row is a separate case. The column `{late}` is filled in only after the truth "
        f"is known. Where is the leak?\n\n```python\n{code}\n```",
        one_of(options, case),
        (
            "It splits first, copies only training rows, uses no late column, and scores the "
            "test rows.",
            f"`{late}` is among the inputs, and it will not exist when a decision is needed.",
            "The rows are copied before the split, so the model is tested on copies of rows that "
            "it learned.",
            "The last two lines use `train`, which the model has already seen.",
        )[case],
    )


@kind("judge", "Split as you will use it")
def which_split(dice: Dice) -> Problem:
    """Choose a split that matches the use."""
    case, n = dice.case(3), dice.whole(3, 12)
    owner, things = dice.pick(
        [
            ("patient", "scans"),
            ("speaker", "recordings"),
            ("writer", "essays"),
            ("machine", "readings"),
        ]
    )
    stories = (
        f"No two {things} come from the same {owner}, and all are from one week. The model will "
        f"score other {owner}s' {things} from that week.",
        f"Each {owner} gave about {n} {things}, all in the same week. The model will score more "
        f"from that week, from {owner}s that it has never met.",
        f"No two {things} come from the same {owner}. They span {n} years, in which conditions "
        f"kept "
        f"changing. The model will score next year's.",
    )
    options = {
        "Shuffle the rows, and split at random": "That needs separate rows, and a use that is "
        "like the data.",
        f"Keep each {owner}'s rows on one side": f"That matters when one {owner} has several rows.",
        "Train on earlier rows, test on later ones": "That matters when the model will be used "
        "on later cases.",
    }
    return Problem(
        f"A team has {dice.whole(2, 9)},000 {things} to train and test a model. {stories[case]} "
        f"Which is the simplest split that gives a fair test?",
        one_of(options, case),
        (
            "The rows are separate, and like those that it will meet. Nothing more is needed.",
            f"Otherwise the model can score well by recognising the {owner}, which will not help "
            f"with new ones.",
            "A random split lets it learn from the same period that it is tested on. In use, it "
            "cannot.",
        )[case],
    )
