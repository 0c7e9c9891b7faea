import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import ROOT


@pytest.fixture
def faults(tmp_path, monkeypatch):
    """Processes started from now on load faults.py. Gives the folder that steers them."""
    folder = tmp_path / "faults"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("faults.py"), folder / "sitecustomize.py")
    monkeypatch.setenv("FAULTS", str(folder))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(folder), str(ROOT)]))
    return folder


@pytest.fixture
def start():
    """Start a command in a process group of its own, which is killed when the test ends."""
    processes = []
    # A test run started in the background ignores Ctrl-C, and the command would inherit that.
    inherited_handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def start_process(*command, **options):
        options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True} | options
        processes.append(subprocess.Popen(list(map(str, command)), **options))
        return processes[-1]

    yield start_process
    signal.signal(signal.SIGINT, inherited_handler)
    for process in processes:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
