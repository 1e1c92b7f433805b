import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as sk

from lessons_lib import compare_auc, evaluate, plots, read_predictions
from tests.gallery import columns

Y = np.array([1, 0, 1, 0, 1, 0, 0, 0])
S = np.array([0.9, 0.6, 0.4, 0.1, 0.7, 0.3, 0.2, 0.45])


def said(report):
    return " ".join(str(report).split())


@pytest.fixture(scope="module")
def covid():
    y, models = columns("covid", "is_positive", ["logistic", "boosting"])
    return y, models, evaluate(y, models)


def test_the_numbers_agree_with_scikit_learn(covid):
    y, models, report = covid
    whole = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    ours, flagged = whole["models"]["boosting"], models.boosting >= 0.5
    expected = {
        "accuracy": sk.accuracy_score(y, flagged),
        "precision": sk.precision_score(y, flagged),
        "recall": sk.recall_score(y, flagged),
        "f1": sk.f1_score(y, flagged),
        "roc_auc": sk.roc_auc_score(y, models.boosting),
        "average_precision": sk.average_precision_score(y, models.boosting),
    }
    for name, value in expected.items():
        assert ours[name]["low"] < ours[name]["estimate"] < ours[name]["high"]
        assert ours[name]["estimate"] == approx(value)
    assert (whole["rows"], whole["positives"]) == (15_223, 865)
    assert whole["models"]["logistic"]["precision"] == dict.fromkeys(["estimate", "low", "high"])
    assert (
        whole["comparisons"][0]["difference"]["low"]
        == compare_auc(y, models.logistic, models.boosting).low
    )
    suggested = ours["suggested_threshold"]
    assert suggested["f1"] == approx(sk.f1_score(y, models.boosting >= suggested["threshold"]))


@pytest.mark.parametrize(
    "sentence",
    [
        'The truth is in "is_positive", and the positive class is "True"',
        "scores of 0.5 or more are flagged, which is only a default",
        "94.3% accuracy is no better than flagging nobody",
        "precision is undefined",
        "That is optimistic, because these same rows chose it",
        '"boosting" is ahead in ROC-AUC and PR-AUC, by more than luck explains',
    ],
)
def test_it_says_what_the_numbers_mean(covid, sentence):
    assert sentence in said(covid[2])


def table_rows(report):
    return [re.split(r"\s{3,}", line.strip()) for line in str(report).splitlines()]


def test_the_tables_hold_each_count_in_its_place():
    report = evaluate(Y, {"a": S >= 0.35, "b": S >= 0.8})
    for row in (
        ["1", "3 found (TP)", "0 missed (FN)"],
        ["0", "2 false (FP)", "3 cleared (TN)"],
        ["positives found", "3", "1", "0"],
        ["positives missed", "0", "2", "3"],
        ["false alarms", "2", "0", "0"],
        ["accuracy: decisions that are right", "75.0%", "75.0%", "62.5%"],
        ["precision: alarms that are right", "60.0%", "23.1% to 88.2%", "37.5%"],
    ):
        assert row in table_rows(report)


@pytest.mark.parametrize("order", [1, -1])
def test_the_winner_is_the_better_model_in_either_order(covid, order):
    y, models, _ = covid
    (pair,) = evaluate(y, models.iloc[:, ::order]).to_dict()["comparisons"]
    areas = [sk.average_precision_score(y, models[pair[side]]) for side in "ab"]
    assert pair["winner"] == "boosting"
    assert pair["average_precision_difference"]["estimate"] == approx(areas[0] - areas[1])


def test_no_model_wins_when_the_two_areas_disagree():
    y, models, split = columns("fraud", "is_fraud", ["logistic", "extra_trees"], "split")
    report = evaluate(y[split == "test"], models[split == "test"])
    assert report.to_dict()["comparisons"][0]["winner"] is None
    assert 'ROC-AUC favours "logistic", but PR-AUC favours "extra_trees"' in said(report)


