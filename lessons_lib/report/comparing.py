"""Which model is ahead, if any: by more than luck, and with nothing that says otherwise."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

from lessons_lib.metrics.areas import AREAS, Comparison, compare_auc, gap, places
from lessons_lib.metrics.catalogue import named
from lessons_lib.report.results import LEVEL, Results

NO_GAP = Comparison(math.nan, math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Pair:
    """Model a minus model b in one or two metrics. The first is the main one.

    With none, they could not be compared.
    """

    a: str
    b: str
    gaps: dict[str, Comparison]


def pairs_of(results: Results) -> Iterator[Pair]:
    actual, models = results.actual, results.models

    @cache
    def pulls(at: int) -> dict[str, Any]:
        order = places(models[at].values)
        return {name: found.by_case(actual, order) for name, found in models[at].pulls.items()}

    for (i, a), (j, b) in combinations(enumerate(models), 2):
        if a.sweep is not None and b.sweep is not None:
            gaps = dict.fromkeys(AREAS, NO_GAP)
            for name in a.pulls:
                gaps[name] = gap(
                    a.pulls[name], b.pulls[name], pulls(i)[name] - pulls(j)[name], LEVEL
                )
            yield Pair(a.name, b.name, gaps)
        elif a.flagged is not None and b.flagged is not None:
            # The area under a ROC curve with one corner is the balanced accuracy.
            yield Pair(
                a.name, b.name, {"balanced_accuracy": compare_auc(actual, a.flagged, b.flagged)}
            )
        else:
            yield Pair(a.name, b.name, {})


class Contest:
    """Every pair of models, judged together: the more comparisons, the more luck can explain."""

    def __init__(self, pairs: list[Pair], ids_repeat: bool) -> None:
        if ids_repeat:
            for pair in pairs:
                for name, found in pair.gaps.items():
                    pair.gaps[name] = Comparison(found.estimate, math.nan, math.nan, math.nan)
        self.pairs = pairs
        tests = [g for pair in pairs for g in pair.gaps.values() if not math.isnan(g.p_value)]
        self.tests = max(len(tests), 1)

    def clear(self, pair: Pair) -> list[Comparison]:
        """The gaps that pass Bonferroni's test, which shares 5% among all the comparisons."""
        return [found for found in pair.gaps.values() if found.p_value < (1 - LEVEL) / self.tests]

    def winner(self, pair: Pair) -> str | None:
        sizes = [round(found.estimate, 12) for found in pair.gaps.values()]
        if not self.clear(pair) or min(sizes) < 0 < max(sizes):
            return None
        return pair.a if max(sizes) > 0 else pair.b

    def verdict(self, pair: Pair) -> str:
        if not (gaps := pair.gaps):
            return (
                f'"{pair.a}" and "{pair.b}" were not compared, because one gives only classes and '
                "the other's scores have no threshold. Give a threshold to compare them."
            )
        if winner := self.winner(pair):
            by = " and ".join(named(name).title for name in gaps if gaps[name] in self.clear(pair))
            return f'"{winner}" is ahead in {by}, by more than luck explains.'
        if all(math.isnan(found.p_value) for found in gaps.values()):
            return "These rows cannot show whether a difference is more than luck."
        if self.clear(pair):
            leads = (
                f'{named(name).title} favours "{pair.a if found.estimate > 0 else pair.b}"'
                for name, found in gaps.items()
            )
            return f"Neither wins: {', but '.join(leads)}."
        if any(found.p_value < 1 - LEVEL for found in gaps.values()):
            return f"With {self.tests} comparisons made, luck could explain that."
        for name, found in gaps.items():
            if math.isnan(found.p_value) and found.estimate:
                return (
                    f"These rows cannot tell them apart by {named(next(iter(gaps))).title}. "
                    f'"{pair.a if found.estimate > 0 else pair.b}" has the higher '
                    f"{named(name).title}, but that gap was not tested."
                )
        return "These rows cannot tell them apart."

    def sentences(self) -> Iterator[str]:
        for pair in self.pairs:
            gaps = "; ".join(f"{named(name).title} {found}" for name, found in pair.gaps.items())
            aside = " That depends on their thresholds." * ("balanced_accuracy" in pair.gaps)
            start = gaps and f'"{pair.a}" minus "{pair.b}": {gaps}. '
            yield f"{start}{self.verdict(pair)}{aside}"

    def headline(self, names: list[str]) -> str:
        if len(names) == 2:
            return self.verdict(self.pairs[0])
        winners = list(map(self.winner, self.pairs))
        for name in names:
            if winners.count(name) == len(names) - 1:
                return f'"{name}" is ahead of every other model, by more than luck explains.'
        if untested := [pair for pair in self.pairs if not pair.gaps]:
            return f"No model can be called the best yet. {self.verdict(untested[0])}"
        return "These rows do not show any one model to be ahead of all the others."

    def as_list(self) -> list[dict[str, Any]]:
        listing = []
        for pair in (pair for pair in self.pairs if pair.gaps):
            (metric, main), *others = pair.gaps.items()
            found = {"a": pair.a, "b": pair.b, "metric": metric, "difference": vars(main)}
            found |= {f"{name}_difference": vars(other) for name, other in others}
            listing.append(found | {"winner": self.winner(pair)})
        return listing
