"""What each column of a predictions file is taken to mean, and what the reader asks."""

import json
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as sk

from lessons_lib import evaluate, read_predictions, upload_predictions
from lessons_lib.course.cli import main

RNG = np.random.default_rng(0)
N = 300
Y = (RNG.random(N) < 0.3) * 1
Z, Z2 = RNG.normal(size=N) + 2 * Y - 1.5, RNG.normal(size=N) + Y - 1
P, P2 = ((1 / (1 + np.exp(-z))).round(6) for z in (Z, Z2))
F, F2 = (P >= 0.5) * 1, (P2 >= 0.5) * 1
LOW = (P >= 0.3) * 1
ID, NOISE, COIN = np.arange(N), RNG.random(N), RNG.integers(2, size=N)
AGE, SURE = RNG.integers(18, 90, N), np.maximum(P, 1 - P)
THREE = RNG.integers(3, size=N)
SHARES = RNG.dirichlet([1, 1, 1], N) / 2 + np.eye(3)[THREE] * NOISE[:, None]
SHARES /= SHARES.sum(axis=1, keepdims=True)
IRIS = np.array(["setosa", "versicolor", "virginica"])


def spelt(values, no="no", yes="yes"):
    return np.where(values, yes, no)


@pytest.fixture
def save(tmp_path):
    def saved(header, *columns):
        path = tmp_path / "my file.csv"
        pd.DataFrame(dict(zip(header.split(","), columns, strict=True))).to_csv(path, index=False)
        return path

    return saved


@pytest.fixture
def report(capsys):
    def run(*words):
        code = main(["report", *map(str, words), "--json"])
        out, err = capsys.readouterr()
        return json.loads(out) if code == 0 else err

    return run