def test_rounding_error_decides_no_verdict():
    assert "no better than the 0.21" in said(evaluate([1] * 3 + [0] * 7, [0.3] * 10))
    assert "from about 0 to 1.004" in said(evaluate([0, 1], [0, 1.004], threshold=0.5))
    rest = list(range(2, 1002))
    models = {"a": [5000] * 12 + [-1] * 28 + rest, "b": [301.5] * 40 + rest}
    assert evaluate([1] * 40 + [0] * 1000, models).to_dict()["comparisons"][0]["winner"] == "a"


def test_six_equal_models_seldom_get_a_winner():
    rng, winners = np.random.default_rng(0), 0
    for _ in range(200):
        y = rng.random(1000) < 0.3
        models = dict(zip("abcdef", y + rng.normal(size=(6, 1000)), strict=True))
        winners += any(pair["winner"] for pair in evaluate(y, models).to_dict()["comparisons"])
    assert winners <= 10


def test_advice_fits_the_prevalence_and_the_scale():
    rng = np.random.default_rng(0)
    common = rng.random(3000) < 0.97
    advice = said(evaluate(common, 1 / (1 + np.exp(-2 - common - rng.normal(size=3000)))))
    assert "Judge by how many negatives are cleared" in advice
    assert "judge by recall" not in advice and "best F1" not in advice
    rare = np.arange(50_000) < 50
    advice = said(evaluate(rare, rng.uniform(0.005, 0.015, 50_000)))
    assert "not calibrated: on average they say 1.0" in advice and "where 0.10% are" in advice


def test_a_threshold_is_shown_short_and_flags_the_same_rows():
    report = evaluate([1, 0, 1], [0.9795678126859471, 0.97949, 0.99], threshold=0.9795678126859471)
    assert "scores of 0.9795 or more" in said(report) and "97956" not in report.to_html()


def test_many_classes_agree_with_scikit_learn():
    actual, predicted = columns("pages", "actual", "predicted")
    report = evaluate(actual, {"model": predicted, "idle": ["text"] * len(actual)})
    whole = report.to_dict()
    expected = sk.classification_report(actual, predicted, output_dict=True)
    for name, found in whole["models"]["model"]["classes"].items():
        assert found["support"] == expected[name]["support"] == sum(found["predicted_as"].values())
        for ours, theirs in (("precision",) * 2, ("recall",) * 2, ("f1", "f1-score")):
            assert found[ours]["low"] < found[ours]["estimate"] == approx(expected[name][theirs])
    assert whole["models"]["model"]["weakest_class"] == "figure"
    assert (whole["baselines"]["accuracy"], whole["comparisons"][0]["winner"]) == (
        4913 / 5472,
        "model",
    )
    macro = next(row for row in table_rows(report) if row[0].startswith("macro F1"))
    assert macro[1:] == ["81.6%", "23.7%", "23.7%"] and "It never predicts" in said(report)


def test_long_names_stay_distinct_in_pictures():
    names = [f"gradient_boosting_classifier_tuned_v{version}" for version in (1, 2)]
    key = plots.roc_curves(Y, dict.fromkeys(names, S)).figure.axes[0].get_legend()
    assert [text.get_text().split()[0][-3:] for text in key.texts[:2]] == ["_v1", "_v2"]


def test_logits_get_no_silent_threshold():
    report = evaluate(Y, 10 * S - 5)
    model = report.to_dict()["models"]["model"]
    assert model["threshold"] is model["confusion"] is model["recall"]["estimate"] is None
    assert model["brier_score"] is None and "Threshold: none" in said(report)
    assert evaluate(Y, 10 * S - 5, threshold=0).to_dict()["models"]["model"]["confusion"]["tp"] == 2


@pytest.mark.parametrize(
    "code", [lambda y: y, lambda y: 2 * y - 1, lambda y: np.array(["n", "p"])[y]]
)
def test_hard_predictions_give_what_they_can(code):
    report = evaluate(code(Y), code(1 * (S >= 0.5)), positive=code(Y)[0])
    model = report.to_dict()["models"]["model"]
    assert model["confusion"] == {"tp": 2, "fn": 1, "fp": 1, "tn": 4}
    assert model["roc_auc"]["estimate"] is None and "would add ROC-AUC" in said(report)


