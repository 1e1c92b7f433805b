"""The slips that people make in a line of code: each as the change that mends it, with advice.

Each comes with a rank. When two changes both work, the advice with the lower rank is given.
"""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import islice, permutations
from typing import Any

Edit = tuple[int, str, Any]
COMMON, RARE = 3, 7  # The highest rank that is tried in pairs, and the highest of all.

# For an operator: those that may have been meant, and what to say.
OPERATORS: dict[type, dict[type, str]] = {
    ast.BitOr: {ast.BitAnd: "`|` also takes in the cases where only one side is true"},
    ast.BitAnd: {ast.BitOr: "`&` keeps only the cases where both sides are true"},
    ast.BitXor: {ast.Pow: "`^` is not a power in Python, which writes that as `**`"},
    ast.FloorDiv: {ast.Div: "`//` rounds down to a whole number, and `/` does not"},
    ast.Add: {
        ast.Sub: "",
        ast.Mult: "",
        ast.BitAnd: "`+` also takes in the cases where only one side is true",
    },
    ast.Sub: {ast.Add: "", ast.Div: ""},
    ast.Mult: {ast.Div: "", ast.Add: ""},
    ast.Div: {ast.Mult: "", ast.Sub: ""},
}
COMPARISONS: dict[type, dict[type, str]] = {
    ast.Gt: {ast.GtE: "leaves out equal values", ast.Lt: "", ast.LtE: ""},
    ast.Lt: {ast.LtE: "leaves out equal values", ast.Gt: "", ast.GtE: ""},
    ast.GtE: {ast.Gt: "takes in equal values", ast.LtE: "", ast.Lt: ""},
    ast.LtE: {ast.Lt: "takes in equal values", ast.GtE: "", ast.Gt: ""},
    ast.Eq: {
        ast.GtE: "takes in only equal values",
        ast.LtE: "takes in only equal values",
        ast.NotEq: "",
    },
    ast.NotEq: {ast.Eq: ""},
}
# For a function: what it gives, and those that may have been meant.
FUNCTIONS = {
    "sum": ("a total", "mean max"),
    "mean": ("an average, or a share", "sum max"),
    "median": ("the middle value", "mean"),
    "count": ("no count of the Trues in a mask", "sum"),
    "any": ("only True or False", "sum mean"),
    "max": ("the largest value", "min argmax argmin"),
    "min": ("the smallest value", "max argmin"),
    "argmax": ("the position of the largest value", "argmin max"),
    "argmin": ("the position of the smallest value", "argmax min"),
    "percentile": ("points on a scale from 0 to 100", "quantile"),
    "quantile": ("points on a scale from 0 to 1", "percentile"),
}
UNWANTED = {"round", "int", "abs", "sqrt", "sorted", "sort", "unique", "str", "set", "astype"}
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.BitAnd, ast.BitOr)
MOST_TERMS = 8


def shown(node: ast.AST) -> str:
    text = ast.unparse(node).splitlines()[0]
    return f"`{text if len(text) <= 70 else text[:67] + '...'}`"


