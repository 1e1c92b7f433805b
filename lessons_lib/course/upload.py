"""Upload a file and pick its columns, for people who have only a browser."""

import base64
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from lessons_lib.course.reporting import passed_over, report_on
from lessons_lib.course.saving import NEVER_SAVED
from lessons_lib.files import MARK, asset
from lessons_lib.reading import cells
from lessons_lib.reading.files import text_of
from lessons_lib.reading.predictions import Predictions, read
from lessons_lib.reading.questions import Options, Unclear
from lessons_lib.reading.table import Table
from lessons_lib.report.html import inert
from lessons_lib.wording import counted

MOST_BYTES = 10_000_000  # Jupyter drops the connection at a message of 10 MiB.
FROM_THE_FILE = {"work it out from the file": None}


class FileBox(anywidget.AnyWidget):
    _esm = asset("course/file_box.js")
    most = traitlets.Int(MOST_BYTES).tag(sync=True)


class Uploader(widgets.VBox):
    """The file stays in the kernel's memory. Nothing is written to disk."""

    def __init__(self) -> None:
        self.table: Table | None = None
        self.name, self.is_busy = "", False
        self.box, self.loaded = FileBox(), widgets.HTML("No file is loaded.")
        self.label = widgets.Dropdown(description="Truth")
        self.positive = widgets.Dropdown(description="Positive")
        self.scores = widgets.SelectMultiple(description="Models", rows=4)
        self.threshold = widgets.Text(description="Threshold", placeholder="optional")
        self.questions = widgets.VBox()  # Each is its text, then a dropdown of answers.
        self.button = widgets.Button(description="Evaluate", disabled=True)
        self.message, self.output = widgets.HTML(), widgets.Output()
        self.box.on_msg(lambda _, file, content: self.attempt(lambda: self.load(file, content)))
        self.label.observe(lambda _: self.attempt(self.change_truth), "value")
        for control in (self.positive, self.scores, self.threshold):
            control.observe(lambda _: self.attempt(lambda: None), "value")
        self.button.on_click(lambda _: self.attempt(self.report))
        choices = [self.label, self.positive, self.scores, self.threshold, self.questions]
        super().__init__([self.box, self.loaded, *choices, self.button, self.message, self.output])
        self.add_class(NEVER_SAVED)

    def attempt(self, step: Callable[[], Any]) -> None:
        """Whatever the learner does, the old report goes. A step's own changes start no other."""
        if self.is_busy:
            return
        self.message.value, self.output.outputs, self.is_busy = "", (), True
        try:
            step()
        except ValueError as error:
            self.message.value = f'<b role="alert">{inert(str(error))}</b>'
        finally:
            self.is_busy = False

    def load(self, file: dict[str, Any], content: list[memoryview]) -> None:
        self.table, self.name, self.button.disabled = None, file["name"], True
        self.loaded.value, self.questions.children = "No file is loaded.", ()
        self.label.options = self.scores.options = self.positive.options = ()
        if file["size"] > MOST_BYTES:
            raise ValueError(
                f"{self.name} is {file['size'] / 1e6:,.1f} MB, and this form takes up to "
                f"{MOST_BYTES / 1e6:.0f} MB. Drag it into the file list, and use read_predictions."
            )
        table = Table(text_of(b"".join(content)))
        rows = sum(map(len, table.layout.batches()))
        self.table, self.button.disabled = table, False
        self.loaded.value = f"Loaded <b>{inert(self.name)}</b>: {counted(rows, 'row')}."
        self.label.options = FROM_THE_FILE | {name: name for name in table.columns}
        self.scores.options, self.scores.value = list(table.columns), ()
        self.change_truth()

    def change_truth(self) -> None:
        self.positive.options, self.scores.value, self.questions.children = FROM_THE_FILE, (), ()
        self.predictions()

    def predictions(self) -> Predictions:
        """Read with the form's choices, and show in the form what they lead to."""
        assert self.table is not None
        answers = [row.children[1].value for row in self.questions.children]
        options = Options(self.label.value, tuple(self.scores.value), self.positive.value)
        for answer in filter(None, answers):
            options |= answer
        try:
            found = read(self.table, options)
        except Unclear as unclear:
            raise ValueError(self.ask(unclear, options)) from None
        self.label.value = found.label
        self.list_classes(found.names and found.names[0])
        if set(found.models) <= set(self.table.columns):
            self.scores.value = tuple(found.models)
        return found

    def list_classes(self, chosen: str | None) -> None:
        assert self.table is not None
        found = self.table.find(self.label.value).classes if self.label.value else None
        names = found.names if found else []
        whole = {"every class": None} if len(names) > 2 else {"choose one": None}
        self.positive.options = whole | {name: name for name in names}
        self.positive.value = chosen if chosen in names else None

    def ask(self, unclear: Unclear, options: Options) -> str:
        """The form's own controls answer some questions. Each of the others gets a dropdown."""
        answered = [row for row in self.questions.children if row.children[1].value]
        said, rows = [], []
        for question in unclear.questions:
            guess = question.guess
            if guess.label or guess.positive or guess.scores:
                control = "Truth" if guess.label else "Positive" if guess.positive else "Models"
                likely = next(iter(question.answers))
                said.append(f"{question.text} Choose under {control}; it may be {likely!r}.")
                if guess.label:
                    break  # The rest depend on that answer.
            else:
                choice = widgets.Dropdown(options={"choose one": None} | question.answers)
                choice.observe(lambda _: self.attempt(lambda: None), "value")
                rows.append(widgets.VBox([widgets.HTML(inert(question.text)), choice]))
                said.append("Answer the question above.")
        if not any(question.guess.label for question in unclear.questions):
            self.label.value = unclear.label
            self.list_classes(options.positive)
        self.questions.children = (*answered, *rows)
        return " ".join(dict.fromkeys(said))

    def report(self) -> None:
        typed = self.threshold.value.strip()
        if typed and not cells.is_number(typed):
            raise ValueError(f"The threshold must be a number, not {typed!r}.")
        self.message.value = "Working…"
        found = self.predictions()
        report = report_on(found, self.name, cells.number(typed) if typed else None)
        self.output.outputs = tuple(
            {"output_type": "display_data", "data": data, "metadata": metadata}
            for data, metadata in report.outputs()
        )
        link = f"data:text/html;base64,{base64.b64encode(report.to_html().encode()).decode()}"
        download = f'<a download="report.html" href="{link}"><u>Download the report</u></a>'
        self.message.value = f"{download}<br>{inert(passed_over(found))}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return super()._repr_mimebundle_(**options), {MARK: {}}

    def __repr__(self) -> str:
        return "A form for uploading a file of predictions. It needs a running notebook."


def upload_predictions() -> Uploader:
    """A form that reads a CSV, TSV or xlsx file of up to 10 MB, and shows its report."""
    return Uploader()