# Each header, its columns, and the models that should be read from them.
PLAIN = {
    "y_true,y_pred": ([Y, F], {"y_pred": F}),
    "y_test,y_pred": ([Y, P], {"y_pred": P}),
    "y_true,y_pred,y_prob": ([Y, F, P], {"y_prob": P}),
    "actual,predicted,probability": ([Y, F, P], {"probability": P}),
    "trueLabel,predictedLabel": ([Y, F], {"predictedLabel": F}),
    "label,prob_0,prob_1": ([Y, 1 - P, P], {"prob_1": P}),
    "label,prob_0": ([Y, 1 - P], {"prob_0": P}),
    "label,pred_0,pred_1": ([Y, P, P2], {"pred_0": P, "pred_1": P2}),
    "id,target,oof,fold": ([ID, Y, P, ID % 5], {"oof": P}),
    "has_problem,score": ([Y, P], {"score": P}),
    "prediabetes,model_year,score": ([Y, 2000 + AGE, P], {"score": P}),
    "id,defaulted,logistic,boosting": ([ID, spelt(Y), P, P2], {"logistic": P, "boosting": P2}),
    "sick,a,b": ([Y, P, P2], {"a": P, "b": P2}),
    "label,old_model,new_model,age": ([Y, P, P2, AGE], {"old_model": P, "new_model": P2}),
    "y,lr_prob,lr_pred,rf_prob,rf_pred": ([Y, P, F, P2, F2], {"lr_prob": P, "rf_prob": P2}),
    "label,a_prob_0,a_prob_1,b_prob_0,b_prob_1": (
        [Y, 1 - P, P, 1 - P2, P2],
        {"a_prob_1": P, "b_prob_1": P2},
    ),
    "label,y_pred,y_prob": ([Y, F2, P], {"y_prob": P, "y_pred": F2}),
    "label,logit,prob": ([Y, Z, P], {"prob": P}),
    "label,credit_score,decision_function": ([Y, 600 + AGE, Z], {"decision_function": Z}),
    "label,age,risk": ([Y, AGE, Z], {"risk": Z}),
    "label,smoker,birth_weight,score": ([Y, COIN, AGE, P], {"score": P}),
    "label,prediction,score": ([Y, F, SURE], {"score": P}),
    "gold,label,score": ([Y, F, SURE], {"score": P}),
    "y_true,label": ([Y, F], {"label": F}),
    "label,weight,model,split,score": ([Y, [1] * N, ["a"] * N, ID % 5, P], {"score": P}),
    "y_true,y_pred,confidence": ([Y, F, 100 * SURE], {"confidence": P}),
    "y,prediction_label,prediction_score": (
        [Y, (P >= 0.3) * 1, np.where(P >= 0.3, P, 1 - P)],
        {"prediction_score": P},
    ),
    "y,y_prob,y_pred": ([Y, P, [1] * N], {"y_prob": P, "y_pred": [1] * N}),
    "label,logit_0,logit_1": ([Y, Z2, Z2 + Z], {"logit_1": 1 / (1 + np.exp(-Z))}),
    "Actual,Predicted,Probability_Malignant": ([Y, F, P], {"Probability_Malignant": P}),
    "y,Prob_Decision_Tree,Pred_Decision_Tree": ([Y, P, F], {"Prob_Decision_Tree": P}),
    "default,prob_no_default": ([Y, 1 - P], {"prob_no_default": P}),
    "true_0,true_1,pred_0,pred_1": ([1 - Y, Y, 1 - P, P], {"pred_1": P}),
    "label_id,pred_id": ([Y, F], {"pred_id": F}),
    "y,prediction": ([Y, [f"[{p}]" for p in P]], {"prediction": P}),
    "label,test": ([Y, Z], {"test": Z}),
    "correct,confidence": ([Y, P], {"confidence": P}),
    "flagged,score": ([Y, P], {"score": P}),
    "private,fake,predicted_fake": ([COIN, Y, F], {"predicted_fake": F}),
    "actual_tons,predicted_tons,actual_risky,risky_prob": ([Z, Z2, Y, P], {"risky_prob": P}),
    "actual_days,pred_days,actual_late,pred_late": ([AGE, AGE + Z, Y, F], {"pred_late": F}),
    "actual_cost,pred_cost,actual_high,model_year": ([Z2, Z, Y, AGE], {"pred_cost": Z}),
    "observed_rain,pred_rain,y_true,old_prob": ([AGE, P, Y, P2], {"pred_rain": P, "old_prob": P2}),
    "Obs,churn,pred": ([ID + 1, Y, P], {"pred": P}),
    "label,prob (%)": ([Y, P], {"prob (%)": P}),
    # tidymodels, caret, H2O, PyCaret and Spark.
    "id,.pred_no,.pred_yes,.row,.pred_class,churn,.config": (
        [[f"Fold{at % 5}" for at in ID], 1 - P, P, ID, spelt(F), spelt(Y), ["Model1"] * N],
        {".pred_yes": P},
    ),
    "pred,obs,No,Yes,rowIndex,mtry,Resample": (
        [spelt(F), spelt(Y), 1 - P, P, ID, [2] * N, ID % 5],
        {"Yes": P},
    ),
    "predict,p0,p1,response": ([F, 1 - P, P, Y], {"p1": P}),
    "age,ratio,bought,prediction_label,prediction_score": (
        [AGE, NOISE, Y, F, SURE],
        {"prediction_score": P},
    ),
    "label,rawPrediction,probability,prediction": (
        [Y * 1.0, [f"[{-z},{z}]" for z in Z], [f"[{1 - p},{p}]" for p in P], F * 1.0],
        {"probability[1]": P},
    ),
}


@pytest.mark.parametrize("header", PLAIN)
def test_the_usual_files_need_no_options(save, header):
    columns, expected = PLAIN[header]
    truth, models = read_predictions(save(header, *columns))
    assert truth.tolist() == Y.tolist() and not truth.attrs and truth.index.is_unique
    assert list(models) == list(expected)
    for name, values in expected.items():
        assert models[name].astype(float).tolist() == approx(values)


