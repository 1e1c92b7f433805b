"""Upload a file and pick its columns, for people who have only a browser."""

import base64
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from lessons_lib.course.saving import NEVER_SAVED
from lessons_lib.files import MARK, asset
from lessons_lib.predictions import Predictions
from lessons_lib.reading import cells
from lessons_lib.reading.files import text_of
from lessons_lib.reading.questions import Options, Question, Unclear
from lessons_lib.reading.reader import read
from lessons_lib.reading.table import Table, table_of
from lessons_lib.report.evaluation import evaluate
from lessons_lib.report.html import inert
from lessons_lib.wording import counted

MOST_BYTES = 10_000_000  # Jupyter drops the connection at a message of 10 MiB.
MOST_BUTTONS = 200  # Columns on offer as models, beside those that the reader picks.


class FileBox(anywidget.AnyWidget):
    _esm = asset("course/file_box.js")
    most = traitlets.Int(MOST_BYTES).tag(sync=True)


class Uploader(widgets.VBox):
    """The file stays in the kernel's memory. Nothing is written to disk.

    `chosen` and `answers` hold only what the user has said. The controls also show what the
    reader works out, and that is worked out afresh at each change.
    """

    def __init__(self) -> None:
        self.table: Table | None = None
        self.chosen, self.answers, self.is_busy = Options(), dict[str, Options](), False
        self.buttons: dict[str, widgets.ToggleButton] = {}
        self.box, self.loaded = FileBox(), widgets.HTML("No file is loaded.")
        self.label = widgets.Dropdown(description="Truth")
        self.positive = widgets.Dropdown(description="Positive")
        self.models = widgets.Box(layout={"flex_flow": "row wrap", "flex": "1"})
        self.threshold = widgets.Text(description="Threshold", placeholder="optional")
        self.low = widgets.Checkbox(description="A low score means positive")
        self.questions = widgets.VBox()  # Each is its text, then a dropdown of answers.
        self.button = widgets.Button(description="Evaluate", disabled=True)
        self.message, self.output = widgets.HTML(), widgets.Output()
        self.box.on_msg(lambda _, file, content: self.attempt(lambda: self.load(file, content)))
        self.watch(self.label, self.choose_truth)
        self.watch(self.positive, lambda: self.choose(positive=self.positive.value or None))
        for control in (self.threshold, self.low):
            self.watch(control, self.predictions)
        self.button.on_click(lambda _: self.attempt(self.report))
        heading = widgets.Label("Models", layout={"width": "80px", "justify_content": "flex-end"})
        heading.layout.display, heading.layout.margin = "flex", "2px 8px 2px 2px"
        choices = [self.label, self.positive, widgets.HBox([heading, self.models])]
        choices += [self.threshold, self.low, self.questions]
        super().__init__([self.box, self.loaded, *choices, self.button, self.message, self.output])
        self.add_class(NEVER_SAVED)

    def watch(self, control: Any, step: Callable[[], Any]) -> Any:
        control.observe(lambda _: self.attempt(step) if self.table else None, "value")
        return control

    def attempt(self, step: Callable[[], Any]) -> None:
        """Whatever the learner does, the old report goes. A step's own changes start no other."""
        if self.is_busy:
            return
        self.message.value, self.output.outputs, self.is_busy = "", (), True
        try:
            step()
        except ValueError as error:
            self.message.value += f'<b role="alert">{inert(str(error))}</b>'
        finally:
            self.is_busy = False

    def load(self, file: dict[str, Any], content: list[memoryview]) -> None:
        self.table, self.chosen, self.answers, self.button.disabled = None, Options(), {}, True
        self.loaded.value, self.threshold.value, self.low.value = "No file is loaded.", "", False
        self.label.options = self.positive.options = ()
        self.buttons = {}
        self.models.children = self.questions.children = ()
        if file["size"] > MOST_BYTES:
            raise ValueError(
                f"{file['name']} is {file['size'] / 1e6:,.1f} MB, and this form takes up to "
                f"{MOST_BYTES / 1e6:.0f} MB. Drag it into the file list, and use read_predictions."
            )
        self.table = table_of(text_of(b"".join(content)), file["name"])
        rows, self.button.disabled = counted(len(self.table.columns[0].texts), "row"), False
        self.loaded.value = f"Loaded <b>{inert(file['name'])}</b>: {rows}."
        self.label.options = {"choose one": ""} | {c.name: c.name for c in self.table.columns}
        self.predictions()

    def choose(self, **choices: Any) -> None:
        self.chosen = replace(self.chosen, **choices)
        self.predictions()

    def choose_truth(self) -> None:
        """Earlier choices stay, unless the new truth rules them out. The form then says so."""
        label, positive = self.label.value or None, self.chosen.positive
        if positive is not None and positive not in self.classes_of(label):
            self.message.value += inert(
                f"That column has no class {positive!r}, so Positive is reset. "
            )
            positive = None
        if label in self.chosen.scores:
            self.message.value += inert(f"{label!r} is now the truth, so it is no longer a model. ")
        scores = tuple(name for name in self.chosen.scores if name != label)
        self.choose(label=label, positive=positive, scores=scores)

    def choose_models(self) -> None:
        if not (ticked := tuple(name for name, button in self.buttons.items() if button.value)):
            for button in self.buttons.values():
                button.icon = ""
            raise ValueError("Choose at least one model.")
        self.choose(scores=ticked)

    def classes_of(self, label: str | None) -> list[str]:
        found = self.table and label and self.table.find(label).classes
        return found.names if found else []

    def predictions(self) -> Predictions:
        """Read with the user's choices, and show in the form what they lead to."""
        assert self.table is not None
        options, answered = self.chosen, list[Question]()
        while True:
            try:
                found = read(self.table, options)
            except Unclear as unclear:
                # An answer counts only while its very question is asked.
                known = [
                    q for q in unclear.questions if q.text in self.answers and q not in answered
                ]
                if not known:
                    raise ValueError(self.ask(unclear, options, answered)) from None
                options |= self.answers[known[0].text]
                answered.append(known[0])
            except ValueError:
                self.show(options, answered)
                raise
            else:
                columns = tuple(name for m in found.models for name in m.columns or [m.name])
                self.show(Options(found.label, columns, found.names and found.names[0]), answered)
                return found

    def ask(self, unclear: Unclear, options: Options, answered: list[Question]) -> str:
        """The form's own controls answer some questions. Each of the others gets a dropdown."""
        about_truth = [question for question in unclear.questions if question.control == "Truth"]
        questions = about_truth or unclear.questions  # The rest depend on the truth.
        options = replace(options, label=None if about_truth else unclear.label)
        self.show(options, answered + [question for question in questions if not question.control])
        said = []
        for question in questions:
            guess = "" if unclear.doubt else f"; it may be {next(iter(question.answers))!r}"
            choose = f"{question.text} Choose under {question.control}{guess}."
            said.append(choose if question.control else "Answer the question above.")
        if unclear.low_is_positive and not self.low.value:
            said.append("A low score there seems to mean positive. If so, tick that box.")
        return " ".join([*dict.fromkeys(said), unclear.doubt])

    def show(self, options: Options, questions: list[Question]) -> None:
        assert self.table is not None
        names, self.label.value = self.classes_of(options.label), options.label or ""
        neither = "every class" if len(names) > 2 else "choose one"
        self.positive.options = {neither: ""} | {name: name for name in names}
        self.positive.value = options.positive if options.positive in names else ""
        usable = [c.name for c in self.table.columns if c.is_numeric or c.classes][:MOST_BUTTONS]
        for name in [*usable, *options.scores]:
            if name not in self.buttons:
                button = widgets.ToggleButton(description=name, layout={"width": "auto"})
                self.buttons[name] = self.watch(button, self.choose_models)
        for name, button in self.buttons.items():
            button.value, button.disabled = name in options.scores, name == options.label
            button.icon = "check" if button.value else ""
        self.models.children = list(self.buttons.values())
        self.questions.children = list(map(self.row_for, questions))

    def row_for(self, question: Question) -> widgets.VBox:
        def answer() -> None:
            self.answers.pop(question.text, None)
            self.answers |= {question.text: choice.value} if choice.value else {}
            self.predictions()

        options = {"choose one": ""} | question.answers
        known = self.answers.get(question.text)
        choice = widgets.Dropdown(options=options, value=known if known in options.values() else "")
        return widgets.VBox([widgets.HTML(inert(question.text)), self.watch(choice, answer)])

    def report(self) -> None:
        typed = self.threshold.value.strip()
        if typed and not cells.is_number(typed):
            raise ValueError(f"The threshold must be a number, not {typed!r}.")
        self.message.value = "Working…"
        try:
            found = self.predictions()
            threshold = cells.number(typed) if typed else None
            report = evaluate(found, threshold=threshold, low_is_positive=self.low.value)
        finally:
            self.message.value = ""
        self.output.outputs = tuple(
            {"output_type": "display_data", "data": data, "metadata": metadata}
            for data, metadata in report.outputs()
        )
        link = f"data:text/html;base64,{base64.b64encode(report.to_html().encode()).decode()}"
        download = f'<a download="report.html" href="{link}"><u>Download the report</u></a>'
        self.message.value = f"{download}<br>{inert(found.about_other_columns())}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return super()._repr_mimebundle_(**options), {MARK: {}}

    def __repr__(self) -> str:
        return "A form for uploading a file of predictions. It needs a running notebook."


def upload_predictions() -> Uploader:
    """A form that reads a CSV, TSV or xlsx file of up to 10 MB, and shows its report."""
    return Uploader()
