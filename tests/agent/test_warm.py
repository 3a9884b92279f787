import os
import signal
import time
from pathlib import Path

from project import STAND_IN, Project

SERVE = "import sys, ptodiag_agent.warm_server as server; server.serve(sys.argv[1])"


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


class Warm(Project):
    def setUp(self):
        super().setUp()
        for name in ("torch", "numpy", "sympy", "pytest"):
            self.write(f"site/{name}.py", "import os; importer = os.getpid()", self.scratch)
        self.libraries = [STAND_IN, self.scratch / "site"]
        self.socket = self.scratch / "socket"
        self.server = self.start("-c", SERVE, self.socket)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        self.assertTrue(wait_until(self.socket.exists))
        self.write("where.py", "import os, torch; print('cold' if torch.importer == os.getpid() else 'warm')")

    def where(self, *words, **variables):
        return self.run_python(*words, **{"PTODIAG_WARM": self.socket, **variables}).stdout.strip()

    def test_a_program_ends_as_it_would_cold(self):
        start = "import atexit, os, sys\natexit.register(print, 'bye')\nprint(sys.argv, sys.path, os.getcwd(), flush=True)\n"
        for ending in ("", "sys.exit(3)", "raise KeyError(1)", "os.kill(os.getpid(), 11)", "def ("):
            self.write("main.py", "import where\n" + start + ending)
            for words in (["main.py", "a"], ["-m", "main", "a"]):
                with self.subTest(ending=ending, words=words):
                    cold, warm = self.run_python(*words), self.run_python(*words, PTODIAG_WARM=self.socket)
                    self.assertEqual(warm.stdout, cold.stdout.replace("cold", "warm", 1))
                    self.assertEqual((warm.returncode, warm.stderr), (cold.returncode, cold.stderr))

    def test_each_run_has_its_own_overlay_and_trace(self):
        text = "import where, pypto\n@pypto.frontend.jit()\ndef k():\n    pypto.set_vec_tile_shapes(8)\nk()"
        self.write("k.py", text)
        for rows in (16, 32):
            overlay = self.overlay({"k.py": text.replace("8", str(rows))})
            done = self.observe("k.py", PTODIAG_WARM=self.socket, PTODIAG_OVERLAY=overlay, PTODIAG_QUICK=1)
            self.assertEqual(done.stdout, "warm\n")
            self.assertEqual(self.steps("set_vec_tile_shapes")[0]["arguments"][0]["items"][0]["integer"], rows)

    def test_any_doubt_means_a_cold_run(self):
        self.assertEqual(self.where("where.py", TILE_FWK_OUTPUT_DIR="elsewhere"), "warm")
        self.assertEqual(self.where("where.py", OMP_NUM_THREADS=3), "cold")
        self.assertEqual(self.where("-O", "where.py"), "cold")
        self.assertEqual(self.where("where.py", PTODIAG_WARM=self.scratch / "none"), "cold")
        self.write("sympy.py", "")
        self.assertEqual(self.where("where.py"), "cold")

    def test_a_program_dies_with_its_client(self):
        self.write("main.py", "import where, os, time\nprint(os.getpid(), flush=True)\ntime.sleep(100)")
        with self.start("main.py", PTODIAG_WARM=self.socket) as client:
            self.assertEqual(client.stdout.readline(), "warm\n")
            status = Path(f"/proc/{int(client.stdout.readline())}/cwd")
            os.kill(client.pid, signal.SIGKILL)
        self.assertTrue(wait_until(lambda: not status.exists()))
