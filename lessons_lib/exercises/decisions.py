"""Tasks on the real data that end in a decision. Each gives a number, then True or False."""

import csv
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from lessons_lib.exercises.answers import Case
from lessons_lib.exercises.checker import Exercise
from lessons_lib.files import shipped
from lessons_lib.metrics.intervals import proportion_interval

Decision = tuple[float, bool]


class Real:
    """Cases made from a data set's columns, which are read only when a check needs them."""

    def __init__(self, name: str, make: Callable[[dict[str, np.ndarray]], list[Case]]) -> None:
        self.name, self.make = name, make

    @cached_property
    def cases(self) -> list[Case]:
        with (shipped("datasets") / f"{self.name}.csv").open(encoding="utf-8") as file:
            columns = list(zip(*csv.reader(file), strict=True))
        found = {column[0]: np.array(column[1:]) for column in columns}
        return self.make(found | {"y": found[columns[0][0]] == "1"})

    def __iter__(self) -> Iterator[Case]:
        return iter(self.cases)


def my_launch(
    is_spam: np.ndarray, score: np.ndarray, is_test: np.ndarray, most_blocked: int
) -> Decision:
    good = score[~is_test & ~is_spam]
    allowed = []
    for threshold in score[~is_test]:
        if (good >= threshold).sum() <= most_blocked:
            allowed.append(threshold)
    recall = (score[is_test & is_spam] >= min(allowed)).mean()
    return recall, recall >= 0.9


def launch_with(
    chooses: np.ndarray, judges: np.ndarray, y: np.ndarray, s: np.ndarray, most: int
) -> Decision:
    too_low = np.sort(s[chooses & ~y])[-most - 1]
    recall = (s[judges & y] >= s[chooses & (s > too_low)].min()).mean()
    return recall, recall >= 0.9


launch_exercise = Exercise(
    my_launch,
    clue="Try each validation score as the threshold, and count the good validation messages that "
    "it blocks. Keep the lowest that is allowed. Only then look at the test rows.",
    cases=Real(
        "spam",
        lambda t: [
            (t["y"], t["word_counts"].astype(float), t["split"] == "test", n)
            for n in (1, 25, 6, 60)
        ],
    ),
    mistakes={
        "That is the recall on the validation rows, which chose the threshold.": (
            lambda y, s, test, n: launch_with(~test, ~test, y, s, n)
        ),
        "The test rows chose your threshold, so they can no longer judge it.": (
            lambda y, s, test, n: launch_with(test, test, y, s, n)
        ),
        "All the rows chose your threshold. Keep the test rows out of that.": (
            lambda y, s, test, n: launch_with(test | ~test, test, y, s, n)
        ),
    },
)


def my_new_town(is_positive: np.ndarray, flagged: np.ndarray, prevalence: float) -> Decision:
    found = prevalence * flagged[is_positive].mean()
    false_alarms = (1 - prevalence) * flagged[~is_positive].mean()
    precision = found / (found + false_alarms)
    return precision, precision >= 0.2


new_town_exercise = Exercise(
    my_new_town,
    clue="Which two rates can travel to the new town? Measure those on these rows. Then picture "
    "1,000 people there.",
    cases=Real(
        "covid",
        lambda t: [
            (t["y"], t["boosting"].astype(float) >= cut, p)
            for cut, p in ((0.1, 0.02), (0.1, 0.15), (0.3, 0.01), (0.05, 0.1))
        ],
    ),
    mistakes={
        "That is the precision on these rows. It will change with the prevalence.": (
            lambda y, f, p: (y[f].mean(), y[f].mean() >= 0.2)
        ),
        "That is the precision with equal classes. Weigh each rate by the size of its class.": (
            lambda y, f, p: my_new_town(y, f, 0.5)
        ),
    },
)


def my_switch(defaulted: np.ndarray, old: np.ndarray, new: np.ndarray, calls: int) -> Decision:
    reached = []
    for score in (old, new):
        threshold = np.sort(score)[-calls]
        reached.append((defaulted & (score >= threshold)).sum())
    gain = reached[1] - reached[0]
    return gain, gain >= 100


