"""Compare a learner's answers with expected ones, whatever form they come in."""

import warnings
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from lessons_lib.wording import counted

Answer = Callable[..., Any]
Case = tuple[Any, ...]
PLACES = ("first", "second", "third", "fourth")


def run(function: Answer, case: Case) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return function(*deepcopy(case))


def as_numbers(answer: Any) -> np.ndarray | None:
    """An int, float, tuple, list, array or Series as floats; None for anything else."""
    try:
        array = np.asarray(answer)
    except (ValueError, TypeError):
        return None
    if array.dtype.kind in "US" or any(item is None for item in array.flat):
        return None
    try:
        return array.astype(float).squeeze()
    except (ValueError, TypeError):
        return None


def same(got: Any, expected: Any) -> bool:
    """Equal to within rounding error. Undefined matches undefined."""
    a, b = as_numbers(got), as_numbers(expected)
    if a is None or b is None or a.shape != b.shape:
        return False
    return bool(np.allclose(a, b, rtol=1e-6, atol=1e-9, equal_nan=True))


def right_parts(got: list[Any], expected: list[Any]) -> list[bool]:
    """For an answer of a few values, whether each is always right. Otherwise, one verdict."""
    size = np.size(expected[0])
    if size > len(PLACES):
        return [all(map(same, got, expected))]
    yours = list(map(as_numbers, got))
    if any(values is None or values.ndim > 1 or values.size != size for values in yours):
        return [False] * size
    a, b = (np.reshape(side, (len(got), size)) for side in (np.array(yours), expected))
    return [same(a[:, at], b[:, at]) for at in range(size)]


def written(value: Any) -> str:
    """A value as a learner would type it."""
    if isinstance(value, np.ndarray | np.generic):
        return written(value.tolist())
    if isinstance(value, list | tuple):
        most = 4 if value and isinstance(value[0], list) else 25
        inside = ", ".join(map(written, value[:most])) + (", ..." if len(value) > most else "")
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:300]


def wrong_form(answer: Any, expected: Any) -> str:
    """What is wrong with the kind or the size of one answer; empty if nothing is."""
    yours, wanted = as_numbers(answer), np.asarray(expected, dtype=float)
    parts = answer if isinstance(answer, tuple | list) else [answer]
    if any(map(callable, parts)):
        return "You returned a function without calling it. Add its parentheses, as in `.sum()`."
    if isinstance(answer, str):
        return "You returned text. Return the numbers themselves, with no quotes or formatting."
    if yours is None and isinstance(answer, tuple | list):
        return "Each value that you return must be one number, and some of yours are not."
    if isinstance(answer, set):
        return "Braces make a set, which has no order. Return the values with only commas between."
    if yours is None:
        needs = "one number" if wanted.size == 1 else f"{wanted.size} values, with commas between"
        return f"You returned a value of type `{type(answer).__name__}`. The task asks for {needs}."
    if yours.shape == wanted.shape:
        return ""
    if np.asarray(expected).dtype == bool and wanted.size > 1 and yours.ndim < 2:
        return "The task asks for a mask: one True or False for every case, not some of the values."
    if yours.ndim > 1:
        table = " by ".join(map(str, yours.shape))
        return f"You returned a table, {table}. The task asks for {counted(wanted.size, 'value')}."
    if wanted.size == 1 and np.asarray(answer).dtype == bool:
        return (
            "You returned a mask, with a True or False for each case. The task asks for a number."
        )
    return f"You returned {counted(yours.size, 'value')}, and the task asks for {wanted.size}."


def near_miss(got: list[Any], expected: list[Any]) -> str:
    """How answers of the right form differ from the right ones, if it is the same in every case."""
    pairs = [
        (np.ravel(a).astype(float), np.ravel(b).astype(float))
        for a, b in zip(got, expected, strict=True)
    ]
    if all(1 < b.size <= len(PLACES) and same(np.sort(a), np.sort(b)) for a, b in pairs):
        return "Those are the right values in another order. Check the order in the task."
    yours, wanted = map(np.concatenate, zip(*pairs, strict=True))
    slips = {
        "That is 100 times the answer, like a percentage. Do not scale it up.": 100 * wanted,
        "That is the right size, with the wrong sign.": -wanted,
        "That is 1 minus the answer: you have the opposite of what was asked.": 1 - wanted,
        "That is 1 divided by the answer: it is upside down.": 1 / np.where(wanted, wanted, np.nan),
    }
    roundings = [np.trunc(wanted), *(wanted.round(digits) for digits in range(6))]
    if any(same(yours, rounded) for rounded in roundings) and np.ptp(yours):
        return "Those are the right numbers, rounded. Return them with all their digits."
    return next((advice for advice, values in slips.items() if same(yours, values)), "")