def test_hard_predictions_are_compared_by_balanced_accuracy():
    (pair,) = evaluate(Y, {"a": S >= 0.5, "b": S >= 0.35}).to_dict()["comparisons"]
    gap = sk.balanced_accuracy_score(Y, S >= 0.5) - sk.balanced_accuracy_score(Y, S >= 0.35)
    assert (pair["metric"], pair["difference"]["estimate"]) == ("balanced_accuracy", approx(gap))


@pytest.mark.parametrize(("yes", "no"), [("0", "1"), ("bad", "good")])
def test_naming_the_positive_class_twice_changes_nothing(tmp_path, yes, no):
    (tmp_path / "a.csv").write_text(f"label,score\n{yes},.9\n{no},.2\n{no},.3")
    whole = evaluate(*read_predictions(tmp_path / "a.csv", positive=yes), positive=yes).to_dict()
    assert (whole["positive_class"], whole["positives"]) == (yes, 1)


def test_an_unclear_coding_is_refused():
    with pytest.raises(ValueError, match="leave out positive"):
        evaluate(Y == 1, S, positive=0)
    with pytest.raises(ValueError, match="holds 0 and 1, but the labels are 'bad', 'good'"):
        evaluate(["bad", "good"], [0, 1], positive="bad")
    with pytest.raises(ValueError, match="3 classes, and 'model' holds scores"):
        evaluate([0, 1, 2], S[:3])


def test_predictions_of_0_and_1_follow_a_positive_class_of_false():
    model = evaluate([True, False, False], [1, 0, 1], positive=False).to_dict()["models"]["model"]
    assert model["confusion"] == {"tp": 1, "fn": 1, "fp": 0, "tn": 1}


def test_columns_that_are_easy_to_mistake():
    with pytest.raises(ValueError, match="add up to 1"):
        evaluate(Y, pd.DataFrame(np.column_stack([1 - S, S])))
    with pytest.raises(ValueError, match="different orders"):
        evaluate(pd.Series(Y), pd.Series(S).sort_values())
    assert "confidences" in said(evaluate(Y, np.maximum(S, 1 - S)))
    assert "from about 10 to 90" in said(evaluate(Y, 100 * S, threshold=0.5))


def test_other_traps():
    y, p = columns("credit", "defaulted", "boosting")
    assert "worse than guessing" in said(evaluate(y[:900], 1 - p[:900]))
    assert "not calibrated" in said(evaluate(y[:900], p[:900] ** 0.3))
    assert "not calibrated" not in said(evaluate(y[:900], p[:900]))
    assert "only 3 positives" in said(evaluate(Y, S))


@pytest.mark.parametrize(
    ("y", "score"), [([0, 0], [0.2, 0.7]), ([1, 1], [2, 7]), ([1], [0.3]), ([0, 1], [0.2, 0.7])]
)
def test_tiny_and_one_class_samples_still_report(y, score):
    report = evaluate(y, score)
    assert not re.search(r"\bnan\b", said(report)) and "</html>" in report.to_html()
    assert json.dumps(report.to_dict(), allow_nan=False)


def test_the_page_holds_summaries_only(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"label": rng.integers(2, size=3000), "score": rng.random(3000).round(9)})
    table.assign(patient=[f"secret{row}" for row in range(3000)]).to_csv(tmp_path / "private.csv")
    html = evaluate(*read_predictions(tmp_path / "private.csv")).to_html()
    text = re.sub(r"base64,[^\"]+", "", html)
    assert not re.search("secret|patient|private|[Ll]esson \\d", text)
    assert not set(re.findall(r"0\.\d{7,}", text)) & set(map(str, table.score))


def test_saving_replaces_only_an_earlier_report(tmp_path):
    report, mine = evaluate(Y, S), tmp_path / "mine.html"
    mine.write_text("my work")
    with pytest.raises(ValueError, match="did not write it"):
        report.save(mine)
    for _ in range(2):
        report.save(tmp_path / "report.html")
    assert mine.read_text() == "my work" and len(list(tmp_path.iterdir())) == 2


