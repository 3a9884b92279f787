import signal
import textwrap

from project import Project


def script(body, call="kernel(x, x)"):
    return (
        "import os, pypto\n"
        "@pypto.frontend.jit()\n"
        "def kernel(a: pypto.Tensor([-1, 64]), b: pypto.Tensor([8, 64], pypto.DT_FP16)):\n"
        f"{textwrap.indent(textwrap.dedent(body).strip(), '    ')}\n"
        "x, half = pypto.Tensor([8, 64]), pypto.Tensor([8, 64], pypto.DT_FP16)\n"
        f"{call}\n"
    )


class Observe(Project):
    def test_records_a_call_with_its_ops_and_their_tile(self):
        self.write("k.py", script("pypto.set_vec_tile_shapes(4, 32)\ny = pypto.cast(b, pypto.DT_FP16)\ny + y"))
        self.assertEqual(self.observe("k.py").returncode, 0)
        (call,) = self.records("call")
        first = call["parameters"][0]
        self.assertEqual((first["declared"]["shape"], first["given"]["shape"]), ([-1, 64], [8, 64]))
        self.assertEqual(call["callers"][0]["line"], 8)
        (add,) = self.steps("add")
        self.assertEqual((add["at"]["line"], add["at"]["text"]), (6, "y + y"))
        self.assertEqual([(given["dtype"], given["producer"]) for given in add["arguments"]], [("FP16", 1)] * 2)
        self.assertEqual(add["vector_tile"], {"sizes": [[4, 32]], "setter": 0})
        self.assertEqual(self.records("chip")[0]["memories"], {"UB": 1024, "L1": 4096})
        self.assertEqual(self.records("process")[0]["names"]["pypto.cast"], ["input", "dtype", "*", "mode=None"])

    def test_changes_neither_output_nor_traceback_nor_the_lines_of_ops(self):
        body = "pypto.add(a, a)\nprint(pypto.lines_of_ops, os.sys.path, os.listdir('/proc/self/fd'))\na + b"
        self.write("k.py", script(body, "kernel(x, half)"))
        plain, observed = self.run_python("k.py", has_agent=False), self.observe("k.py")
        self.assertEqual((observed.returncode, observed.stdout, observed.stderr), (1, plain.stdout, plain.stderr))
        failure = self.records("end")[0]["failure"]
        self.assertEqual((failure["type"], failure["step"], failure["stack"][0]["line"]), ("RuntimeError", 1, 6))

    def test_keeps_no_tensor_alive(self):
        body = "import gc, weakref\ngc.disable()\ny = a + a\nold = weakref.ref(y)\ny = pypto.add(y, y)\nprint(old())"
        self.write("k.py", script(body))
        self.assertEqual(self.observe("k.py", PTODIAG_QUICK=1).stdout, "None\n")

    def test_gives_the_first_exception_and_the_variables_of_its_line(self):
        self.write("k.py", script("try:\n    pypto.cat(a)\nfinally:\n    raise ValueError('cleaning up')"))
        self.observe("k.py")
        failure = self.records("end")[0]["failure"]
        self.assertEqual((failure["type"], failure["stack"][0]["line"]), ("AttributeError", 5))
        self.assertEqual((failure["variables"][0]["name"], failure["variables"][0]["shape"]), ("a", [8, 64]))

    def test_finds_the_expression_where_pypto_interprets_and_knows_only_the_statement(self):
        body = "from pypto.pil import parser\nparser.interpret(__file__, 6, globals())\ny = pypto.add(a, pypto.cat(a))"
        self.write("k.py", script(body))
        self.observe("k.py")
        self.assertEqual(self.records("end")[0]["failure"]["stack"][0]["text"], "pypto.cat")

    def test_counts_an_unrolled_loop_and_keeps_its_failing_turn(self):
        self.write("k.py", script("for i in range(5000):\n    y = pypto.view(a, [1, 64], [i, 0])\n"
                                  "    pypto.add(y, b if i == 4999 else y)", "kernel(x, half)"))  # fmt: skip
        self.observe("k.py")
        self.assertLess(len(self.records("step")), 10)
        self.assertEqual([line["times"] for line in self.records("counts")[-1]["lines"]], [5000, 5000])
        failing = self.records("step")[self.records("end")[0]["failure"]["step"]]
        self.assertEqual([given["dtype"] for given in failing["arguments"]], ["FP32", "FP16"])

    def test_survives_a_kill(self):
        self.write("k.py", script("a + a\nos.kill(os.getpid(), 9)"))
        self.assertEqual(self.observe("k.py").returncode, -signal.SIGKILL)
        self.assertEqual((len(self.steps("add")), self.records("end")), (1, []))

    def test_keeps_a_failure_after_many_good_calls(self):
        calls = "for n in range(300): kernel(pypto.Tensor([n % 100, 64]), x)\nkernel(x, half)"
        self.write("k.py", script("a + b", calls))
        self.observe("k.py")
        self.assertEqual(["failure" in end for end in self.records("end")], [False] * 64 + [True])

    def test_follows_a_child_process(self):
        self.write("k.py", script("a + a"))
        self.observe("-c", "import subprocess, sys; subprocess.run([sys.executable, 'k.py'])")
        self.assertEqual(len(self.steps("add")), 1)

    def test_quick_skips_the_cost_model(self):
        self.write("k.py", script("a + a"))
        self.assertEqual(self.run_python("k.py").stdout, "cost model\n")
        self.assertEqual(self.run_python("k.py", PTODIAG_QUICK=1).stdout, "")

    def test_runs_the_sitecustomize_that_it_hides(self):
        self.libraries = [self.write("site/sitecustomize.py", "mark = 7").parent]
        self.assertEqual(self.observe("-c", "import sitecustomize; print(sitecustomize.mark)").stdout, "7\n")

    def test_loads_almost_nothing_without_pypto(self):
        listing = ["-c", "import sys; print(*sys.modules)"]
        added = set(self.observe(*listing).stdout.split()) - set(
            self.run_python(*listing, has_agent=False).stdout.split()
        )
        self.assertLessEqual(added, {"sitecustomize", "ptodiag_agent", "ptodiag_agent.imports", "__future__"})
        self.assertEqual(list(self.trace.iterdir()), [])

    def test_stands_aside_on_another_pypto(self):
        self.write("pypto/__init__.py", "version = 9")
        done = self.observe("-c", "import pypto; print(pypto.version)")
        self.assertEqual((done.stdout, done.stderr), ("9\n", ""))
        self.assertIn("pypto.frontend.parser.entry", self.records("aside")[0]["reason"])

    def test_leaves_a_debugger_its_place(self):
        self.write("k.py", script("a + a", "os.sys.settrace(lambda *_: None)\nkernel(x, x)\nassert os.sys.gettrace()"))
        self.assertEqual(self.observe("k.py").returncode, 0)
        self.assertIn("debugger", self.records("aside")[0]["reason"])
