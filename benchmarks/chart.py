"""python3 benchmarks/chart.py ROWS.json OUT.svg: time against segment length, from the benchmarks' row "lengths"."""

import json
import sys
from pathlib import Path

from matplotlib import pyplot


def draw(source: Path, target: Path) -> None:
    rows = [row for row in json.loads(source.read_text()) if row["id"] == "lengths"]
    if not rows:
        sys.exit(f"{source} has no row 'lengths': run scripts/bench --only lengths --json FILE")
    lengths = [int(row["case"].split()[-1]) for row in rows]
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "winnow"})
    figure, axes = pyplot.subplots(figsize=(7, 3.8), layout="constrained")
    axes.loglog(lengths, [row["peer_ms"] for row in rows], "s--", label=rows[0]["peer"])
    axes.loglog(lengths, [row["winnow_ms"] for row in rows], "o-", label="Winnow")
    axes.set(title="Sorting 66,355,200 floats", xlabel="segment length", ylabel="milliseconds")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(target, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    draw(Path(sys.argv[1]), Path(sys.argv[2]))
