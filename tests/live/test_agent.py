"""The agent on a real PyPTO. PTODIAG_LIVE_PYTHON names a Python that has pypto, torch and pytest."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "agent"))
from project import Project  # noqa: E402
from test_warm import SERVE, wait_until  # noqa: E402

PYTHON = os.environ.get("PTODIAG_LIVE_PYTHON", "")

TILING = """
    from dataclasses import dataclass

    @dataclass
    class Tiles:
        rows: int = 16
        vec: tuple = (8, 64)
"""
OPERATOR = """
    import pypto
    from tiling import Tiles

    def scale(x, by):
        return x * by

    def build(dtype, tiles=Tiles()):
        @pypto.frontend.jit(runtime_options={"run_mode": pypto.RunMode.SIM}, debug_options={"compile_debug_mode": 1})
        def kernel(x: pypto.Tensor([pypto.DYNAMIC, 64], pypto.DT_FP32), w: pypto.Tensor([1, 64], dtype),
                   out: pypto.Tensor([pypto.DYNAMIC, 64], pypto.DT_FP32)):
            for i in pypto.loop(x.shape[0] // tiles.rows):
                pypto.set_vec_tile_shapes(*tiles.vec)
                y = scale(pypto.view(x, [tiles.rows, 64], [i * tiles.rows, 0]), w)
                out[i * tiles.rows:, :] = pypto.exp(y)
        return kernel
"""
TEST = """
    import pypto, torch
    from scale import build

    def test_scale(dtype=pypto.DT_FP32, torch_dtype=torch.float32):
        build(dtype)(torch.ones(32, 64), torch.ones(1, 64, dtype=torch_dtype), torch.zeros(32, 64))

    if __name__ == "__main__":
        test_scale()
        test_scale(pypto.DT_FP16, torch.float16)
"""


@unittest.skipUnless(PYTHON, "PTODIAG_LIVE_PYTHON does not name a Python with pypto")
class Agent(Project):
    python = PYTHON
    libraries = []

    def setUp(self):
        super().setUp()
        self.write("tiling.py", TILING)
        self.write("scale.py", OPERATOR)
        self.write("test_scale.py", TEST)

    def need(self, module):
        if subprocess.run([PYTHON, "-c", f"import {module}"], capture_output=True).returncode:
            self.skipTest(f"that Python has no {module}")

    def test_sees_values_and_definitions_and_changes_nothing(self):
        def what_shows(done, folder):
            dumps = sorted(folder.rglob("After_*_ExpandFunction_*.json"))
            lines = [re.findall(r'"(?:opcode|file|line)": *[^,]+', dump.read_text()) for dump in dumps]
            return done.returncode, re.findall(r'  File ".*', done.stderr), lines

        first, second = self.scratch / "plain", self.scratch / "observed"
        plain = what_shows(self.run_python("test_scale.py", has_agent=False, TILE_FWK_OUTPUT_DIR=first), first)
        self.assertTrue(all(plain))
        self.assertEqual(what_shows(self.observe("test_scale.py", TILE_FWK_OUTPUT_DIR=second), second), plain)

        tile = self.steps("set_vec_tile_shapes")[0]["arguments"][0]
        self.assertEqual(self.definition(tile), "tiling.py:6 (8, 64)")
        self.assertEqual(self.definition(self.steps("view")[0]["arguments"][1]["items"][0]), "tiling.py:5 16")
        self.assertEqual(self.steps("setitem")[0]["arguments"][2]["origin"][0]["text"], "pypto.exp(y)")
        self.assertEqual(self.steps("loop")[0]["at"]["line"], 11)
        good, bad = self.records("end")
        self.assertNotIn("failure", good)
        self.assertEqual([level["line"] for level in bad["failure"]["stack"]], [5, 13])
        failing = self.steps("mul")[-1]
        self.assertEqual([given["dtype"] for given in failing["arguments"]], ["FP32", "FP16"])
        self.assertEqual(failing["vector_tile"]["sizes"], [[8, 64]])
        self.assertGreater(self.records("chip")[0]["memories"]["UB"], 0)

    def test_names_the_test_in_forked_and_distributed_runs(self):
        for module, option in [("pytest_forked", "--forked"), ("xdist", "-n1")]:
            self.need(module)
            self.assertEqual(self.observe("-m", "pytest", option, PTODIAG_QUICK=1).returncode, 0)
            self.assertEqual([call["test"] for call in self.records("call")], ["test_scale.py::test_scale"])

    def test_a_warm_pytest_sees_an_overlay_past_its_own_cache(self):
        self.need("pytest")
        socket = self.scratch / "socket"
        server = self.start("-c", SERVE, socket)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        self.write("conftest.py", "")
        self.run_python("-m", "pytest", "--collect-only", has_agent=False, PYTHONDONTWRITEBYTECODE="")
        self.assertTrue(list(self.folder.glob("__pycache__/conftest.*pytest*.pyc")) and wait_until(socket.exists))
        files = {
            "conftest.py": "import sys; assert 'ptodiag_agent.warm_server' in sys.modules",
            "test_scale.py": TEST.replace("def test_scale", "def test_changed"),
            "scale.py": OPERATOR.replace("pypto.exp", "pypto.abs"),
        }
        overlay = self.overlay(files)
        done = self.observe("-m", "pytest", PTODIAG_WARM=socket, PTODIAG_OVERLAY=overlay, PTODIAG_QUICK=1)
        self.assertEqual((done.returncode, self.read_from(overlay)), (0, set(files)), done.stdout)
        self.assertEqual((self.records("call")[0]["test"], len(self.steps("abs"))), ("test_scale.py::test_changed", 1))
