"""What every report says, in order: first the answer, then the evidence."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from lessons_lib.predictions import Output, Predictions
from lessons_lib.report.blocks import Block
from lessons_lib.report.comparing import Contest
from lessons_lib.report.many_classes import ManyClasses
from lessons_lib.report.report import Report
from lessons_lib.report.two_classes import TwoClasses
from lessons_lib.wording import counted, short

ASSUMPTIONS = [
    "These rows were not used to train the model or to choose its threshold.",
    "They are like the cases that the model will meet.",
    "A 95% interval allows for the luck of which rows were drawn, if each is independent "
    "of the others. Intervals made this way hold the true value about 95 times in 100.",
    "Which metric matters most depends on which mistake costs more.",
]


def about_repeats(given: Predictions) -> Iterator[str]:
    if given.ids:
        name, ids = given.ids
        yield (
            f'The {len(ids):,} rows have only {len(set(ids)):,} different values of "{name}", so '
            "they may not be independent. That is why there are no intervals and no winners. For "
            "those, keep one row for each."
        )


def about_unlisted(given: Predictions, model: Output) -> Iterator[str]:
    if model.unlisted:
        answers = counted(len(model.unlisted), "answer that is", "answers that are")
        usual = short(Counter(model.unlisted).most_common(1)[0][0], 20)
        how = ": a miss on a positive row, and a false alarm on a negative one" * bool(given.names)
        yield (
            f'"{model.name}" gives {answers} none of the true classes, such as "{usual}". '
            f"Such an answer counts as a mistake{how}."
        )


def report_on(given: Predictions, threshold: float | None, low_is_positive: bool) -> Report:
    """A threshold that is given replaces any that the file's own predictions show."""
    if given.names is None and (threshold is not None or low_is_positive):
        raise ValueError(
            "A threshold or a direction is for two classes. Name the positive one too."
        )
    results: Any = (
        TwoClasses(given, threshold, low_is_positive) if given.names else ManyClasses(given)
    )
    contest, names = Contest(list(results.pairs()), bool(given.ids)), [m.name for m in given.models]
    first, *cautions = results.about_the_data()
    cautions = [*about_repeats(given), *cautions, *given.notes]
    answer, details, models = [contest.headline(names)] if names[1:] else [], [], {}
    for output, model in zip(given.models, results.models, strict=True):
        in_people, unlisted = results.in_people(model), list(about_unlisted(given, output))
        # With more than three models, the table says it more briefly.
        answer += unlisted if names[3:] else [in_people, *unlisted]
        said = results.findings(model)
        details += [Block("heading", f'Model "{model.name}"'), *results.blocks(model, said)]
        findings = [in_people, *unlisted, *said]
        models[model.name] = results.model_dict(model) | {
            "unlisted": len(output.unlisted),
            "findings": findings,
        }
    if names[1:]:
        details.append(Block("heading", "The models compared, on the same rows"))
        details.append(Block("list", list(contest.sentences())))
    positive = f', and the positive class is "{given.names[0]}"' if given.names else ""
    blocks = [
        Block("title", f"Model evaluation{given.source and ': '}{given.source}"),
        Block("text", f'The truth is in "{given.label}"{positive}. {first}'),
        Block("list", answer),
        Block("table", results.side_by_side()),
        Block("list", cautions),
        *details,
        *results.curves(),
        Block("heading", "What this report assumes"),
        Block("list", ASSUMPTIONS),
    ]
    data = {"rows": len(given.truth), "label": given.label, **results.as_dict()}
    data |= {"findings": [first, *cautions], "models": models, "comparisons": contest.as_list()}
    return Report([block for block in blocks if block.content], data)
