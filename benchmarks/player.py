"""How quickly the studio's player starts and answers, in headless Chromium. It needs Linux, for /proc.

- Usable: from starting `tatami studio` to a board on the page, with the browser already open; median of three.
- A move: from the button's release to the end of the next frame, while the last 30 tiles of a 30x30 Tomoku are laid.
  It is measured again, with a hint, while a kit builds.
- Idle: the CPU time of the server, its workers and the page over five seconds, once the next puzzle is ready.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from timing import report, unit

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "studio"))
from hands import click
from running import Studio, chromium

from tatami_maker.grid.board import tiles
from tatami_maker.puzzles import generate, solve
from tatami_maker.studio.play import playable

KIT = {"board": {"design": {"preset": "light", "balls": "", "changes": {}}, "options": {"board": "8x8"}}}
MOVES, IDLE_SECONDS = 30, 5
TIME_MOVES = """void addEventListener("pointerup", ({ timeStamp }) => {
  const frame = new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.drawn = frame.then(() => performance.now() - timeStamp);
})"""


def start_up(page: Any, home: str) -> float:
    start = time.perf_counter()
    with Studio(home) as studio:
        page.goto(studio.url, wait_until="commit")
        page.locator(".board").wait_for()
        return time.perf_counter() - start


def move_times(page: Any, moves: list) -> list[float]:
    times = []
    for tile in moves:
        click(page, tile)
        times.append(page.evaluate("window.drawn"))
    return times


def cpu_seconds(pid: int) -> float:
    """Of a process and its living descendants."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    children = [
        int(child)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def page_seconds(session: Any) -> float:
    """The CPU time of a page's main thread, without the part spent on being driven."""
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    return metrics["TaskDuration"] - metrics["DevToolsCommandDuration"]


def idle_share(session: Any, studio: Studio) -> float:
    before = cpu_seconds(studio.process.pid) + page_seconds(session)
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds(studio.process.pid) + page_seconds(session) - before) / IDLE_SECONDS


def main() -> None:
    seconds = unit().seconds
    puzzle = generate("tomoku", (30, 30), difficulty="easy")
    solution = tiles(solve(puzzle).solutions[0])
    first, last = solution[:-MOVES], solution[-MOVES:]
    with tempfile.TemporaryDirectory() as home, chromium(shutil.which("chromium")) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(120_000)
        waits = [start_up(page, home) for _ in range(3)]
        report("the page is usable, imports", statistics.median(waits) / seconds, at_most=0.4)

        with Studio(home) as studio:
            progress = {"history": {"moves": [["lay", tile] for tile in first], "at": len(first)}}
            studio.save(f"play/{puzzle.id}", {"puzzle": playable(puzzle), "progress": progress})
            with page.expect_response(lambda reply: "/news/" in reply.url and "seen" not in reply.json()):
                page.goto(studio.link(f"/play/{puzzle.id}"))
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable", {"timeDomain": "threadTicks"})
            report("idle, % of one core", 100 * idle_share(session, studio), at_most=0.5)
            page.evaluate(TIME_MOVES)
            before = page_seconds(session)
            times = move_times(page, last)
            report("a move on 30x30, ms of the page's CPU", 1000 * (page_seconds(session) - before) / MOVES)
            page.get_by_text("Solved!").wait_for()
            report("a move on 30x30, median ms", statistics.median(times), at_most=50)
            report("a move on 30x30, slowest ms", max(times))

            for _ in last:
                page.keyboard.press("z")
            kit = studio.post("start/build.kit", **KIT)["result"]
            times = move_times(page, last[: MOVES // 2])
            report("the same while a kit builds, median ms", statistics.median(times), at_most=50)
            start = time.perf_counter()
            page.keyboard.press("h")
            page.locator(".hint").wait_for()
            report("a hint on 30x30 while a kit builds, imports", (time.perf_counter() - start) / seconds)
            if "seen" not in studio.post(f"news/{kit}/0"):
                raise SystemExit("the kit ended before the moves did, so those figures mean nothing")


if __name__ == "__main__":
    main()
