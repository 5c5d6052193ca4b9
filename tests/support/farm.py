"""Real `dask scheduler` and `dask worker` processes on loopback, whose workers fail on request."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress

from distributed import Client

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"

# Runs in each worker, in the farm's folder. It forbids opening the client's files, logs each unit that
# draws, and fails in the middle of one if it is the first to delete a file that asks for a fault.
PRELOAD = """
import ctypes, json, os, pathlib, sys, threading

FARM, PATCH_LOCK = pathlib.Path.cwd(), threading.Lock()

def forbid_client_files(event, arguments):
    path = str(arguments[0]) if event == "open" else ""
    assert not path.startswith(str(FARM.parent)) or path.startswith(str(FARM)), path

def fail(fault, gl):
    if fault == ".die":
        os.kill(os.getpid(), 9)
    elif fault == ".hang":
        ctypes.PyDLL(None).sleep(600)  # holds Python's lock, as a GL call does
    else:
        gl.device().context.__exit__(None, None, None)

def dask_setup(worker):
    sys.addaudithook(forbid_client_files)
    if os.environ.get("BARE"):
        sys.modules["songstage"] = None
        return
    from songstage.pipeline.executor import worker as worker_module
    run_task = worker_module.run_task

    def logged(module, context, inputs, deadline, name):
        if context:
            gl = sys.modules[context]
            with open("drawn.jsonl", "a") as log:
                print(json.dumps([str(worker.name), module.split(".")[-1], name]), file=log)
            with PATCH_LOCK:
                if not hasattr(gl.Renderer, "plain_yuv"):
                    gl.Renderer.plain_yuv = gl.Renderer.yuv_later
                    gl.Renderer.yuv_later = lambda self: fail_if_asked(gl, self) or self.plain_yuv()
        return run_task(module, context, inputs, deadline, name)

    def fail_if_asked(gl, renderer):
        if hasattr(renderer, "has_failed"):  # a lost context may draw on, and use up the next fault
            return
        for request in sorted(FARM.glob(f"{worker.name}.*")) + sorted(FARM.glob("anyone.*")):
            try:
                request.unlink()
            except FileNotFoundError:
                continue
            renderer.has_failed = True
            return fail(request.suffix, gl)

    worker_module.run_task = logged
"""


class Farm:
    def __init__(self, folder):
        self.folder, self.processes = folder, {}
        (folder / "preload.py").write_text(PRELOAD)
        self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "address.json")
        self.address = until(lambda: json.loads((folder / "address.json").read_text())["address"])
        self.client = Client(self.address, set_as_default=False)

    def add_worker(self, name, *options, threads=1, **environment):
        settings = "--name", name, "--nthreads", str(threads), "--preload", "preload.py"
        self._start(name, "worker", self.address, *settings, "--memory-limit", "0", *options, **environment)

    def kill(self, name):
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def wait_for_workers(self):
        """Waits until exactly the workers that were added are running, and clears the log of what was drawn.

        The scheduler lists a worker a moment before it is running, and a pool would begin without it.
        """
        expected = {(name, "running") for name in self.processes.keys() - {"scheduler"}}
        until(lambda: {(w["name"], w["status"]) for w in self._workers()} == expected)
        (self.folder / "drawn.jsonl").write_text("")

    def inject(self, *faults, on="anyone"):
        """Each of `die`, `hang` and `lose` happens once."""
        for index, fault in enumerate(faults):
            (self.folder / f"{on}.{index}.{fault}").touch()

    @property
    def unused_faults(self):
        return [path for fault in ("die", "hang", "lose") for path in self.folder.glob(f"*.{fault}")]

    @property
    def drawn(self):
        """The worker, task and name of each unit that was begun."""
        return [json.loads(line) for line in (self.folder / "drawn.jsonl").read_text().splitlines()]

    def close(self):
        self.client.close()
        for name in list(self.processes):
            self.kill(name)

    def _workers(self):
        return self.client.scheduler_info(-1)["workers"].values()

    def _start(self, name, *arguments, **environment):
        own = {"SONGSTAGE_STORE": "no-store", "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        with (self.folder / f"log-of-{name}").open("w") as log:
            self.processes[name] = subprocess.Popen(
                ["dask", *arguments, *LOOPBACK],
                cwd=self.folder,
                env=os.environ | own | environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )


def until(condition):
    """Polls `condition` for up to two minutes, and returns its first true value."""
    for _ in range(6000):
        with suppress(FileNotFoundError, ValueError):
            if result := condition():
                return result
        time.sleep(0.02)
    raise TimeoutError
