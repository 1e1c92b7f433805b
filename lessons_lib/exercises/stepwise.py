"""An exercise that ends in a decision. Its starting code names each step, and each is checked."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_lib.exercises import display
from lessons_lib.exercises.answers import as_numbers, near_miss, same, wrong_form
from lessons_lib.exercises.checker import BY_HAND, Exercise, Trial
from lessons_lib.exercises.feedback import Feedback
from lessons_lib.exercises.running import Answer, Run, run_on

Steps = dict[str, Any]


def deciding(answer: Answer, step: str, rule: Callable[[float], bool]) -> Answer:
    """The mistake of putting the right number through the wrong rule."""
    return lambda *case: {step: rule(answer(*case)[0])}


def is_number(value: Any) -> bool:
    return (found := as_numbers(value)) is not None and found.ndim == 0


@dataclass(frozen=True, repr=False)
class Decision(Exercise):
    """The solution returns its last two `steps`: a number, then True or False.

    `steps` says what each of the solution's variables holds. A mistake gives a dict of the steps
    that it gets wrong. `sentence` reads the number out, and `verdicts` are for False and for True.
    """

    steps: Mapping[str, str] = field(default_factory=dict)
    sentence: str = ""
    verdicts: tuple[str, str] = ("", "")

    def steps_of(self, right: Run) -> dict[str, Any]:
        return {name: right.variables[name] for name in self.steps}

    def steps_in(self, run: Run) -> dict[str, Any]:
        """The learner's steps. Code with names of its own still shows the two that it returns."""
        found = {name: run.variables[name] for name in self.steps if name in run.variables}
        result = as_numbers(run.result)
        if result is not None and result.shape == (2,):
            found |= dict(zip(list(self.steps)[-2:], result.tolist(), strict=True))
        return found

    def wrong_at(self, step: str, trials: list[Trial]) -> list[Trial]:
        """Where the learner has a number for this step, and it is not the right one."""
        return [
            (run, right)
            for run, right in trials
            if is_number(own := self.steps_in(run).get(step))
            and not same(own, right.variables[step])
        ]

    def is_right_at(self, step: str, trials: list[Trial]) -> bool:
        return all(
            same(self.steps_in(run).get(step), right.variables[step]) for run, right in trials
        )

    def diagnose(self, trials: list[Trial], wrong: list[Trial]) -> tuple[str, Trial]:
        if all(same(run.result, right.result[::-1]) for run, right in trials):
            return "Those are the right values in the other order. The number is first.", wrong[0]
        (run, right), names = wrong[0], list(self.steps)
        to_do = [name for name, value in self.steps_in(run).items() if value is ...]
        if not (to_do or run.error) and (form := wrong_form(run.result, right.result)):
            return form, wrong[0]
        is_right = [self.is_right_at(name, trials) for name in names]
        # Once the number is right, the variables on the way to it do not matter.
        for at, name in list(enumerate(names))[-1 if is_right[-2] else 0 :]:
            step = f"step {at + 1}, `{name}`"
            done = f"Step {at} is right. " if at and is_right[at - 1] else ""
            if name in to_do:
                return f"{done}Next is {step}: {self.steps[name]}.", wrong[0]
            if wrong_here := self.wrong_at(name, trials):
                advice, trial = self.diagnose_step(name, trials, wrong_here)
                if at and not done:  # The slip may be in an earlier step, under another name.
                    return advice or BY_HAND, trial
                return (
                    f"{done}Look at {step}. {advice or f'It should be {self.steps[name]}.'}",
                    trial,
                )
        return "" if run.error else BY_HAND, wrong[0]

    def diagnose_step(
        self, step: str, trials: list[Trial], wrong: list[Trial]
    ) -> tuple[str, Trial]:
        def agrees(run: Run, steps: Steps) -> bool:
            return same(self.steps_in(run).get(step), steps.get(step))

        if found := self.listed_mistake(trials, wrong, agrees):
            return found
        yours = [self.steps_in(run).get(step) for run, _ in trials]
        if step == list(self.steps)[-1] or not all(map(is_number, yours)):
            return "", wrong[0]
        expected = [right.variables[step] for _, right in trials]
        return near_miss(yours, expected), wrong[0]

    def apply(self, function: Answer, *columns: Any, **options: Any) -> Feedback:
        """Run a correct function on real columns, as arrays, and say what it decides."""
        if not self.judge(function):
            return Feedback("Waiting", "When the check above says Correct, run this cell again.")
        given = inspect.signature(self.answer).bind(*columns, **options).args
        case = tuple(np.asarray(value) if np.ndim(value) else value for value in given)
        run = run_on(function, case, watch=False)
        if run.error or wrong_form(run.result, (0, False)):
            advice = "Your function is right on the small cases, but not on these rows."
            return self.failure(function, run, run_on(self.answer, case), advice)
        number, decision = np.ravel(np.asarray(run.result, float))
        said = f"{self.sentence.format(number)} {self.verdicts[bool(decision)]}"
        return Feedback("Your result", said, display.printed(run.printed))
