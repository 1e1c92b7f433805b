"""The case that ends an exam paper. It is answered in sentences, and marked by a person."""

from typing import NamedTuple

from lessons_lib.metrics.confusion import Confusion
from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import table


class WrittenCase(NamedTuple):
    """The wording and the rubric are Markdown."""

    text: str
    answer: str
    rubric: str


def written_case(dice: Dice) -> WrittenCase:
    s, positives, busy_is_allowed = dice.setting(), dice.pick([40, 50, 60, 80]), dice.whole(0, 1)
    models = []
    for recall, precision in ((dice.pick([8, 9]), dice.pick([4, 5])), (dice.pick([4, 5, 6]), 2)):
        tp = positives * recall // 10
        fp = tp * (precision - 1)
        models.append(Confusion(tp=tp, fn=positives - tp, fp=fp, tn=1000 - positives - fp))
    floor = 15 if busy_is_allowed else 40
    named = dict(sorted(zip(dice.shuffled("AB"), models, strict=True), key=lambda pair: pair[0]))
    best, at = next((k, c) for k, c in named.items() if c is models[1 - busy_is_allowed])
    rows = ([name, c.tp, c.fn, c.fp, c.tn] for name, c in named.items())
    rates = "; ".join(
        f"{k}: precision {c.precision:.0%}, recall {c.recall:.0%}" for k, c in named.items()
    )
    accuracies = ", ".join(f"{name} {c.accuracy:.1%}" for name, c in named.items())
    verdict = "wrong model" if busy_is_allowed else "right model for the wrong reason"
    return WrittenCase(
        f"{s.who} tested two models for flagging {s.yes} {s.cases}, on 1,000 new cases."
        f"{table(['Model', 'TP', 'FN', 'FP', 'TN'], *rows)}A miss costs far more than a false "
        f"alarm, "
        f"but the staff will check alarms only if at least {floor}% are right. A manager wants to "
        "choose by accuracy. Write your recommendation in about five sentences, with numbers. Say "
        "what to use and why, how many cases it would find, miss and wrongly flag, what you "
        "think of the manager's idea, and "
        "what could make the result different next year.",
        f"Model {best}",
        table(
            ["Marks", "For (1 for the point, and 1 for its numbers or reason)"],
            [2, f"The goal: the best recall, with precision of at least {floor}%. {rates}."],
            [2, f"The decision: model {best}."],
            [
                2,
                f"The result in cases: {at.tp} of {positives} found, {at.fn} missed, {at.fp} "
                f"false alarms.",
            ],
            [
                2,
                f"Accuracy ({accuracies}) treats the two mistakes alike, and here picks the "
                f"{verdict}. Flagging nothing scores "
                f"{1 - positives / 1000:.1%}.",
            ],
            [
                2,
                f"One real doubt: only {positives} positives, or a change in the prevalence or "
                f"the cases.",
            ],
        ),
    )