def parsed(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def changed(node: Any, **fields: Any) -> Any:
    new = copy(node)
    vars(new).update(fields)
    return new


def is_arithmetic(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ARITHMETIC)


def terms(node: Any) -> list[Any]:
    """A sum as it is read: a term, an operator, a term and so on, with no parentheses."""
    return [*terms(node.left), node.op, *terms(node.right)] if is_arithmetic(node) else [node]


def groupings(parts: list[Any]) -> Iterator[ast.expr]:
    if len(parts) == 1:
        yield parts[0]
    for at in range(1, len(parts), 2):
        for left in groupings(parts[:at]):
            yield from (ast.BinOp(left, parts[at], right) for right in groupings(parts[at + 1 :]))


def operator_edits(node: ast.BinOp, parent: ast.AST) -> Iterator[Edit]:
    here, parts = shown(node), terms(node)
    powers = sum(isinstance(part, ast.Pow) for part in parts)  # Towers of them take too long.
    is_whole = not is_arithmetic(parent) or isinstance(node.op, ast.Pow)
    if is_whole and 3 < len(parts) < 2 * MOST_TERMS and powers < 2:
        rule = (
            "Without parentheses, Python works out `**` first, then `*` and `/`, then `+` and `-`."
        )
        advice = f"{here} has the right parts, but they are grouped wrongly. {rule}"
        yield from ((1, advice, grouped) for grouped in groupings(parts))
    for meant, why in OPERATORS.get(type(node.op), {}).items():
        advice = f"In {here}, {why}." if why else f"In {here}, one operator is the wrong one."
        yield 1 if why else 4, advice, changed(node, op=meant())
    if isinstance(node.op, ast.Mult) and ast.unparse(node.right) == "2":
        yield 1, f"{here} doubles. A square is written `** 2`.", changed(node, op=ast.Pow())
    if isinstance(node.op, ast.Sub | ast.Div):
        how = "upside down" if isinstance(node.op, ast.Div) else "the wrong way round"
        yield 2, f"{here} is {how}.", changed(node, left=node.right, right=node.left)
    for kept, extra in ((node.left, node.right), (node.right, node.left)):
        advice = f"{here} would be right without {shown(extra)}. Is that needed, or used twice?"
        yield 3 if isinstance(extra, ast.Constant) else 5, advice, kept
    if isinstance(node.left, ast.BinOp) and isinstance(node.op, ast.Div):
        inner = node.left
        advice = f"In {here}, {shown(inner.right)} and {shown(node.right)} have changed places."
        yield 3, advice, changed(node, left=changed(inner, right=node.right), right=inner.right)
    if isinstance(node.op, ast.Div) and isinstance(node.right, ast.Constant):
        yield 3, f"{here} divides, where it should multiply.", changed(node, op=ast.Mult())


def call_edits(node: ast.Call) -> Iterator[Edit]:
    here, called = shown(node), node.func
    field = "attr" if isinstance(called, ast.Attribute) else "id"
    name = getattr(called, field, "")
    gives, others = FUNCTIONS.get(name, ("", ""))
    for meant in others.split():
        advice = f"In {here}, `{name}` gives {gives}, which is not what is needed there."
        yield 1, advice, changed(node, func=changed(called, **{field: meant}))
    for inside in [*node.args[:1], *([called.value] if isinstance(called, ast.Attribute) else [])]:
        if name in UNWANTED:
            yield 1, f"In {here}, `{name}` changes values that were right. Leave it out.", inside
        if name == "len":
            advice = f"{here} counts every case, True or False. `.sum()` counts only the Trues."
            yield 1, advice, parsed(f"({ast.unparse(inside)}).sum()")
        if name == "sum":
            advice = f"{here} adds up values, where you need the number of them."
            yield 3, advice, parsed(f"len({ast.unparse(inside)})")
    if name in ("sum", "mean") and not node.keywords:
        for axis in (0, 1):
            advice = f"{here} takes in the whole table. Give it an `axis`."
            yield 3, advice, changed(node, keywords=[ast.keyword("axis", ast.Constant(axis))])
    if len(node.args) == 2:
        yield 2, f"In {here}, the two arguments are swapped.", changed(node, args=node.args[::-1])


def early_method(node: ast.expr) -> Iterator[Edit]:
    """`a & ~b.sum()` sums b alone."""
    text = ast.unparse(node)
    for method in (".sum()", ".mean()"):
        if isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare) and text.endswith(method):
            advice = (
                f"In {shown(node)}, `{method}` applies only to the last part. Put the whole mask "
                "in parentheses first."
            )
            yield 0, advice, parsed(f"({text.removesuffix(method)}){method}")


