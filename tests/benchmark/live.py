#!/usr/bin/env python3
"""Times the tools that run a command, beside one plain run of it. It measures, and asserts nothing about speed."""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

from speed import show

SCALED = """
import pypto, pytest, torch
@pypto.frontend.jit(runtime_options={{"run_mode": pypto.RunMode.SIM}})
def kernel(x: pypto.Tensor([{rows}, 256], pypto.DT_FP32), out: pypto.Tensor([{rows}, 256], pypto.DT_FP32)):
    pypto.set_vec_tile_shapes(64, 256)
    for i in pypto.loop({rows} // 64):
        y = x[i * 64:i * 64 + 64, :]
{steps}
        out[i * 64:, :] = {result}
@pytest.mark.parametrize("seed", range({tests}))
def test_kernel(seed):
    x, out = torch.rand({rows}, 256), torch.zeros({rows}, 256)
    kernel(x, out)
    {check}
"""


class Bench:
    def __init__(self, binary, folder):
        self.binary, self.folder = binary, folder

    def run(self, command):
        """The seconds, the peak megabytes of any one process, and the output."""
        with tempfile.NamedTemporaryFile() as usage:
            start = time.perf_counter()
            timed = ["/usr/bin/time", "-q", "-f", "%M", "-o", usage.name, *command]
            done = subprocess.run(timed, cwd=self.folder, capture_output=True)
            return time.perf_counter() - start, int(usage.read()) / 1000, done.stdout

    def call(self, tool, command):
        seconds, megabytes, output = self.run([self.binary, tool, "--json", "--", *command])
        return seconds, megabytes, json.loads(output or "{}")

    def projects(self, corpus, pattern, *layers):
        """Lays out each project that runs on the wheel, and yields its command and a plain run's seconds."""
        for label in sorted(corpus.glob(f"{pattern}/case.json")):
            case = json.loads(label.read_text())
            if "fix_at" not in case or case.get("pypto", "0.2.0") != "0.2.0":
                continue
            shutil.rmtree(self.folder, ignore_errors=True)
            for layer in layers:
                shutil.copytree(label.parent / layer, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
            if not layers:
                with tarfile.open(label.parent / "run.tar.xz") as archive:
                    archive.extractall(self.folder.parent)
            command = shlex.split(case["command"])
            yield command, self.run(command)[0]


def show_ratios(name, pairs):
    ratio = statistics.median(ours / plain for ours, plain in pairs)
    print(
        f"{name:<40} {len(pairs):2} cases, median {statistics.median(ours for ours, _ in pairs):5.1f} s, {ratio:.1f}x a plain run",
        flush=True,
    )


def benchmark_projects(bench, corpus):
    diagnosed, fixed = [], []
    for command, plain in bench.projects(corpus, "project/*"):
        diagnosed.append((bench.call("diagnose", command)[0], plain))
        seconds, _, result = bench.call("fix", command)
        fixed += [(seconds, plain)] * (result.get("result") == "proven")
    show_ratios("diagnose", diagnosed)
    show_ratios("fix, where proven", fixed)


def benchmark_shrink(bench, corpus):
    results = [(bench.call("shrink", command), plain) for command, plain in bench.projects(corpus, "project/*")]
    made = [
        (seconds, result["lines"]["after"], plain) for (seconds, _, result), plain in results if result.get("script")
    ]
    show_ratios("shrink", [(seconds, plain) for seconds, _, plain in made])
    print(
        f"  {len(made)} of {len(results)} reproduced, in a median of {statistics.median(lines for _, lines, _ in made)} lines"
    )


def benchmark_values(bench, corpus):
    right = bench.projects(corpus, "values/*", "project", "fixed")
    show_ratios(
        "check-values, on right kernels", [(bench.call("check-values", command)[0], plain) for command, plain in right]
    )


def benchmark_slow(bench, corpus):
    bench.folder.mkdir(exist_ok=True)
    command = ["python", str(corpus.parent / "faults/slow_compile.py")]
    plain = bench.run(command)[0]
    show_ratios("diagnose, a slow compile", [(bench.call("diagnose", command)[0], plain)])


def benchmark_scale(bench, _corpus):
    usual = {"rows": 256, "steps": 10, "tests": 2}
    bench.folder.mkdir(exist_ok=True)
    for grown in (None, *usual):
        size = {name: value * (10 if name == grown else 1) for name, value in usual.items()}
        check = f"torch.testing.assert_close(out, x + {size['steps']}, atol=1e-3, rtol=0)"
        size["steps"] = "\n".join(["        y = y + 1.0"] * size["steps"])
        failing = {"result": "pypto.clamp(y, 0.0, 1.0)", "check": ""}
        for tool, parts in (("check-values", {"result": "y", "check": check}), ("fix", failing), ("shrink", failing)):
            (bench.folder / "test_scaled.py").write_text(SCALED.format(**size, **parts))
            seconds, megabytes, result = bench.call(tool, ["pytest", "-q", "test_scaled.py"])
            show(
                f"{tool}, " + (f"10x the {grown}" if grown else "usual size"),
                (seconds, megabytes),
                result.get("result", result.get("verdict")),
            )


def main():
    parts = {
        "projects": benchmark_projects,
        "shrink": benchmark_shrink,
        "values": benchmark_values,
        "slow": benchmark_slow,
        "scale": benchmark_scale,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("python", type=Path, help="an interpreter with PyPTO, torch and pytest")
    parser.add_argument("corpus", type=Path, help="the labelled corpus")
    parser.add_argument("--only", choices=parts, nargs="*", default=list(parts))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PATH"] = f"{args.python.absolute().parent}{os.pathsep}{os.environ['PATH']}"
        os.environ["ASCEND_PROCESS_LOG_PATH"] = f"{scratch}/logs"
        os.environ.setdefault("PTODIAG_HOME", f"{scratch}/home")
        for part in args.only:
            parts[part](Bench(args.binary.absolute(), Path(scratch) / "run"), args.corpus.absolute())


if __name__ == "__main__":
    main()