def test_three_rows_make_no_winner():
    (pair,) = evaluate(list("abc"), {"m": list("abc"), "n": list("bca")}).to_dict()["comparisons"]
    assert (pair["winner"], pair["difference"]["p_value"]) == (None, approx(0.25))
    assert pair["difference"]["low"] < 0
    y = np.arange(100) < 3
    assert evaluate(y, {"m": y, "n": y & False}).to_dict()["comparisons"][0]["winner"] is None


def test_specificity_and_npv_agree_with_scikit_learn(covid):
    y, models, report = covid
    ours, flagged = report.to_dict()["models"]["boosting"], models.boosting >= 0.5
    for name, measure in (("specificity", sk.recall_score), ("npv", sk.precision_score)):
        assert ours[name]["estimate"] == approx(measure(y, flagged, pos_label=False))
        assert ours[name]["low"] < ours[name]["estimate"] < ours[name]["high"]


@pytest.mark.parametrize("scale", [1, 100])
def test_low_is_positive_speaks_in_the_users_own_scale(scale):
    low, cut = ((1 - S) * scale).round(2), 0.55 * scale if scale == 1 else 55
    report = evaluate(Y, low, threshold=cut, low_is_positive=True)
    model, text = report.to_dict()["models"]["model"], said(report)
    assert model["roc_auc"]["estimate"] == approx(sk.roc_auc_score(Y, S))
    assert model["precision"]["estimate"] == sk.precision_score(Y, low <= cut) == 0.5
    assert model["threshold"] == cut and f"scores of {cut} or less are flagged" in text
    best = model["suggested_threshold"]
    assert best["f1"] == approx(sk.f1_score(Y, low <= best["threshold"]))
    assert not re.search(r" -\d", text) and f"Threshold {cut}: 2 found" in report.to_html()
    assert "low-is-positive" in said(evaluate(np.tile(Y, 9), np.tile(low, 9)))


def test_a_threshold_off_the_scale_of_probabilities_is_questioned():
    with pytest.raises(ValueError, match="would flag nobody. For 30%, write 0.3"):
        evaluate(Y, S, threshold=30)
    with pytest.raises(ValueError, match="would flag everyone"):
        evaluate(Y, S, threshold=30, low_is_positive=True)
    assert evaluate(Y, S, threshold=np.inf).to_dict()["models"]["model"]["confusion"]["tp"] == 0


def test_a_file_keeps_its_name_classes_notes_and_threshold(tmp_path):
    rows = (
        f"{'churned' if y else 'stayed'},{s},{'churned' if s > 0.35 else 'stayed'}"
        for y, s in zip(Y, S, strict=True)
    )
    (tmp_path / "a.csv").write_text("\n".join(["actual,prob,pred", *rows]))
    predictions = read_predictions(tmp_path / "a.csv", positive="churned")
    text = said(evaluate(predictions))
    assert all(part in text for part in (": a.csv", 'class is "churned"', "from 0.35 gives"))
    assert 'class is "churned"' in said(evaluate(*predictions, names=predictions.names))


def test_equal_accuracies_do_not_hide_a_gap_in_macro_f1():
    truth, spread = (
        "a" * 900 + "b" * 50 + "c" * 50,
        "b" * 50 + "c" * 50 + "a" * 800 + "b" * 50 + "c" * 50,
    )
    text = said(evaluate(list(truth), {"m": ["a"] * 1000, "n": list(spread)}))
    assert 'apart by accuracy. "n" has the higher macro F1, but that gap was not tested' in text


def test_a_word_among_predicted_numbers_is_no_class():
    model = evaluate([1, 1, 0, 0], [1, 0, "unsure", 0]).to_dict()["models"]["model"]
    assert (model["unlisted"], model["accuracy"]["estimate"]) == (1, 0.5)
    with pytest.raises(ValueError, match="Pass Booleans"):
        evaluate(["spam", "ham"], ["spam", "not spam"], positive="spam")
