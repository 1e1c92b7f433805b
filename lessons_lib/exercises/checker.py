"""Check a learner's function. Advice rests on their code or their results, and is never a guess."""

import inspect
import re
import traceback
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import gt
from typing import Any

import numpy as np

from lessons_lib.exercises import evidence
from lessons_lib.exercises.answers import (
    PLACES,
    Answer,
    Case,
    near_miss,
    right_parts,
    run,
    same,
    written,
    wrong_form,
)
from lessons_lib.exercises.feedback import Feedback
from lessons_lib.exercises.repairs import repair

WRONG_DECISION = (
    "Your number is right, but not your True or False. Compare your limit with the one in the "
    "task: its value, its units, and whether reaching it exactly is enough."
)


@dataclass(frozen=True, repr=False)
class Exercise:
    """A solution called `my_TOPIC`, cases to try, and typical mistakes keyed by their advice.

    `banned` names the functions that would do the learner's work, where the task says so.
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
        if evidence.is_untouched(function):
            return Feedback("Not started", "Put your code in place of the `...`, and run the cell.")
        if not callable(function):
            call = f"{self.name}.check({self.answer.__name__})"
            return Feedback("Not yet", f"Pass the function itself, without calling it: `{call}`.")
        if used := sorted(evidence.mentions(function) & set(self.banned)):
            return Feedback("Not yet", f"The task asks you to work this out without `{used[0]}`.")
        expected, got = [run(self.answer, case) for case in self.cases], []
        for case in self.cases:
            try:
                got.append(run(function, case))
            except (Exception, SystemExit) as error:
                return self.crash(error, function, case, expected)
        wrong = [at for at, pair in enumerate(zip(got, expected, strict=True)) if not same(*pair)]
        if not wrong:
            return Feedback("Correct", f"All {len(got)} cases agree.")
        at = wrong[0]
        advice = self.borrowing(function) or " ".join(
            filter(None, [self.diagnose(function, got, expected, at), self.ignoring(function)])
        )
        results = f"expected {written(expected[at])}\ngot      {written(got[at])}"
        case_shown = f"{self.given(list(self.cases)[at])}\n\n{results}"
        return Feedback("Not yet", advice or "Work through this case by hand.", case_shown)

    def ignoring(self, function: Answer) -> str:
        spare = evidence.unused(self.answer)
        names = [f"`{name}`" for at, name in evidence.unused(function).items() if at not in spare]
        return f"Your function never uses {' or '.join(names)}." if names else ""

    def borrowing(self, function: Answer) -> str:
        found = evidence.borrowed_data(function)
        return found and f"{found} {self.ignoring(function)}".strip()

    def diagnose(self, function: Answer, got: list[Any], expected: list[Any], at: int) -> str:
        """The most telling thing that is known to be true. `at` is the first wrong case."""
        if got[at] is None:
            if "print" in evidence.mentions(function):
                return "Your function gave nothing back. `print` only shows a value: use `return`."
            return "Your function gave nothing back for this case. It must reach a `return`."
        for advice, mistake in self.mistakes.items():
            if all(same(a, run(mistake, case)) for a, case in zip(got, self.cases, strict=True)):
                return advice
        if any(map(wrong_form, got, expected)):
            return self.slip(function, expected) or wrong_form(got[at], expected[at])
        right = right_parts(got, expected)
        # Many wrong changes give the right True or False, so one proves nothing by itself.
        if isinstance(expected[0], tuple) and isinstance(expected[0][-1], bool | np.bool_):
            if all(right[:-1]):
                return WRONG_DECISION
            return self.slip(function, expected) or (
                near_miss([a[0] for a in got], [b[0] for b in expected]) or "Your number is wrong."
            )
        places = [place for place, is_right in zip(PLACES, right, strict=False) if is_right]
        praise = f"Your {' and '.join(places)} {'values are' if places[1:] else 'value is'} right."
        said = (
            praise if places else near_miss(got, expected),
            evidence.in_words(got, list(self.cases), self.parameters, right.index(False)),
        )
        where = "" if "rounded" in said[0] else self.slip(function, expected, right)
        return " ".join(filter(None, [*said, where]))

    def slip(self, function: Answer, expected: list[Any], right: Sequence[bool] = ()) -> str:
        """Where a small change would put one more of the function's values right, in every case."""

        def is_better(changed: Answer) -> bool:
            got = []
            for case in self.cases:
                got.append(run(changed, case))
                now = right_parts(got, expected[: len(got)])
                if sum(now) <= sum(right) or any(map(gt, right, now)) or not (right or all(now)):
                    return False
            return True

        return repair(function, is_better)

    def given(self, case: Case) -> str:
        width = max(map(len, self.parameters))
        named = zip(self.parameters, case, strict=True)
        return "\n".join(f"{name:{width}} = {written(value)}" for name, value in named)

    def crash(
        self, error: BaseException, function: Answer, case: Case, expected: list[Any]
    ) -> Feedback:
        said = f"{type(error).__name__}: {error}"
        file = function.__code__.co_filename if inspect.isfunction(function) else None
        own = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == file]
        if not own:
            takes = ", ".join(self.parameters)
            return Feedback("Crashed", f"Your function must take `{takes}`, in that order.", said)
        meaning = evidence.about_an_error(error, self.parameters)
        steps = traceback.extract_tb(error.__traceback__)
        inner = steps[steps.index(own[-1]) + 1 :]
        if inner and inner[0].name in evidence.outside(function):
            meaning = f"It happened inside `{inner[0].name}`, so check what you pass to that."
        is_clear = isinstance(error, NameError | AttributeError) and meaning
        advice = (
            self.borrowing(function) or (not is_clear and self.slip(function, expected)) or meaning
        )
        code = f"{own[-1].line}\n{said}\n\n{self.given(case)}"
        return Feedback("Crashed", f"Line {own[-1].lineno} raised an error. {advice}".strip(), code)

    def __repr__(self) -> str:
        return f"<{self.name}: call .check({self.answer.__name__}), .hint() or .solution()>"