SPLIT = np.where(ID < 250, "train", "test")
# Each header, its columns, and the options of the command that the question should offer.
ASKED = {
    "cat,dog,p": ([COIN, Y, P], "--label dog"),
    "label,score": ([spelt(Y, "ok", "fraud"), P], "--positive fraud"),
    "y,score": ([Y + 1, P], "--positive 2"),
    "label,credit_score,f": ([Y, 600 + AGE, Z], "--score f"),
    "Patient ID,Age,NEWS2,Sepsis": ([ID, AGE, (2 * Z + 9).round(), Y], "--score NEWS2"),
    "Patient ID,Age,GCS,Died": ([ID, AGE, (9 - 2 * Z).round(), Y], "--score GCS --low-is-positive"),
    "age,default,Label,Score": ([AGE, Y, LOW, np.where(LOW, P, 1 - P)], "--label default"),
    "age,bought,Label,Score": ([AGE, Y + 1, F + 1, 100 * SURE], "--label bought --positive 1"),
    "label,sick,p": ([F, Y, P], "--label sick"),
    "class,P(cat),P(dog),P(bird)": (
        [THREE, *SHARES.T[[2, 0, 1]]],
        "--score P(dog) --score P(bird) --score P(cat)",
    ),
    "label,p_neg,p_neu,p_pos": (
        [THREE - 1, *SHARES.T],
        "--score p_neg --score p_neu --score p_pos",
    ),
    "class,logit_a,logit_b,logit_c": (
        [THREE, *np.log(SHARES.T)],
        "--score logit_a --score logit_b --score logit_c",
    ),
    "age,species,Label,Score": (
        [AGE, IRIS[THREE], IRIS[SHARES.argmax(axis=1)], SHARES.max(axis=1)],
        "--label species",
    ),
    "human_label,gpt4,confidence": (
        [IRIS[THREE], IRIS[SHARES.argmax(axis=1)], SHARES.max(axis=1)],
        "--label human_label",
    ),
    "y_true,score_false,score_true": ([Y, Z2 / 2 - Z, Z], "--score score_true"),
    "true_customer_type,label,prob": ([COIN, Y, P], "--label label"),
    "class,p_a,p_b,p_c": ([THREE, *(100 * SHARES.T)], "--score p_a --score p_b --score p_c"),
    "label,p0,p1,p2": ([(THREE == 1) * 1, *SHARES.T], "--score p1"),
    "label,prediction": (
        [np.where(ID < 10, -1, Y), F],
        "--where label=-1 --where label=0 --where label=1",
    ),
    "label,P(good)": ([spelt(Y, "fine", "poor"), 1 - P], "--positive fine"),
    "label,age,f": ([Y, AGE, P], "--score f"),
    "label,quality_score,prob": ([Y, NOISE, P], "--score prob"),
    "label,model_version,risk": ([Y, 1 + ID % 2, P], "--where model_version=1"),
    "label,split,score": ([Y, SPLIT, P], "--where split=test"),
    "label,part,score": ([Y, SPLIT, P], "--where part=test"),
    "label,is_train,score": ([Y, SPLIT == "train", P], "--where is_train=False"),
    "label,sample_weight,score": ([Y, AGE, P], "--ignore sample_weight"),
    "label,pred": ([spelt(Y, "good", "bad"), 1 - F], "--positive bad --flagged 0"),
    "Class,Survived,Predicted": ([THREE, Y, F], "--label Survived"),
    "Purchase,Label,Score": ([Y, F, SURE], "--label Purchase"),
    "y,prob_0,prob_1": ([spelt(Y, "a", "b"), 1 - P, P], "--score prob_1 --positive b"),
    "target,p": ([np.where(ID < 3, 2, Y), P], "--positive 1"),
    "truth,set,weight,p": (
        [spelt(Y, "a b", "-c"), SPLIT, AGE, P],
        "--positive=-c --where set=test --ignore weight",
    ),
}


