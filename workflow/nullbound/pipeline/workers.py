"""A pool of warm processes, so that libraries are imported once and not for every job.

The pools of loky and pebble would need as much code around them: their workers go on writing after a parent
is killed, and import from the current folder, which may be a stranger's study.
"""

import atexit
import contextlib
import gc
import importlib
import os
import pickle
import queue
import re
import subprocess
import sys
import tempfile
import threading
import traceback
from functools import cached_property
from pathlib import Path
from typing import Any

from nullbound.errors import InputError
from nullbound.garbage import RARE_COLLECTION
from nullbound.resources import SCRATCH_VARIABLE

DIED = "its worker process died, perhaps for lack of memory; run again"
WARM_UPS = {
    "steps.warm_up": ("steps.analyze", "steps.publish", "steps.tabulate"),
    "typesetting.warm_up": (
        "typesetting.figures",
        "typesetting.render",
        "listing.build",
        "listing.put_in_place",
    ),
}


def perform(function: str, argument: Any, log: Path) -> str | None:
    """Call a function of the pipeline. If it fails, returns a short message and logs the traceback."""
    module, name = function.split(".")
    try:
        getattr(importlib.import_module(f"nullbound.pipeline.{module}"), name)(argument)
    except InputError as error:
        return str(error)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in polars is no Exception
        with contextlib.suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            log.write_text(traceback.format_exc(), "utf-8", "replace")
        if code := re.search(r"\(os error (\d+)\)$", str(error)):  # as polars words a full disk
            error = OSError(int(code[1]), os.strerror(int(code[1])))
        if isinstance(error, OSError):
            return f"its files could not be written ({error.strerror or error}); mend that and run again"
        if isinstance(error, MemoryError):
            return "there was not enough memory"
        return f"an unexpected error occurred ({type(error).__name__}); please report it with {log}"
    return None


class Workers:
    """One process for each job that runs at once. A worker that dies takes only its own job with it."""

    def __init__(self) -> None:
        self.failures: dict[str, str] = {}
        self.stopped = False
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        atexit.register(self.stop)

    @cached_property
    def _scratch(self) -> tempfile.TemporaryDirectory[str]:
        """Workers are killed, so their temporary files go where this process will remove them."""
        return tempfile.TemporaryDirectory(prefix="nullbound-", ignore_cleanup_errors=True)

    def start_early(self, cores: int) -> None:
        """Lets a worker for each half of the work import its libraries while Snakemake imports its own."""
        if not self._all:
            self._idle = [self._start(name) for name in list(WARM_UPS)[:cores]]

    def _start(self, warm_up: str) -> "Worker":
        self._all.append(Worker(warm_up, self._scratch.name))
        return self._all[-1]

    def _take(self, function: str) -> "Worker":
        with self._lock:
            self._idle.sort(key=lambda worker: function in WARM_UPS.get(worker.warmed, ()))
            return self._idle.pop() if self._idle else self._start("")

    def perform(self, function: str, argument: Any, log: Path) -> str | None:
        for _ in range(2):
            if self.stopped:
                break
            worker = self._take(function)
            try:
                failure = worker.ask(function, argument, log)
            except (OSError, EOFError, pickle.UnpicklingError):
                worker.stop()
                continue
            with self._lock:
                self._idle.append(worker)
            return failure
        return DIED

    def stop(self) -> None:
        self.stopped = True
        for worker in self._all:
            worker.stop()
        if self._all:
            self._scratch.cleanup()


class Worker:
    def __init__(self, warmed: str, scratch: str) -> None:
        self.warmed = warmed
        command = [
            sys.executable,
            "-P",
            "-c",
            f"from nullbound.pipeline.workers import serve; serve({warmed!r})",
        ]
        environment = os.environ | {
            SCRATCH_VARIABLE: scratch,
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        }
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )

    def ask(self, function: str, argument: Any, log: Path) -> str | None:
        assert self._process.stdin and self._process.stdout
        pickle.dump((function, pickle.dumps(argument), log), self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def stop(self) -> None:
        self._process.kill()


WORKERS = Workers()


def serve(warm_up: str) -> None:
    """A worker's life. It ends the moment that its parent does, so that it never writes without the lock."""
    requests: queue.Queue[Any] = queue.Queue()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    gc.set_threshold(*RARE_COLLECTION)

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    if warm_up:
        perform(warm_up, None, Path(os.devnull))  # if it fails, the first job will too, and say why
    gc.freeze()  # the libraries stay, so no collection need look through them
    while True:
        function, argument, log = requests.get()
        pickle.dump(perform(function, pickle.loads(argument), log), answers)
        answers.flush()
