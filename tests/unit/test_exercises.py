import linecache
import sys
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from pytest import approx
from sklearn import metrics as sk

import lessons_lib
from lessons_lib import exercises
from lessons_lib.exercises import misses_exercise, precision_exercise, running
from lessons_lib.exercises.checker import BY_HAND, outcome
from lessons_lib.exercises.stepwise import Decision

ALL = [getattr(exercises, name) for name in exercises.__all__]
DECISIONS = [exercise for exercise in ALL if isinstance(exercise, Decision)]


def each(some):
    return pytest.mark.parametrize("exercise", some, ids=[exercise.name for exercise in some])


@each([exercise for exercise in ALL if exercise not in DECISIONS])
def test_each_mistake_gets_its_own_advice(exercise):
    assert getattr(exercises, exercise.name) is exercise and len(exercise.mistakes) >= 3
    for advice, mistake in exercise.mistakes.items():
        feedback = exercise.check(mistake)
        assert feedback.outcome == "Not yet" and feedback.message.startswith(advice)


@each(DECISIONS)
def test_each_mistake_in_a_decision_is_named_at_its_step(exercise):
    names = list(exercise.steps)
    body = f"{', '.join(names)} = steps({', '.join(exercise.parameters)})"
    for advice, mistake in exercise.mistakes.items():
        runs = iter(exercise.expected)

        def steps(*case, mistake=mistake, runs=runs):
            found = next(runs).variables | (outcome(mistake, case) or {})
            return [found[name] for name in names]

        topic = exercise.name.removesuffix("_exercise")
        said = attempt(topic, f"{body}\nreturn {names[-2]}, {names[-1]}", steps=steps).message
        assert said.endswith(advice) and "Look at step" in said


@each(ALL)
def test_the_cases_are_few_and_defined_and_a_constant_never_passes(exercise):
    assert len(exercise.expected) <= 36
    assert all(np.isfinite(np.asarray(run.result, float)).all() for run in exercise.expected)
    assert all(len(value) <= 8 for value in exercise.expected[0].case if np.ndim(value))
    for run in exercise.expected[:3]:
        assert exercise.check(lambda *_, value=run.result: value).outcome == "Not yet"


@each([exercise for exercise in DECISIONS if exercise is not exercises.better_filter_exercise])
def test_one_case_is_exactly_at_the_limit_and_rounding_error_decides_none(exercise):
    numbers, limit = [run.result[0] for run in exercise.expected], exercise.limit
    assert [number for number in numbers if number == approx(limit)] == [limit]
    assert min(numbers) < limit < max(numbers)


def rows(tp, fn, fp, tn):
    return np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])


def margin(*counts):
    y, flagged = rows(*counts)
    return sk.f1_score(y, flagged) - sk.f1_score(y, np.ones_like(y))


INDEPENDENT = {
    "four_counts": lambda y, f: sk.confusion_matrix(y, f, labels=[1, 0]).ravel(),
    "accuracy": lambda *counts: sk.accuracy_score(*rows(*counts)),
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "fbeta": lambda tp, fn, fp, beta: sk.fbeta_score(*rows(tp, fn, fp, 1), beta=beta),
    "f1_margin": margin,
    "auc": sk.roc_auc_score,
    "model_auc": lambda model, x, y: sk.roc_auc_score(y, model.decision_function(x)),
    "average_precision": sk.average_precision_score,
    "brier": sk.brier_score_loss,
}


@pytest.mark.parametrize("name", INDEPENDENT)
def test_the_solutions_agree_with_scikit_learn(name):
    exercise = replace(getattr(exercises, f"{name}_exercise"), banned=())
    assert exercise.check(INDEPENDENT[name]).outcome == "Correct"


def test_solutions_against_hand_counts():
    assert exercises.daily_mistakes_exercise.answer(50, 45 / 55, 0.9) == approx((5, 10))
    assert exercises.accuracy_at_exercise.answer(0.5, 0.9, 0.8) == approx(0.85)
    assert exercises.allowed_rate_exercise.answer(0.2, 0.5) == approx(10 / 80)
    assert exercises.forced_rate_exercise.answer(0.4, 0.5, 0.5) == approx(20 / 60)
    assert exercises.unweighted_exercise.answer(0.9, 9) == approx(0.5)


def test_any_correct_form_passes_even_if_it_changes_its_input():
    def with_a_loop(is_fraud, flagged):
        count = float(sum(1 for a, b in zip(is_fraud, flagged, strict=True) if a and not b))
        is_fraud[:] = False
        return count

    assert [misses_exercise.check(with_a_loop).outcome for _ in range(2)] == ["Correct"] * 2


def test_not_started_is_told_from_a_forgotten_return():
    def untouched(a, b):
        """A docstring is no attempt."""
        ...

    def forgetful(a, b):
        a.sum()

    assert misses_exercise.check(untouched).outcome == "Not started"
    assert "`return`" in misses_exercise.check(forgetful).message


