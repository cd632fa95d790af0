"""Long work, each job in a worker process that stays warm for the next and can always be stopped."""

import asyncio
import contextlib
import json
import os
import secrets
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from tatami_maker.errors import CancelledError, InputError, LimitError
from tatami_maker.studio.calls import answer, failure
from tatami_maker.support.progress import Progress, Status
from tatami_maker.support.workers import Worker

MAX_RUNNING = 4
MAX_SECONDS = 1800
_MAX_REMEMBERED = 12
_GRACE_SECONDS = 1.5  # For a cancelled job to stop by itself, which keeps its worker warm.


class _JobWorker(Worker):
    """A worker that remembers its jobs, whose libraries it has loaded."""

    def __init__(self) -> None:
        super().__init__()
        self.has_run: set[str] = set()
        if hasattr(os, "setpriority"):  # Play stays responsive while a kit builds.
            os.setpriority(os.PRIO_PROCESS, self.process.pid, os.nice(0) + 5)

    def warmth(self, name: str) -> tuple[bool, bool]:
        screen = name.partition(".")[0]
        return name in self.has_run, any(done.startswith(screen) for done in self.has_run)


def _do_job(name: str, arguments: Mapping[str, Any], progress: Progress) -> str:
    return answer("JOBS", name, {**arguments, "progress": progress})


class JobRun:
    """One run of a function. `answer` is its JSON, once it has ended in any way."""

    def __init__(self, name: str) -> None:
        self.name, self.status, self.reports = name, "{}", 0
        self.answer: str | None = None
        self.cancelled, self._changed = asyncio.Event(), asyncio.Event()

    def update(self, *, status: str | None = None, answer: str | None = None) -> None:
        """Wake whoever waits for news."""
        self.status, self.answer, self.reports = status or self.status, answer, self.reports + 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def news(self, seen: int) -> str:
        """The answer or, as soon as there is a report beyond the first `seen`, the latest."""
        if self.answer is None and self.reports <= seen:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), 20)
        return self.answer or f'{{"seen": {self.reports}, "status": {self.status}}}'


class Jobs:
    """The jobs of one studio, and its workers."""

    def __init__(self) -> None:
        self._jobs: dict[str, JobRun] = {}
        self._idle: list[_JobWorker] = []
        self._threads = ThreadPoolExecutor(MAX_RUNNING)  # Each waits on a worker.
        self._running: set[asyncio.Task[None]] = set()

    def start(self, name: str, arguments: Mapping[str, Any]) -> str:
        """Start a job, and return its id."""
        if sum(job.answer is None for job in self._jobs.values()) >= MAX_RUNNING:
            raise LimitError(f"{MAX_RUNNING} jobs are running already", "wait for one, or cancel it")
        self._forget_old()
        key = secrets.token_hex(8)
        self._jobs[key] = JobRun(name)
        task = asyncio.create_task(self._run(self._jobs[key], arguments))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return key

    def _forget_old(self) -> None:
        """Forget the oldest answers, but never the last of its name: a reloaded page may come back for it."""
        latest = {job.name: key for key, job in self._jobs.items()}.values()
        ended = [key for key, job in self._jobs.items() if job.answer is not None]
        for key in ended[:-_MAX_REMEMBERED]:
            if key not in latest or len(self._jobs) > 4 * _MAX_REMEMBERED:
                del self._jobs[key]

    def find(self, key: str) -> JobRun:
        """The job with this id."""
        if key not in self._jobs:
            raise InputError("the studio no longer has that job", "start it again")
        return self._jobs[key]

    def _take_worker(self, name: str) -> _JobWorker:
        self._idle = [each for each in self._idle if each.process.poll() is None]
        best = max(self._idle, key=lambda each: each.warmth(name), default=None)
        full = len(self._idle) + len(self._running) > MAX_RUNNING
        if best is None or not (full or any(best.warmth(name))):
            return _JobWorker()
        self._idle.remove(best)
        return best

    async def _run(self, job: JobRun, arguments: Mapping[str, Any]) -> None:
        worker, reply = None, None
        try:
            worker = self._take_worker(job.name)
            worker.has_run.add(job.name)
            reply = await self._attend(job, worker, arguments)
            self._idle.append(worker)
            worker = None
        except Exception as error:
            reply = failure(error)
        finally:
            if worker is not None:
                worker.stop()
            job.update(answer=reply or failure(CancelledError("the studio was stopped", "start it again")))

    async def _attend(self, job: JobRun, worker: Worker, arguments: Mapping[str, Any]) -> str:
        """Pass on a worker's progress, and return its answer. An error means that the worker must be ended."""
        loop = asyncio.get_running_loop()

        def report(status: str) -> None:
            if job.answer is None:
                job.update(
                    status=json.dumps(vars(status) if isinstance(status, Status) else {"work": status})
                )

        def report_from_thread(status: str) -> None:
            loop.call_soon_threadsafe(report, status)

        async def pass_on_cancel() -> None:
            await job.cancelled.wait()
            worker.cancel()
            deadline.reschedule(loop.time() + _GRACE_SECONDS)

        canceller, work = asyncio.create_task(pass_on_cancel()), partial(_do_job, job.name, arguments)
        try:
            async with asyncio.timeout(MAX_SECONDS) as deadline:
                return await loop.run_in_executor(self._threads, worker.call, work, report_from_thread)
        except TimeoutError:
            if job.cancelled.is_set():
                raise CancelledError("the work was cancelled") from None
            raise LimitError(
                f"the job was stopped after {MAX_SECONDS // 60} minutes", "try a smaller one"
            ) from None
        finally:
            canceller.cancel()

    async def close(self) -> None:
        """End every job and every worker."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        for worker in self._idle:
            worker.stop()
