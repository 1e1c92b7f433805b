"""Which columns hold the models' outputs."""

from collections import defaultdict

import numpy as np

from lessons_lib.metrics.inputs import MOST_MODELS, add_up_to_one, listed
from lessons_lib.reading.outputs import (
    Output,
    class_in_name,
    class_names,
    flags,
    from_confidence,
    holds_classes,
    turned,
    with_threshold,
)
from lessons_lib.reading.questions import Options, Reading
from lessons_lib.reading.roles import OUTPUTS, words
from lessons_lib.reading.table import Column
from lessons_lib.reading.truth import Truth, ask_positive, rank

Family = dict[str, Column]  # One model's probability of each class, by the class's key.


def check_count(columns: list[Column]) -> None:
    if len(columns) > MOST_MODELS:
        raise ValueError(
            f"{len(columns):,} columns could be models ({listed([c.name for c in columns], 3)}), "
            f"and the limit is {MOST_MODELS}. Name the ones that you want."
        )


def is_logit(column: Column) -> bool:
    return column.is_numeric and bool({"logit", "logits"} & set(words(column.name)))


def families(columns: list[Column], truth: Truth) -> dict[tuple[str, ...], Family]:
    """Columns such as `prob_0` and `prob_1`, by the rest of their name, if they add up to 1."""
    found: dict[tuple[str, ...], Family] = defaultdict(dict)
    for column in columns:
        if (column.may_be_shares or is_logit(column)) and (named := class_in_name(column, truth)):
            found[named[1]][named[0]] = column
    whole = {s: f for s, f in found.items() if len(f) == len(truth.classes.keys) > 1}
    truth.column.table.load(column for family in whole.values() for column in family.values())
    for family in whole.values():
        if all(map(is_logit, family.values())):  # Only their differences mean anything.
            logits = np.array([column.numbers for column in family.values()])
            odds = np.exp(logits - logits.max(axis=0))
            for column, own in zip(family.values(), odds, strict=True):
                column.numbers = own / odds.sum(axis=0)
    return {s: f for s, f in whole.items() if add_up_to_one([c.numbers for c in f.values()])}


def predictions_among(columns: list[Column], truth: Truth) -> list[Column]:
    """Beside a column that is surely the truth, a plain `label` is what a model said."""
    named = [c for c in columns if c.role.kind in ("class", "model's name") and not c.has_fractions]
    truth.column.table.load(named)
    spare = [c for c in columns if rank(c) == 1]
    found = [c for c in named if holds_classes(c, truth)]
    # Beside `pred`, `pred_idx` is the same thing in another coding.
    found = [c for c in found if c.classes and {*c.classes.keys} & {*truth.classes.keys}] or found
    return found or [c for c in spare if holds_classes(c, truth)]


def ask_scores(columns: list[Column], reading: Reading, why: str = "") -> list[Column]:
    answers = {column.name: Options(scores=(column.name,)) for column in columns}
    reading.ask(f"{why}Which column holds a model's output? You can name several.", answers)
    return columns[:1]


def pick_scores(numeric: list[Column], has_rivals: bool, reading: Reading) -> list[Column]:
    """`has_rivals` says that some other columns are known to be models' outputs."""
    named = [c for c in numeric if c.role.kind in OUTPUTS]
    named = [c for c in named if c.may_be_shares or c.role.kind != "model's name"]
    shares = [c for c in numeric if c.may_be_shares]
    sure = [c for c in named if c.role.sure]
    if sure:
        # A logit says nothing more than the probability of the same name.
        stems = {c.role.stem for c in sure if c in shares}
        found = [c for c in sure if c in shares or c.role.stem not in stems]
        doubtful = [c for c in named if c in shares and c not in sure and c.role.stem]
    elif found := [c for c in named if c in shares]:
        doubtful = [c for c in shares if c not in found]
    elif named:  # Such as credit_score, which is as often a model's input as its output.
        found = sorted(named, key=lambda column: bool(column.role.stem))[:1]
        rivals = numeric if found[0].role.stem else [c for c in named if not c.role.stem] + shares
        doubtful = [c for c in rivals if c not in found]
        if has_rivals and found[0].role.stem:
            return []
    elif has_rivals:
        return []
    else:
        found = shares or numeric[:1]
        doubtful = [c for c in numeric if c not in found]
    check_count(found)
    if doubtful:
        likely = sorted(found + doubtful, key=lambda c: (c not in sure, c not in shares))
        return ask_scores(likely, reading)
    if found:
        found[0].table.load(found)
    for at, column in enumerate(found):
        if pair := [c for c in found[:at] if add_up_to_one([c.numbers, column.numbers])]:
            why = f"{pair[0].name!r} and {column.name!r} are the two sides of one model. "
            return ask_scores([column, *pair], reading, why)
    return found


