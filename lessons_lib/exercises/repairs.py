"""Find a learner's slip by trying small changes to their code.

If one change makes the function right, then that place is where the slip is. So each piece of
advice here is true of the code that gets it.
"""

import ast
import inspect
import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import combinations, islice
from typing import Any

from lessons_lib.exercises.answers import Answer
from lessons_lib.exercises.edits import expression_edits, statement_edits

MOST_TRIES = 4000
Function = ast.FunctionDef | ast.Lambda


def source_of(function: Answer) -> Function | None:
    with suppress(OSError, TypeError, SyntaxError):
        code, tree = function.__code__, ast.parse("".join(inspect.findsource(function)[0]))
        found = [
            node
            for node in ast.walk(tree)
            if isinstance(node, Function)
            and (getattr(node, "name", "<lambda>"), node.lineno)
            == (code.co_name, code.co_firstlineno)
        ]
        return found[0] if len(found) == 1 else None
    return None


def variants(tree: Function) -> Iterator[tuple[str, str]]:
    """The function's source with one change each, and the advice that goes with that change."""
    stored = [
        n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    ]
    inputs = [argument.arg for argument in tree.args.args]
    names = list(dict.fromkeys(inputs + stored))
    slots: list[tuple[int, str, Any, str, Any]] = []
    for parent in ast.walk(tree):
        for field, old in ast.iter_fields(parent):
            if isinstance(old, list) and old and isinstance(old[0], ast.stmt):
                slots += [
                    (rank, advice, parent, field, new) for rank, advice, new in statement_edits(old)
                ]
            for at, node in enumerate(old if isinstance(old, list) else [old]):
                if isinstance(node, ast.expr) and not isinstance(
                    getattr(node, "ctx", 0), ast.Store
                ):
                    for rank, advice, edit in expression_edits(node, parent, names, inputs):
                        new = [*old[:at], edit, *old[at + 1 :]] if isinstance(old, list) else edit
                        slots.append((rank, advice, parent, field, new))
    for a, b in combinations(inputs, 2):
        swapped = [ast.arg({a: b, b: a}.get(name, name)) for name in inputs]
        slots.append((2, f"`{a}` and `{b}` have changed places.", tree.args, "args", swapped))
    for _, advice, parent, field, new in sorted(slots, key=lambda slot: slot[0]):
        old = getattr(parent, field)
        setattr(parent, field, new)
        source = ast.unparse(ast.fix_missing_locations(tree))
        setattr(parent, field, old)
        yield advice, source


def repair(function: Answer, is_better: Callable[[Answer], bool]) -> str:
    """The advice for the first small change that makes the function better; empty if none does."""
    tree = source_of(function)
    # A changed `while` might never end.
    if tree is None or any(isinstance(node, ast.While) for node in ast.walk(tree)):
        return ""
    known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    for advice, source in islice(variants(tree), MOST_TRIES):
        with suppress(Exception, SystemExit), redirect_stdout(io.StringIO()):
            name = getattr(tree, "name", "")
            exec(source if name else f"changed = {source}", known)
            if is_better(known[name or "changed"]):
                return advice
    return ""
