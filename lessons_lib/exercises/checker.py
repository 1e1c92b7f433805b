"""Check a learner's function, by calling it as it is written on a few small cases.

What the check says comes from three places: results that match a listed mistake in every case,
the error that was raised, and the learner's own run, laid open.
"""

import ast
import inspect
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lessons_lib.exercises import display, errors
from lessons_lib.exercises.answers import PLACES, as_numbers, near_miss, same, wrong_form
from lessons_lib.exercises.counts import in_words
from lessons_lib.exercises.display import written
from lessons_lib.exercises.feedback import Feedback
from lessons_lib.exercises.running import Answer, Case, Run, Stopped, run_on

BY_HAND = "Work through this case by hand, and compare each step with your code."

Trial = tuple[Run, Run]  # The learner's run on a case, and the solution's.


def is_idle(line: ast.stmt) -> bool:
    """Whether this could be a line of the starting code, whose steps are all `...`."""
    match line:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(ast.Name()):
            return True
        case ast.Assign(value=ast.Constant(value)):
            return value is ...
        case ast.Return(ast.Tuple(parts)):
            return all(isinstance(part, ast.Name) for part in parts)
    return False


def is_untouched(function: Answer, run: Run) -> bool:
    parts = run.result if isinstance(run.result, tuple) else [run.result]
    if run.error or not all(part is None or part is ... for part in parts):
        return False
    with suppress(OSError, TypeError, SyntaxError):  # Its source may not be on record.
        match ast.parse(textwrap.dedent(inspect.getsource(function))).body:
            case [ast.FunctionDef(body=body)]:
                return all(map(is_idle, body))
    return False


def outcome(mistake: Answer, case: Case) -> Any:
    """What a mistake gives; None where it has no value, and code that makes it may do anything."""
    with suppress(ArithmeticError, LookupError, ValueError):
        result = mistake(*deepcopy(case))
        return None if isinstance(result, float) and np.isnan(result) else result
    return None


