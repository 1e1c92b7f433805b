"""No learner should need a compiler, or a package that the project does not declare."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.markers import Marker

ROOT = Path(__file__).parents[2]
LOCKED = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
PLATFORMS = {
    "macosx.*(x86_64|universal2)": ("darwin", "posix", "x86_64"),
    "macosx.*(arm64|universal2)": ("darwin", "posix", "arm64"),
    "win_amd64": ("win32", "nt", "AMD64"),
    "win_arm64": ("win32", "nt", "ARM64"),
    "manylinux.*x86_64": ("linux", "posix", "x86_64"),
    "manylinux.*aarch64": ("linux", "posix", "aarch64"),
}


@pytest.mark.parametrize("tag", PLATFORMS)
def test_every_package_for_a_learner_has_a_wheel(tag):
    python = "3.14" if tag == "win_arm64" else "3.15"  # As docs/troubleshooting.md says.
    machine = dict(
        zip(("sys_platform", "os_name", "platform_machine"), PLATFORMS[tag], strict=True)
    )
    machine |= {"python_version": python, "python_full_version": f"{python}.1"}
    needed = [p for p in LOCKED if p["name"] == "classification-metrics-course"]
    for package in needed:
        extras = sum(package.get("optional-dependencies", {}).values(), [])
        for wanted in package.get("dependencies", []) + extras:
            if "marker" not in wanted or Marker(wanted["marker"]).evaluate(machine):
                named = (p for p in LOCKED if p["name"] == wanted["name"] and p not in needed)
                needed += [p for p in named if wanted.get("version") in (None, p["version"])]
    suits = re.compile(rf"none-any|(cp{python.replace('.', '')}|abi3|none)-.*{tag}")
    lacking = [
        p["name"]
        for p in needed[1:]
        if not any(suits.search(w["url"]) for w in p.get("wheels", []))
    ]
    assert len(needed) > 80 and lacking == []


def test_everything_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = project["dependencies"] + sum(project["optional-dependencies"].values(), [])
    declared = {re.match(r"[\w-]+", line)[0] for line in listed}
    imported = set()
    for path in ROOT.glob("lessons_lib/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported.add((getattr(node, "module", None) or node.names[0].name).split(".")[0])
    homes = packages_distributions()
    others = imported - sys.stdlib_module_names - {"lessons_lib"}
    assert {homes[name][0].lower().replace("_", "-") for name in others} <= declared
