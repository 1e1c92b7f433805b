"""Random numbers and settings for problems. A seed gives the same ones in any version of NumPy."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lessons_lib.metrics.confusion import Confusion


class Redraw(Exception):
    """These numbers make a poor problem."""


def need(is_met: object) -> None:
    if not is_met:
        raise Redraw


class Setting(NamedTuple):
    who: str
    cases: str
    yes: str  # What a positive case is.
    no: str

    def __str__(self) -> str:
        return f"{self.who} uses a model to flag {self.yes} {self.cases}."


SETTINGS = [
    Setting("An online shop", "orders", "fraudulent", "honest"),
    Setting("A mail service", "messages", "dangerous", "safe"),
    Setting("A factory", "parts", "faulty", "good"),
    Setting("A clinic", "patients", "sick", "healthy"),
    Setting("A farm", "plants", "diseased", "healthy"),
    Setting("A travel website", "reviews", "fake", "genuine"),
    Setting("A warehouse", "parcels", "damaged", "undamaged"),
    Setting("A laboratory", "samples", "polluted", "clean"),
    Setting("A software company", "files", "infected", "clean"),
    Setting("A fruit packer", "apples", "bruised", "good"),
    Setting("A railway", "wheels", "worn", "sound"),
    Setting("An insurer", "claims", "dishonest", "honest"),
]


class Dice:
    def __init__(self, *seed: int) -> None:
        self.state = np.random.RandomState(seed)  # The generator that NumPy keeps frozen.
        self.luck = 0.0

    def case(self, cases: int) -> int:
        """Which of several answers will be right. It survives a redraw, so all are as likely."""
        return int(self.luck * cases)

    def whole(self, low: int, high: int, step: int = 1) -> int:
        return self.pick(range(low, high + 1, step))

    def pick[Thing](self, things: Sequence[Thing]) -> Thing:
        return things[self.state.randint(len(things))]

    def shuffled[Thing](self, things: Iterable[Thing]) -> list[Thing]:
        listed = list(things)
        return [listed[at] for at in self.state.permutation(len(listed))]

    def setting(self) -> Setting:
        return self.pick(SETTINGS)

    def counts(self) -> Confusion:
        """A useful model's four counts, all different, on 100 or 200 cases."""
        total, positives = self.pick([100, 200]), self.pick([20, 25, 30, 40, 50, 60])
        tp, fp = self.whole(positives * 2 // 5, positives - 2), self.whole(2, 30)
        cells = {"tp": tp, "fn": positives - tp, "fp": fp, "tn": total - positives - fp}
        need(len(set(cells.values())) == 4 and cells["tn"] > 2 * fp and 2 * positives <= total)
        return Confusion(**cells)
