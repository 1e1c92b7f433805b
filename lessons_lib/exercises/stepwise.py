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
from lessons_lib.wording import apart, percent

Steps = dict[str, Any]


def deciding(answer: Answer, step: str, rule: Callable[[float], bool]) -> Answer:
    """The mistake of putting the right number through the wrong rule."""
    return lambda *case: {step: rule(answer(*case)[0])}


def is_number(value: Any) -> bool:
    return (found := as_numbers(value)) is not None and found.ndim == 0


def not_a_number(value: Any) -> str:
    """What to say of a step that holds something else."""
    if hasattr(value, "low"):
        return "Yours is a whole interval. Take one end of it."
    if callable(value):
        return "Yours is a function that has not been called. Add its parentheses."
    return "It should be one value, and yours is not."


@dataclass(frozen=True, repr=False)
class Decision(Exercise):
    """The solution returns its last two `steps`: a number, then whether that passes the `limit`.

    `steps` says what each of the solution's variables holds. A mistake gives a dict of the steps
    that it gets wrong. `sentence` reads the number out, and `verdicts` are for False and for True.
    """

    steps: Mapping[str, str] = field(default_factory=dict)
    limit: float = 0
    sentence: str = ""
    write: Callable[..., str] = percent
    verdicts: tuple[str, str] = ("", "")

    def accepts(self, run: Run, right: Run) -> bool:
        """At the limit, a number that is off by a rounding error may fall on either side."""
        if wrong_form(run.result, right.result):
            return False
        number, decision = np.ravel(np.asarray(run.result, float))
        is_either = right.result[0] == self.limit != number and decision in (0, 1)
        return same(number, right.result[0]) and (is_either or same(decision, right.result[1]))

    def steps_of(self, right: Run) -> dict[str, Any]:
        return {name: right.variables[name] for name in self.steps}

    def steps_in(self, run: Run) -> dict[str, Any]:
        """The learner's steps. Code with names of its own still shows the two that it returns."""
        found = {name: run.variables[name] for name in self.steps if name in run.variables}
        result = as_numbers(run.result)
        if result is not None and result.shape == (2,):
            found |= dict(zip(list(self.steps)[-2:], result.tolist(), strict=True))
        return found

    def diagnose(self, trials: list[Trial], wrong: list[Trial]) -> tuple[str, Trial | None]:
        *_, number, decision = names = list(self.steps)
        run, right = wrong[0]
        if all(same(a.result, b.result[::-1]) for a, b in trials):
            return "Those are the right values in the other order. The number is first.", wrong[0]
        if not run.error and all(
            same(a.variables.get(name), b.variables[name]) for a, b in wrong for name in names
        ):
            return f"Your steps are right. End with `return {number}, {decision}`.", wrong[0]

        yours = self.steps_in(run)
        to_do = [name for name in yours if yours[name] is ...]
        is_right = {
            name: all(same(self.steps_in(a).get(name), b.variables[name]) for a, b in trials)
            for name in names
        }
        # Once the number is right, the variables on the way to it do not matter.
        for name in [decision] if is_right[number] else names:
            at = names.index(name)
            step, meant = f"step {at + 1}, `{name}`", self.steps[name]
            done = f"Step {at} is right. " if at and is_right[names[at - 1]] else ""
            if name in to_do:
                return f"{done}Next is {step}: {meant}.", None
            # In code that gives a result, such a variable may be a harmless use of the same name.
            if name in yours and not is_number(yours[name]) and not is_number(yours.get(number)):
                return f"{done}Look at {step}: {meant}. {not_a_number(yours[name])}", wrong[0]
            if found := self.diagnose_step(name, trials, wrong):
                advice, trial = found
                if at and not done:  # The slip may be in an earlier step, under another name.
                    return advice or BY_HAND, trial
                return f"{done}Look at {step}. {advice or f'It should be {meant}.'}", trial
        return "" if run.error else wrong_form(run.result, right.result) or BY_HAND, wrong[0]

    def diagnose_step(
        self, step: str, trials: list[Trial], wrong: list[Trial]
    ) -> tuple[str, Trial] | None:
        """If a wrong result has a wrong number at this step: what is known of it, and where."""

        def own(run: Run) -> Any:
            return self.steps_in(run).get(step)

        wrong = [
            (a, b) for a, b in wrong if is_number(own(a)) and not same(own(a), b.variables[step])
        ]
        if not wrong:
            return None
        if found := self.listed_mistake(trials, wrong, lambda a, b: same(own(a), b.get(step))):
            return found
        yours = [own(run) for run, _ in trials]
        if step == list(self.steps)[-1] or not all(map(is_number, yours)):
            return "", wrong[0]
        return near_miss(yours, [right.variables[step] for _, right in trials]), wrong[0]

    def apply(self, function: Answer, *columns: Any, **options: Any) -> Feedback:
        """Run a correct function on real columns, as arrays, and say what it decides."""
        if not self.judge(function):
            return Feedback("Waiting", "When the check above says Correct, run this cell again.")
        given = inspect.signature(self.answer).bind(*columns, **options).args
        case = tuple(np.asarray(value) if np.ndim(value) else value for value in given)
        right = run_on(self.answer, case)
        if right.error or np.isnan(right.result[0]):
            why = "Perhaps nothing is flagged, or a number is out of range."
            return Feedback("No result", f"The task has no answer for these inputs. {why}")
        run = run_on(function, case, watch=False)
        if run.error or wrong_form(run.result, right.result):
            advice = "Your function is right on the small cases, but not on these rows."
            return self.failure(function, run, right, advice)
        number, decision = np.ravel(np.asarray(run.result, float))
        said = self.sentence.format(apart([number, self.limit], self.write)[0], **right.variables)
        verdict = self.verdicts[bool(decision)]
        return Feedback("Your result", f"{said} {verdict}", display.printed(run.printed))
