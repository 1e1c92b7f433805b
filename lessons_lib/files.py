"""Where the course's own files are, and how it writes new ones without harming anyone's work.

A page holds a digest of itself, and other files have theirs in a list beside them. A file is
replaced only if it still matches.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

PACKAGE = Path(__file__).parent
STAMP = '<meta name="generator" content="metrics-course">'
DIGEST = re.compile(rb"<!-- written (\w+) -->\r?\n?\Z")
LIST = ".metrics-course.json"
MARK = "metrics_course"  # A key in the metadata of each lesson, and of each widget's output.
# What is in an exam's papers and its key, and in no other page.
EXAM = re.compile(rb"<title>Exam papers?</title>|<h1>Key</h1><p>To make these papers again")


def shipped(folder: str) -> Path:
    """Where "datasets" or "notebooks" is: inside an installed package, or beside a checkout's."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


def asset(name: str) -> str:
    """A script or style sheet in the package."""
    return (PACKAGE / name).read_text(encoding="utf-8")


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def draft_of(path: Path) -> Path:
    """Beside its target: on Windows, a file moved from a temporary folder is its owner's alone."""
    return path.with_name(f".{os.getpid()}-{path.name}"[:200])


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it."""
    try:
        draft_of(path).write_bytes(content)
        draft_of(path).replace(path)
    finally:
        draft_of(path).unlink(missing_ok=True)


def set_aside(path: Path, word: str) -> Path:
    """Give a file a name that is free, such as NAME_word_1."""
    names = (path.with_stem(f"{path.stem}_{word}_{number}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def listed_in(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError):
        return json.loads((folder / LIST).read_bytes())
    return {}


def check_replaceable(path: Path) -> None:
    """Refuse a place that cannot be written, or a file that is not just as the course wrote it."""
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}. Create it first.")
    if not os.access(path.parent, os.W_OK):
        raise ValueError(f"The folder {path.parent} cannot be written to. Choose another.")
    if not path.exists():
        return
    content = path.read_bytes() if path.is_file() else b""
    if EXAM.search(content):
        raise ValueError(f"{path} is part of an exam, which is never replaced. Write elsewhere.")
    recorded = listed_in(path.parent).get(path.name)
    if found := DIGEST.search(content):
        recorded, content = found[1].decode(), content[: found.start()]
    if (recorded and digest(content) not in recorded.split()) or (
        not found and b"<!-- written " in content and is_page(path)
    ):
        raise ValueError(
            f"{path} has been changed since it was written. Rename it, or write elsewhere."
        )
    if not recorded and STAMP.encode() not in content[:300]:
        raise ValueError(f"{path} exists, and the course did not write it. Choose another name.")


def check_page(path: Path) -> None:
    if not is_page(path):
        raise ValueError(f"{path.name} would be a web page, so its name must end in .html.")
    check_replaceable(path)


def check_folder(folder: Path, names: Iterable[str]) -> None:
    """Make the folder, and check every file before any work is done."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        check_replaceable(folder / name)


def write_files(folder: Path, contents: Mapping[str, str | bytes]) -> list[Path]:
    check_folder(folder, contents)
    encoded = {
        k: given.encode() if isinstance(given, str) else given for k, given in contents.items()
    }
    old = listed_in(folder)
    new = {name: digest(content) for name, content in encoded.items() if not is_page(Path(name))}
    if new:  # Until the end, the list takes either version, so an interruption blocks nothing.
        either = {name: f"{old.get(name, '')} {new[name]}" for name in new}
        write_whole(folder / LIST, json.dumps(old | either, indent=0).encode())
    for name, content in encoded.items():
        if is_page(path := folder / name):
            # With no digest, a page may hold edits that cannot be seen.
            if path.exists() and not DIGEST.search(path.read_bytes()):
                set_aside(path, "earlier")
            content += f"<!-- written {digest(content)} -->\n".encode()
        write_whole(path, content)
    if new:
        write_whole(folder / LIST, json.dumps(old | new, indent=0).encode())
    return [folder / name for name in contents]


def write_page(path: Path, html: str) -> None:
    check_page(path)
    write_files(path.parent, {path.name: html})
