"""python3 benchmarks/chart.py ROWS.json OUT.svg: time against size, from the benchmarks' rows "lengths", "windows" and "cpu-windows"."""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

from matplotlib import pyplot


class Panel(NamedTuple):
    title: str
    axis: str
    size_in_case: str


PANELS = {
    "lengths": Panel("Sorting 66,355,200 floats", "segment length", r"(\d+)$"),
    "windows": Panel("Median of 3840x2160 floats, on a GPU", "side of the window", r"^(\d+)"),
    "cpu-windows": Panel("Median of 640x360 floats, on one thread", "side of the window", r"^(\d+)"),
}


def draw(source: Path, target: Path) -> None:
    """Draws a panel for each of those rows that the file has."""
    rows = json.loads(source.read_text())
    present = [name for name in PANELS if any(row["id"] == name for row in rows)]
    if not present:
        sys.exit(f"{source} has no row to draw: run scripts/bench --only lengths --json FILE")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "winnow"})
    figure, panels = pyplot.subplots(
        ncols=len(present), figsize=(5 + 2 * len(present), 3.8), layout="constrained", squeeze=False
    )
    for name, axes in zip(present, panels[0]):
        panel = PANELS[name]
        cases = [row for row in rows if row["id"] == name]
        sizes = [int(re.findall(panel.size_in_case, row["case"])[0]) for row in cases]
        axes.loglog(sizes, [row["peer_ms"] for row in cases], "s--", label=cases[0]["peer"])
        axes.loglog(sizes, [row["winnow_ms"] for row in cases], "o-", label="Winnow")
        axes.set(title=panel.title, xlabel=panel.axis, ylabel="milliseconds")
        if max(sizes) < 100:
            axes.set_xticks(sizes)
            axes.set_xticks([], minor=True)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(target, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    draw(Path(sys.argv[1]), Path(sys.argv[2]))
