"""Which columns hold the models' outputs."""

import numpy as np

from lessons_lib.metrics.inputs import MOST_MODELS, listed
from lessons_lib.predictions import Output
from lessons_lib.reading.evidence import association
from lessons_lib.reading.families import (
    Family,
    check_are_rivals,
    class_in_name,
    families,
    family_from,
    is_logit,
    probabilities,
    unnamed_group,
)
from lessons_lib.reading.outputs import (
    from_confidence,
    holds_classes,
    read_classes,
    turned,
    with_threshold,
)
from lessons_lib.reading.questions import Options, Question, Reading
from lessons_lib.reading.roles import OUTPUTS, says_percent
from lessons_lib.reading.table import Column
from lessons_lib.reading.truth import MANY, REGRESSION, WEAK, Truth, rank, which_class


def check_count(columns: list[Column]) -> None:
    if len(columns) > MOST_MODELS:
        raise ValueError(
            f"{len(columns):,} columns could be models ({listed([c.name for c in columns], 3)}), "
            f"and the limit is {MOST_MODELS}. Name the ones that you want."
        )


def predictions_among(columns: list[Column], truth: Truth) -> list[Column]:
    """Beside another column that is the truth, a plain `label` is what a model said."""
    found = [
        c for c in columns if c.role.kind in ("class", "model's name") and holds_classes(c, truth)
    ]
    # Beside `pred`, `pred_idx` is the same thing in another coding.
    alike = [
        c for c in found if (own := truth.classes_in(c)) and {*own.keys} & {*truth.classes.keys}
    ]
    return alike or found or [c for c in columns if rank(c) == WEAK and holds_classes(c, truth)]


def which_scores(columns: list[Column], truth: Truth) -> Question:
    """The best guess has a sure name, or holds shares, or follows the truth most closely."""
    columns = sorted(
        columns,
        key=lambda c: (
            c.role.kind not in OUTPUTS or not c.role.sure,
            not (c.may_be_shares and c.has_fractions),
            -association(truth.classes, c),
        ),
    )
    answers = {column.name: Options(scores=(column.name,)) for column in columns}
    return Question(
        "Which column holds a model's output? You can name several.", answers, "Models", True
    )


def pick_scores(numeric: list[Column], has_rivals: bool) -> tuple[list[Column], list[Column]]:
    """The columns of scores, and those in doubt. `has_rivals` says that others are models."""
    shares = [c for c in numeric if c.may_be_shares]
    named = [c for c in numeric if c.role.kind in OUTPUTS]
    named = [c for c in named if c in shares or c.role.kind != "model's name"]
    if sure := [c for c in named if c.role.sure]:
        # A logit says nothing more than the probability of the same name.
        stems = {c.role.stem for c in sure if c in shares}
        found = [c for c in sure if c in shares or c.role.stem not in stems]
        return found, [c for c in named if c in shares and c not in sure and c.role.stem]
    if found := [c for c in named if c in shares]:
        rivals = shares
    elif found := [c for c in named if not c.role.stem][:1]:
        rivals = [c for c in named if not c.role.stem] + shares
    elif has_rivals:
        return [], []
    else:  # A name such as credit_score is as often a model's input as its output.
        found, rivals = named[:1] or shares or numeric[:1], numeric
    return found, [c for c in rivals if c not in found]


def pick_columns(rest: list[Column], has_families: bool, truth: Truth) -> list[Column]:
    """The columns to report for two classes, among those that are in no family."""
    predicted = predictions_among(rest, truth)
    # Whole numbers beside the predictions are the same classes, coded.
    codes = [c for c in rest if predicted and c.role.kind == "class" and c.classes]
    numeric = [c for c in rest if c.is_numeric and c not in predicted + codes and rank(c) < WEAK]
    unnamed = []
    if not (has_families or predicted or any(c.role.kind in OUTPUTS for c in numeric)):
        unnamed = [c for c in rest if holds_classes(c, truth)]
    numeric = [c for c in numeric if c not in unnamed]
    # A feature of 0s and 1s is no probability.
    varied = [c for c in numeric if c.role.kind or len(set(c.top)) > 2 or c.has_fractions]
    numeric = varied if varied or unnamed else numeric
    if unnamed and (numeric or len(unnamed) > 1):
        raise which_scores(numeric + unnamed, truth)
    found, doubtful = pick_scores(numeric, has_families or bool(predicted))
    check_count(found)
    check_are_rivals(found, truth)
    if doubtful:
        raise which_scores(found + doubtful, truth)
    return found + predicted + unnamed


