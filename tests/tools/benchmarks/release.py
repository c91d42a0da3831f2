"""Unpacks the latest release from git, for the benchmarks that measure against it."""

import subprocess
import tempfile
from contextlib import contextmanager

from tests.tools.benchmarks.terminal import ROOT

RELEASE = "7164fa7"


@contextmanager
def unpacked_release():
    with tempfile.TemporaryDirectory() as folder:
        source = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=source, check=True)
        yield folder
