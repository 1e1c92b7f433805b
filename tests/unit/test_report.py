import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as sk

from lessons_lib import compare_auc, evaluate, read_predictions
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
        "94.3% accuracy is no better than never flagging",
        "precision is undefined (lesson 03)",
        "That is optimistic, because these same rows chose it",
        '"boosting" is ahead by more than luck explains',
    ],
)
def test_it_says_what_the_numbers_mean(covid, sentence):
    assert sentence in said(covid[2])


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


def test_class_names_follow_a_subset_but_not_an_inversion(tmp_path):
    (tmp_path / "a.csv").write_text("label,score\nbad,.9\ngood,.2\ngood,.3")
    truth, scores = read_predictions(tmp_path / "a.csv", positive="bad")
    assert evaluate(truth[[2, 0]], scores.loc[[2, 0]]).to_dict()["positive_class"] == "bad"
    assert evaluate(~truth, 1 - scores).to_dict()["positive_class"] == "True"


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
    assert not re.search("secret|patient|private", text)
    assert not set(re.findall(r"0\.\d{7,}", text)) & set(map(str, table.score))


def test_saving_replaces_only_an_earlier_report(tmp_path):
    report, mine = evaluate(Y, S), tmp_path / "mine.html"
    mine.write_text("my work")
    with pytest.raises(ValueError, match="did not write it"):
        report.save(mine)
    for _ in range(2):
        report.save(tmp_path / "report.html")
    assert mine.read_text() == "my work" and len(list(tmp_path.iterdir())) == 2