@pytest.mark.parametrize("header", ASKED)
def test_a_question_offers_one_whole_command_that_works(save, report, header):
    columns, options = ASKED[header]
    path = save(header, *columns)
    said = report(path)
    offered = shlex.split(said.splitlines()[-1])
    assert offered == ["metrics-course", "report", str(path), *options.split(), "--json"]
    found = report(*offered[2:-1])
    assert "delete" not in said and found["rows"] in (50, 150, N)
    for model in found["models"].values():
        assert 0.7 < (model.get("roc_auc", {}).get("estimate") or model["accuracy"]["estimate"]) < 1
    with pytest.raises(ValueError, match="If the first of each is right, .*pass: ") as asked:
        read_predictions(path)
    assert len(eval(f"read_predictions(path, {str(asked.value).split('pass: ')[1]})")[0]) >= 50


def test_the_sure_name_is_the_truth(save, report):
    path = save("ground_truth,label,score", ["spam", "ham"] * 2, [1, 0, 0, 1], [0.9, 0.2, 0.4, 0.6])
    found = report(path, "--positive", "spam")
    assert (found["label"], found["models"]["score"]["roc_auc"]["estimate"]) == (
        "ground_truth",
        0.75,
    )


def test_models_in_rows_are_never_pooled(save, report):
    path = save("model,id,y_true,score", list("AABB"), [1, 2] * 2, [1, 0] * 2, [0.9, 0.1, 0.2, 0.8])
    assert "several models" in report(path, "--label", "y_true", "--score", "score")
    for name, area in (("A", 1), ("b", 0)):
        assert (
            report(path, "--where", f"MODEL={name}")["models"]["score"]["roc_auc"]["estimate"]
            == area
        )
    assert "No row has 'C'" in report(path, "--where", "model=C")


def test_where_keeps_those_rows_and_their_line_numbers(save):
    scores = np.where(SPLIT == "train", "", P.astype(str))
    truth, models = read_predictions(save("y,split,p", Y, SPLIT, scores), where={"split": "test"})
    assert (truth.tolist(), models.p.tolist()) == (Y[250:].tolist(), P[250:].tolist())
    scores[260] = "oops"
    with pytest.raises(ValueError, match="Line 262"):
        read_predictions(save("y,split,p", Y, SPLIT, scores), where="split=test")


def test_repeated_ids_get_estimates_and_no_intervals(save, report):
    path = save("patient_id,label,p_a,p_b", *(np.tile(column, 10) for column in (ID, Y, P, P2)))
    for found in (report(path), evaluate(*read_predictions(path)).to_dict()):
        area = found["models"]["p_a"]["roc_auc"]
        assert area == {"estimate": approx(sk.roc_auc_score(Y, P)), "low": None, "high": None}
        (pair,) = found["comparisons"]
        assert pair["winner"] is pair["difference"]["p_value"] is None
    assert report(path, "--ignore", "patient_id")["comparisons"][0]["winner"] == "p_a"


def test_the_files_own_predictions_set_the_threshold_and_the_side(save, report):
    path = save("y_true,y_pred,y_prob", Y, (P >= 0.3) * 1, P)
    for positive in (1, 0):
        model = report(path, "--positive", positive)["models"]["y_prob"]
        assert model["recall"]["estimate"] == sk.recall_score(Y, P >= 0.3, pos_label=positive)
        assert model["roc_auc"]["estimate"] == approx(sk.roc_auc_score(Y, P))
    assert report(path, "--threshold", 0.8)["models"]["y_prob"]["threshold"] == 0.8


def test_a_score_of_exactly_a_half_follows_the_files_own_prediction(save, report):
    path = save("y_true,y_prob,y_pred", [0, 0, 1, 1], [0.1, 0.5, 0.6, 0.9], [0, 0, 1, 1])
    assert report(path)["models"]["y_prob"]["confusion"]["fp"] == 0


def test_a_probability_named_for_the_other_class_is_turned(save):
    path = save("diagnosis,prob_benign", spelt(Y, "B", "M"), 1 - P)
    assert read_predictions(path, positive="M")[1].prob_benign.tolist() == approx(P)


