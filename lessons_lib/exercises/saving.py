"""The decision on buying scores."""

from collections.abc import Callable

import numpy as np

from lessons_lib.exercises.cases import SCORED, drawn_ranking, mask
from lessons_lib.exercises.running import Answer
from lessons_lib.exercises.stepwise import Decision, Steps, deciding
from lessons_lib.wording import decimal


def my_saving(defaulted: np.ndarray, probability: np.ndarray, fn_cost: float) -> tuple[float, bool]:
    threshold = 1 / (1 + fn_cost)
    flagged = probability >= threshold
    with_model = (flagged & ~defaulted).mean() + fn_cost * (defaulted & ~flagged).mean()
    refuse_all, lend_to_all = (~defaulted).mean(), fn_cost * defaulted.mean()
    without_model = min(refuse_all, lend_to_all)
    saving = without_model - with_model
    buy = saving > 0.1
    return saving, buy


def lending(
    cut: Answer = lambda price: 1 / (1 + price),
    cost: Answer = lambda y, p, t, price: np.where(p >= t, ~y, price * y).mean(),
    rival: Answer = min,
) -> Callable[..., Steps]:
    """The steps, with a wrong threshold, cost, or choice between refusing and lending to all."""

    def mistake(y: np.ndarray, p: np.ndarray, price: float) -> Steps:
        t = cut(price)
        a, b = cost(y, p, t, price), rival(1 - y.mean(), price * y.mean())
        return {"threshold": t, "with_model": a, "without_model": b, "saving": b - a}

    return mistake


saving_exercise = Decision(
    my_saving,
    clue="With no model, the lender can refuse everyone, or lend to everyone. Work out what each "
    "costs for one customer, and compare the cheaper with the model.",
    cases=[
        (mask("10100"), np.array([0.6, 0.3, 0.25, 0.1, 0.05]), 3),  # A score at the threshold.
        *((*SCORED[at], price) for at in (0, 6, 7, 8, 9, 12, 14) for price in (1, 7, 0.5)),
        (*drawn_ranking(41, 1), 4),
        # One defaulter, found with no false alarm: savings of just over the fee, and of the fee.
        *((np.arange(n) < 1, np.where(np.arange(n) < 1, 0.8, 0.15), 1) for n in (9, 10)),
    ],
    steps={
        "threshold": "the price of a false alarm, divided by the two prices together",
        "with_model": "the cost of the model's mistakes, divided by the number of customers",
        "without_model": "the cost per customer of flagging everyone or nobody, whichever is less",
        "saving": "the cost without the model minus the cost with it",
        "buy": "True when that saving is more than the fee of 0.1",
    },
    mistakes={
        "Yours is what you get from a threshold of 0.5, whatever a miss costs.": (
            lending(cut=lambda price: 0.5)
        ),
        "Yours is what you get from a threshold that rises when a miss costs more. It should "
        "fall.": lending(cut=lambda price: price / (1 + price)),
        "Yours is what you get from a threshold of 1 / `fn_cost`. Those are the odds, not the "
        "probability.": lending(cut=lambda price: 1 / price),
        "Yours is what you get when a score exactly at the threshold is left out. It is flagged "
        "too.": lending(cost=lambda y, p, t, price: np.where(p > t, ~y, price * y).mean()),
        "Yours is what you get when the two prices change places. `fn_cost` is for a miss.": (
            lending(cost=lambda y, p, t, price: np.where(p >= t, price * ~y, y).mean())
        ),
        "Yours is what you get from the model's total cost, not its cost per customer.": (
            lending(cost=lambda y, p, t, price: np.where(p >= t, ~y, price * y).sum())
        ),
        "Yours is what you get by comparing with flagging nobody. When a miss costs a lot, "
        "flagging everyone is cheaper.": lending(rival=lambda refuse, lend: lend),
        "Yours is what you get by comparing with flagging everyone. When a miss costs little, "
        "flagging nobody is cheaper.": lending(rival=lambda refuse, lend: refuse),
        "Yours is what you get by comparing with the more costly way to do without a model. The "
        "lender would take the cheaper.": lending(rival=max),
        "Yours is the saving on all the customers together. The fee is per customer.": (
            lambda y, p, price: {"saving": my_saving(y, p, price)[0] * len(y)}
        ),
        "Yours is the saving after the fee. Return it before the fee.": (
            lambda y, p, price: {"saving": my_saving(y, p, price)[0] - 0.1}
        ),
        "Yours is True for some savings that are less than the fee.": (
            deciding(my_saving, "buy", lambda saving: saving > 0)
        ),
        "Yours is True when the saving only equals the fee. It must be more.": (
            deciding(my_saving, "buy", lambda saving: saving >= 0.1)
        ),
    },
    limit=0.1,
    sentence="Before the fee, the scores save {} per customer.",
    write=decimal,
    verdicts=("Do not buy them.", "Buy them."),
)
