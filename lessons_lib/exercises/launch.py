"""The decision on launching a spam filter."""

from collections.abc import Callable

import numpy as np

from lessons_lib.exercises.cases import drawn_mask, drawn_scores, mask
from lessons_lib.exercises.running import Case
from lessons_lib.exercises.stepwise import Decision, Steps, deciding


def my_launch(
    is_spam: np.ndarray, score: np.ndarray, is_test: np.ndarray, most_blocked: int
) -> tuple[float, bool]:
    good = score[~is_test & ~is_spam]
    allowed = []
    for threshold in score[~is_test]:
        if (good >= threshold).sum() <= most_blocked:
            allowed.append(threshold)
    chosen = min(allowed)
    recall = (score[is_test & is_spam] >= chosen).mean()
    launch = recall >= 0.9
    return recall, launch


def messages(rows: int, most_blocked: int) -> Case:
    """The last half are the test rows. Each half has both classes."""
    is_spam = np.append(drawn_mask(rows // 2, rows), drawn_mask(rows // 2, most_blocked))
    score = drawn_scores(is_spam, rows + most_blocked)
    return is_spam, score, np.arange(rows) >= rows // 2, most_blocked


def with_test_spam(caught: int, spams: int) -> Case:
    """The validation rows choose 0.4, and one of the test spams scores exactly that."""
    test = np.where(np.arange(spams) < caught, 0.4 + np.arange(spams) / 50, 0.3).round(2)
    is_spam = np.append(mask("1010"), np.ones(spams, bool))
    return is_spam, np.append([0.9, 0.6, 0.4, 0.2], test), np.arange(4 + spams) >= 4, 1


def choosing(pick: Callable[..., float]) -> Callable[..., Steps]:
    """The steps that follow from a wrong way to pick the threshold."""

    def mistake(y: np.ndarray, s: np.ndarray, test: np.ndarray, most: int) -> Steps:
        chosen = pick(y, s, test, most)
        return {"chosen": chosen, "recall": (s[test & y] >= chosen).mean()}

    return mistake


def allowed(rows: np.ndarray, counted: np.ndarray, s: np.ndarray, most: int) -> list[float]:
    """The scores of `rows` that block at most so many of the `counted` ones among them."""
    return [t for t in s[rows] if (s[rows & counted] >= t).sum() <= most]


def judging(measure: Callable[..., float]) -> Callable[..., Steps]:
    """The step that follows from a wrong way to measure the right threshold."""
    return lambda y, s, test, most: {
        "recall": measure(y, s, test, min(allowed(~test, ~y, s, most)))
    }


launch_exercise = Decision(
    my_launch,
    clue="Try each validation score as the threshold, and count the good validation messages that "
    "it blocks. Keep the lowest that is allowed. Only then look at the test rows.",
    cases=[
        (mask("1010110"), np.array([0.9, 0.7, 0.5, 0.3, 0.8, 0.4, 0.6]), mask("0000111"), 1),
        (mask("0110110"), np.array([0.5, 0.8, 0.5, 0.2, 0.9, 0.6, 0.4]), mask("0000111"), 0),
        (mask("11011"), np.array([0.9, 0.5, 0.5, 0.9, 0.6]), mask("00011"), 0),  # The tie turned.
        *(messages(rows, most) for rows in (10, 12, 14, 20, 40) for most in (1, 2, 3)),
        *(with_test_spam(*counts) for counts in ((2, 2), (8, 9), (9, 10), (10, 11))),
    ],
    steps={
        "chosen": "the lowest validation score that blocks few enough good validation messages",
        "recall": "the share of the test spam that scores at or above that threshold",
        "launch": "True when that recall is at least 0.9",
    },
    mistakes={
        "Yours is what you get when the test rows choose the threshold. They can then no longer "
        "judge it.": choosing(lambda y, s, test, n: min(allowed(test, ~y, s, n))),
        "Yours is what you get when all the rows choose the threshold. Keep the test rows out of "
        "that.": choosing(lambda y, s, test, n: min(allowed(test | ~test, ~y, s, n))),
        "Yours is what you get from the highest allowed threshold. A lower one catches more.": (
            choosing(lambda y, s, test, n: max(allowed(~test, ~y, s, n)))
        ),
        "Yours is what you get from the first allowed score, in the order given. The scores are "
        "not in order.": choosing(lambda y, s, test, n: allowed(~test, ~y, s, n)[0]),
        "Yours is what you get from the last allowed score, in the order given. The scores are "
        "not in order.": choosing(lambda y, s, test, n: allowed(~test, ~y, s, n)[-1]),
        "Yours is what you get when fewer than `most_blocked` may be blocked. Exactly that many is "
        "allowed.": choosing(lambda y, s, test, n: min(allowed(~test, ~y, s, n - 1))),
        "Yours is what you get when one good message more than `most_blocked` may be blocked.": (
            choosing(lambda y, s, test, n: min(allowed(~test, ~y, s, n + 1)))
        ),
        "Yours is what you get when a good message that scores exactly the threshold is not "
        "counted as blocked. It is blocked too.": choosing(
            lambda y, s, test, n: min(t for t in s[~test] if (s[~test & ~y] > t).sum() <= n)
        ),
        "Yours is what you get when blocked spam counts towards the limit too. Only good messages "
        "count.": choosing(lambda y, s, test, n: min(allowed(~test, y | ~y, s, n))),
        "Yours is the recall on the validation rows, which chose the threshold.": (
            judging(lambda y, s, test, t: (s[~test & y] >= t).mean())
        ),
        "Yours is the recall on all the rows. The validation rows chose the threshold, so leave "
        "them out.": judging(lambda y, s, test, t: (s[y] >= t).mean()),
        "Yours is the recall when a score exactly at the threshold is left out. It is flagged "
        "too.": judging(lambda y, s, test, t: (s[test & y] > t).mean()),
        "Yours is the precision on the test rows. Recall is a share of the spam.": (
            judging(lambda y, s, test, t: y[test & (s >= t)].mean())
        ),
        "Yours is False at exactly 0.9, which is enough.": (
            deciding(my_launch, "launch", lambda recall: recall > 0.9)
        ),
    },
    limit=0.9,
    sentence="The filter catches {} of the test spam.",
    verdicts=("Do not launch it.", "Launch it."),
)
