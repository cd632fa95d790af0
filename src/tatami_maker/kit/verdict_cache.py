"""A kit's check: run beside the modelling, and remembered."""

import contextlib
import hashlib
import pickle
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from tatami_maker import __version__
from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import Printer
from tatami_maker.mechanism import check
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support.files import write_file
from tatami_maker.support.progress import Progress
from tatami_maker.support.workers import in_background

Awaited = Callable[[Progress], Verdict]
"""Waits for a verdict, showing the check's progress."""


def _memory(design: Design, printer: Printer) -> Path:
    """Where a verdict is kept. The name depends on all that the verdict does, the checker's own code included."""
    key = hashlib.sha256(repr((__version__, design.to_dict(), printer.tolerances)).encode())
    package = Path(__file__).parents[1]
    for source in sorted([*package.glob("boards/**/*.py"), *package.glob("mechanism/**/*.py")]):
        key.update(source.read_bytes())
    return user_cache_path("tatami-maker", appauthor=False) / "verdicts" / key.hexdigest()


def _recall(memory: Path) -> Verdict | None:
    try:
        verdict = pickle.loads(memory.read_bytes())
    except Exception:  # A damaged pickle can raise anything, and only means checking again.
        return None
    return verdict if isinstance(verdict, Verdict) else None


@contextlib.contextmanager
def check_aside(design: Design, printer: Printer) -> Iterator[Awaited]:
    """Start `mechanism.check`, and stop it on leaving. A design that was checked before is not simulated again."""
    memory = _memory(design, printer)
    if known := _recall(memory):
        yield lambda progress: known
        return
    with in_background(partial(check, design, printer), "simulating") as awaited:

        def remembered(progress: Progress) -> Verdict:
            verdict = awaited(progress)
            with contextlib.suppress(InputError, OSError):  # Without a cache, the next run checks again.
                write_file(memory, pickle.dumps(verdict), overwrite=True, kind="verdict")
            return verdict

        yield remembered
