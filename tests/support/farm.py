"""Real `dask scheduler` and `dask worker` processes on loopback, whose workers fail on request."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress

from distributed import Client

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"

# Runs in each worker, in the farm's folder. It lets the worker open nothing of the client's, notes each unit
# that draws, and acts out a fault in the middle of one if it can claim a file that asks for it.
STAGEHAND = """
import ctypes, json, os, pathlib, sys, threading

FARM, RIGGING = pathlib.Path.cwd(), threading.Lock()

def keep_out(event, arguments):
    path = str(arguments[0]) if event == "open" else ""
    assert not path.startswith(str(FARM.parent)) or path.startswith(str(FARM)), path

def act(fault, gl):
    if fault == ".die":
        os.kill(os.getpid(), 9)
    elif fault == ".hang":
        ctypes.PyDLL(None).sleep(600)  # holds Python's lock, as a GL call does
    else:
        gl.device().context.__exit__(None, None, None)

def dask_setup(worker):
    sys.addaudithook(keep_out)
    if os.environ.get("BARE"):
        sys.modules["songstage"] = None
        return
    from songstage.pipeline.executor import worker as errands
    run_parcel = errands.run_parcel

    def noted(module, context, inputs, deadline, name):
        if context:
            gl = sys.modules[context]
            with open("drawn.jsonl", "a") as log:
                print(json.dumps([str(worker.name), module.split(".")[-1], name]), file=log)
            with RIGGING:
                if not hasattr(gl.Renderer, "plain_yuv"):
                    gl.Renderer.plain_yuv = gl.Renderer.yuv_later
                    gl.Renderer.yuv_later = lambda self: sabotage(gl, self) or self.plain_yuv()
        return run_parcel(module, context, inputs, deadline, name)

    def sabotage(gl, renderer):
        if hasattr(renderer, "sabotaged"):  # a lost context may draw on, and use up the next fault
            return
        for request in sorted(FARM.glob(f"{worker.name}.*")) + sorted(FARM.glob("anyone.*")):
            try:
                request.unlink()
            except FileNotFoundError:
                continue
            renderer.sabotaged = True
            return act(request.suffix, gl)

    errands.run_parcel = noted
"""


class Farm:
    def __init__(self, folder):
        self.folder, self.processes = folder, {}
        (folder / "stagehand.py").write_text(STAGEHAND)
        self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "address.json")
        self.address = until(lambda: json.loads((folder / "address.json").read_text())["address"])
        self.client = Client(self.address, set_as_default=False)

    def hire(self, name, *options, threads=1, **environment):
        settings = "--name", name, "--nthreads", str(threads), "--preload", "stagehand.py"
        self._start(name, "worker", self.address, *settings, "--memory-limit", "0", *options, **environment)

    def dismiss(self, name):
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def settle(self):
        """Waits for every hired worker and no other, and forgets what was drawn.

        The scheduler lists a worker a moment before it is running, and a crew would begin without it.
        """
        hired = {(name, "running") for name in self.processes.keys() - {"scheduler"}}
        until(lambda: {(w["name"], w["status"]) for w in self._workers()} == hired)
        (self.folder / "drawn.jsonl").write_text("")

    def plant(self, *faults, on="anyone"):
        """Each of `die`, `hang` and `lose` happens once."""
        for index, fault in enumerate(faults):
            (self.folder / f"{on}.{index}.{fault}").touch()

    @property
    def planted(self):
        return [path for fault in ("die", "hang", "lose") for path in self.folder.glob(f"*.{fault}")]

    @property
    def drawn(self):
        """The worker, task and name of each unit that was begun."""
        return [json.loads(line) for line in (self.folder / "drawn.jsonl").read_text().splitlines()]

    def close(self):
        self.client.close()
        for name in list(self.processes):
            self.dismiss(name)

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
    for _ in range(1200):
        with suppress(FileNotFoundError, ValueError):
            if result := condition():
                return result
        time.sleep(0.1)
    raise TimeoutError