def test_a_high_threshold_is_not_taken_for_confidence(save):
    high = 0.5 + P / 2
    assert read_predictions(save("y,pred,p", Y, F, high))[1].p.tolist() == approx(high)


def test_a_probability_just_over_1_is_still_one(save, report):
    model = report(save("label,p", Y, np.where(ID == 7, 1.0000001, P)))["models"]["p"]
    assert (model["kind"], model["threshold"]) == ("probabilities", 0.5)


def test_the_terminal_says_what_was_passed_over(save, capsys):
    assert main(["report", str(save("age,label,note,score", AGE, Y, ["a"] * N, P))]) == 0
    assert "Columns passed over: 'age', 'note'." in capsys.readouterr().out


MANY = {
    "y_true,y_pred": [THREE, SHARES.argmax(axis=1)],
    "label,gpt": [THREE - 1, SHARES.argmax(axis=1) - 1],
    "gold,answer": [
        np.take(["maybe", "no", "yes"], THREE),
        np.take(["maybe", "N", "Y"], SHARES.argmax(1)),
    ],
    "species,size,predicted,confidence": [
        *(IRIS[THREE], COIN, IRIS[SHARES.argmax(axis=1)], SHARES.max(axis=1))
    ],
    "true_class,pred,true_idx,pred_idx": [
        *(IRIS[THREE], IRIS[SHARES.argmax(axis=1)], THREE, SHARES.argmax(axis=1))
    ],
    "truth,p_setosa,p_versicolor,p_virginica": [IRIS[THREE], *SHARES.T],
}


@pytest.mark.parametrize("header", MANY)
def test_many_classes(save, report, header):
    path, predicted = save(header, *MANY[header]), SHARES.argmax(axis=1)
    for found in (report(path), evaluate(*read_predictions(path)).to_dict()):
        (model,) = found["models"].values()
        assert (found["rows"], len(found["classes"])) == (N, 3)
        assert model["accuracy"]["estimate"] == sk.accuracy_score(THREE, predicted)
        assert model["averages"]["macro"]["f1"] == approx(
            sk.f1_score(THREE, predicted, average="macro")
        )
    (model,) = report(path, "--positive", found["classes"][1])["models"].values()
    if ",p_" in header:
        assert model["roc_auc"]["estimate"] == approx(sk.roc_auc_score(THREE == 1, SHARES[:, 1]))
    else:
        assert model["f1"]["estimate"] == approx(sk.f1_score(THREE == 1, predicted == 1))


def test_names_are_found_in_any_letter_case(save):
    path = save("Outcome,guess,A,b", ["Fraud", "ok", "ok"], ["fraud", "FRAUD", "ok"], P[:3], Z[:3])
    truth, models = read_predictions(
        path, label="outcome", scores=["a", "B", "guess"], positive="FRAUD"
    )
    assert (truth.tolist(), models.guess.tolist()) == ([True, False, False], [True, True, False])
    assert list(models) == ["A", "b", "guess"]
    with pytest.raises(ValueError, match="'frod' is not among the classes"):
        read_predictions(path, positive="frod")
    with pytest.raises(ValueError, match="No column is called 'c'. There are 'Outcome'"):
        read_predictions(path, label="c")
    with pytest.raises(ValueError, match="no column of true classes"):
        read_predictions(save("y_pred,score", F, P))