def additions(node: ast.expr, where: str, names: list[str], most: int) -> Iterator[Edit]:
    """What may have been left out."""
    here, text = shown(node), f"({ast.unparse(node)})"
    yield 3, f"{where}{here} picks out the opposite cases to those you need.", parsed(f"~{text}")
    if most <= COMMON:
        return
    yield 4, f"{where}{here} is half of what it should be.", parsed(f"2 * {text}")
    if most < RARE:
        return
    yield 5, f"{where}{here} is the opposite share to the one you need.", parsed(f"1 - {text}")
    yield 5, f"{where}{here} is not squared.", parsed(f"{text} ** 2")
    yield 5, f"{where}{here} counts in full, where it should count for less.", parsed(f"{text} / 2")
    for method in ("sum", "mean", "max"):
        advice = f"{where}{here} holds many values, where you need one number."
        yield 5, advice, parsed(f"{text}.{method}()")
    for name in names:
        for form in ("{} & {}", "{} & ~{}", "{}[{}]", "{}[~{}]"):
            advice = f"{where}{here} takes in the wrong cases: it must be limited by `{name}`."
            yield 6, advice, parsed(form.format(text, name))
        for sign in "+-*/":
            yield (
                7,
                f"{where}{here} is not enough: `{name}` is needed there too.",
                parsed(f"{text} {sign} {name}"),
            )


def expression_edits(
    node: ast.expr, parent: ast.AST, names: list[str], inputs: list[str], most: int
) -> Iterator[Edit]:
    """`names` holds the function's `inputs` and its own variables."""
    if getattr(parent, "func", None) is node or isinstance(node, ast.Slice | ast.Starred):
        return
    here = shown(node)
    where = (
        f"In {shown(parent)}, "
        if isinstance(parent, ast.expr) and not isinstance(parent, ast.Attribute | ast.Tuple)
        else ""
    )
    yield from early_method(node)
    match node:
        case ast.BinOp():
            yield from operator_edits(node, parent)
        case ast.Call():
            yield from call_edits(node)
        case ast.BoolOp(values=[left, right]):
            word = "and" if isinstance(node.op, ast.And) else "or"
            advice = f"In {here}, `{word}` is the wrong word. Masks are combined with `&` and `|`."
            yield from (
                (1, advice, ast.BinOp(left, op, right)) for op in (ast.BitAnd(), ast.BitOr())
            )
            advice = f"{here} gives only one value. To return two, put a comma between them."
            yield 1, advice, ast.Tuple([left, right], ast.Load())
        case ast.Compare(ops=[a, b], comparators=[ast.BinOp() as middle, last]):
            advice = (
                f"In {here}, Python works out the `&` or `|` first. Put each comparison in "
                f"parentheses."
            )
            sides = (
                ast.Compare(node.left, [a], [middle.left]),
                ast.Compare(middle.right, [b], [last]),
            )
            yield 0, advice, ast.BinOp(sides[0], middle.op, sides[1])
        case ast.Compare(ops=[a, b], comparators=[middle, last]):
            advice = (
                f"{here} works on single values only. Make two comparisons, and join them with `&`."
            )
            sides = ast.Compare(node.left, [a], [middle]), ast.Compare(middle, [b], [last])
            yield 0, advice, ast.BinOp(sides[0], ast.BitAnd(), sides[1])
        case ast.UnaryOp(op=ast.Invert() | ast.Not() | ast.USub()):
            if isinstance(node.op, ast.Not):
                advice = f"{here} works on single values only. For a mask, write `~`."
                yield 1, advice, changed(node, op=ast.Invert())
            if isinstance(inner := node.operand, ast.BinOp):
                advice = (
                    f"In {here}, the `~` applies to the whole of the parentheses, not to each mask."
                )
                for which in (["left"], ["right"], ["left", "right"]):
                    turned = {side: changed(node, operand=getattr(inner, side)) for side in which}
                    yield 1, advice, changed(inner, **turned)
            yield 3, f"{where}{here} is the opposite of what you need.", node.operand
        case ast.Compare(ops=[op]):
            for meant, why in COMPARISONS.get(type(op), {}).items():
                advice = f"{here} {why or 'picks out the opposite cases to those you need'}."
                yield 1, advice, changed(node, ops=[meant()])
            if isinstance(op, ast.Eq):
                advice = f"{here} is also true where both sides are False."
                yield 1, advice, ast.BinOp(node.left, ast.BitAnd(), node.comparators[0])
        case ast.Attribute():
            advice = f"{here} is never called. Add its parentheses."
            yield 0, advice, ast.Call(node, [], [])
            for other in ("tp", "fp", "fn", "recall", "precision", "low", "high"):
                yield 4, f"{where}{here} is the wrong one.", changed(node, attr=other)
        case ast.Subscript():
            yield 6, f"{where}{here} keeps only some cases, where you need all.", node.value
            if isinstance(node.slice, ast.Tuple):
                for at, index in enumerate(parts := node.slice.elts):
                    if isinstance(index, ast.Constant):
                        flipped = [
                            *parts[:at],
                            ast.Constant(int(not index.value)),
                            *parts[at + 1 :],
                        ]
                        advice = f"{here} picks the wrong {'column' if at else 'row'}."
                        yield 2, advice, changed(node, slice=changed(node.slice, elts=flipped))
                advice = f"In {here}, the row and the column have changed places."
                yield (
                    2,
                    advice,
                    changed(node, slice=changed(node.slice, elts=node.slice.elts[::-1])),
                )
            elif isinstance(node.slice, ast.Slice) and node.slice.upper:
                advice = f"{here} is the first few rows. A column needs a comma: `[:, k]`."
                yield (
                    2,
                    advice,
                    changed(node, slice=ast.Tuple([ast.Slice(), node.slice.upper], ast.Load())),
                )
            else:
                advice = f"{here} is a row. A column is written `[:, k]`."
                yield (
                    2,
                    advice,
                    changed(node, slice=ast.Tuple([ast.Slice(), node.slice], ast.Load())),
                )
        case ast.Name():
            for name in names:
                yield 4, f"{where}{here} is the wrong variable.", ast.Name(name, ast.Load())
        case ast.Constant(value=int() | float() as value):
            for name in inputs:
                yield 3, f"{where}{here} is a fixed number, where `{name}` belongs.", parsed(name)
                advice = f"{where}{here} is a fixed number, but the inputs can be of any length."
                yield 3, advice, parsed(f"len({name})")
            for number in dict.fromkeys(
                [value + 1, value - 1, 0, 1, 0.5, 4, 1000, value * 2, value / 2]
            ):
                yield 4, f"{where}{here} is the wrong number.", ast.Constant(number)
    if not isinstance(
        node, ast.Constant | ast.Tuple | ast.List | ast.JoinedStr | ast.FormattedValue
    ):
        yield from additions(node, where, names, most)