def attempt(topic, body, above="", **names):
    """Check a function as if it were typed in a lesson, beside that lesson's own variables."""
    exercise = getattr(exercises, f"{topic}_exercise")
    source = f"def mine({', '.join(exercise.parameters)}):\n    " + body.replace("\n", "\n    ")
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    lesson = {"np": np, "pd": pd, "plt": plt, "sk": sk, "area": lessons_lib.roc_auc, **names}
    exec(above, lesson)
    exec(compile(source, name, "exec"), lesson)
    return exercise.check(lesson["mine"])


SLIPS = [
    ("misses", "return (is_fraud - flagged).sum()", "does not use `-` on masks"),
    ("misses", "return (is_fraud and ~flagged).sum()", "`&` in place of `and`"),
    ("misses", "return (is_fraud | ~flagged).sum()", "A miss is both at once"),
    ("misses", "return (is_fraud & ~flagged).count()", "has no `.count()`"),
    ("misses", "return is_fraud & ~flagged", "returned 6 values. The task asks for 1 value"),
    ("misses", "print((is_fraud & ~flagged).sum())", "`print` only shows"),
    ("misses", "return (isfraud & ~flagged).sum()", "Did you mean `is_fraud`?"),
    ("misses", "for a, b in zip(is_fraud, flagged):\n    return a and not b", "after the loop"),
    ("misses", "for a in is_fraud:\n    n = 1\nreturn n", "the same for every case"),
    ("false_alarms", "return flagged.sum() - has_cancer.sum()", "the false alarms (FP) minus the"),
    ("four_counts", "return sk.confusion_matrix(has_cancer, flagged)", "a table, 2 by 2"),
    ("recall", "return is_spam.sum() / flagged.sum()", "(TP + FN) divided by all the alarms"),
    ("precision", "return 100 * is_spam[flagged].mean()", "percentage"),
    ("precision", "return round(is_spam[flagged].mean(), 1)", "rounded"),
    ("precision", "return is_spam[flagged].sum()", "a count of the positives found"),
    ("precision", "return f'{is_spam[flagged].mean():.0%}'", "returned text"),
    ("precision", "return is_spam[flagged].mean", "without calling it"),
    ("accuracy", "return tp + tn / tp + fn + fp + tn", "divides before it adds"),
    ("accuracy", "return (tp + tn) / (tp + fp + tn)", "divided by TP + FP + TN"),
    ("scorecard", "return (tp + tn) / (tp + fn + fp + tn), 0, 0, 0", "first value is right"),
    ("averages", "return pd.Series({'a': f1.mean(), 'b': f1.max()})", "first value is right"),
    ("recall_at", "return (score >= 0.5)[is_malignant].mean()", "whatever `threshold` is"),
    ("recall_at", "return ((score >= threshold) & is_malignant).mean()", "by all the cases"),
    ("recall_at", "return 1 - (score >= threshold)[is_malignant].mean()", "and so are missed"),
    ("fbeta", "return (1 + beta*2) * tp / ((1 + beta*2) * tp + beta*2 * fn + fp)", "beta ** 2"),
    ("f1", "f1 = precision\nf1", "must reach a `return`"),
    ("f1", "return 2 (precision * recall) / (precision + recall)", "a `*` is left out"),
    ("baseline", "return np.max(is_ill.mean(), 1 - is_ill.mean())", "To compare two numbers"),
    ("brier", "return ((probability - defaulted) ^ 2).mean()", "`**`"),
    ("auc", "return area(is_malignant, score)", "without `roc_auc`"),
    ("brier", "return sk.brier_score_loss(defaulted, probability)", "without `brier_score_loss`"),
    ("found_and_missed", "return matrix.tp, matrix.fn", "has no `.tp`"),
    ("threshold", "a = []\na += [a, a, a]\nreturn a", "not a single number"),
    (
        "threshold",
        "enough = []\nfor t in score:\n    if is_malignant[score >= t].mean() >= min_recall:\n"
        "        enough.append(t)\nreturn max(enough)",
        "whose precision is enough",
    ),
    (
        "average_precision",
        "y = is_fraud[np.argsort(-score)]\n"
        "return np.mean([y[:k].mean() for k in range(1, 7) if y[k - 1 : k].any()])",
        BY_HAND,
    ),
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("topic", "body", "advice"), SLIPS, ids=[advice for *_, advice in SLIPS])
def test_what_is_said_follows_from_the_results_or_the_error(topic, body, advice):
    feedback = attempt(topic, body)
    assert not feedback and advice in feedback.message


def test_a_name_that_is_only_similar_is_not_suggested():
    assert attempt("saving", "return fp_cost").message.endswith("called `fp_cost` here.")


