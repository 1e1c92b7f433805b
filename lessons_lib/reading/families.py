"""Columns that belong to one model, with a probability or a logit for each class."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from lessons_lib.metrics.inputs import add_up_to_one, listed
from lessons_lib.reading.evidence import z_score
from lessons_lib.reading.questions import Options, Question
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


def add_up(columns: Sequence[Column]) -> bool:
    return any(add_up_to_one([c.numbers / whole for c in columns]) for whole in (1, 100))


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


def unnamed_group(columns: list[Column], truth: Truth) -> list[Column]:
    """One model's columns, one for each class, whose names give no classes; or none."""
    size = max(len(truth.classes.keys), 2)
    shares = [c for c in columns if c.may_be_shares or (c.has_fractions and c.role.kind)]
    logits = list(filter(is_logit, columns))
    runs = (shares[at : at + size] for at in range(len(shares) - size + 1))
    groups: list[Sequence[Column]] = [*(combinations(shares, 2) if size == 2 else runs)]
    if truth.positive and len(shares) > size:  # Some class may have no rows.
        groups.append(shares)
    for group in groups:
        if add_up(group):
            return list(group)
    return logits if len(logits) == size > 2 else []


def likeliest(group: list[Column], truth: Truth, key: str) -> list[Column]:
    return sorted(group, key=lambda c: -z_score(truth.classes.among(key), c.numbers))


def about(group: list[Column]) -> str:
    return f"{listed([c.name for c in group])} are one model's outputs, one for each class."


def check_are_rivals(columns: list[Column], truth: Truth) -> None:
    """Ask, if some of these are not different models but one model's two sides."""
    if group := unnamed_group(columns, truth):
        order = likeliest(group, truth, str(truth.positive))
        text = f"{about(group)} Which is for {truth.name_of(truth.positive)!r}?"
        raise Question(text, {c.name: Options(scores=(c.name,)) for c in order}, "", True)


def family_from(group: list[Column], truth: Truth, are_named: bool) -> Family:
    """Ask which column is which, unless the caller has named them in an order that fits."""
    # As scikit-learn orders its columns: by number, or else by the alphabet.
    are_numbers = all(key.lstrip("-").isdigit() for key in truth.classes.keys)
    keys = sorted(truth.classes.keys, key=int if are_numbers else None)
    order = [likeliest(group, truth, key)[0] for key in keys]
    family = dict(zip(keys, order if len(set(order)) == len(keys) else group, strict=True))
    if are_named and [*family.values()] == group:
        return family
    said = ", ".join(f"{truth.name_of(key)} is {c.name}" for key, c in family.items())
    answer = {said: Options(scores=tuple(column.name for column in family.values()))}
    text = f"{about(group)} Which is which? Name them in the classes' order."
    raise Question(text, answer, "", True)
