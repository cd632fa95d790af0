"""Plots of sweeps."""

import io
import math
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tatami_maker.drawing import theme
from tatami_maker.mechanism.sweeping import SWEPT_CASES, Sweep
from tatami_maker.support.files import MARK

PLOT_FORMATS = (".png", ".svg", ".pdf")
_STYLES = tuple(zip((*theme.SERIES[:4], theme.INK), "os^Dx", strict=True))


def _lines(panel: Axes, sweep: Sweep) -> None:
    (axis,) = sweep.axes
    xs = [point.values[0] for point in sweep.points]
    for rank, (case, (colour, marker)) in enumerate(zip(SWEPT_CASES, _STYLES, strict=True)):
        shares = [point.shares.get(case, math.nan) for point in sweep.points]
        label = "illegal, blocked" if case == "illegal" else f"{case}, seated"
        panel.plot(xs, shares, color=colour, marker=marker, markersize=9 - rank, linewidth=1.2, label=label)
    half = (axis.values[-1] - axis.values[0]) / max(len(axis.values) - 1, 1) / 2 or 0.5
    for point in sweep.points:
        if not point.shares:
            panel.axvspan(point.values[0] - half, point.values[0] + half, color=theme.RULE, linewidth=0)
    panel.set(xlabel=axis.label, ylim=(-0.06, 1.08), xlim=(axis.values[0] - half, axis.values[-1] + half))
    panel.yaxis.set_major_formatter(PercentFormatter(1))
    panel.locator_params(axis="x", nbins=4)
    panel.spines[["top", "right"]].set_visible(False)


def _map(figure: Figure, panel: Axes, sweep: Sweep) -> None:
    first, second = sweep.axes
    worst = np.full(len(first.values) * len(second.values), np.nan)
    worst[: len(sweep.points)] = [min(point.shares.values(), default=math.nan) for point in sweep.points]
    grid = worst.reshape(len(first.values), -1).T
    mesh = panel.pcolormesh(first.values, second.values, grid, vmin=0, vmax=1, shading="nearest")
    figure.colorbar(mesh, label="trials that go right, in the worst case", format=PercentFormatter(1))
    panel.set(xlabel=first.label, ylabel=second.label, facecolor=theme.RULE)


def _render(figure: Figure, suffix: str) -> bytes:
    pdf, data = {"Creator": MARK, "CreationDate": None}, io.BytesIO()
    metadata = {".png": {"Software": MARK}, ".svg": {"Creator": MARK, "Date": None}, ".pdf": pdf}
    with matplotlib.rc_context({"svg.hashsalt": MARK}):
        figure.savefig(data, format=suffix[1:], dpi=110, metadata=metadata[suffix])
    return data.getvalue()


def sweep_plot(sweep: Sweep, suffix: str) -> bytes:
    """Lines for one parameter or a map for two, in the format of one of `PLOT_FORMATS`."""
    figure = Figure(figsize=(7.5, 4.8), layout="constrained")
    panel = figure.subplots()
    if len(sweep.axes) == 1:
        _lines(panel, sweep)
        figure.legend(loc="outside lower center", ncols=3, frameon=False)
    else:
        _map(figure, panel, sweep)
    panel.set_title(
        f"In simulation, {sweep.trials} trials a case at each point; grey was not simulated", size=10
    )
    return _render(figure, suffix)


def range_plot(sweeps: Sequence[Sweep], marks: Sequence[float]) -> bytes:
    """A PNG with one panel for each one-parameter sweep, and a dashed line at its mark."""
    figure = Figure(figsize=(10, 5.4), layout="constrained")
    panels = figure.subplots(2, math.ceil(len(sweeps) / 2), sharey=True, squeeze=False).flat
    for panel, sweep, mark in zip(panels, sweeps, marks, strict=False):
        _lines(panel, sweep)
        panel.axvline(mark, color=theme.SOFT, linestyle="--", linewidth=1)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False)
    return _render(figure, ".png")
