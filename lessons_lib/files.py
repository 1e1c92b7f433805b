"""Where the course's own files are, and how it writes new ones without harming anyone else's."""

import tempfile
from pathlib import Path

PACKAGE = Path(__file__).parent
STAMP = '<meta name="generator" content="metrics-course">'


def shipped(folder: str) -> Path:
    """Where "datasets" or "notebooks" is: inside an installed package, or beside a checkout's."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


def asset(name: str) -> str:
    """A script or style sheet in the package."""
    return (PACKAGE / name).read_text(encoding="utf-8")


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(content)
        draft.replace(path)


def check_replaceable(path: Path) -> None:
    """Refuse to write over anything but a page that the course wrote."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{path.name} would be a web page, so its name must end in .html.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}. Create it first.")
    if path.is_file():
        with path.open("rb") as file:
            if STAMP.encode() in file.read(300):
                return
    if path.exists():
        raise ValueError(f"{path} exists, and the course did not write it. Choose another name.")


def write_page(path: Path, html: str) -> None:
    check_replaceable(path)
    write_whole(path, html.encode())
