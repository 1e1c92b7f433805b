"""Set up the course and run it: `python3 run.py`, or `python3 run.py COMMAND ...`.

Everything is installed inside this folder, in .uv and .venv.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".uv" / ("Scripts" if os.name == "nt" else "bin")


def show_lessons_as_text_in_git() -> None:
    settings = ROOT / ".git" / "config"
    if shutil.which("git") and settings.is_file() and b'"lesson"' not in settings.read_bytes():
        program = f"{'py' if os.name == 'nt' else 'python3'} tools/as_text.py"
        subprocess.call(["git", "config", "diff.lesson.textconv", program], cwd=ROOT)


def main() -> int:
    if sys.version_info < (3, 13):  # noqa: UP036
        sys.exit("This Python is too old for the course. Install Python 3.15.")
    if not any(PROGRAMS.glob("uv*")):
        print("Setting up. The first time, this takes a minute or two.", flush=True)
        if subprocess.call([sys.executable, "-m", "venv", str(PROGRAMS.parent)]):
            sys.exit("Python could not make an environment. On Debian, install python3-venv.")
        if subprocess.call([str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "uv"]):
            sys.exit("Could not install uv. Check your network connection and try again.")
    show_lessons_as_text_in_git()
    uv, wanted = str(PROGRAMS / "uv"), sys.argv[1:] or ["metrics-course"]
    command = [uv, "run", "--frozen", "--project", str(ROOT), "--all-extras"]
    if wanted[0] in ("metrics-course", "jupyter"):
        command.append("--no-dev")  # A learner needs none of the test tools.
    if not (ROOT / ".venv").exists():
        # Its commands then go on working if this folder is renamed.
        subprocess.call([uv, "venv", "--relocatable", "--python", sys.executable], cwd=ROOT)
        command.append("--compile-bytecode")  # Or the first lesson pays for compiling it all.
    if wanted[0] == "metrics-course" and not Path("my-lessons").is_dir():
        os.environ.setdefault("METRICS_COURSE_LESSONS", str(ROOT / "my-lessons"))
    command += ["--python", sys.executable, *wanted]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to answer.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
