"""A run laid open: the case, the learner's variables, and what they printed."""

import dis
import inspect
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType
from typing import Any

import numpy as np

from lessons_lib.exercises.answers import same
from lessons_lib.exercises.running import Answer, Run

MOST_ITEMS = 20
MOST_LINES = 12
PLAIN = reprlib.Repr()
PLAIN.maxother = PLAIN.maxstring = 80


def written(value: Any, width: int = 0, depth: int = 2) -> str:
    """A value as a learner would type it. `width` pads each item, so that lists line up."""
    if hasattr(type(value), "columns"):
        return f"a table of {len(value):,} rows"
    if hasattr(type(value), "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.generic) or isinstance(value, np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(value, set):
        return f"{{{written(list(value), depth=depth)[1:-1]}}}"
    if isinstance(value, float):
        return f"{value:.7g}"  # Enough to show any gap that counts as wrong.
    if isinstance(value, int) and abs(value) > 1e30:
        return "a huge number"
    if not isinstance(value, list | tuple | np.ndarray):
        with suppress(ValueError):  # It may hold a number too long to write.
            return "..." if value is ... else " ".join(PLAIN.repr(value).split())
        return f"a {type(value).__name__}"
    first = value[:MOST_ITEMS] if depth else []
    items = [written(item, depth=depth - 1).rjust(width) for item in first]
    inside = ", ".join(items + ["..."] * (len(value) > len(items)))
    return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """What a function does, with what the functions and comprehensions inside it do."""
    for step in dis.get_instructions(code):
        yield from instructions(step.argval) if isinstance(step.argval, CodeType) else [step]


def outside(function: Answer) -> dict[str, Any]:
    """What a function takes from the notebook around it."""
    if not inspect.isfunction(function):
        return {}
    names = (s.argval for s in instructions(function.__code__) if s.opname == "LOAD_GLOBAL")
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def data_among(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in values.items()
        if name.isidentifier() and not (callable(value) or inspect.ismodule(value))
    }


def printed(text: str, heading: str = "You printed") -> str:
    lines = text.rstrip().split("\n", MOST_LINES) if text.strip() else []
    shown = [line[:200] for line in lines[:MOST_LINES]] + ["..."] * (len(lines) > MOST_LINES)
    return "\n  ".join([f"{heading}:", *shown]) if shown else ""


def laid_open(run: Run, function: Answer, inputs: list[str], steps: Mapping[str, Any]) -> str:
    """`steps` holds the right value of each step, where the task names them."""
    case = dict(zip(inputs, run.case, strict=True))
    own = {
        name: value
        for name, value in data_among(run.variables).items()
        if name not in case
        or not (same(value, case[name]) or written(value) == written(case[name]))
    }
    parts = {
        "The case": case,
        "Your variables, at the end": own,
        "From outside your function": data_among(outside(function)),
        "The correct values": steps,
    }
    longest = max(len(name) for values in parts.values() for name in values)
    rows = {len(value) for value in run.case if np.ndim(value) == 1}
    lines = []
    for heading, values in parts.items():
        lines += [f"{heading}:"] * bool(values)
        for name, value in values.items():
            is_a_column = isinstance(value, list | np.ndarray) and np.iterable(value)
            width = len("False") if is_a_column and len(value) in rows else 0
            lines.append(f"  {name:{longest}} = {written(value, width)}")
    return "\n".join([*lines, printed(run.printed)]).rstrip()
