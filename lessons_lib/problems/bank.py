"""Every kind of problem, by lesson; and how to draw some."""

from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from itertools import chain, cycle, islice, zip_longest

from lessons_lib.metrics.inputs import listed
from lessons_lib.problems.dice import Dice, Redraw
from lessons_lib.problems.problem import Choice, Kind, Problem

TOPICS = {
    **{"matrix": 1, "accuracy": 2, "precision_recall": 3, "tradeoff": 4, "f_scores": 5, "roc": 6},
    **{"rare_positives": 7, "choosing": 8, "calibration": 9, "costs": 10, "uncertainty": 11},
    **{"many_classes": 12, "groups": 13, "scoring": 15, "leaks": 16},
}
BY_LESSON = {
    number: [
        k for k in vars(import_module(f"{__package__}.{topic}")).values() if isinstance(k, Kind)
    ]
    for topic, number in TOPICS.items()
}
KINDS = {kind.name: kind for kinds in BY_LESSON.values() for kind in kinds}
LESSON_OF = {kind.name: number for number, kinds in BY_LESSON.items() for kind in kinds}


def lessons_of(topics: tuple[str | int, ...]) -> list[int]:
    """A topic is a lesson's number, or its name in TOPICS. With none, every lesson."""
    names = {str(number): number for number in BY_LESSON} | TOPICS
    if unknown := [topic for topic in topics if str(topic).lower().lstrip("0") not in names]:
        raise ValueError(
            f"There are no problems on {listed(unknown)}. Choose from lessons "
            f"{listed(list(BY_LESSON), 20)}, or from {listed(list(TOPICS), 20)}."
        )
    return sorted({names[str(topic).lower().lstrip("0")] for topic in topics} or BY_LESSON)


def plan(lessons: list[int], count: int, dice: Dice) -> list[Kind]:
    """So many kinds, spread evenly over the lessons. None comes twice until all have come once."""
    rounds = zip_longest(*dice.shuffled(dice.shuffled(BY_LESSON[number]) for number in lessons))
    return dice.shuffled(islice(cycle(filter(None, chain(*rounds))), count))


def draw(kind: Kind, dice: Dice) -> Problem:
    dice.luck = dice.state.random_sample()
    while True:
        with suppress(Redraw):
            problem = kind.make(dice)
            if isinstance(answer := problem.answer, Choice):
                options = list(answer.options.items())
                # Options that are only names, such as Model A, are easier to read in order.
                are_names = all(len(text.split()[-1]) == 1 for text, _ in options)
                answer = replace(
                    answer, options=dict(sorted(options) if are_names else dice.shuffled(options))
                )
            return replace(problem, answer=answer)
