"""Find a learner's slip by trying small changes to their code.

If one or two changes make the function right, then the slip is in those places. So each piece of
advice here is true of the code that gets it.
"""

import ast
import inspect
import io
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import combinations
from typing import Any

from lessons_lib.exercises.answers import Answer
from lessons_lib.exercises.edits import COMMON, RARE, expression_edits, statement_edits

PATIENCE = 2.5  # Seconds. The likeliest changes are tried first.
Function = ast.FunctionDef | ast.Lambda
# A rank and its advice; then a node, one of its fields, a place in that field, and what goes there.
Change = tuple[int, str, ast.AST, str, int | None, Any]


def source_of(function: Answer) -> Function | None:
    with suppress(OSError, TypeError, SyntaxError, AttributeError):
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


def changes(tree: Function, most: int) -> Iterator[Change]:
    inputs = [argument.arg for argument in tree.args.args]
    own = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = list(dict.fromkeys(inputs + own))
    for parent in ast.walk(tree):
        for field, old in ast.iter_fields(parent):
            if isinstance(old, list) and old and isinstance(old[0], ast.stmt):
                for rank, advice, new in statement_edits(old):
                    yield rank, advice, parent, field, None, new
            for at, node in enumerate(old) if isinstance(old, list) else [(None, old)]:
                if isinstance(node, ast.expr) and not isinstance(
                    getattr(node, "ctx", 0), ast.Store
                ):
                    for rank, advice, new in expression_edits(node, parent, names, inputs, most):
                        yield rank, advice, parent, field, at, new
    for a, b in combinations(inputs, 2):
        swapped = [ast.arg({a: b, b: a}.get(name, name)) for name in inputs]
        yield (
            4,
            f"`{a}` and `{b}` have changed places throughout.",
            tree.args,
            "args",
            None,
            swapped,
        )


def applied(tree: Function, group: list[Change]) -> str:
    """The function's source with these changes. The tree is left as it was."""
    before = [(node, field, getattr(node, field)) for _, _, node, field, *_ in group]
    for _, _, node, field, at, new in group:
        old = getattr(node, field)
        setattr(node, field, new if at is None else [*old[:at], new, *old[at + 1 :]])
    source = ast.unparse(ast.fix_missing_locations(tree))
    for node, field, old in before:
        setattr(node, field, old)
    return source


def variants(tree: Function, most: int) -> Iterator[tuple[str, str]]:
    """Advice, and the source with that change: in one place, then wherever the slip is repeated."""
    alike = defaultdict(list)
    for change in sorted(changes(tree, most), key=lambda change: change[0]):
        if change[0] <= most:
            yield change[1], applied(tree, [change])
            if isinstance(change[5], ast.expr):
                alike[change[1], ast.dump(change[5])].append(change)
    for (advice, _), group in alike.items():
        if len(group) > 1:
            yield advice, applied(tree, group)


def attempts(tree: Function) -> Iterator[tuple[str, str]]:
    yield from variants(tree, RARE)
    for first, source in variants(tree, COMMON):
        step: Any = ast.parse(source).body[0]
        for second, both in variants(getattr(step, "value", step), COMMON + 1):
            yield f"There are two slips. {first} After that is mended: {second}", both


def repair(function: Answer, is_better: Callable[[Answer], bool]) -> str:
    """The advice for the first small change that makes the function better; empty if none does."""
    tree, end = source_of(function), time.monotonic() + PATIENCE
    # A changed `while` might never end.
    if tree is None or any(isinstance(node, ast.While) for node in ast.walk(tree)):
        return ""
    known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    name = getattr(tree, "name", "")
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for advice, source in attempts(tree):
            if time.monotonic() > end:
                break
            with suppress(Exception, SystemExit):
                exec(source if name else f"changed = {source}", known)
                if is_better(known[name or "changed"]):
                    return advice
    return ""
