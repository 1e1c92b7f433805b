import linecache
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk

from lessons_lib import exercises, roc_auc
from lessons_lib.exercises import misses_exercise, precision_exercise

ALL = [getattr(exercises, name) for name in exercises.__all__]
each = pytest.mark.parametrize("exercise", ALL, ids=exercises.__all__)


@each
def test_each_mistake_gets_its_own_advice(exercise):
    assert getattr(exercises, exercise.name) is exercise and len(exercise.mistakes) >= 2
    for advice, mistake in exercise.mistakes.items():
        feedback = exercise.check(mistake)
        assert feedback.outcome == "Not yet" and feedback.message.startswith(advice)


@each
def test_a_constant_never_passes(exercise):
    for case in exercise.cases:
        constant = exercise.answer(*case)
        assert exercise.check(lambda *_, value=constant: value).outcome == "Not yet"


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


def attempt(topic, body):
    """Check a function as if it were typed in a lesson, beside that lesson's own variables."""
    exercise = getattr(exercises, f"{topic}_exercise")
    source = f"def mine({', '.join(exercise.parameters)}):\n    " + body.replace("\n", "\n    ")
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    lesson = {"np": np, "sk": sk, "has_cancer": np.arange(100) < 50, "tp": 45, "area": roc_auc}
    exec(compile(source, name, "exec"), lesson)
    return exercise.check(lesson["mine"])


SLIPS = [
    ("misses", "return (is_fraud - flagged).sum()", "does not use `-` on masks"),
    ("misses", "return is_fraud & ~flagged.sum()", "applies only to the last part"),
    ("misses", "return ~flagged[is_fraud].sum()", "applies only to the last part"),
    ("misses", "return (is_fraud and ~flagged).sum()", "`and` is the wrong word"),
    ("misses", "return (is_fraud | ~flagged).sum()", "only one side is true"),
    ("misses", "return (is_fraud & ~flagged).count()", "has no `.count()`"),
    ("misses", "return is_fraud & ~flagged", "holds many values"),
    ("misses", "print((is_fraud & ~flagged).sum())", "`print` only shows"),
    ("misses", "return (isfraud & ~flagged).sum()", "Did you mean `is_fraud`?"),
    ("false_alarms", "return flagged.sum() - has_cancer.sum()", "the false alarms (FP) minus the"),
    ("four_counts", "return sk.confusion_matrix(has_cancer, flagged)", "a table, 2 by 2"),
    ("recall", "return is_spam.sum() / flagged.sum()", "(TP + FN) divided by all the alarms"),
    ("recall", "return flagged[has_cancer].mean()", "uses `has_cancer` from outside"),
    ("precision", "return tp / flagged.sum()", "uses `tp` from outside"),
    ("precision", "return 100 * is_spam[flagged].mean()", "percentage"),
    ("precision", "return round(is_spam[flagged].mean(), 1)", "rounded"),
    ("precision", "return is_spam[flagged].sum()", "`sum` gives a total"),
    ("precision", "return f'{is_spam[flagged].mean():.0%}'", "returned text"),
    ("precision", "return is_spam[flagged].mean", "never called"),
    ("accuracy", "return tp + tn / tp + fn + fp + tn", "grouped wrongly"),
    ("accuracy", "return (tp + tn) / (tp + fp + tn)", "never uses `fn`"),
    (
        "scorecard",
        "return (tp + tn) / (tp + fn + fp + tn), tp / tp + fp, tp / tp + fn, 0",
        "first value is right. `tp / tp + fp` has the right parts",
    ),
    ("recall_at", "return (score >= 0.5)[is_malignant].mean()", "where `threshold` belongs"),
    ("misses", "return (is_fraud and not flagged).sum()", "two slips"),
    ("false_alarms", "return (~(has_cancer & flagged)).sum()", "applies to the whole"),
    ("false_alarms", "return (has_cancer == 0 & flagged == 1).sum()", "each comparison in"),
    ("fbeta", "return (1 + beta*2) * tp / ((1 + beta*2) * tp + beta*2 * fn + fp)", "doubles"),
    ("f1", "return 2 (precision * recall) / (precision + recall)", "To multiply, write `*`"),
    ("brier", "return ((probability - defaulted) ^ 2).mean()", "`**`"),
    ("auc", "return area(is_malignant, score)", "without `roc_auc`"),
    ("brier", "return sk.brier_score_loss(defaulted, probability)", "without `brier_score_loss`"),
    ("found_and_missed", "return matrix.tp, matrix.fn", "has no `.tp`"),
    (
        "misses",
        "n = 0\nfor a, b in zip(is_fraud, flagged):\n    n += a and not b\n    return n",
        "inside the loop",
    ),
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("topic", "body", "advice"), SLIPS, ids=[advice for *_, advice in SLIPS])
def test_a_slip_is_named_from_the_learners_own_code(topic, body, advice):
    feedback = attempt(topic, body)
    assert not feedback and advice in feedback.message


def test_with_no_evidence_there_is_only_the_case():
    feedback = attempt("precision", "return np.sin(is_spam.sum() * flagged.sum())")
    assert feedback.message == "Work through this case by hand."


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


def test_an_unknown_mistake_gets_a_case_to_work_through():
    code = precision_exercise.check(lambda y, f: 0.123).code
    assert "is_spam = [True, True" in code and "expected 0.6\ngot      0.123" in code


@pytest.mark.parametrize("error", [KeyError, SystemExit])
def test_a_crash_shows_the_learners_line_as_text(error):
    def crashes(a, b):
        raise error("<script>")

    feedback = misses_exercise.check(crashes)
    assert feedback.outcome == "Crashed" and feedback.code.startswith('raise error("<script>")')
    assert "<script>" not in feedback._repr_html_()


def test_a_true_or_false_is_no_evidence_about_the_number():
    def wrong_limit(is_positive, flagged, prevalence):
        a = flagged[is_positive].mean() * prevalence
        b = flagged[~is_positive].mean() * (1 - prevalence)
        return a / (a + b), a / (a + b) >= 0.5

    def wrong_formula(is_positive, flagged, prevalence):
        p = is_positive[flagged].mean() * prevalence / is_positive.mean()
        return p, p >= 0.2

    def more_than_100(defaulted, old, new, calls):
        gain = exercises.switch_exercise.answer(defaulted, old, new, calls)[0]
        return gain, gain > 100

    town = exercises.new_town_exercise
    assert town.check(wrong_limit).message.startswith("Your number is right, but not your True")
    assert town.check(wrong_formula).message == "Your number is wrong."
    assert "exactly is enough" in exercises.switch_exercise.check(more_than_100).message