DAYS = np.where(Y, AGE % 9 + 1, 0)
# Each header, its columns, and what is said. No command would make sense, so none is offered.
UNANSWERABLE = {
    "payment_type,actual_delay_days,late_probability,predicted_is_late": (
        [COIN, DAYS, P, F],
        "Which column holds the true classes.*'actual_delay_days' is named like the truth",
    ),
    "pays_cash,actual_delay_days,late_probability": ([F2, DAYS, P], "Which column holds the true"),
    "sex,age,score": (
        [COIN, AGE, P],
        "true classes, if any does.*no model would clearly beat guessing",
    ),
    "tank,Class,Predicted_Class": ([25 + 25 * COIN, THREE, 1 + COIN], "first: Class; tank"),
    "actual_cost,actual_high": ([Z, Y], "no column of scores or predictions"),
    "label,smoker,score": ([COIN, ID % 2, P], "Likeliest first: label; smoker"),
    "Actual,Predicted": ([[1, 5, 12, 30], [1.24, 4.1, 13.7, 26.2]], "looks like regression"),
    "y_true,y_pred": ([Z, Z2], "looks like regression"),
    "y,y_hat": ([AGE * 100, AGE * 100 + ID % 7], "looks like regression"),
    "sex,age,Label,Score": ([COIN, AGE, F, P], "first: sex; Label"),
    "note,decided,p": ([IRIS[THREE], F, P], "'decided' may be a model's decisions"),
    "graduate,target_dropout,dropout_proba": ([Y, COIN, P], "first: target_dropout; graduate"),
    "Actual,Predicted,Fraud_Probability": ([["ok"] * N, ["ok"] * N, P / 2], "of one class"),
    "target,prediction": ([Z, Z2], "looks like regression"),
    "label,confidence": ([ID % 40, (ID % 40 + 1) / 41], "No column is named as a prediction"),
    "label,scores,AI_label": ([THREE, SHARES.max(1), SHARES.argmax(1)], "first: label; AI_label"),
    "label,prediction": ([[-1] * N, F], "seem to have no labels"),
    "label,pred": ([[-100] * N, THREE], "seem to have no labels"),
    "label,score": ([[-1] * N, P], "seem to have no labels"),
    "gold,prediction": ([["unknown"] * N, spelt(F)], "seem to have no labels"),
}


@pytest.mark.parametrize("header", UNANSWERABLE)
def test_no_command_is_offered_if_its_result_would_be_nonsense(save, report, header):
    columns, cause = UNANSWERABLE[header]
    said = report(save(header, *columns))
    assert re.search(cause, said, re.S) and "metrics-course report" not in said


@pytest.mark.parametrize(
    ("header", "asked", "label"),
    [
        ('"","X1","X1","test$label_final"', "first: test$label_final;", "test$label_final"),
        ('"","p","p_binary",""', "gives no name to (column 4)", "(column 4)"),
    ],
)
def test_rs_odd_headers(tmp_path, report, header, asked, label):
    rows = (f'"{at + 1}",{P[at]},{F[at]},{Y[at]}' for at in ID)
    (path := tmp_path / "r.csv").write_text("\n".join([header, *rows]))
    said = report(path)
    found = report(*shlex.split(said.splitlines()[-1])[2:-1])
    first = next(iter(found["models"].values()))
    assert asked in said and found["label"] == label
    assert first["roc_auc"]["estimate"] == approx(sk.roc_auc_score(Y, P))


def test_letters_are_not_booleans_among_other_classes(save, report):
    path = save("y_true,y_pred", list("01NYAB") * 2, list("NY01AB") * 2)
    found = report(path)
    assert (len(found["classes"]), found["models"]["y_pred"]["accuracy"]["estimate"]) == (6, 1 / 3)
    found = report(save("y_true,y_pred", ["\u00e9", "e\u0301", "a", "b"], ["e\u0301"] * 4))
    assert found["classes"] == ["a", "b", "é"] and found["models"]["y_pred"]["unlisted"] == 0
    assert (
        report(save("y_true,y_pred", spelt(Y), Y == 1))["models"]["y_pred"]["f1"]["estimate"] == 1
    )


