"""Compare a learner's results with the expected ones, whatever form they come in."""

from typing import Any

import numpy as np

from lessons_lib.wording import counted

PLACES = ("first", "second", "third", "fourth")


def is_shallow(value: Any, depth: int = 3) -> bool:
    """NumPy never finishes reading a list that holds itself."""
    if not isinstance(value, list | tuple):
        return True
    return depth > 0 and all(is_shallow(item, depth - 1) for item in value)


def as_numbers(result: Any) -> np.ndarray | None:
    """An int, float, tuple, list, array or Series as floats; None for anything else."""
    try:
        array = np.asarray(result if is_shallow(result) else None)
        if array.dtype.kind not in "biufO" or (
            array.dtype.kind == "O" and any(isinstance(item, str | None) for item in array.flat)
        ):
            return None
        return array.astype(float).squeeze()
    except (ValueError, TypeError, OverflowError):
        return None


def same(got: Any, expected: Any) -> bool:
    """Equal to within rounding error. Undefined matches undefined."""
    a, b = as_numbers(got), as_numbers(expected)
    if a is None or b is None or a.shape != b.shape:
        return False
    return bool(np.isclose(a, b, rtol=1e-6, atol=1e-9, equal_nan=True).all())


def wrong_form(result: Any, expected: Any) -> str:
    """What is wrong with the kind or the size of one result; empty if nothing is."""
    yours, wanted = as_numbers(result), np.asarray(expected)
    parts = result if isinstance(result, tuple | list) else [result]
    is_mask = wanted.dtype == bool and wanted.size > 1
    needs = (
        "a mask, with a True or False for each case" if is_mask else counted(wanted.size, "value")
    )
    if result is None:
        return (
            "Your function gave nothing back for this case. It must reach a `return` with a value."
        )
    if any(map(callable, parts)):
        return "You returned a function without calling it. Add its parentheses, as in `.sum()`."
    if any(isinstance(part, str) for part in parts):
        return "You returned text. Return the values themselves, with no quotes or formatting."
    if isinstance(result, set):
        return "You returned a set, which has no order. Return the values with only commas between."
    if yours is None and parts is result:
        return f"You returned something that is not a single number. The task asks for {needs}."
    if yours is None:
        return f"You returned a value of type `{type(result).__name__}`. The task asks for {needs}."
    if yours.shape == wanted.shape:
        return ""
    if yours.ndim > 1:
        size = " by ".join(map(str, yours.shape))
        return f"You returned a table, {size}. The task asks for {needs}."
    return f"You returned {counted(yours.size, 'value')}. The task asks for {needs}."


def near_miss(got: list[Any], expected: list[Any]) -> str:
    """How results of the right form differ from the right ones, if every case agrees."""
    pairs = [
        (np.ravel(a).astype(float), np.ravel(b).astype(float))
        for a, b in zip(got, expected, strict=True)
    ]
    if all(1 < b.size <= len(PLACES) and same(np.sort(a), np.sort(b)) for a, b in pairs):
        return "Those are the right values in another order. Check the order in the task."
    if all(same(a, got[0]) for a in got):
        return "That is the same for every case, although the inputs differ."
    yours, wanted = map(np.concatenate, zip(*pairs, strict=True))
    roundings = [np.trunc(wanted), *(wanted.round(digits) for digits in range(6))]
    if any(same(yours, rounded) for rounded in roundings):
        return "That is the answer, rounded. Return it with all its digits."
    slips = {
        "That is 100 times the answer, like a percentage. Do not scale it up.": 100 * wanted,
        "That is the right size, with the wrong sign.": -wanted,
        "That is 1 minus the answer: the opposite of what was asked.": 1 - wanted,
        "That is 1 divided by the answer. Check each fraction, and its parentheses.": 1 / wanted,
    }
    return next((advice for advice, values in slips.items() if same(yours, values)), "")
