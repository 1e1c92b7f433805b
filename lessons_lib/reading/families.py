"""Columns that belong to one model, with a probability or a logit for each class."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from lessons_lib.metrics.inputs import add_up_to_one, listed
from lessons_lib.reading.evidence import z_score
from lessons_lib.reading.questions import Options, Reading
from lessons_lib.reading.roles import stem_of, words
from lessons_lib.reading.table import Column
from lessons_lib.reading.truth import Truth

Family = dict[str, Column]  # By the class's key.


def is_logit(column: Column) -> bool:
    return column.is_numeric and bool({"logit", "logits"} & set(words(column.name)))


def probabilities(family: Family) -> dict[str, np.ndarray]:
    values = np.array([column.numbers for column in family.values()])
    if all(map(is_logit, family.values())):  # Only their differences mean anything.
        odds = np.exp(values - values.max(axis=0))
        values = odds / odds.sum(axis=0)
    return dict(zip(family, values, strict=True))


def class_in_name(column: Column, truth: Truth) -> tuple[str, tuple[str, ...]] | None:
    """The class at either end of a name such as `rf_prob_spam`, and the rest of its stem."""
    parts, (keys, names, _) = words(column.name), truth.classes
    spellings = [(words(name), key) for name, key in zip(names, keys, strict=True)]
    spellings += [([part], truth.key_of(part)) for part in parts[-1:] if truth.key_of(part) in keys]
    for own, key in sorted(spellings, key=lambda pair: -len(pair[0])):
        if own and key != "-1" and own in (parts[-len(own) :], parts[: len(own)]):
            rest = parts[: -len(own)] if own == parts[-len(own) :] else parts[len(own) :]
            return key, stem_of(rest)
    stem, initials = stem_of(parts), [name.casefold() for name in names]
    if len(stem) == 1 and stem[0][0] in initials:  # prob_benign, for classes B and M.
        return keys[initials.index(stem[0][0])], ()
    if stem[:1] in (("no",), ("not",), ("non",)) and stem[1:] == truth.column.role.stem:
        return "0", ()
    return None


def families(columns: list[Column], truth: Truth) -> dict[tuple[str, ...], Family]:
    """Columns such as `prob_0` and `prob_1`, by the rest of their name, if they add up to 1."""
    found: dict[tuple[str, ...], Family] = defaultdict(dict)
    for column in columns:
        if (column.may_be_shares or is_logit(column)) and (named := class_in_name(column, truth)):
            found[named[1]][named[0]] = column
    whole = {s: f for s, f in found.items() if len(f) == len(truth.classes.keys) > 1}
    return {s: f for s, f in whole.items() if add_up_to_one([*probabilities(f).values()])}


def in_order(truth: Truth) -> list[str]:
    """The classes as scikit-learn orders its columns: by number, or else by the alphabet."""
    keys = truth.classes.keys
    return sorted(keys, key=int if all(key.lstrip("-").isdigit() for key in keys) else None)


def ask_about_sides(columns: list[Column], truth: Truth, reading: Reading) -> list[Column]:
    """If some columns add up to 1, but their names give no classes: the best guess at them."""
    shares, size = [c for c in columns if c.may_be_shares], max(len(truth.classes.keys), 2)
    runs = (shares[at : at + size] for at in range(len(shares) - size + 1))
    groups: list[Sequence[Column]] = [*(combinations(shares, 2) if size == 2 else runs)]
    if truth.positive is not None and len(shares) > size:  # Some class may have no rows.
        groups.append(shares)
    if not (sides := next((g for g in groups if add_up_to_one([c.numbers for c in g])), None)):
        return []

    def likeliest(key: str) -> list[Column]:
        return sorted(sides, key=lambda c: -z_score(truth.classes.among(key), c.numbers))

    why = f"{listed([c.name for c in sides])} add up to 1, so they are one model's probabilities."
    if truth.positive is not None:
        answers = {c.name: Options(scores=(c.name,)) for c in likeliest(truth.positive)}
        reading.ask(f"{why} Which is for {truth.name_of(truth.positive)!r}?", answers, "", True)
        return likeliest(truth.positive)[:1]
    keys, best = in_order(truth), [likeliest(key)[0] for key in in_order(truth)]
    orders = [best, list(sides)] if len(set(best)) == size else [list(sides)]
    answers = {
        ", ".join(f"{truth.name_of(k)} is {c.name}" for k, c in zip(keys, order, strict=True)): (
            Options(scores=tuple(c.name for c in order))
        )
        for order in orders
    }
    reading.ask(f"{why} Which is which? Name them in the order of the classes.", answers, "", True)
    return orders[0]
