"""fix, check-values and shrink on a real PyPTO, also when they are killed."""

import re
import signal
import subprocess
import time
from pathlib import Path

from test_fixes import VECTOR_TILE, VECTORS, kernel
from user import BINARY, PYTHON, ROOT, User

CHECKED = """
import pypto, torch, torch_npu
@pypto.frontend.jit
def kernel(x: pypto.Tensor([pypto.DYNAMIC, 64], pypto.DT_FP32), out: pypto.Tensor([pypto.DYNAMIC, 64], pypto.DT_FP32)):
    pypto.set_vec_tile_shapes(16, 64)
    for i in pypto.loop((x.shape[0] + 15) // 16):
        part = pypto.view(x, [16, 64], [i * 16, 0], valid_shape=[(x.shape[0] - i * 16).min(16), 64])
        pypto.assemble({}, [i * 16, 0], out)
x, out = torch.rand(40, 64).npu(), torch.zeros(40, 64, device="npu:0")
before = x.clone()
kernel(x, out)
assert torch.equal(x, before)
torch.testing.assert_close(out.cpu(), torch.sigmoid(x).sqrt() + 0.5, atol=1e-4, rtol=1e-4)
"""


class Values(User):
    def check(self, formula):
        self.script.write_text(CHECKED.format(formula))
        return self.ptodiag("check-values", "--", PYTHON, self.script.name)

    def test_a_right_kernel_for_a_device_passes_with_its_tail(self):
        self.assertEqual(self.check("pypto.sqrt(pypto.sigmoid(part)) + 0.5")["verdict"], "ok")

    def test_a_wrong_one_gets_its_line_and_its_ops(self):
        result = self.check("pypto.sqrt(pypto.sigmoid(part) + 0.5)")
        self.assertEqual(result["finding"]["user_code"][0]["line"], 8)
        self.assertIn("SQRT", {op["op"] for op in self.ptodiag("check-values", result["case"], "--line", "8")["ops"]})
        self.assertIn("pypto.sqrt(pypto.sigmoid(part)) + 0.5", self.ptodiag("fix", result["case"])["edits"][0]["after"])

    def test_fix_turns_to_real_values_when_the_simulation_has_none(self):
        result = self.ptodiag("fix", "--apply", *self.example("wrong_tail.py"))
        self.assertEqual((result["result"], result["proof"]), ("proven", "values"))
        self.assertEqual(self.ptodiag("check-values", "--", PYTHON, self.script.name)["verdict"], "ok")
        self.assertEqual(list(self.folder.iterdir()), [self.script])


class Size(User):
    def test_a_small_tile_is_named_with_the_ops_that_it_causes(self):
        self.script.write_text(kernel(VECTORS, "pypto.set_vec_tile_shapes(1, 8)", "out[:] = (a + b) * a"))
        result = self.ptodiag("diagnose", "--timeout", "8", "--", PYTHON, self.script.name)
        self.assertRegex(result["summary"], r"\(1, 8\).*kernel.py:5")
        self.assertEqual(list(Path(result["report"]).parent.glob("runs/**/Before_*")), [])


class Shrink(User):
    def test_the_script_stands_alone_and_has_only_what_fails(self):
        body = [
            VECTOR_TILE,
            "c = pypto.exp(a) * 2.0",
            "d = pypto.sqrt(c) - a",
            "out[:] = pypto.cast(d, pypto.DT_FP16) + b",
        ]
        self.script.write_text(kernel(VECTORS, *body))
        result = self.ptodiag("shrink", "--", PYTHON, self.script.name)
        self.assertNotRegex(Path(result["script"]).read_text(), "exp|sqrt")
        again = self.ptodiag("diagnose", "--", PYTHON, result["script"])
        self.assertEqual(again["finding"]["category"], "dtype-mismatch")


class Killed(User):
    def processes(self):
        """Those that have this test's mark in their environment."""
        found = subprocess.run(f"grep -lsa MARK={self.folder} /proc/[0-9]*/environ", shell=True, capture_output=True)
        return found.stdout.split()

    def test_files_are_whole_and_no_process_is_left(self):
        for tool, example in (
            ("fix --apply", "ub_overflow.py"),
            ("shrink", "ub_overflow.py"),
            ("check-values", "wrong_tail.py"),
        ):
            for seconds, how in (
                (0.3, signal.SIGKILL),
                (2, signal.SIGTERM),
                (3.5, signal.SIGKILL),
                (5, signal.SIGKILL),
            ):
                with self.subTest(tool=tool, seconds=seconds):
                    command = [BINARY, *tool.split(), *self.example(example)]
                    lines = self.script.read_text().splitlines()
                    env = {**self.env, "MARK": str(self.folder)}
                    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
                    with subprocess.Popen(command, cwd=self.folder, env=env, **quiet) as running:
                        time.sleep(seconds)
                        running.send_signal(how)
                    deadline = time.monotonic() + 15
                    while self.processes() and time.monotonic() < deadline:
                        time.sleep(0.1)
                    self.assertEqual(self.processes(), [])
                    self.assertEqual(list(self.folder.iterdir()), [self.script])
                    now = self.script.read_text().splitlines()
                    self.assertEqual(len(now), len(lines))
                    self.assertLessEqual(sum(old != new for old, new in zip(lines, now)), int("fix" in tool))


class WalkThroughs(User):
    def test_each_command_prints_what_its_page_shows(self):
        self.shell(f"cp -r '{ROOT}/examples' .")
        page = (ROOT / "docs/walkthroughs.md").read_text()
        steps = re.findall(r"^\$ (.+)\n((?:(?!\$ |```).*\n)*)", page, re.M)
        self.assertGreater(len(steps), 8)
        for command, shown in steps:
            printed = " ".join(self.shell(command).stdout.split())
            for part in shown.split("..."):
                self.assertIn(" ".join(part.split()), printed, command)
