"""Exercises on more than two classes."""

import numpy as np

from lessons_lib.exercises.checker import Exercise

MATRICES = [
    np.array([[80, 9, 1], [6, 4, 0], [0, 1, 4]]),
    np.array([[3, 0, 0], [0, 50, 12], [1, 8, 10]]),
    np.array([[20, 1, 0, 2], [0, 2, 1, 0], [12, 9, 70, 4], [1, 0, 4, 5]]),
    np.array([[9, 1, 0, 0], [7, 60, 25, 3], [0, 1, 3, 0], [14, 2, 6, 17]]),
    np.array(
        [[8, 9, 2, 1, 0], [1, 30, 0, 9, 2], [0, 0, 2, 0, 1], [0, 3, 0, 7, 0], [5, 9, 8, 4, 90]]
    ),
    np.array([[40, 5, 15], [9, 11, 3], [0, 1, 5]]),
    *(np.random.RandomState(seed).randint(1, 30, (3 + seed % 3,) * 2) for seed in range(6)),
]


def my_class_precision(matrix: np.ndarray, k: int) -> float:
    return matrix[k, k] / matrix[:, k].sum()


class_precision_exercise = Exercise(
    my_class_precision,
    clue="Everything that was predicted as class k sits in one column: `matrix[:, k]`.",
    cases=[(matrix, k) for matrix in MATRICES for k in (1, 0, len(matrix) - 1)],
    mistakes={
        "That is the class's recall, a share of its row. The predictions are in the columns.": (
            lambda m, k: m[k, k] / m[k].sum()
        ),
        "That is a share of the whole matrix. Keep to the cases predicted as class k.": (
            lambda m, k: m[k, k] / m.sum()
        ),
        "That is the right predictions of class k divided by the wrong ones. Divide by all of "
        "them.": lambda m, k: m[k, k] / (m[:, k].sum() - m[k, k]),
        "That is the accuracy over all classes.": lambda m, k: m.trace() / m.sum(),
    },
)


def my_averages(f1: np.ndarray, support: np.ndarray) -> tuple[float, float]:
    macro = f1.mean()
    weighted = (f1 * support).sum() / support.sum()
    return macro, weighted


averages_exercise = Exercise(
    my_averages,
    clue="Macro gives each class one vote. Weighted gives each class a vote for each of its cases.",
    cases=[
        (np.array([0.9, 0.6, 0.3]), np.array([80, 15, 5])),
        (np.array([0.5, 0.95, 0.7, 0.2]), np.array([10, 300, 40, 6])),
        (np.array([0.85, 0.1, 0.4, 0.75, 0.8]), np.array([7, 21, 130, 60, 9])),
    ],
    mistakes={
        "The two have changed places. Macro is the one that ignores the sizes.": (
            lambda f1, n: my_averages(f1, n)[::-1]
        ),
        "Macro is right. Your weighted one is the total divided by the number of classes. "
        "Divide it by the number of cases.": lambda f1, n: (f1.mean(), (f1 * n).mean()),
        "Macro is right. Your weighted one is a total so far: divide it by the number of "
        "cases.": lambda f1, n: (f1.mean(), (f1 * n).sum()),
        "Macro is right. Your weighted one is the answer divided by the number of classes. "
        "Weights that add up to 1 need no more dividing.": (
            lambda f1, n: (f1.mean(), (f1 * n / n.sum()).mean())
        ),
    },
)


def my_weakest_class(matrix: np.ndarray) -> int:
    recall = matrix.diagonal() / matrix.sum(axis=1)
    return recall.argmin()


weakest_class_exercise = Exercise(
    my_weakest_class,
    clue="`matrix.diagonal()` and `matrix.sum(axis=1)` give a number for each class, and "
    "`.argmin()` gives the position of the smallest.",
    cases=[(matrix,) for matrix in MATRICES],
    mistakes={
        "That class has the most misses, but a large class can miss many and still do well. "
        "Compare shares.": lambda m: (m.sum(axis=1) - m.diagonal()).argmax(),
        "That class has the fewest hits, which may only mean that it is small. Compare shares.": (
            lambda m: m.diagonal().argmin()
        ),
        "That class has the lowest precision. Recall is a share of the row.": (
            lambda m: my_weakest_class(m.T)
        ),
        "That class has the highest recall. The task asks for the lowest.": (
            lambda m: (m.diagonal() / m.sum(axis=1)).argmax()
        ),
        "That is one more than the answer. Rows count from 0.": lambda m: my_weakest_class(m) + 1,
        "That is the lowest recall itself. Return which class has it.": (
            lambda m: (m.diagonal() / m.sum(axis=1)).min()
        ),
    },
)