def statement_edits(body: list[Any]) -> Iterator[Edit]:
    for at, step in enumerate(body):
        before, after = body[:at], body[at + 1 :]
        if isinstance(step, ast.For) and isinstance(step.body[-1], ast.Return):
            advice = "Your `return` is inside the loop, so the function stops on the first turn."
            yield 0, advice, [*before, changed(step, body=step.body[:-1]), step.body[-1], *after]
        if isinstance(step, ast.Assign) and isinstance(step.targets[0], ast.Name):
            advice = f"{shown(step)} replaces the old value, where you need to add to it."
            yield (
                3,
                advice,
                [*before, ast.AugAssign(step.targets[0], ast.Add(), step.value), *after],
            )
        if isinstance(step, ast.Assign) and isinstance(step.targets[0], ast.Tuple):
            advice = f"{shown(step)} gives the values the wrong names. Check their order."
            for order in islice(permutations(step.targets[0].elts), 24):
                new = changed(step, targets=[ast.Tuple(list(order), ast.Store())])
                yield 2, advice, [*before, new, *after]
        if isinstance(step, ast.Expr) and before + after:
            yield 3, f"{shown(step)} spoils the result. Leave it out.", before + after
        if isinstance(step, ast.For) and after:
            advice = f"{shown(after[0])} is outside the loop, so it runs only once. Indent it."
            yield 2, advice, [*before, changed(step, body=[*step.body, after[0]]), *after[1:]]
        if isinstance(step, ast.For) and isinstance(step.body[0], ast.Assign):
            advice = f"{shown(step.body[0])} is inside the loop, so it starts afresh on each turn."
            yield 2, advice, [*before, step.body[0], changed(step, body=step.body[1:]), *after]