def gain_at_a_half(y: np.ndarray, old: np.ndarray, new: np.ndarray, calls: int) -> Decision:
    gain = y[new >= 0.5].sum() - y[old >= 0.5].sum()
    return gain, gain >= 100


switch_exercise = Exercise(
    my_switch,
    clue="Each model spends the calls on its own highest scores. `np.sort(score)[-3]` is the third "
    "highest score.",
    cases=Real(
        "credit",
        lambda t: [
            (t["y"], t["logistic"].astype(float), t["boosting"].astype(float), n)
            for n in (2000, 9000, 500, 4615)  # The last gives a gain of exactly 100.
        ],
    ),
    mistakes={
        "You compared the models at 0.5, where they make different numbers of "
        "calls.": gain_at_a_half,
        "You called the customers with the lowest scores.": lambda y, a, b, n: my_switch(
            y, -a, -b, n
        ),
        "That is the old model minus the new one.": lambda y, a, b, n: my_switch(y, b, a, n),
    },
)


def my_saving(defaulted: np.ndarray, probability: np.ndarray, fn_cost: float) -> Decision:
    flagged = probability >= 1 / (1 + fn_cost)
    with_model = (flagged & ~defaulted).mean() + fn_cost * (defaulted & ~flagged).mean()
    refuse_all, lend_to_all = (~defaulted).mean(), fn_cost * defaulted.mean()
    saving = min(refuse_all, lend_to_all) - with_model
    return saving, saving > 0.1


def saving_over(rival: Callable[[float, float], float]) -> Callable[..., Decision]:
    """The answer when the cost with no model is wrongly taken as `rival(prevalence, fn_cost)`."""

    def mistake(y: np.ndarray, p: np.ndarray, price: float) -> Decision:
        best = min(1 - y.mean(), price * y.mean())
        saving = my_saving(y, p, price)[0] - best + rival(y.mean(), price)
        return saving, saving > 0.1

    return mistake


saving_exercise = Exercise(
    my_saving,
    clue="With no model, the lender can refuse everyone, or lend to everyone. Work out what each "
    "costs for one customer, and compare the cheaper with the model.",
    cases=Real(
        "credit", lambda t: [(t["y"], t["boosting"].astype(float), c) for c in (9, 4, 1, 2)]
    ),
    mistakes={
        "You compared with lending to everyone. When a miss costs a lot, refusing everyone is "
        "cheaper.": saving_over(lambda p, price: price * p),
        "You compared with refusing everyone. When a miss costs little, lending to everyone is "
        "cheaper.": saving_over(lambda p, price: 1 - p),
    },
)


def my_better_filter(is_spam: np.ndarray, old: np.ndarray, new: np.ndarray) -> Decision:
    only_new = (is_spam & new & ~old).sum()
    only_old = (is_spam & old & ~new).sum()
    interval = proportion_interval(only_new, only_new + only_old)
    return interval.low, interval.low > 0.5


def lower_end(successes: int, n: int) -> Decision:
    low = proportion_interval(successes, n).low
    return low, low > 0.5


better_filter_exercise = Exercise(
    my_better_filter,
    clue="Count the spams that only the new filter catches, and those that only the old one does. "
    "The first count is your successes, and their sum is n.",
    cases=Real(
        "spam",
        lambda t: [
            (t["y"], t["word_counts"].astype(float) >= 0.5, t["tfidf"].astype(float) >= cut)
            for cut in (0.06, 0.05, 0.08, 0.1)
        ],
    ),
    mistakes={
        "That is the interval for the new filter's own recall. Use only the spams on which the two "
        "disagree.": lambda y, a, b: lower_end((y & b).sum(), y.sum()),
        "You counted good messages too. Recall is about the spams.": (
            lambda y, a, b: my_better_filter(y | ~y, a, b)
        ),
        "That is the old filter's share of the disagreements.": lambda y, a, b: my_better_filter(
            y, b, a
        ),
    },
)
