"""A user at a terminal, with a real PyPTO. PTODIAG_BINARY names the binary, and PTODIAG_LIVE_PYTHON its Python."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("PTODIAG_BINARY", ROOT / "build/bin/ptodiag")).absolute()
PYTHON = os.environ.get("PTODIAG_LIVE_PYTHON", "")
# Shared, so that the verifier's library is built once.
HOME = os.environ.get("PTODIAG_HOME", str(ROOT / "build/live-home"))


@unittest.skipUnless(PYTHON, "PTODIAG_LIVE_PYTHON does not name a Python with pypto")
class User(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.script = self.folder / "kernel.py"
        path = os.pathsep.join([str(BINARY.parent), str(Path(PYTHON).absolute().parent), os.environ["PATH"]])
        self.env = {**os.environ, "PTODIAG_HOME": HOME, "PATH": path, "PYTHONDONTWRITEBYTECODE": "1"}

    def shell(self, line):
        return subprocess.run(
            line, shell=True, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=600
        )

    def ptodiag(self, tool, *arguments):
        command = [BINARY, tool, "--json", *arguments]
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=600)
        self.assertTrue(done.stdout, done.stderr)
        return json.loads(done.stdout)

    def example(self, name):
        self.script.write_text((ROOT / "examples/kernels" / name).read_text())
        return "--", PYTHON, self.script.name
