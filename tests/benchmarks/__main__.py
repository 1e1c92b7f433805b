"""Print the figures in docs/performance.md as Markdown. Name some tables, or get them all."""

import sys

from tests.benchmarks import coverage, metrics, page, sliders, whole

TABLES = [
    *(sliders.painting, sliders.building),
    *(metrics.core, metrics.fraud, metrics.others, metrics.bootstrap),
    *(whole.notebooks, whole.report, whole.commands),
    page.checking,
    coverage.intervals,
]
named = {table.__name__: table for table in TABLES}
if set(sys.argv[1:]) - set(named):
    sys.exit(f"The tables are: {' '.join(named)}")
for name in sys.argv[1:] or named:
    print(f"\n### {name}\n\n{named[name].__doc__}\n")
    for place, row in enumerate(named[name]()):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if place == 0:
            print("|:--" * len(row) + "|")
