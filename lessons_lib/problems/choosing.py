"""Problems on choosing and reporting metrics."""

from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of, others, table


@kind("compute", "Step 4. Report them together, then translate")
def result_per_thousand(dice: Dice) -> Problem:
    """Turn metrics into cases per thousand."""
    s, p, recall, precision = (
        dice.setting(),
        dice.pick([2, 4, 5, 8, 10]),
        dice.whole(50, 90, 10),
        dice.pick([10, 20, 25, 40, 60]),
    )
    found = p * recall // 10
    alarms = 100 * found / precision
    need(alarms % 1 == 0)
    counts = {
        "misses": 10 * p - found,
        "false alarms": alarms - found,
        "alarms": alarms,
        "cases found": found,
    }
    asked = dice.pick(["misses", "false alarms", "false alarms"])
    return Problem(
        f"{s} Of all the {s.cases}, {p}% are {s.yes}. Its recall is {recall}% and its precision is "
        f"{precision}%. How many **{asked}** are there in every 1,000 {s.cases}?",
        Number(counts[asked], "count", others(counts, asked, "That is the number of {}.")),
        f"Of 1,000, {10 * p} are {s.yes}. It finds {found} and misses {10 * p - found}. Those "
        f"{found} are "
        f"{precision}% of its alarms, so there are {alarms:g} alarms, and {alarms - found:g} are "
        f"false.",
    )


@kind("read", "Step 3. Compare across thresholds")
def best_within_the_floor(dice: Dice) -> Problem:
    """Pick from a table the model that fits a goal and a floor."""
    s, case, (goal, limited) = dice.setting(), dice.case(3), dice.shuffled(["precision", "recall"])
    floor, best = dice.whole(30, 60, 10), dice.whole(55, 78)
    rivals = dice.shuffled(
        [
            (
                best + dice.whole(5, 15),
                floor - dice.whole(3, 12),
                f"Its {limited} is below the floor.",
            ),
            (
                best - dice.whole(5, 20),
                floor + dice.whole(15, 30),
                f"It meets the floor, but so does one with better {goal}.",
            ),
        ]
    )
    rivals.insert(case, (best, floor + dice.whole(1, 9), ""))
    rows = [[name, f"{a}%", f"{b}%"] for name, (a, b, _) in zip("ABC", rivals, strict=True)]
    return Problem(
        f"{s.who} wants to flag {s.yes} {s.cases}. It asks for the best {goal}, with {limited} "
        f"of at least "
        f"{floor}%.{table(['Model', goal, limited], *rows)}Which model fits best?",
        one_of({f"Model {name}": why for name, (*_, why) in zip("ABC", rivals, strict=True)}, case),
        f"First leave out any model whose {limited} is below {floor}%. Of the rest, take the "
        f"best {goal}.",
    )


@kind("judge", "Step 2. Ask what each mistake costs")
def goal_and_floor(dice: Dice) -> Problem:
    """Turn a request into a goal and a floor."""
    s, case, (a, b) = dice.setting(), dice.case(4), dice.shuffled([2, 4, 5, 10])[:2]
    goal, limited = (("recall", "precision"), ("precision", "recall"))[case // 2]
    n = (a, b)[case % 2]
    wishes = {
        "recall": f"Find as many {s.yes} ones as you can. But at least one alarm in {n} must be "
        f"right.",
        "precision": f"Make the alarms as trustworthy as you can. But find at least one in {n} of "
        f"the {s.yes} ones.",
    }
    options = {
        f"Best {first}, with {second} of at least {100 // m}%": (
            "The goal and the floor have changed places."
            if first != goal
            else f"One in {n} is not {100 // m}%."
        )
        for first, second in (("recall", "precision"), ("precision", "recall"))
        for m in (a, b)
    }
    return Problem(
        f'{s} The manager says, "{wishes[goal]}" Which instruction says the same?',
        one_of(options, case),
        f"What must be as high as possible is the goal: {goal}. What must only be good enough is "
        f"the floor: {limited} of {100 // n}%.",
    )


@kind("judge", "Back to the freezer")
def flaw_in_a_claim(dice: Dice) -> Problem:
    """Find the flaw in a claim, if it has one."""
    s, case, real = dice.setting(), dice.case(4), dice.pick([2, 3, 4, 5])
    tested, recall = 50 if case == 1 else real, dice.whole(70, 92)
    flagged = {1: dice.whole(48, 55), 2: recall}.get(case, dice.whole(8, 15))
    rows = "rows that it was trained on" if case == 3 else "rows that played no part in building it"
    options = {
        "None of these: the result is sound": "Check the rows, the two prevalences, and the "
        "share flagged.",
        "Its precision will be far lower in use": "That happens when positives are far commoner "
        "in the test than in use.",
        "Flagging at random would find as many": "Random flags find the same share as is "
        "flagged. Compare that with the recall.",
        "The model has seen these rows before": "Read which rows it was tested on.",
    }
    return Problem(
        f"{s} In real use, {real}% are {s.yes}. It was tested on {rows}. Of those, {tested}% were "
        f"{s.yes}. "
        f"It flagged {flagged}% of the rows, with a recall of {recall}% and a precision of "
        f"{tested * recall / flagged:.0f}%. What is wrong with this result?",
        one_of(options, case),
        (
            f"The rows are new and like real use, and flagging {flagged}% at random would find "
            f"only {flagged}%.",
            f"The test was half positive. At {real}%, there are far more negatives to raise "
            f"false alarms.",
            f"Flagging {flagged}% at random also finds {flagged}%. The precision is only the "
            f"prevalence.",
            "A model can remember its training rows, so they say little about new ones.",
        )[case],
    )
