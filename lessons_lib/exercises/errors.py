"""What an error means, in a beginner's words. Each says no more than the error itself shows."""

import re
import traceback

from lessons_lib.exercises.running import Answer, is_own

MEANINGS = {
    r"truth value of an? \w+": "Python needed one True or False there, and did not get exactly "
    "one. `if`, `and`, `or`, `not`, `max(a, b)` and `a < x < b` all work on single values only. "
    "With masks, write `&` in place of `and`, and `~` in place of `not`. Put each "
    "comparison in parentheses.",
    r"(?i)'ellipsis'": "It uses a step that is still `...`.",
    r"'NoneType'": "Something there is `None`. A function with no `return` gives that, and so do "
    "methods such as `.sort()` and `.append()`, which change their object in place.",
    r"ndarray' object has no attribute 'count'": "A NumPy array has no `.count()`. To count the "
    "Trues in a mask, use `.sum()`.",
    r"ndarray' object has no attribute '(\w+)'": "That is a plain NumPy array, which has no `.{}`.",
    r"'list' object has no attribute '(\w+)'": "That is a list, which has no `.{}`.",
    r"'(?:numpy\.)?(?:int|float)\d*' object has no attribute '(\w+)'": "That is already one "
    "number, so it has no `.{}`.",
    r"'(?:numpy\.)?(?:int|float)\d*' object is not callable": "A number is followed by "
    "parentheses, as if it were a function. That happens when a `*` is left out, or when a name "
    "holds a number and not a function.",
    r"builtin_function_or_method|'method'": "A function is used as if it were a value. To call "
    "it, put `()` after its name.",
    r"object has no attribute '(\w+)'": "That object has nothing called `{}`.",
    r"boolean (subtract|negative)": "NumPy does not use `-` on masks. Write `~` for `not`.",
    r"ufunc 'bitwise_xor|for \^:": "A power is written `**` in Python, not `^`.",
    r"ufunc 'bitwise_(and|or)'": "`&` and `|` need a mask on each side. They are worked out before "
    "`<` and `>`, so a comparison beside one needs parentheses.",
    r"ufunc 'invert'|operand type for unary ~": "`~` works on masks, and that is not one.",
    r"ZeroDivisionError": "It divides by 0 for this case.",
    r"empty sequence|argument is empty|zero-size array": "It asks for the highest or the lowest "
    "of no values at all.",
    r"boolean index did not match|could not be broadcast": "It combines two arrays of different "
    "sizes.",
    r"indices must be|only integers, slices|arrays used as indices": "What is in the square "
    "brackets cannot be used as a position there.",
    r"float\d*' object cannot be interpreted as an integer": "A whole number is needed there, as "
    "it is in `range(n)`. That is also so for `b` in `np.min(a, b)`. To compare two numbers, write "
    "`min(a, b)` or `max(a, b)`.",
    r"out of (bounds|range)": "It asks for a position that is not there. Positions count from 0.",
    r"values to unpack": "The number of names on the left is not the number of values.",
    r"cannot unpack non-iterable ([\w.]+)": "That `{}` is one object, so it cannot be split up.",
    r"UnboundLocalError.* '(\w+)'": "`{}` is used before it has been given a value.",
    r"required keyword-only argument|takes \d+ positional argument": "The arguments do not fit "
    "the function that is called there.",
}


def meaning_of(error: BaseException, known: list[str]) -> str:
    """`known` holds the names that the function could have used."""
    if type(error) is NameError and error.name:
        # A name that is merely similar, such as fn_cost to fp_cost, may mean something else.
        spelt = {name.replace("_", "").lower(): name for name in [*known, "True", "False"]}
        meant = spelt.get(error.name.replace("_", "").lower())
        hint = f" Did you mean `{meant}`?" if meant else ""
        return f"Nothing is called `{error.name}` here.{hint}"
    for pattern, meaning in MEANINGS.items():
        if found := re.search(pattern, f"{type(error).__name__}: {error}"):
            return meaning.format(*found.groups())
    return ""


def last_own_line(error: BaseException, function: Answer) -> traceback.FrameSummary | None:
    """The learner's line that was running. The error may come from a library that it called."""
    frames = traceback.walk_tb(error.__traceback__)
    own = traceback.StackSummary.extract(step for step in frames if is_own(step[0], function))
    return own[-1] if own else None