def two_classes(
    columns: list[Column], named: list[Column], truth: Truth, reading: Reading
) -> list[Output]:
    """`named` holds the columns that the caller asked for, if any."""
    whole, positive = families(columns, truth), str(truth.positive)
    homes = {column: stem for stem, members in whole.items() for column in members.values()}
    if named:  # Any column of a family stands for its model.
        chosen = list(dict.fromkeys(whole[homes[c]][positive] if c in homes else c for c in named))
        check_are_rivals([c for c in chosen if c not in homes and c.has_fractions], truth)
    else:
        rest = [c for c in columns if c not in homes and c.role.kind in ("", "truth", *OUTPUTS)]
        chosen = [members[positive] for members in whole.values()]
        chosen += pick_columns(rest, bool(whole), truth)
    if not chosen:
        raise ValueError(
            f"There is no column of scores or predictions beside {truth.column.name!r}."
        )
    scored = [c for c in chosen if c in homes or not holds_classes(c, truth)]
    outputs = [c for c in columns if c.has_fractions and c.role.kind in OUTPUTS]
    partners = {c.role.stem: c for c in predictions_among(columns, truth)[::-1] if c not in named}
    models = {}
    for column in scored:
        scores, about, stem = Output(column.name, column.numbers), None, column.role.stem
        if column in homes:
            about, stem = positive, homes[column]
            scores = Output(column.name, probabilities(whole[stem])[positive])
            if is_logit(column):
                reading.notes.append(
                    f'"{column.name}" and the other logits are turned into a probability.'
                )
        elif outputs == [column] and column.role.kind in ("probability", "class"):
            # Alone, prob_0 is about class 0. Beside prob_1 and prob_2, it may be the first model.
            about, stem = class_in_name(column, truth) or (None, stem)
        if says_percent(column.name) and column.may_be_shares:
            how = (
                "percentages" if column.in_percent else "shares from 0 to 1, since none is above 1"
            )
            reading.notes.append(f'"{column.name}" is read as {how}.')
        partner = partners.get(stem) or (partners.get(()) if len(scored) == 1 else None)
        if about not in (None, positive):
            if len(truth.classes.keys) > 2:
                raise ValueError(
                    f"Column {column.name!r} is about another class than the positive."
                )
            scores = turned(scores, reading)
        elif partner:
            if not about:
                scores = from_confidence(column, partner, truth, reading) or scores
            are_flags = scores.values.dtype == bool
            if found := scores if are_flags else with_threshold(scores, partner, truth, reading):
                scores = found
                reading.used.add(partner.name)
        models[column] = scores
    for column in chosen:
        is_spare = rank(column) == WEAK and scored and not named
        if column not in scored and column.name not in reading.used and not is_spare:
            models[column] = read_classes(column, truth, reading)
    return [models[column] for column in chosen if column in models]


def likeliest_class(members: Family, truth: Truth) -> Output:
    best = np.argmax([members[key].numbers for key in truth.classes.keys], axis=0)
    columns = tuple(column.name for column in members.values())
    name = f"highest of {listed(columns, 2)}".replace("'", "")
    return Output(name, np.array(truth.classes.names, dtype=object)[best], columns=columns)


def many_classes(
    columns: list[Column], named: list[Column], truth: Truth, reading: Reading
) -> list[Output]:
    """Each model's predicted classes, or else the class to which it gives most probability."""
    whole = list(families(columns, truth).values())
    chosen = named or predictions_among(columns, truth) or [c for f in whole for c in f.values()]
    whole = [family for family in whole if set(chosen) & set(family.values())]
    if not whole and (group := unnamed_group(chosen or columns, truth)):
        whole = [family_from(group, truth, bool(named))]
    if not chosen:
        chosen = [c for c in columns if not c.role.kind and holds_classes(c, truth)]
        if len(chosen) > 1:
            raise which_scores(chosen, truth)
    rest = [c for c in chosen if not any(c in family.values() for family in whole)]
    if chosen and all(holds_classes(column, truth) for column in rest):
        models = [read_classes(column, truth, reading) for column in rest]
        return models + [likeliest_class(family, truth) for family in whole]

    found = truth.classes
    outputs = named or [c for c in columns if c.role.kind in OUTPUTS] or columns
    score = next((c for c in outputs if c.is_numeric), None)
    may_be_amounts = truth.column.is_numeric and len(found.keys) > MANY
    if not score or (may_be_amounts and score.may_be_shares and score.role.kind != "class"):
        raise ValueError(
            f"No column is named as a prediction of the {len(found.keys):,} classes in "
            f"{truth.column.name!r}. If there is one, give it as the model's column."
        )
    gives_amounts = score.role.kind in ("class", "") and not score.may_be_shares
    if may_be_amounts or (truth.column.is_numeric and gives_amounts):
        raise ValueError(REGRESSION.format(truth.column.name))
    rarest = int(found.sizes.argmin())
    line = truth.column.line(int((found.codes == rarest).argmax()))
    why = (
        f"One score can stand for only one of {len(found.keys)} classes. (The rarest, "
        f"{found.names[rarest]!r}, is first on line {line}, in case it is a slip.) "
    )
    raise which_class(truth, [score], why)
