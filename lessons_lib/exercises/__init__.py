"""The lessons' exercises. Each has .check(function), .hint() and .solution().

Every module listed here is a topic, and each name in it that ends in `_exercise` is exported.
"""

from importlib import import_module

from lessons_lib.exercises.checker import Exercise

TOPICS = [
    *("masks", "matrix", "accuracy", "precision_recall", "tradeoff", "f_scores", "roc"),
    *("rare_positives", "choosing", "calibration", "costs", "uncertainty", "many_classes"),
    *("groups", "scoring", "leaks"),
    *("launch", "new_town", "switch", "saving", "better_filter"),
]
EXERCISES = {
    found.name: found
    for topic in TOPICS
    for found in vars(import_module(f"{__name__}.{topic}")).values()
    if isinstance(found, Exercise)
}
globals().update(EXERCISES)
__all__ = sorted(EXERCISES)
