"""Python for the browser: Pyodide, NumPy, and the part of the course that checks exercises."""

import io
import tarfile
import zipfile
from pathlib import Path

import pooch

from lessons_lib import files

PYODIDE = (
    "https://registry.npmjs.org/pyodide/-/pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = (
    "https://files.pythonhosted.org/packages/03/bb/"
    "0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/"
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
NEEDED = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]


def fetched(address: str, digest: str) -> Path:
    """Downloaded once, checked against its SHA-256, and kept in the user's cache."""
    try:
        return Path(pooch.retrieve(address, digest, path=pooch.os_cache("metrics-course")))
    except OSError as error:
        raise ValueError(
            f"Could not download {address}. Without --with-python, the site needs no network."
        ) from error


def checker() -> bytes:
    patterns = ("*.py*", "exercises/*.py", "metrics/*.py")
    sources = [path for pattern in patterns for path in sorted(files.PACKAGE.glob(pattern))]
    named = {path.relative_to(files.PACKAGE).as_posix(): path for path in sources}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, path in named.items():
            zipped.writestr(f"lessons_lib/{name}", path.read_bytes())
    return archive.getvalue()


def runtime() -> dict[str, str | bytes]:
    """The files of the site's `python` folder."""
    found: dict[str, str | bytes] = {"worker.js": files.asset("site/worker.js")}
    with tarfile.open(fetched(*PYODIDE)) as package:
        for member in package:
            if (name := Path(member.name).name) in NEEDED and (file := package.extractfile(member)):
                found[name] = file.read()
    return found | {"numpy.whl": fetched(*NUMPY).read_bytes(), "course.zip": checker()}