def test_a_failure_lays_the_run_open():
    body = "flagged = score >= threshold\nfound = flagged.sum()\nprint('hi')\nreturn found + fee"
    feedback = attempt("recall_at", body, "fee = 0.1")
    assert feedback.message == BY_HAND
    assert feedback.code.splitlines() == [
        "You gave 1.1. The answer is 0.5.",
        "",
        "The case:",
        "  is_malignant = [ True, False,  True, False]",
        "  score        = [  0.9,   0.8,   0.4,   0.1]",
        "  threshold    = 0.9",
        "Your variables, at the end:",
        "  flagged      = [ True, False, False, False]",
        "  found        = 1",
        "From outside your function:",
        "  fee          = 0.1",
        "You printed:",
        "  hi",
    ]


def test_the_function_is_called_once_for_each_case_and_on_nothing_else():
    seen = []
    precision_exercise.check(lambda *case: seen.append(repr(case)) or 0.1)
    assert sorted(seen) == sorted(map(repr, precision_exercise.cases))
    assert sys.gettrace() is None


def test_what_it_displays_or_draws_stays_out_of_the_notebook():
    InteractiveShell.instance()
    body = "from IPython.display import display\ndisplay('hi')\nplt.figure()\nreturn 0"
    try:
        with capture_output() as shown:
            feedback = attempt("misses", body)
    finally:
        InteractiveShell.clear_instance()
    assert (shown.outputs, shown.stdout, plt.get_fignums()) == ([], "", [])
    assert feedback.code.count("'hi'") == feedback.code.count("<Figure") == 1


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("n = 0\nwhile n < 3:\n    print(n)", "still running"),
        ("while True:\n    try:\n        1 / 0\n    except Exception:\n        pass", "running"),
        ("a = [0]\nfor item in a:\n    a.append(item)", "still running"),
        ("n = 2\nwhile n:\n    n *= 99\n    d = {1: n}", "still running"),
        ("a = [0]\nwhile True:\n    a = a + a", "grown past"),
    ],
)
def test_an_endless_loop_is_stopped(body, why, monkeypatch):
    monkeypatch.setattr(running, "MOST_SECONDS", 0.1 if "running" in why else 2)
    feedback = attempt("misses", body)
    assert feedback.outcome == "Not yet" and why in feedback.message and len(feedback.code) < 999


RIGHT = {
    "honest_auc": "from sklearn.base import clone\nX, old = pd.DataFrame(X).iloc[:, :-1], day < 50\n"
    "return sk.get_scorer('roc_auc')(clone(model).fit(X[old], y[old]), X[~old], y[~old])",
    "model_auc": "return sk.get_scorer('roc_auc')(model, features, is_malignant)",
    "averages": "return pd.Series({'a': f1.mean(), 'b': np.average(f1, weights=support)})",
    "launch": "rows = sorted(zip(score[~is_test], is_spam[~is_test]))\n"
    "t = next(t for t, _ in rows if sum(s >= t and not y for s, y in rows) <= most_blocked)\n"
    "recall = sk.recall_score(is_spam[is_test], score[is_test] >= t)\nreturn recall, recall >= 0.9",
    "new_town": "w = np.where(is_positive, prevalence / is_positive.sum(), "
    "(1 - prevalence) / (~is_positive).sum())\n"
    "p = sk.precision_score(is_positive, flagged, sample_weight=w)\nreturn [p, p >= 0.2]",
    "switch": "a, b = (int(defaulted[pd.Series(s).nlargest(calls).index].sum()) for s in (old, new))"
    "\nreturn b - a, b - a >= 100",
    "saving": "bills = [sk.confusion_matrix(defaulted, probability >= t).ravel() @ [0, 1, fn_cost, 0]"
    " for t in (1 / (1 + fn_cost), 0, 2)]\ngain = min(bills[1:]) - bills[0]\n"
    "return gain / len(defaulted), 10 * gain > len(defaulted)",
}


@pytest.mark.parametrize("topic", RIGHT)
def test_another_right_way_passes(topic):
    assert attempt(topic, RIGHT[topic]).outcome == "Correct"


SWITCH = [
    "old_reached = defaulted[np.argsort(-old)[:calls]].sum()",
    "new_reached = defaulted[np.argsort(-new)[:calls]].sum()",
    "gain = new_reached - old_reached",
    "change = gain >= 100",
]


def switching(steps, end="return gain, change"):
    return attempt("switch", "\n".join([*steps, end]), "fee = 0.1")


