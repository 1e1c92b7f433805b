"""Problems on costs."""

from lessons_lib.problems.dice import Dice, need
from lessons_lib.problems.problem import Number, Problem, kind, one_of, table

UNSAFE_TO_MISS = ("patients", "wheels", "samples")


@kind("compute", "You could have calculated that")
def break_even_threshold(dice: Dice) -> Problem:
    """Turn two prices into a threshold."""
    s, share, scale = dice.setting(), dice.whole(2, 16), dice.pick([1, 2, 5, 10])
    alarm, miss = scale * share, scale * (20 - share)
    need(miss > alarm or s.cases not in UNSAFE_TO_MISS)
    wrong = {
        "The miss's price is on top. A costly miss should lower the threshold.": miss
        / (alarm + miss),
        "Divide by the sum of the two prices.": alarm / miss,
        "0.5 suits equal prices only.": 0.5,
    }
    return Problem(
        f"{s} Its scores are calibrated. A miss costs {miss} euros, a false alarm costs {alarm}, "
        f"and right decisions are free. "
        "From which **score** should it flag?",
        Number(alarm / (alarm + miss), "decimal", wrong),
        f"The false alarm's price goes on top: {alarm} / ({alarm} + {miss}).",
    )


@kind("read", "The cost curve")
def cheapest_in_a_table(dice: Dice) -> Problem:
    """Find the cheapest threshold in a table."""
    s, case, (miss, alarm) = dice.setting(), dice.case(3), dice.shuffled([1, dice.whole(2, 5)])
    need(miss > alarm or s.cases not in UNSAFE_TO_MISS)
    fn, fp = sorted(dice.shuffled(range(1, 25))[:3]), sorted(dice.shuffled(range(1, 40))[:3])[::-1]
    bills = [miss * a + alarm * b for a, b in zip(fn, fp, strict=True)]
    need(bills[case] + 2 <= min(bills[:case] + bills[case + 1 :]))
    cuts = [dice.whole(1, 3) / 10, 0.5, dice.whole(7, 9) / 10]
    options = {
        f"A threshold of {cut}": f"That costs {bill}, and another costs less."
        for cut, bill in zip(cuts, bills, strict=True)
    }
    return Problem(
        f"{s} A miss costs {miss}, and a false alarm costs {alarm}."
        f"{table(['Threshold', 'Misses', 'False alarms'], *zip(cuts, fn, fp, strict=True))}Which "
        f"costs least?",
        one_of(options, case),
        f"In each row, work out {miss} × misses + {alarm} × false alarms. The totals are "
        f"{bills[0]}, {bills[1]} and {bills[2]}.",
    )


@kind("judge", "Back to the bank")
def worth_checking(dice: Dice) -> Problem:
    """Decide one case from its chance and its stakes."""
    s, case, p, loss, price = (
        dice.setting(),
        dice.case(3),
        dice.pick([2, 5, 10, 20, 40, 60, 80]),
        dice.pick([20, 50, 100, 200, 500]),
        dice.whole(2, 40, 2),
    )
    expected = p * loss / 100
    need((expected >= 1.5 * price, expected <= price / 1.5, expected == price)[case])
    again = "Multiply the chance by the loss, and compare that with the price of a check."
    return Problem(
        f"{s} It gives one case a calibrated chance of {p}%. If that case is {s.yes} and is not "
        f"checked, it will cost {loss} euros. "
        f"A check costs {price}, and prevents the loss. Which is cheaper on average?",
        one_of(
            dict.fromkeys(["Checking it", "Not checking it", "They cost the same"], again), case
        ),
        f"Not checking costs {p / 100} × {loss} = {expected:g} on average. Checking costs {price}.",
    )
