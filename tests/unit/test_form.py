"""The upload form's choices, made as a user makes them."""

import pandas as pd
import pytest

from lessons_lib import upload_predictions
from tests.unit.test_columns import AGE, COIN, IRIS, P2, SHARES, SPLIT, THREE, F, P, Y, spelt


@pytest.fixture
def form():
    return upload_predictions()


def load(form, header, *columns):
    text = pd.DataFrame(dict(zip(header.split(","), columns, strict=True))).to_csv(index=False)
    form.attempt(lambda: form.load({"name": "a.csv", "size": 1}, [text.encode()]))


def boxes(form):
    return {button.description: button for button in form.models.children}


def ticked(form):
    return [name for name, box in boxes(form).items() if box.value]


def answer(form, label, at=0):
    form.questions.children[at].children[1].label = label


def shown(form):
    form.button.click()
    texts = (output["data"]["text/plain"] for output in form.output.outputs)
    return " ".join(" ".join(texts).split()) or form.message.value


def test_one_choice_leaves_the_others_alone_or_says_why_not(form):
    load(form, "label,age,other,split,p_a,p_b", Y, AGE, COIN, SPLIT, P, P2)
    answer(form, "only split=test")
    boxes(form)["p_a"].value, form.positive.value = False, "0"
    form.label.value = "other"
    assert (ticked(form), form.positive.value) == (["p_b"], "0")
    assert all(part in shown(form) for part in ('truth is in "other"', "of 50 rows"))
    form.label.value = "age"
    assert "Positive is reset" in form.message.value and ticked(form) == ["p_b"]


def test_nothing_carries_over_to_the_next_file(form):
    load(form, "label,split,p_a,p_b", Y, SPLIT, P, P2)
    answer(form, "only split=test")
    boxes(form)["p_a"].value, form.threshold.value, form.low.value = False, "0.2", True
    load(form, "label,split,p_a,p_b", Y, SPLIT, P, P2)
    assert (form.threshold.value, form.low.value) == ("", False)
    assert "Answer the question" in shown(form)
    answer(form, "all the rows together")
    assert ticked(form) == ["p_a", "p_b"]


@pytest.mark.parametrize("touch_the_models", [False, True])
def test_each_positive_class_gets_its_own_probability(form, touch_the_models):
    load(form, "truth,p_setosa,p_versicolor,p_virginica", IRIS[THREE], *SHARES.T)
    if touch_the_models:
        boxes(form)["p_setosa"].value = False
    for name in IRIS:
        form.positive.value = name
        assert ticked(form) == [f"p_{name}"] and f'"p_{name}" finds' in shown(form)
    form.positive.label = "every class"
    assert "weakest class by recall" in shown(form)


def test_an_answer_about_one_class_is_not_used_for_another(form):
    load(form, "label,pred", spelt(Y, "good", "bad"), F)
    for positive, flagged in (("bad", "1"), ("good", "0")):
        form.positive.value = positive
        assert "Answer the question" in shown(form)
        answer(form, flagged)
        assert f"{(Y == F).mean():.1%}" in shown(form)


def test_a_threshold_of_30_is_questioned_and_30_percent_is_not(form):
    load(form, "label,p", Y, P)
    form.threshold.value = "30"
    assert "For 30%, write 0.3" in shown(form)
    form.threshold.value = "30%"
    assert "scores of 0.3 or more" in shown(form)


def test_probabilities_out_of_order_are_asked_about_even_when_they_are_all_chosen(form):
    load(form, "class,P(cat),P(dog),P(bird)", THREE, *SHARES.T[[2, 0, 1]])
    for name in ("P(cat)", "P(dog)", "P(bird)"):
        boxes(form)[name].value = True
    assert "Answer the question" in shown(form)
    answer(form, "0 is P(dog), 1 is P(bird), 2 is P(cat)")
    assert f"right on {(SHARES.argmax(axis=1) == THREE).sum()} of 300" in shown(form)
    form.positive.value = "1"
    assert "Answer the question" in shown(form)
    answer(form, "P(bird)")
    assert ticked(form) == ["P(bird)"]
