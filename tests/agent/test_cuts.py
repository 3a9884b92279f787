"""The cuts that shrink tries, which need no PyPTO."""

import ast
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "server/agent"))
from ptodiag_agent.shrink.cuts import smaller_than  # noqa: E402

SCRIPT = """
import types

def scaled(x, settings):
    y = x * settings.factor
    return y + settings.bias

@jit(runtime_options={'run_mode': 1, 'spare': 2})
def kernel(x, unused):
    y = 3
    results.append(scaled(x, types.SimpleNamespace(factor=2, bias=64, other=0)) - y)
kernel(5, 6)
"""


def results_of(script):
    scope = {"results": [], "jit": lambda **_: lambda function: function}
    exec(script, scope)
    return scope["results"]


class Cuts(unittest.TestCase):
    def test_folding_helpers_in_keeps_the_meaning(self):
        folded = smaller_than(SCRIPT, keeps_kernel=False)[0]()
        self.assertEqual(results_of(folded), results_of(SCRIPT))
        self.assertNotIn("scaled", folded)
        self.assertNotIn("types", folded)

    def test_every_cut_is_python_and_keeps_the_run_mode(self):
        scripts = [cut() for cut in smaller_than(SCRIPT, keeps_kernel=False)]
        for script in scripts:
            ast.parse(script)
            self.assertIn("'run_mode': 1", script)
        for gone in ("unused", "spare", "64"):
            self.assertTrue(any(gone not in script for script in scripts), gone)

    def test_a_wrong_formula_loses_only_options(self):
        scripts = [cut() for cut in smaller_than(SCRIPT, keeps_kernel=True)]
        self.assertEqual([results_of(script) for script in scripts], [results_of(SCRIPT)])
