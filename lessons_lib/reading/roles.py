"""What a column's name suggests. Only whole words count: `prediabetes` is no prediction."""

import re
from typing import NamedTuple

# Each role's sure words, then its weak ones. Any sure word beats any weak one, and otherwise the
# earlier role wins. A column gets its role only if its values fit too.
ROLES = {
    "probability": (
        "prob probs proba probas probability probabilities phat yprob yproba oof posterior",
        "p chance likelihood",
    ),
    "model's name": (
        "",
        "model logistic logreg lr lasso ridge boosting gbm xgb xgboost lgbm lightgbm catboost "
        "forest rf tree trees decisiontree svm svc knn bayes nb mlp nn "
        "bert ensemble baseline",
    ),
    "score": ("logit logits logodds decision yscore", "score scores risk odds margin output"),
    "confidence": ("", "confidence conf certainty"),
    "class": (
        "pred preds predict predicted prediction predictions ypred yhat hat estimate guess",
        "flagged",
    ),
    "truth": (
        "true truth ytrue ytest groundtruth truelabel actual actuals gold obs observed reference",
        "label labels class classes target targets y outcome response",
    ),
}
# These roles say something about a row. They need the last word, so `model_year` has none.
ENDINGS = {
    "weight": r"((sample|case|class|row|instance|obs|survey) )?(weights?|wts?)",
    "subset": r"(.* )?(split|set|subset|dataset|partition|phase|stage)( name| type)?"
    r"|(is )?(train|training|test|holdout)",
    "model": r"(.* )?(model|algorithm|algo|classifier|estimator|learner|config|wflow|checkpoint)"
    r"( name| id| type| version)?|method|run( id)?|experiment( id)?",
    "bookkeeping": r"(.* )?(fold|resample|time|timestamp|date|threshold|seed|epoch)"
    r"( id)?|.+ correct|unnamed \d+|index|idx|level 0|",
    "id": r"(?!.*(label|class|target|true|pred\w*) id)(.* )?(id|uuid)"
    r"|row( index)?|patient|subject|customer",
}
FILLERS = {"of", "is", "for", "value", "function", "pct", "percent", "x", "ground"}
WORDS = {role: (set(sure.split()), set(weak.split())) for role, (sure, weak) in ROLES.items()}
NOT_OWN = FILLERS.union(*(a | b for role, (a, b) in WORDS.items() if role != "model's name"))
OUTPUTS = ("probability", "model's name", "score", "confidence", "class")


class Role(NamedTuple):
    """`stem` is what is left of the name without its role's words: `rf` in `rf_prob`."""

    kind: str
    sure: bool
    stem: tuple[str, ...]


def words(name: str) -> list[str]:
    """A name split at punctuation, at digits and at camelCase."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()
    spaced = re.sub(r"\by[\W_](test|val|valid)(?![a-z])", "ytest", spaced)
    spaced = re.sub(r"(log|decision)[\W_](?=odds|tree)", r"\1", spaced)
    return re.findall(r"\d+|[^\W\d_]+", spaced)


def stem_of(parts: list[str]) -> tuple[str, ...]:
    return tuple(word for word in parts if word not in NOT_OWN)


def role_of(name: str, holds_fractions: bool) -> Role:
    """A column called `old_model` names each row's model, unless it holds that model's scores."""
    parts = words(name)
    for kind, ending in ENDINGS.items():
        if re.fullmatch(ending, " ".join(parts)) and not (
            kind in ("model", "subset") and holds_fractions
        ):
            return Role(kind, True, ())
    for sure in (True, False):
        for kind, (sure_words, weak_words) in WORDS.items():
            if (sure_words if sure else weak_words) & set(parts):
                return Role(kind, sure, stem_of(parts))
    return Role("", False, tuple(parts))


def says_percent(name: str) -> bool:
    return "%" in name or bool({"pct", "percent"} & set(words(name)))