@pytest.mark.parametrize("unsure", ["unsure", "-1"])
def test_an_answer_that_is_no_class_is_counted_and_is_never_right(save, unsure):
    gold, said = ["yes", "yes", "no", "no", "no"], ["yes", unsure, "no", unsure, "no"]
    from_file = evaluate(read_predictions(save("gold,prediction", gold, said)))
    for result in (from_file, evaluate(gold, {"prediction": said}, positive="yes")):
        assert result.to_dict()["models"]["prediction"]["confusion"] == {
            "tp": 1,
            "fn": 1,
            "fp": 1,
            "tn": 2,
        }
        assert "gives 2 answers that are none" in str(result).partition("no model (")[0]
    gold, said = (
        IRIS[THREE],
        np.where(ID < 5, [f"{unsure} {at}" for at in ID], IRIS[SHARES.argmax(1)]),
    )
    for result in (
        evaluate(read_predictions(save("gold,pred", gold, said))),
        evaluate(gold, {"pred": said}),
    ):
        model = result.to_dict()["models"]["pred"]
        assert (model["unlisted"], list(model["classes"])) == (5, list(IRIS))
        assert model["accuracy"]["estimate"] == sk.accuracy_score(gold, said)
        for average in ("macro", "weighted"):
            assert model["averages"][average]["f1"] == approx(
                sk.f1_score(gold, said, labels=IRIS, average=average)
            )


EVERY_FILE = {header: columns for header, (columns, _) in PLAIN.items()} | MANY


@pytest.mark.parametrize("header", EVERY_FILE)
def test_one_path_and_reading_twice_changes_nothing(save, report, header):
    path = save(header, *EVERY_FILE[header])
    predictions = read_predictions(path)
    assert evaluate(predictions).to_dict() == report(path)
    form = upload_predictions()
    form.load({"name": path.name, "size": 1}, [path.read_bytes()])
    for _ in range(2):
        assert str(evaluate(form.predictions())) == str(evaluate(predictions))
    with pytest.raises(ValueError, match="read-only"):
        predictions.models[0].values[0] = predictions.models[0].values[1]


def test_unsure_is_no_class_even_from_a_model_that_never_says_no(save, report):
    model = report(save("gold,prediction", spelt(Y), spelt(F, "unsure")))["models"]["prediction"]
    assert (model["unlisted"], model["confusion"]["tn"]) == (N - F.sum(), 0)


@pytest.mark.parametrize("name", ["pred", "bert", "AI_label"])
def test_a_model_may_give_a_class_number_that_no_row_has(save, report, name):
    gold = 1000 + ID % 30
    said = np.where(ID < 20, 2000 + ID, gold)
    named = ["--score", name] * (name == "AI_label")  # It could as well be a second truth.
    model = report(save(f"gold,conf,{name}", gold, P, said), *named)["models"][name]
    assert (model["unlisted"], model["accuracy"]["estimate"]) == (20, sk.accuracy_score(gold, said))


def test_a_whole_number_named_after_a_model_is_not_always_a_class(save, report):
    found = report(save("gold,pred,tree_count", THREE, SHARES.argmax(axis=1), ID % 4))
    assert list(found["models"]) == ["pred"]


def test_a_copy_of_the_truth_is_not_taken_for_a_model(save, report):
    assert "Which class" in report(save("y_true,label_id,confidence", THREE, THREE, P))


@pytest.mark.parametrize("flags", [F, F * 0])
def test_a_confidence_of_one_half_does_not_change_the_files_decisions(save, report, flags):
    confidence = np.where((ID % 3 == 0) & (flags == 0), 0.5, SURE)
    models = report(save("true,pred,confidence", Y, flags, confidence))["models"]
    counts = list(models.values())[-1]["confusion"]
    assert (counts["tp"], counts["fp"]) == ((flags * Y).sum(), (flags * (1 - Y)).sum())


@pytest.mark.parametrize("truth", [Y, THREE])
def test_no_command_is_offered_for_too_many_models(save, report, truth):
    header = ",".join(["true_a", "true_b", *(f"pred_{name}" for name in "cdefghijklmno")])
    said = report(save(header, truth, truth[::-1], *[np.where(ID < 9, 0, truth)] * 13))
    assert "the limit is 12" in said and "metrics-course report" not in said
