"""The one list of lessons. The site, the handouts, `start`, the maps and the tests follow it."""

from pathlib import Path
from typing import NamedTuple

from lessons_lib.files import shipped

FOLDER = shipped("notebooks")
PRACTICE = FOLDER / "practice.ipynb"
LAST_OF_THE_CORE = 8  # The lessons after it are optional.


class Lesson(NamedTuple):
    stem: str
    name: str
    puzzle: str

    @property
    def number(self) -> int:
        return int(self.stem[:2])

    @property
    def title(self) -> str:
        return f"{self.stem[:2]}. {self.name}"

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.stem}.ipynb"

    def link(self, folder: str = "") -> str:
        return f"[{self.title}]({folder}{self.path.name})"


# fmt: off
LESSONS = [
    Lesson("00_start_here", "Start here",
           "Right 998 times in 1,000, and it has never caught a fraud"),
    Lesson("01_confusion_matrix", "The confusion matrix",
           "Two models make the same number of mistakes. Are they equally good?"),
    Lesson("02_accuracy_trap", "The accuracy trap",
           "95% accurate, and not one case found"),
    Lesson("03_precision_and_recall", "Precision and recall",
           "Which spam filter do you want on your phone?"),
    Lesson("04_precision_recall_tradeoff", "The precision-recall tradeoff",
           "Who chose 0.5?"),
    Lesson("05_f1_score", "The F1 score",
           "Can one number stand for two?"),
    Lesson("06_roc_auc", "ROC and AUC",
           "How good is a model before any threshold?"),
    Lesson("07_rare_positives", "Rare positives",
           "An AUC of 0.96, and 94 alarms in 100 are false"),
    Lesson("08_choosing_a_metric", "Choosing a metric",
           "94.3% and 94.5% accurate: does it matter which you use?"),
    Lesson("09_calibration", "Calibration",
           "It says 90%. Is it?"),
    Lesson("10_costs_and_thresholds", "Costs and thresholds",
           "How can a rule with worse precision and recall lose less money?"),
    Lesson("11_uncertainty", "Uncertainty",
           "Is 90% better than 87%?"),
    Lesson("12_many_classes", "Many classes",
           "96% accurate, and half of the figures vanish"),
    Lesson("13_groups_of_people", "Groups of people",
           "The same AUC for everyone. The same mistakes?"),
    Lesson("14_your_own_model", "Your own model",
           "What will you tell your manager?"),
    Lesson("15_scikit_learn", "The right metric in scikit-learn",
           "The search found the best model. It finds nobody"),
    Lesson("16_too_good_to_be_true", "Too good to be true",
           "One table, four AUCs. Which will you get?"),
]
# fmt: on
CORE, OPTIONAL = LESSONS[: LAST_OF_THE_CORE + 1], LESSONS[LAST_OF_THE_CORE + 1 :]


def numbered(numbers: list[int] | None) -> list[Lesson]:
    """The lessons with these numbers, or all of them."""
    if unknown := set(numbers or ()) - {lesson.number for lesson in LESSONS}:
        raise ValueError(
            f"There is no lesson {min(unknown)}. They run from 0 to {len(LESSONS) - 1}."
        )
    return [lesson for lesson in LESSONS if not numbers or lesson.number in numbers]


def table(lessons: list[Lesson], heading: str, folder: str = "") -> str:
    rows = (f"| {lesson.link(folder)} | {lesson.puzzle} |" for lesson in lessons)
    return "\n".join([f"| {heading} | The puzzle |", "|:--|:--|", *rows])


def neighbours(lesson: Lesson) -> dict[str, Lesson]:
    places = {"Previous": lesson.number - 1, "Next": lesson.number + 1}
    return {way: LESSONS[at] for way, at in places.items() if 0 <= at < len(LESSONS)}
