"""Problems on precision and recall."""

from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import Number, Problem, kind, one_of, others, table


@kind("compute", "How many cases were found?")
def rates_from_counts(dice: Dice) -> Problem:
    """Compute precision or recall from the four counts."""
    s, c = dice.setting(), dice.counts()
    rates = {"precision": c.precision, "recall": c.recall, "accuracy": c.accuracy}
    asked, other = dice.pick([("precision", c.fp), ("recall", c.fn)])
    wrong = others(rates, asked, "That is the {}.")
    wrong["The top is right, but you divided by all the cases."] = c.tp / c.total
    whole = "the alarms" if asked == "precision" else f"the {s.yes} ones"
    return Problem(
        f"{s}{table(['TP', 'FN', 'FP', 'TN'], [c.tp, c.fn, c.fp, c.tn])}What is its **{asked}**?",
        Number(rates[asked], "share", wrong),
        f"The {asked} is TP as a share of {whole}: {c.tp} / ({c.tp} + {other}).",
    )


@kind("compute", "How many alarms were right?")
def rates_from_a_sentence(dice: Dice) -> Problem:
    """Compute precision or recall from a sentence."""
    s, c = dice.setting(), dice.counts()
    rates, asked = (
        {"precision": c.precision, "recall": c.recall},
        dice.pick(["precision", "recall"]),
    )
    alarms, positives = c.tp + c.fp, c.tp + c.fn
    wrong = others(rates, asked, "That is the {}: you divided by the other total.")
    wrong["That is the rest of that total: the ones that were mistakes."] = 1 - rates[asked]
    return Problem(
        f"{s} Last week there were {positives} {s.yes} {s.cases}. The model raised {alarms} "
        f"alarms, and {c.fp} of them were false. What was its **{asked}**?",
        Number(rates[asked], "share", wrong),
        f"It found {alarms} − {c.fp} = {c.tp}. Precision divides that by the {alarms} alarms, and "
        f"recall divides it by the {positives} {s.yes} {s.cases}.",
    )


@kind("read", "The other row")
def which_metric_is_it(dice: Dice) -> Problem:
    """Recognise a metric in plain words."""
    s, case, n = dice.setting(), dice.case(4), dice.whole(70, 98)
    sentences = [
        [
            f"When it raises an alarm, it is right {n}% of the time",
            f"{n}% of the flagged {s.cases} are {s.yes}",
        ],
        [f"It catches {n}% of {s.yes} {s.cases}", f"{n}% of the {s.yes} {s.cases} are flagged"],
        [f"It lets {n}% of {s.no} {s.cases} pass", f"{n}% of the {s.no} {s.cases} get no flag"],
        [
            f"It makes the right decision about {n}% of {s.cases}",
            f"{n}% of all its answers are correct",
        ],
    ]
    wholes = {
        "Precision": "the alarms",
        "Recall": f"the {s.yes} {s.cases}",
        "Specificity": f"the {s.no} {s.cases}",
        "Accuracy": f"all the {s.cases}",
    }
    answer = one_of(
        {name: f"{name} is a share of {whole}." for name, whole in wholes.items()}, case
    )
    return Problem(
        f'{s} A report says, "{dice.pick(sentences[case])}." Which metric is that?',
        answer,
        f"Ask: {n}% of what? Here it is a share of {wholes[answer.right]}.",
    )


@kind("judge", "Which comes first?")
def which_comes_first(dice: Dice) -> Problem:
    """Choose between precision and recall for a job."""
    s, case, small = dice.setting(), dice.case(3), dice.whole(2, 9)
    large = small * dice.pick([20, 50, 100])
    alarm, miss = ((large, small), (small, large), (10 * small, 10 * small))[case]
    costs = dice.shuffled(
        [
            f"Flagging one that is {s.no} costs {alarm}.",
            f"Not flagging one that is {s.yes} costs {miss}.",
        ]
    )
    options = {
        "Precision": "Precision comes first when a false alarm costs much more than a miss.",
        "Recall": "Recall comes first when a miss costs much more than a false alarm.",
        "Neither: watch both": "That suits mistakes that cost about the same.",
    }
    return Problem(
        f"{s} It has worked out what its mistakes cost, in euros. {' '.join(costs)} Which should "
        f"come first?",
        one_of(options, case),
        f"A false alarm costs {alarm}, and a miss costs {miss}. False alarms lower precision, and "
        "misses lower recall.",
    )
