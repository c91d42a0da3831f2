"""Tests on real processes that a command that is cut short prints one line and cleans up."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from saves.store import Store

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and signals")

ARENA = "arena jungle-brawl --bots normal,normal --jobs 2 --games"
ENDLESS = f"{ARENA} 10000000"


@pytest.fixture
def start(tmp_path):
    """Return a function that starts `cardjungle` in a shell, after the shell command `before`."""
    started = []

    def start(line, before=":"):
        # The tests may themselves be a background job, which ignores Ctrl+C.
        heed = "import signal; signal.signal(2, signal.default_int_handler)"
        # Like the installed command, this keeps the current folder off the import path.
        main = f"import sys; del sys.path[0]; {heed}; import tui.cli; sys.exit(tui.cli.main())"
        process = subprocess.Popen(
            ["sh", "-c", f'{before}; exec "$0" -c "{main}" {line}', sys.executable],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)


def ending(process):
    """Wait until the command and all its workers have gone. Return its status and its stderr."""
    said = process.communicate(timeout=60)[1]
    wait_for(lambda: not workers(process))
    return process.returncode, said.removeprefix("cardjungle: ")


def wait_for(found):
    deadline = time.monotonic() + 60
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def workers(process):
    """Return the command's live workers, which stay in its session even after it has died."""
    found = []
    for other in psutil.process_iter():
        with suppress(psutil.Error, ProcessLookupError):
            if os.getsid(other.pid) == process.pid and "ai.worker_process" in str(other.cmdline()):
                found.append(other)
    return found


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--help >/dev/full", "no space left on device"),
        ("--version >/dev/full", "no space left on device"),
        ("decks list >/dev/full", "no space left on device"),
        (f"{ENDLESS} >&-", "it is closed"),
    ],
)
def test_output_that_cannot_be_written(start, line, cause):
    assert ending(start(line)) == (1, f"cannot write the output: {cause}\n")


@pytest.mark.parametrize("stderr", ["2>&-", "2>/dev/full"])
def test_a_refusal_with_nowhere_to_go_keeps_its_status_and_stays_off_stdout(start, stderr):
    process = start(f"dance {stderr}")
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 2)


@pytest.mark.parametrize("line", [ENDLESS, "stats", "decks export brawl Bongo", "--help"])
def test_a_command_stops_in_silence_when_its_reader_has_gone(start, line):
    process = start(line)
    process.stdout.close()
    assert ending(process) == (128 + signal.SIGPIPE, "")


@pytest.mark.parametrize("line", [ENDLESS, "play brawl"])
def test_too_few_file_descriptors(start, line):
    assert ending(start(line, "ulimit -n 12")) == (1, "cannot go on: too many open files\n")


def test_a_full_disk_leaves_no_half_file(start, tmp_path):
    # Under this limit Python would cache half of a module, and later tests could not import it.
    limit = "export PYTHONDONTWRITEBYTECODE=1; ulimit -f 1"
    status, said = ending(start(f"{ENDLESS} --save games", limit))
    assert (status, said.count("\n"), said[:12]) == (1, 1, "cannot write")
    assert list((tmp_path / "games").iterdir()) == []


def test_workers_import_nothing_from_the_current_folder(start, tmp_path):
    for module in ("signal", "anyio"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('imported')")
    process = start(f"{ARENA} 4")
    assert ending(process) == (0, "")


def test_a_dead_worker_ends_the_run(start):
    process = start(ENDLESS)
    wait_for(lambda: workers(process))[0].kill()
    assert ending(process) == (1, "a worker process died (killed), so the run was stopped\n")


def test_ctrl_c_while_the_program_is_imported(start, tmp_path):
    (tmp_path / "difflib.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    process = start("--version", 'export PYTHONPATH="$PWD:$PYTHONPATH"')
    assert ending(process) == (130, "interrupted\n")


def test_ctrl_c_while_workers_start(start):
    process = start(ENDLESS)
    wait_for(lambda: workers(process))
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (130, "interrupted\n")


@pytest.mark.parametrize(
    ("sent", "end"), [(signal.SIGTERM, (143, "ended by SIGTERM\n")), (signal.SIGKILL, (-9, ""))]
)
def test_a_signal_in_mid_run_leaves_no_worker(start, tmp_path, sent, end):
    process = start(f"{ENDLESS} --save games")
    wait_for(lambda: list(tmp_path.glob("games/*.cjsave")))
    process.send_signal(sent)
    assert ending(process) == end
    kept = tmp_path.glob("games/*" if sent == signal.SIGTERM else "games/*.cjsave")
    assert all(Store().read(path).match.outcome for path in kept)