def test_a_decision_is_followed_step_by_step():
    blank = [f"{step.split()[0]} = ..." for step in SWITCH]
    assert switching(blank).outcome == "Not started" and switching(SWITCH)
    for done in (1, 2, 3):
        said = switching(SWITCH[:done] + blank[done:]).message
        assert said.startswith(f"Step {done} is right. Next is step {done + 1}")
    assert (
        "End with `return gain, change`" in switching(SWITCH, "return old_reached, change").message
    )
    mask = switching(["old_reached = defaulted & (old > 0)", *blank[1:]]).message
    assert mask.startswith("Look at step 1") and "should be one value" in mask
    assert "other order" in switching(SWITCH, "return change, gain").message
    wrong = switching([SWITCH[0], "new_reached = defaulted.sum() + fee", *SWITCH[2:]])
    assert wrong.message.startswith("Step 1 is right. Look at step 2, `new_reached`. It should")
    assert "The correct values:\n  old_reached = 1\n  new_reached = 1\n" in wrong.code
    own_names = [SWITCH[0].replace("old_reached", "a"), SWITCH[1].replace("new_reached", "b")]
    said = switching(own_names, "return abs(b - a), abs(b - a) >= 100").message
    assert said.startswith("Yours is the size of the gain")


@pytest.mark.parametrize(("at", "model"), [(0, "old"), (1, "new")])
def test_a_slip_on_ties_shows_under_either_model(at, model):
    steps = SWITCH.copy()
    places = f"[list({model}).index(s) for s in sorted({model})[-calls:]]"
    steps[at] = f"{model}_reached = defaulted[{places}].sum()"
    assert f"Look at step {at + 1}" in switching(steps).message


def test_rounding_error_at_the_limit_fails_nobody():
    body = (
        "found, false = prevalence * flagged[is_positive].mean(), "
        "(1 - prevalence) * flagged[~is_positive].mean()\n"
    )
    assert attempt("new_town", body + "p = 1 - false / (found + false)\nreturn p, p >= 0.2")
    assert not attempt("new_town", body + "p = found / (found + false)\nreturn p, p > 0.2")


def test_the_lessons_suggestions_turn_each_decision():
    def decided(topic, *inputs):
        exercise = getattr(exercises, f"{topic}_exercise")
        return exercise.apply(exercise.answer, *inputs).message

    spam, covid, credit = (getattr(lessons_lib, f"load_{n}")() for n in ("spam", "covid", "credit"))
    messages = spam.is_spam, spam.word_counts, spam.split == "test"
    assert decided("launch", *messages, 10).endswith(". Launch it.")
    assert "89.9%" in decided("launch", *messages, 8)
    low, high, none = (
        decided("new_town", covid.is_positive, covid.boosting >= t, 0.02) for t in (0.1, 0.2, 1)
    )
    assert "recall of 47%" in low and "recall of 22%" in high and high.endswith(". Use it.")
    assert "no answer" in none
    assert decided("saving", credit.defaulted, credit.boosting, 4).endswith(". Buy them.")
    assert "no answer" in decided(
        "switch", credit.defaulted, credit.logistic, credit.boosting, 40_000
    )


def test_correct_code_works_on_the_real_columns_and_other_code_is_not_run_on_them():
    def in_place(defaulted, old, new, n):
        old *= -1
        gain = defaulted[new.argsort()[::-1][:n]].sum() - defaulted[old.argsort()[:n]].sum()
        return pd.Series({"gain": gain, "change": gain >= 100})

    credit, apply = lessons_lib.load_credit()[::-1], exercises.switch_exercise.apply
    columns, before = (credit.defaulted, credit.logistic, credit.boosting), credit.copy()
    assert apply(in_place, *columns, calls=2000).message.endswith(
        "55 defaulters. Keep the old model."
    )
    assert apply(in_place, *columns, calls=9000).message.endswith("Change to the new one.")
    assert credit.equals(before)
    assert apply(lambda *_: (0, False), *columns, calls=2000).outcome == "Waiting"


def test_the_feedback_offers_the_hint_and_solution_and_is_true_only_when_correct():
    right, wrong = attempt("recall", "return flagged[is_spam].mean()"), attempt("recall", "...")
    assert right and not wrong and not exercises.recall_exercise.hint()
    assert [fold.outcome for fold in right.folded + wrong.folded] == [
        "Solution",
        "Hint",
        "Solution",
    ]
    assert "return" not in repr(wrong) and "<details open" not in wrong._repr_html_()


def test_a_value_or_the_wrong_inputs_in_place_of_the_function():
    assert "without calling it" in precision_exercise.check(0.6).message
    assert "must take `is_spam, flagged`" in precision_exercise.check(lambda y: 1).message


@pytest.mark.parametrize("error", [KeyError, SystemExit])
def test_a_crash_shows_the_learners_line_as_text(error):
    def crashes(a, b):
        raise error("<script>")

    feedback = misses_exercise.check(crashes)
    assert feedback.outcome == "Crashed" and feedback.code.startswith('raise error("<script>")')
    assert "<script>" not in feedback._repr_html_()
