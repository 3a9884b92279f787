"""A scratch project that runs under the agent, on the stand-in PyPTO unless a test names another Python."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

AGENT = Path(__file__).resolve().parents[2] / "server/agent"
STAND_IN = Path(__file__).resolve().parent / "stand_in"


class Project(unittest.TestCase):
    python = sys.executable
    libraries = [STAND_IN]

    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.scratch)
        self.folder = self.scratch / "project"
        self.folder.mkdir()
        self.trace = self.scratch / "trace"

    def write(self, name, text, folder=None, encoding="utf-8"):
        path = (folder or self.folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(text).lstrip("\n").encode(encoding))
        return path

    def overlay(self, files):
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for name, text in files.items():
            self.write(name, text, folder / "files" / self.folder.relative_to("/"))
        return folder

    def read_from(self, overlay):
        return {path.name for path in (overlay / "read").rglob("*") if path.is_file()}

    def environment(self, has_agent=True, **variables):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        path = os.pathsep.join(map(str, [AGENT] * has_agent + self.libraries))
        own = {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1", "ASCEND_PROCESS_LOG_PATH": self.scratch / "logs"}
        return {name: str(value) for name, value in {**inherited, **own, **variables}.items()}

    def start(self, *words, **variables):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        environment = self.environment(**variables)
        return subprocess.Popen([self.python, *words], cwd=self.folder, env=environment, text=True, **streams)

    def run_python(self, *words, **variables):
        with self.start(*words, **variables) as process:
            try:
                out, err = process.communicate(timeout=120)
            finally:
                process.kill()
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def observe(self, *words, **variables):
        shutil.rmtree(self.trace, ignore_errors=True)
        self.trace.mkdir()
        return self.run_python(*words, PTODIAG_TRACE=self.trace, **variables)

    def records(self, event):
        lines = [line for path in sorted(self.trace.glob("*.jsonl")) for line in path.read_text("utf-8").splitlines()]
        return [record for record in map(json.loads, lines) if record["event"] == event]

    def steps(self, name):
        self.assertEqual(self.records("aside"), [])
        return [step for step in self.records("step") if step["name"] == name]

    def definition(self, value):
        """As "file:line text", with the text cut from the file by the columns."""
        at = value["origin"][-1]
        line = Path(at["file"]).read_bytes().splitlines()[at["line"] - 1]
        return f"{Path(at['file']).name}:{at['line']} {line[at['column'] : at['end_column']].decode()}"
