"""A notebook's text without its pictures, for `git diff`. run.py tells git to use it."""

import json
import sys
from pathlib import Path


def as_text(path: Path) -> str:
    parts = []
    for cell in json.loads(path.read_bytes())["cells"]:
        parts += [f"# {cell['cell_type']} {json.dumps(cell['metadata'])}", "".join(cell["source"])]
        for output in cell.get("outputs", []):
            lines = output.get("text") or output.get("data", {}).get("text/plain", [])
            parts.append("> " + "> ".join(lines).rstrip())
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(as_text(Path(sys.argv[1])).encode())