def pick_columns(
    columns: list[Column], whole: list[Family], truth: Truth, reading: Reading
) -> list[Column]:
    """The columns to report, with one standing for each family."""
    members = [column for family in whole for column in family.values()]
    rest = [c for c in columns if c not in members and c.role.kind in ("", "truth", *OUTPUTS)]
    predicted = predictions_among(rest, truth)
    if truth.positive is None:
        return predicted or [next(iter(family.values())) for family in whole]
    # Whole numbers beside the predictions are the same classes, coded.
    codes = [c for c in rest if predicted and c.role.kind == "class" and c.classes]
    numeric = [c for c in rest if c.is_numeric and c not in predicted + codes and not rank(c)]
    unnamed = []
    if not (whole or predicted or any(c.role.kind in OUTPUTS for c in numeric)):
        few = [c for c in rest if not c.has_fractions and len(set(c.top)) <= 20]
        truth.column.table.load(few)
        unnamed = [c for c in few if holds_classes(c, truth)]
    numeric = [c for c in numeric if c not in unnamed]
    # A feature of 0s and 1s is no probability.
    numeric = [c for c in numeric if c.role.kind or len(set(c.top)) > 2 or c.has_fractions] or [
        c for c in numeric if not unnamed
    ]
    if unnamed and (numeric or len(unnamed) > 1):
        return ask_scores(numeric + unnamed, reading)
    chosen = [family[truth.positive] for family in whole]
    return chosen + pick_scores(numeric, bool(whole or predicted), reading) + predicted + unnamed


def read_scores(
    column: Column, about: str | None, partner: Column | None, truth: Truth, reading: Reading
) -> Output:
    """`about` is the class that the column's name gives; `partner`, its predicted classes."""
    if about is not None and is_logit(column):
        reading.notes.append(f'"{column.name}" and the other logits are turned into a probability.')
    if column.in_percent:
        reading.notes.append(f'"{column.name}" is read as percentages.')
    if about not in (None, truth.positive):
        if len(truth.classes.keys) > 2:
            raise ValueError(f"Column {column.name!r} is about another class than the positive.")
        return Output(turned(column, reading))
    if partner:
        found = None if about else from_confidence(column, partner, truth, reading)
        if found := found or with_threshold(column, partner, truth, reading):
            reading.used.add(partner.name)
            return found
    return Output(column.numbers)


def read_models(
    columns: list[Column], named: list[Column], truth: Truth, reading: Reading
) -> dict[str, Output]:
    """`named` holds the columns that the caller asked for, if any."""
    whole = families(columns, truth)
    chosen = named or pick_columns(columns, list(whole.values()), truth, reading)
    if truth.positive is None:
        return many_classes(chosen, columns, list(whole.values()), truth, reading)
    if not chosen:
        raise ValueError(
            f"There is no column of scores or predictions beside {truth.column.name!r}."
        )
    truth.column.table.load(chosen)
    known = {c: (key, stem) for stem, family in whole.items() for key, c in family.items()}
    scored = [c for c in chosen if c in known or not holds_classes(c, truth)]
    outputs = [c for c in columns if c.has_fractions and c.role.kind in OUTPUTS]
    if len(outputs) == 1 and outputs[0].role.kind in ("probability", "class"):
        # Alone, prob_0 is about class 0. Beside prob_1 and prob_2, it may be the first model.
        known |= {outputs[0]: said} if (said := class_in_name(outputs[0], truth)) else {}
    partners = {c.role.stem: c for c in predictions_among(columns, truth)[::-1] if c not in named}
    models = {}
    for column in scored:
        about, stem = known.get(column, (None, column.role.stem))
        partner = partners.get(stem) or (partners.get(()) if len(scored) == 1 else None)
        models[column] = read_scores(column, about, partner, truth, reading)
    for column in chosen:
        is_spare = rank(column) == 1 and scored and not named
        if column not in scored and column.name not in reading.used and not is_spare:
            models[column] = Output(flags(column, truth, reading))
    reading.used.update(column.name for column in models)
    return {column.name: models[column] for column in chosen if column in models}


def many_classes(
    chosen: list[Column], columns: list[Column], whole: list[Family], truth: Truth, reading: Reading
) -> dict[str, Output]:
    """Each model's predicted classes, or else the class to which it gives most probability."""
    if not chosen:
        chosen = [c for c in columns if not c.role.kind and holds_classes(c, truth)]
        chosen = ask_scores(chosen, reading) if len(chosen) > 1 else chosen
    models = {}
    for column in chosen:
        if family := next((f for f in whole if column in f.values()), None):
            best = np.argmax([family[key].numbers for key in truth.classes.keys], axis=0)
            name = f"highest of {listed([c.name for c in family.values()], 2)}".replace("'", "")
            models[name] = Output(np.array(truth.classes.names, dtype=object)[best])
            reading.used.update(member.name for member in family.values())
        elif holds_classes(column, truth):
            models[column.name] = Output(class_names(column, truth))
    reading.used.update(models)
    if not models or len(models) < len(reading.options.scores):
        rarest = int(truth.classes.sizes.argmin())
        line = truth.column.table.line(int((truth.classes.codes == rarest).argmax()))
        why = (
            f"One score can stand for only one of {len(truth.classes.keys)} classes. (The rarest, "
            f"{truth.classes.names[rarest]!r}, is first on line {line}, in case it is a slip.) "
        )
        ask_positive(truth.column, truth.classes, reading, why)
    return models
