import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import average_precision_score, confusion_matrix, roc_auc_score

from lessons_lib.files import shipped
from tests.gallery import data

SIZES = {
    "cancer": (569, 212),
    "covid": (15_223, 865),
    "spam": (5_171, 653),
    "fraud": (283_726, 473),
    "credit": (30_000, 6_636),
}


@pytest.mark.parametrize("name", SIZES)
def test_sizes_match_the_sources_and_the_credits(name):
    table, (rows, positives) = data(name), SIZES[name]
    label = table.iloc[:, 0]
    assert (len(table), label.sum(), label.dtype) == (rows, positives, bool)
    assert not table.isna().any().any()
    assert label.groupby(table.split).sum().to_dict() == approx(
        {"validation": positives / 2, "test": positives / 2}, abs=1
    )
    credits = (shipped("datasets") / "README.md").read_text(encoding="utf-8")
    assert f"| {rows:,} | {positives:,} |" in credits


@pytest.mark.parametrize(
    ("model", "auc", "ap"),
    [("logistic", 0.974, 0.743), ("extra_trees", 0.937, 0.846), ("bayes_log_odds", 0.962, 0.182)],
)
def test_rounding_the_fraud_scores_kept_their_order(model, auc, ap):
    fraud = data("fraud")
    assert roc_auc_score(fraud.is_fraud, fraud[model]) == approx(auc, abs=0.001)
    assert average_precision_score(fraud.is_fraud, fraud[model]) == approx(ap, abs=0.001)


def test_the_patients_are_the_running_example():
    patients = data("patients")
    matrix = confusion_matrix(patients.has_cancer, patients.score >= 0.5)
    assert matrix.tolist() == [[40, 10], [5, 45]]


def test_malignant_is_positive():
    assert (data("cancer").is_malignant == (load_breast_cancer().target == 0)).all()


def test_the_covid_features_are_of_the_same_tests_and_name_nobody():
    tests = data("covid_features")
    assert (tests.result == "positive").equals(data("covid").is_positive)
    assert data("covid").split.groupby(tests.person).nunique().max() == 1
    credits = (shipped("datasets") / "README.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` |" in credits and "name" not in name for name in tests)


def test_page_classes():
    sizes = {"text": 4913, "horizontal line": 329, "figure": 143, "vertical line": 87}
    assert data("pages").actual.value_counts().to_dict() == sizes


def test_the_data_are_small_and_hold_no_message_text():
    assert sum(file.stat().st_size for file in shipped("datasets").glob("*.csv*")) < 8e6
    assert data("spam").words.str.fullmatch(r"([^\W\d]+ ?){0,3}").all()
