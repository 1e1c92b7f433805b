"""Every kind of problem, solved afresh from what the learner sees: its wording and its figure."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk

from lessons_lib import practice
from lessons_lib.course import contents, lessons
from lessons_lib.problems import bank
from lessons_lib.problems.dice import SETTINGS, Dice
from lessons_lib.problems.problem import Choice, Number
from lessons_lib.problems.written_case import written_case
from tests.layout import clashes

SEEDS = 500
each = pytest.mark.parametrize("name", bank.KINDS)


@cache
def drawn(name):
    return [bank.draw(bank.KINDS[name], Dice(seed)) for seed in range(SEEDS)]


def numbers(text):
    found = re.findall(r"(?<![\w.])\d[\d,]*(?:\.\d+)?", text)
    return [float(number.replace(",", "")) for number in found]


class Seen:
    """A problem as the learner has it."""

    def __init__(self, problem):
        self.text, self.n = problem.text, numbers(problem.text)
        self.bold = (re.findall(r"\*\*(.+?)\*\*", self.text) or [""])[-1]
        self.rows = [
            line.strip("| ").split(" | ") for line in self.text.splitlines() if line[:2] == "| "
        ]
        self.yes = next((s.yes for s in SETTINGS if self.text.startswith(s.who)), None)
        self.shown = problem.figure and problem.figure.args
        self.options = list(getattr(problem.answer, "options", []))

    def height(self, x, name="", panel=0):
        return np.interp(x, *np.array(self.shown[panel][1][name]).T)

    def has(self, pattern):
        return bool(re.search(pattern, self.text))


def rows(tp, fn, fp, tn):
    counts = np.array([tp, fn, fp, tn], dtype=int)
    return np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)


def rate(name, *counts):
    tp, fn, fp, tn = counts
    return {
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "accuracy": (tp + tn) / sum(counts),
    }[name]


def cell(name, tp, fn, fp, tn):
    return {
        "true positives": tp,
        "false negatives": fn,
        "false positives": fp,
        "true negatives": tn,
    }[name]


def by_sign(gap, above, level, below, slack=1e-9):
    return above if gap > slack else below if gap < -slack else level


def read_a_matrix(p):
    yes, asked = re.findall(r"\*\*(.+?)\*\*", p.text)[-2:]
    truth_is_yes = asked == "false negatives"
    wanted = {f"really {yes}": truth_is_yes, f"model says {yes}": not truth_is_yes}
    fits = lambda label: all((label == k) == v for k, v in wanted.items() if k[0] == label[0])  # noqa: E731
    (row,) = (row for row in p.rows[1:] if fits(row[0].strip("*")))
    return next(float(n) for n, label in zip(row[1:], p.rows[0], strict=True) if fits(label))


def at_a_threshold(p):
    flagged = [float(score) >= p.n[-1] for score, _ in p.rows[1:]]
    y = [truth == p.yes for _, truth in p.rows[1:]]
    return sum(np.logical_and(y, flagged)) / sum(flagged if p.bold == "precision" else y)


def two_piles(p):
    (yes, no), centres = p.shown[0].values(), np.arange(0.1, 1, 0.2)
    return yes @ (centres < p.n[-1]) if p.bold == "misses" else no @ (centres > p.n[-1])


def auc_by_pairs(p):
    yes, no = (numbers(row[1]) for row in p.rows[1:])
    return np.mean([(a > b) + (a == b) / 2 for a in yes for b in no])


def match_curves(p):
    areas = {name: np.trapezoid(*np.array(curve).T[::-1]) for name, curve in p.shown[0][1].items()}
    worst, chance, useful, perfect = sorted(areas, key=areas.get)
    assert areas[worst] < 0.35 and (areas[chance], areas[perfect]) == (0.5, 1)
    wanted = {"every": perfect, "random": chance, "useful": useful, "wrong way": worst}
    return next(f"Curve {name}" for word, name in wanted.items() if word in p.bold)


def roc_beside_pr(p):
    rates, recalls = np.array(p.shown[0][1][""]).T
    recall = p.n[-1] / 100
    return (
        1 - p.height(recall, panel=1) if "alarms" in p.bold else np.interp(recall, recalls, rates)
    )


def within_the_floor(p):
    return "Model " + max((numbers(a), k) for k, a, b in p.rows[1:] if numbers(b)[0] >= p.n[0])[1]


def flaw(p):
    real, tested, flagged, recall, precision = p.n
    assert precision == approx(tested * recall / flagged, abs=0.51) and precision <= 100
    faults = {
        "seen": p.has("was trained on"),
        "lower in use": tested > real,
        "random": flagged >= recall,
    }
    (fault,) = [words for words, is_there in faults.items() if is_there] or ["sound"]
    return fault


def weakest(p):
    matrix = np.array([row[1:] for row in p.rows[1:]], dtype=float)
    rates = matrix.diagonal() / (matrix.T if p.bold == "precision" else matrix).sum(axis=1)
    return p.rows[0][rates.argmin()].split()[1].capitalize()


def what_is_scored(p):
    code = 0 if p.has("pos_label=0") else 1
    return (
        "of " + (re.search(rf"{code} means (\w+)", p.text)[1] if p.has("scoring") else "all") + " "
    )


def leak(p):
    late, code = re.search(r"`(\w+)`", p.text)[1], p.text.split("```")[1]
    faults = {
        "answer away": late in code,
        "both sides": code.index("copy_") < code.index("_split"),
        "training rows": "score(train" in code,
    }
    (fault,) = [words for words, is_there in faults.items() if is_there] or ["Nowhere"]
    return fault


def interval_against(span, value, above, inside, below):
    assert min(abs(end - value) for end in span) >= 2  # Far enough to see.
    return above if span[0] > value else below if span[1] < value else inside


def group_gap(p):
    (a, b), (low, high) = p.shown[0].values()
    assert low >= b + 2 or high <= a - 2 or low <= a <= b <= high
    return "higher" if low > b else "lower" if high < a else "not show"


def costs_in(p):
    said = (
        re.search(rf"{start} one that is \w+ costs (\d+)", p.text)
        for start in ("Flagging", "Not flagging")
    )
    return [int(found[1]) for found in said]


# For each kind: the number, or some words that are in the right option and in no other.
SOLVERS = {
    "counts_from_a_story": lambda p: cell(p.bold, p.n[3], p.n[1] - p.n[3], p.n[2] - p.n[3], p.n[0] - p.n[1] - p.n[2] + p.n[3]),
    "counts_from_a_list": lambda p: sum(((t == p.yes) == (d == "flagged"), d == "flagged") == ("true" in p.bold, "pos" in p.bold) for t, d in p.rows[1:]),
    "read_a_matrix": read_a_matrix,
    "name_the_outcome": lambda p: ("true" if p.has(f"be {p.yes}\\.") != p.has(" no ") else "false") + (" neg" if p.has(" no ") else " pos"),
    "which_mistakes_cost_more": lambda p: by_sign(np.dot(p.n[:2], np.subtract(p.n[2:4], p.n[4:])), "Model B", "equal", "Model A"),
    "accuracy_from_counts": lambda p: np.equal(*rows(*p.n)).mean(),
    "majority_baseline": lambda p: max(p.n[1], p.n[0] - p.n[1]) / p.n[0],
    "accuracy_somewhere_new": lambda p: np.average(p.n[:2], weights=[p.n[2], 100 - p.n[2]]) / 100,
    "beats_doing_nothing": lambda p: by_sign(p.n[1] / 100 - 1 + 1 / p.n[0], "more", "just as", "less"),
    "rates_from_counts": lambda p: rate(p.bold, *p.n),
    "rates_from_a_sentence": lambda p: rate(p.bold, p.n[1] - p.n[2], p.n[0] - p.n[1] + p.n[2], p.n[2], 0),
    "which_metric_is_it": lambda p: "Precision" if p.has("alarm|the flagged") else "Recall" if p.has("catches|are flagged") else "Specificity" if p.has("pass|no flag") else "Accuracy",
    "which_comes_first": lambda p: by_sign(np.subtract(*costs_in(p)), "Precision", "Neither", "Recall"),
    "rates_at_a_threshold": at_a_threshold,
    "read_a_pr_curve": lambda p: p.height(np.linspace(p.n[0] / 100, 1)).max(),
    "read_two_piles": two_piles,
    "which_way_to_move": lambda p: {(0, 1): "Lower", (1, 0): "Raise", (0, 0): "Nothing"}[p.n[3] < p.n[0], p.n[2] < p.n[1]],
    "is_the_figure_fair": lambda p: "learned" if p.has(r"trained on set (.).*measured on set \1") else "chose" if p.has(r"best on set (.).*measured on set \1") else "Yes",
    "f1_from_rates": lambda p: 1 / np.mean(np.divide(100, p.n)),
    "f1_of_flagging_everything": lambda p: 2 / (1 + 100 / p.n[0]),
    "is_this_f1_any_good": lambda p: by_sign(p.n[1] - 200 / (1 + 100 / p.n[0]), "higher", "same", "lower", 1),
    "does_f1_suit": lambda p: "common" if p.n[0] > 50 else "add up" if p.n[1:] else "Yes",
    "auc_by_pairs": auc_by_pairs,
    "match_the_roc_curves": match_curves,
    "read_a_roc_curve": lambda p: p.height(p.n[0] / 100),
    "choose_under_a_limit": lambda p: {1: "Model A", 0: "same", -1: "Model B"}[np.clip(round(10 * (p.height(p.n[0] / 100, "A") - p.height(p.n[0] / 100, "B"))), -1, 1)],
    "what_moves_auc": lambda p: f"{1 - p.n[0] if p.has('minus|−') else 0.5 if p.has('replaces') else p.n[0]:.2f}",
    "precision_somewhere_new": lambda p: 1 / (1 + (100 - p.n[2]) * p.n[1] / (p.n[2] * p.n[0])),
    "roc_beside_pr": roc_beside_pr,
    "what_carries_over": lambda p: by_sign((p.n[1] - p.n[0]) * (p.bold in ("precision", "PR-AUC")), "rises", "stays", "falls"),
    "better_than_guessing": lambda p: by_sign(p.n[1] - (0.5 if p.has("ROC") else p.n[0] / 100), "better", "same", "worse"),
    "result_per_thousand": lambda p: p.n[0] * (100 - p.n[1]) / 10 if p.bold == "misses" else p.n[0] * p.n[1] / 10 * (100 / p.n[2] - 1),
    "best_within_the_floor": within_the_floor,
    "goal_and_floor": lambda p: f"with {'precision' if p.has('as many') else 'recall'} of at least {100 / p.n[0]:.0f}%",
    "flaw_in_a_claim": flaw,
    "read_a_reliability_diagram": lambda p: p.height(p.n[0]),
    "trust_the_total": lambda p: by_sign(p.height(0.5) - 0.5, "more", "About", "fewer", 0.1),
    "is_this_brier_any_good": lambda p: by_sign(np.var(np.arange(100) < p.n[0]) - p.n[1], "better", "same", "worse", 0.001),
    "break_even_threshold": lambda p: min(np.arange(101) / 100, key=lambda t: abs(t * p.n[0] - (1 - t) * p.n[1])),
    "cheapest_in_a_table": lambda p: min(p.rows[1:], key=lambda row: np.dot(p.n[:2], list(map(int, row[1:]))))[0],
    "worth_checking": lambda p: by_sign(p.n[0] / 100 * p.n[1] - p.n[2], "Checking", "same", "Not"),
    "meets_the_target": lambda p: interval_against(*p.shown[0].values(), p.n[0], "above", "cannot", "below"),
    "is_the_gap_real": lambda p: interval_against(*p.shown[0].values(), 0, "Model A", "cannot", "Model B"),
    "how_many_cases": lambda p: p.n[1] * (4 if p.has("half") else 9),
    "macro_or_micro": lambda p: np.average(np.divide(p.n[1::2], p.n[::2]), weights=p.n[::2] if p.bold == "micro" else None),
    "weakest_in_a_matrix": weakest,
    "what_the_averages_hide": lambda p: by_sign(p.n[1] - p.n[2], "small", "as well", "large", 5),
    "who_is_wrongly_flagged": lambda p: "Group " + max(p.rows[1:], key=lambda row: int(row[3]) / int(row[4]))[0],
    "is_the_group_gap_real": group_gap,
    "what_is_scored": what_is_scored,
    "what_the_tuner_will_do": lambda p: "everything" if p.has('"recall"') else "balances" if p.has("f1") else "little",
    "where_is_the_leak": leak,
    "which_split": lambda p: "earlier" if p.has("years") else "one side" if p.has("gave about") else "Shuffle",
}  # fmt: skip


@each
def test_the_answer_follows_from_what_is_shown(name):
    for problem in drawn(name):
        answer, ours = problem.answer, SOLVERS[name](Seen(problem))
        if isinstance(answer, Choice):
            assert [text for text in answer.options if ours in text] == [answer.right], problem
        else:
            assert answer.value == approx(ours), problem


@each
def test_nothing_is_degenerate_and_no_answer_can_be_memorised(name):
    problems = drawn(name)
    for problem in problems:
        answer = problem.answer
        assert not re.search(
            r"\b(nan|inf|None(?! of))\b|\d\.\d{5}|np\.|[{}]", problem.text + problem.solution
        )
        if isinstance(answer, Number):
            values = [answer.value, *answer.wrong.values()]
            assert all(abs(a - b) > 2 * answer.tolerance for a, b in combinations(values, 2))
            assert (
                abs(
                    numbers(answer.written)[0] / (100 if "%" in answer.written else 1)
                    - answer.value
                )
                < 0.006
            )
            # A grid line comes every 10%, so a value can be read to a quarter of a square.
            assert not problem.figure or answer.unit == "count" or answer.tolerance > 0.025
        else:
            assert len(answer.options) >= 3 and all(
                answer.options[o] for o in {*answer.options} - {answer.right}
            )
    answers = Counter(getattr(p.answer, "right", None) or p.answer.written for p in problems)
    assert answers.most_common(1)[0][1] < 0.42 * SEEDS
    assert len({(p.text, str(p.figure)) for p in problems}) >= 40


def test_no_blind_rule_beats_chance_over_a_test():
    choices = [
        [p.answer for p in drawn(name)]
        for name in bank.KINDS
        if isinstance(drawn(name)[0].answer, Choice)
    ]
    gains = {"first": [], "longest": [], "commonest": []}
    for answers in choices:
        usual = Counter(answer.right for answer in answers[:250])
        for answer in answers[250:]:
            picks = (
                next(iter(answer.options)),
                max(answer.options, key=len),
                max(answer.options, key=usual.__getitem__),
            )
            for found, pick in zip(gains.values(), picks, strict=True):
                found.append((pick == answer.right) - 1 / len(answer.options))
    assert list(map(np.mean, gains.values())) == approx([0, 0, 0], abs=0.03)


def test_the_mix_of_kinds_and_their_sections():
    kinds = list(bank.KINDS.values())
    assert len(kinds) >= 36 and sum(kind.task == "compute" for kind in kinds) <= len(kinds) / 3
    assert sum(drawn(name)[0].figure is not None for name in bank.KINDS) >= 10
    for number, own in bank.BY_LESSON.items():
        sources = [cell.source for cell in lessons.read(contents.LESSONS[number].path).cells]
        assert f"practice({number})" in sources
        assert {f"## {kind.section}" for kind in own} <= {text.splitlines()[0] for text in sources}


@each
def test_no_text_in_a_figure_overlaps(name):
    assert [
        clash for p in drawn(name)[:6] if p.figure for clash in clashes(p.figure().figure)
    ] == []


def test_the_written_cases_decision_follows_from_its_table():
    for seed in range(100):
        case = written_case(Dice(seed))
        models = {
            row[0]: rows(*map(int, row[1:]))
            for row in re.findall(r"\| ([AB]) \| (\d+) \| (\d+) \| (\d+) \| (\d+)", case.text)
        }
        allowed = [
            k
            for k, pair in models.items()
            if np.mean(pair[0][pair[1] == 1]) >= numbers(case.text)[-1] / 100
        ]
        assert case.answer == "Model " + max(allowed, key=lambda k: sk.recall_score(*models[k]))


def test_practice_is_new_each_time_unless_seeded():
    assert (
        practice("roc", seed=1).problems == practice(6, seed=1).problems != practice("06").problems
    )
    test = practice(*range(1, 9)).problems
    assert len({problem["kind"] for problem in test}) == len(practice().problems) == 20
    assert {problem["link"][:2] for problem in test} == {f"0{n}" for n in range(1, 9)}
    with pytest.raises(ValueError, match="no problems on 14"):
        practice(14)
