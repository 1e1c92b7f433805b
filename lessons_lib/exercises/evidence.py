"""What can be read from a learner's function, from its errors, and from its results."""

import dis
import inspect
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import product
from types import CodeType
from typing import Any

import numpy as np

from lessons_lib.exercises.answers import PLACES, Answer, Case, same
from lessons_lib.metrics.confusion import confusion

# What an error means, by a pattern in it. Each says no more than the error itself shows.
ERRORS = {
    r"truth value of an? \w+": "Python needed one True or False there, and got a whole array. "
    "`if`, `and`, `or`, `not`, `max(a, b)` and `a < x < b` all work on single values only. With "
    "masks, use `&` for and, and `~` for not.",
    r"ndarray' object has no attribute 'count'": "A NumPy array has no `.count()`. To count the "
    "Trues in a mask, use `.sum()`.",
    r"ndarray' object has no attribute '(\w+)'": "That is a plain NumPy array, which has no `.{}`.",
    r"'list' object has no attribute '(\w+)'": "That is a list, which has no `.{}`. "
    "`np.array(...)` turns it into an array.",
    r"'(?:numpy\.)?(?:int|float)\d*' object has no attribute '(\w+)'": "That is already one "
    "number, so it has no `.{}`.",
    r"'(?:numpy\.)?(?:int|float)\d*' object is not callable": "A number is followed by "
    "parentheses, as if it were a function. To multiply, write `*`.",
    r"object has no attribute '(\w+)'": "That object has nothing called `{}`.",
    r"boolean (subtract|negative)": "NumPy does not use `-` on masks. `~` means not, and `&` and.",
    r"bitwise_xor|for \^:": "A power is written `**` in Python, not `^`.",
    r"ufunc 'bitwise_(and|or)'": "`&` and `|` need a mask on each side. They are worked out before "
    "`<` and `>`, so put each comparison in parentheses.",
    r"ufunc 'invert'|operand type for unary ~": "`~` works on masks, and that is not one.",
    r"builtin_function_or_method|'method'": "A method is used without calling it: its name "
    "must be followed by `()`.",
    r"ZeroDivisionError": "It divides by 0 for this input.",
    r"boolean index did not match|could not be broadcast": "It combines two arrays of different "
    "lengths.",
    r"indices must be|only integers, slices|arrays used as indices": "What is in the square "
    "brackets must be whole numbers or a mask.",
    r"out of (bounds|range)": "It asks for a position that is not there. Positions count from 0.",
    r"values to unpack": "The number of names on the left is not the number of values.",
    r"cannot unpack non-iterable (\w+)": "That `{}` is one object, and cannot be split into names.",
    r"UnboundLocalError.* '(\w+)'": "`{}` is used before it has been given a value.",
    r"required keyword-only argument|takes \d+ positional argument": "The call's arguments do not "
    "fit the function. Options must be passed by name, as in `fp_cost=1`.",
}
GROUPS = {
    "1000": "the positives found (TP)",
    "0100": "the misses (FN)",
    "0010": "the false alarms (FP)",
    "0001": "the negatives cleared (TN)",
    "1100": "all the positives (TP + FN)",
    "0011": "all the negatives (FP + TN)",
    "1010": "all the alarms (TP + FP)",
    "0101": "the cases not flagged (FN + TN)",
    "1001": "the right decisions (TP + TN)",
    "0110": "all the mistakes (FN + FP)",
    "1110": "TP + FN + FP",
    "1101": "TP + FN + TN",
    "1011": "TP + FP + TN",
    "0111": "FN + FP + TN",
    "1111": "all the cases",
}


def steps(function: Answer) -> Iterator[dis.Instruction]:
    """What a function does, with what the functions and comprehensions inside it do."""
    waiting = [function.__code__] if inspect.isfunction(function) else []
    while waiting:
        for step in dis.get_instructions(waiting.pop()):
            waiting += [step.argval] if isinstance(step.argval, CodeType) else []
            yield step


def is_untouched(function: Answer) -> bool:
    """Whether the body is still `...` or `pass`."""
    idle = ("RESUME", "NOP", "RETURN_VALUE")
    return inspect.isfunction(function) and all(
        step.opname in idle or step.argval in (None, ...) and "CONST" in step.opname
        for step in steps(function)
    )


def outside(function: Answer) -> dict[str, Any]:
    """What a function takes from the notebook around it."""
    names = (step.argval for step in steps(function) if step.opname == "LOAD_GLOBAL")
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def mentions(function: Answer) -> set[str]:
    """The names of all that it calls or looks up, whatever they were imported as."""
    looking_up = ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
    written = {step.argval for step in steps(function) if step.opname in looking_up}
    return written | {
        getattr(used, "__name__", "") for used in [function, *outside(function).values()]
    }


def unused(function: Answer) -> dict[int, str]:
    """The inputs that it never looks at, by their place."""
    if not inspect.isfunction(function):
        return {}
    code, used = function.__code__, set[str]()
    for step in steps(function):
        if "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF":
            used.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return {
        at: name for at, name in enumerate(code.co_varnames[: code.co_argcount]) if name not in used
    }


def borrowed_data(function: Answer) -> str:
    """A name in capitals is taken to be the learner's own constant."""
    found = [
        f"`{name}`"
        for name, value in outside(function).items()
        if not (callable(value) or inspect.ismodule(value) or name.isupper() and np.isscalar(value))
    ]
    if not found:
        return ""
    return (
        f"Your function uses {' and '.join(found)} from outside it, in the notebook. Use only the "
        "inputs named on its first line, and what you work out from them."
    )


def about_an_error(error: BaseException, inputs: list[str]) -> str:
    if type(error) is NameError and error.name:
        close = get_close_matches(error.name.lower(), inputs, 1)
        cure = f"Did you mean `{close[0]}`?" if close else f"Its inputs are `{', '.join(inputs)}`."
        return f"Nothing is called `{error.name}` here. {cure}"
    for pattern, advice in ERRORS.items():
        if found := re.search(pattern, f"{type(error).__name__}: {error}"):
            return advice.format(*found.groups())
    return ""


def counts_in(case: Case, inputs: list[str]) -> list[int] | None:
    """TP, FN, FP and TN, if the case is those counts, or the truth and the flags."""
    if inputs == ["tp", "fn", "fp", "tn"]:
        return list(case)
    if inputs[1:] == ["flagged"]:
        return list(vars(confusion(*case)).values())
    return None


def in_words(got: list[Any], cases: Sequence[Case], inputs: list[str], at: int) -> str:
    """What one of the learner's values is, if it is a count of some cells or a ratio of two."""
    counts = [counts_in(case, inputs) for case in cases]
    if counts[0] is None:
        return ""
    yours = [np.ravel(answer)[at] for answer in got]
    sizes = {words: np.array(counts) @ list(map(int, cells)) for cells, words in GROUPS.items()}
    meanings = {f"a count: {words}": n for words, n in sizes.items()}
    for (top, a), (bottom, b) in product(sizes.items(), repeat=2):
        if top != bottom:
            meanings |= {f"{top} divided by {bottom}": a / b, f"{top} minus {bottom}": a - b}
    which = "result" if np.size(got[0]) == 1 else f"{PLACES[at]} value"
    fits = (words for words, values in meanings.items() if same(yours, values))
    return next((f"In every case, your {which} is {words}." for words in fits), "")
