"""Problems on more than two classes."""

import numpy as np

from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of, others, table

CLASSES = [
    ("photos", ["cat", "dog", "fox"]),
    ("customer messages", ["question", "complaint", "thanks"]),
    ("pieces of rubbish", ["paper", "glass", "metal"]),
    ("news stories", ["sport", "politics", "science"]),
]


@kind("compute", "Three ways to average")
def macro_or_micro(dice: Dice) -> Problem:
    """Compute a macro or micro average."""
    (things, names), sizes = (
        dice.pick(CLASSES),
        dice.shuffled(dice.pick([(80, 10, 10), (70, 20, 10), (160, 20, 20)])),
    )
    recalls = [dice.whole(8, 9) if size > 50 else dice.whole(2, 7) for size in sizes]
    found = [size * recall // 10 for size, recall in zip(sizes, recalls, strict=True)]
    means, asked = (
        {"macro": sum(recalls) / 30, "micro": sum(found) / sum(sizes)},
        dice.pick(["macro", "micro"]),
    )
    counts = table(["Class", "Cases", "Found"], *zip(names, sizes, found, strict=True))
    return Problem(
        f"A model sorts {things} into three classes.{counts}What is its **{asked}** recall?",
        Number(
            means[asked],
            "share",
            others(
                means,
                asked,
                "That is the {} average. Macro gives each class a vote, and micro each case.",
            ),
        ),
        f"Macro is the plain average of the three recalls: "
        f"{', '.join(f'{r}0%' for r in recalls)}. Micro pools the counts: {sum(found)} / "
        f"{sum(sizes)}.",
    )


@kind("read", "One against the rest")
def weakest_in_a_matrix(dice: Dice) -> Problem:
    """Find the weakest class in a matrix."""
    (things, names), case, metric = (
        dice.pick(CLASSES),
        dice.case(3),
        dice.pick(["recall", "precision"]),
    )
    matrix = np.array(
        [[dice.whole(4, 30) if a == b else dice.whole(0, 9) for b in range(3)] for a in range(3)]
    )
    right, totals = matrix.diagonal(), matrix.sum(axis=int(metric == "recall"))
    rates, other = right / totals, right / matrix.sum(axis=int(metric != "recall"))
    need(rates.argmin() == case != other.argmin() and np.sort(rates)[1] - rates.min() > 0.12)
    rows = [[f"**really {name}**", *row] for name, row in zip(names, matrix.tolist(), strict=True)]
    line = "row" if metric == "recall" else "column"
    return Problem(
        f"A model sorts {things} into three "
        f"classes.{table(['', *(f'says {name}' for name in names)], *rows)}Which class has the "
        f"lowest **{metric}**?",
        one_of(
            {
                name.capitalize(): f"Its {metric} is {a} / {b}. Divide each diagonal cell by its "
                f"{line}."
                for name, a, b in zip(names, right, totals, strict=True)
            },
            case,
        ),
        f"Divide each cell on the diagonal by its {line}: "
        + ", ".join(f"{n} {a} / {b}" for n, a, b in zip(names, right, totals, strict=True))
        + ".",
    )


@kind("judge", "Which average?")
def what_the_averages_hide(dice: Dice) -> Problem:
    """Tell what two averages reveal."""
    (things, _), case, large = dice.pick(CLASSES), dice.case(3), dice.whole(80, 90, 5)
    high, low = dice.whole(85, 96), dice.whole(35, 55)
    big, small = ((high, low), (low, high), (high - 10, high - 10))[case]
    weighted, macro = (
        round((large * big + (100 - large) * small) / 100),
        round((big + 2 * small) / 3),
    )
    again = (
        "The weighted average follows the large class. The macro average is mostly the two "
        "small ones."
    )
    options = [
        "It does worse on the small classes",
        "It does worse on the large class",
        "It does about as well on each side",
    ]
    return Problem(
        f"A model sorts {things} into one large class, with {large}% of the cases, and two small "
        f"ones of equal size. Its weighted recall is "
        f"{weighted}% and its macro recall is {macro}%. Compare the large class with the average "
        f"of "
        f"the small ones.",
        one_of(dict.fromkeys(options, again), case),
        f"Weighted is close to the large class's recall, which is about {big}%. Macro gives two of "
        f"its three votes to the small ones, which average about {small}%.",
    )
