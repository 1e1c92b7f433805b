"""Call a learner's function once, as it is written, and keep what happened."""

import inspect
import io
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

Answer = Callable[..., Any]
Case = tuple[Any, ...]

MOST_SECONDS = 2  # For one case.
SLOW_LINE = 0.05  # Seconds. No line counts for more, so that a slow import is no endless loop.
MOST_BYTES = 50_000_000  # For one variable.


class Stopped(BaseException):
    """The function passed a limit. This is no Exception, so `except Exception` lets it through."""


@dataclass(eq=False)
class Run:
    """`variables` are as the function left them. `called` names the library functions it used."""

    case: Case
    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    variables: dict[str, Any] = field(default_factory=dict)
    called: set[str] = field(default_factory=set)


def is_own(frame: FrameType, function: Answer) -> bool:
    """Whether a frame is running the learner's code, rather than a library's."""
    names = frame.f_globals
    return names is getattr(function, "__globals__", None) or names.get("__name__") == "__main__"


class Watcher:
    """A trace function for `sys.settrace`, which Python calls as each function starts."""

    def __init__(self, function: Answer, run: Run) -> None:
        self.function, self.run = function, run
        self.code = getattr(inspect.unwrap(function), "__code__", None)
        self.seconds, self.last_line = 0.0, time.perf_counter()

    def __call__(self, frame: FrameType, event: str, _: Any) -> Any:
        if is_own(frame, self.function):
            return self.follow
        self.run.called.add(frame.f_code.co_name)
        return None

    def follow(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "return" and frame.f_code is self.code:
            self.run.variables = dict(frame.f_locals)
        elif event == "line":
            now = time.perf_counter()
            took, self.last_line = now - self.last_line, now
            self.seconds += min(took, SLOW_LINE)
            if self.seconds > MOST_SECONDS:
                self.stop(frame, f"it was still running after {MOST_SECONDS} seconds")
            if took > SLOW_LINE and any(
                sys.getsizeof(value) > MOST_BYTES for value in frame.f_locals.values()
            ):
                self.stop(frame, f"a variable had grown past {MOST_BYTES // 1_000_000} MB")
        return self.follow

    def stop(self, frame: FrameType, why: str) -> None:
        self.run.variables = dict(frame.f_locals)
        raise Stopped(why)


@contextmanager
def output_kept(run: Run) -> Iterator[None]:
    """Keep what a function shows as text, or each case would add its own to the notebook."""

    def figures() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return set(pyplot.get_fignums()) if pyplot else set()

    text, displayed, before = io.StringIO(), [], figures()
    with ExitStack() as stack:
        if "IPython" in sys.modules:
            from IPython.utils.capture import capture_output

            displayed.append(stack.enter_context(capture_output()))
        stack.enter_context(redirect_stdout(text))
        stack.enter_context(redirect_stderr(text))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        yield
    for output in (output for captured in displayed for output in captured.outputs):
        print(output.data.get("text/plain", ""), file=text)
    for number in figures() - before:
        print(repr(sys.modules["matplotlib.pyplot"].figure(number)), file=text)
        sys.modules["matplotlib.pyplot"].close(number)
    run.printed = text.getvalue()


def run_on(function: Answer, case: Case, *, watch: bool = True) -> Run:
    """The function gets a copy of the case. Unwatched, it runs at full speed and has no limits."""
    run, inputs, tracer = Run(case), deepcopy(case), sys.gettrace()
    with output_kept(run):
        try:
            sys.settrace(Watcher(function, run) if watch else tracer)
            run.result = function(*inputs)
        except (Exception, SystemExit, Stopped) as error:
            run.error = error
        finally:
            sys.settrace(tracer)
    return run