@dataclass(frozen=True, repr=False)
class Exercise:
    """A solution called `my_TOPIC`, cases to try, and the usual mistakes, keyed by their advice.

    Advice must be true of any code that gives the mistake's results, so it describes the results.
    `banned` names the library functions that would do the learner's work, where the task says so.
    """

    answer: Answer
    clue: str
    cases: Iterable[Case]
    mistakes: Mapping[str, Answer]
    banned: Sequence[str] = ()

    @property
    def name(self) -> str:
        return f"{self.answer.__name__.removeprefix('my_')}_exercise"

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    @cached_property
    def expected(self) -> list[Run]:
        """The solution's run on each case, smallest first."""
        cases = sorted(self.cases, key=lambda case: sum(map(np.size, case)))
        return [run_on(self.answer, case) for case in cases]

    def hint(self) -> Feedback:
        """A nudge."""
        return Feedback("Hint", self.clue)

    def solution(self) -> Feedback:
        """One way to do it."""
        header = f"def {self.answer.__name__}({', '.join(self.parameters)}):\n"
        source = re.sub(
            r"(?s)^def .*?\) -> .*?:\n", header, inspect.getsource(self.answer), count=1
        )
        return Feedback("Solution", "Here is one way to write it.", source.rstrip())

    def check(self, function: Answer) -> Feedback:
        """Try the learner's function on several cases. This never raises."""
        feedback = self.judge(function)
        folded = [] if feedback else [self.hint()]
        with suppress(OSError):  # An exercise that was typed at a prompt has no source to show.
            folded.append(self.solution())
        return replace(feedback, folded=tuple(folded))

    def judge(self, function: Answer) -> Feedback:
        if not callable(function):
            call = f"{self.name}.check({self.answer.__name__})"
            return Feedback("Not yet", f"Pass the function itself, without calling it: `{call}`.")
        trials = []
        for right in self.expected:
            run = run_on(function, right.case)
            if used := [name for name in self.banned if name in run.called]:
                return Feedback("Not yet", f"The task asks you to do this without `{used[0]}`.")
            if isinstance(run.error, Stopped | MemoryError):
                return self.failure(function, run, right, "")
            trials.append((run, right))
        if is_untouched(function, first := trials[0][0]):
            return Feedback("Not started", "Put your code in place of the `...`, and run the cell.")
        wrong = [(run, right) for run, right in trials if not self.accepts(run, right)]
        if not wrong:
            shown = display.printed(first.printed, "On the first case, you printed")
            return Feedback("Correct", f"All {len(trials)} cases agree.", shown)
        with warnings.catch_warnings(action="ignore"):
            advice, trial = self.diagnose(trials, wrong)
            return self.failure(function, *trial, advice) if trial else Feedback("Not yet", advice)

    def accepts(self, run: Run, right: Run) -> bool:
        return same(run.result, right.result)

    def listed_mistake(
        self, trials: list[Trial], wrong: list[Trial], agrees: Callable[[Run, Any], bool]
    ) -> tuple[str, Trial] | None:
        """The advice for a mistake that `agrees` with every run, and a case that shows it."""
        for advice, mistake in self.mistakes.items():
            shown = []
            for trial in trials:
                if (value := outcome(mistake, trial[0].case)) is not None:
                    if not agrees(trial[0], value):
                        break
                    if trial in wrong:
                        shown.append(trial)
            else:
                if shown:
                    return advice, shown[0]
        return None

    def diagnose(self, trials: list[Trial], wrong: list[Trial]) -> tuple[str, Trial | None]:
        """The most telling thing that is known to be true, and the smallest case that shows it."""
        if found := self.listed_mistake(trials, wrong, lambda run, value: same(run.result, value)):
            return found
        run, right = wrong[0]
        if run.error:
            return "", wrong[0]
        return wrong_form(run.result, right.result) or self.pattern(trials) or BY_HAND, wrong[0]

    def pattern(self, trials: list[Trial]) -> str:
        """What the results have in common, if they all have the right form."""
        if any(wrong_form(run.result, right.result) for run, right in trials):
            return ""
        got: list[Any] = [as_numbers(run.result) for run, _ in trials]
        expected = [np.asarray(right.result, float) for _, right in trials]
        if said := near_miss(got, expected):
            return said
        if len({values.size for values in expected}) > 1 or expected[0].size > len(PLACES):
            return ""
        yours, wanted = (np.reshape(side, (len(trials), -1)).T for side in (got, expected))
        cases, is_right = [run.case for run, _ in trials], list(map(same, yours, wanted))
        at = is_right.index(False)
        places = [place for place, ok in zip(PLACES, is_right, strict=False) if ok]
        which = f"{PLACES[at]} value" if len(yours) > 1 else "result"
        words = in_words(yours[at], cases, self.parameters)
        some = ", ".join(places[:-1]) + " and " * bool(places[1:]) + "".join(places[-1:])
        praise = f"Your {some} {'values are' if places[1:] else 'value is'} right."
        meaning = f"In every case, your {which} is {words}." if words else BY_HAND
        return f"{praise} {meaning}" if places else meaning

    def steps_of(self, right: Run) -> dict[str, Any]:
        """The right value of each step that the task names."""
        return {}

    def failure(self, function: Answer, run: Run, right: Run, advice: str) -> Feedback:
        shown = display.laid_open(run, function, self.parameters, self.steps_of(right))
        answer = f"The answer is {written(right.result)}."
        if not run.error:
            if run.result is None and run.printed:
                advice += " `print` only shows a value."
            return Feedback(
                "Not yet", advice, f"You gave {written(run.result)}. {answer}\n\n{shown}"
            )
        said = f"{type(run.error).__name__}: {run.error}"[:400]
        if not (line := errors.last_own_line(run.error, function)):
            takes = ", ".join(self.parameters)
            return Feedback("Crashed", f"Your function must take `{takes}`, in that order.", said)
        if isinstance(run.error, Stopped):
            advice = f"Your function was stopped at line {line.lineno}, because {run.error}."
            advice += " This case needs only a moment, so look for a loop that goes on too long."
            return Feedback("Not yet", advice, f"{line.line}\n\n{shown}\n\n{answer}".strip())
        meaning = errors.meaning_of(run.error, [*self.parameters, *run.variables])
        message = " ".join(filter(None, [advice, f"Line {line.lineno} raised an error.", meaning]))
        return Feedback("Crashed", message, f"{line.line}\n{said}\n\n{shown}\n\n{answer}".strip())

    def __repr__(self) -> str:
        return f"<{self.name}: call .check({self.answer.__name__}), .hint() or .solution()>"
