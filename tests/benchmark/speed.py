#!/usr/bin/env python3
"""Times ptodiag beside the tools that people would otherwise use. It measures, and asserts nothing about speed."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

MIB = 1 << 20
PARSE_DUMPS = "import json,pathlib,sys\nfor f in pathlib.Path(sys.argv[1]).rglob('After*.json'): json.loads(f.read_bytes())"


def run_once(command, stdin):
    """The seconds and the peak megabytes of one run."""
    with tempfile.NamedTemporaryFile() as usage:
        timed = ["/usr/bin/time", "-f", "%M", "-o", usage.name, *map(str, command)]
        start = time.perf_counter()
        subprocess.run(timed, input=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start, int(usage.read()) / 1000


def measure_in_turns(commands, rounds=5, stdin=b""):
    """Each command's median seconds and peak megabytes, after one round to warm the page cache.

    Taking turns lets a slow spell of the machine fall on all of them alike.
    """
    turns = [[run_once(command, stdin) for command in commands] for _ in range(rounds + 1)]
    return [(statistics.median(run[0] for run in runs[1:]), max(run[1] for run in runs)) for runs in zip(*turns)]


def measure(command, rounds=5, stdin=b""):
    return measure_in_turns([command], rounds, stdin)[0]


def show(name, result, remark=""):
    print(f"{name:<58} {result[0]:8.3f} s {result[1]:7.0f} MB  {remark}".rstrip(), flush=True)


def compare(name, command, baseline_name, baseline):
    ours, theirs = measure_in_turns([command, baseline])
    ratio = ours[0] / theirs[0]
    show(name, ours, f"{ratio:.1f}x the time of:" if ratio >= 1 else f"{1 / ratio:.1f}x faster than:")
    show("  " + baseline_name, theirs)


def unpack(archive, folder):
    with tarfile.open(archive) as packed:
        packed.extractall(folder)
    return folder / "run"


def write_rotated_logs(sample, folder, megabytes):
    """A real failing run's debug log, its part before the first error repeated, in files of 20 MiB."""
    log = next(sample.rglob("pypto-log-*.log")).read_bytes()
    healthy = log[: log.index(b"[ERROR]")]
    block = healthy * (20 * MIB // len(healthy) + 1)
    count = megabytes * 1_000_000 // len(block) + 1
    folder.mkdir()
    for index in range(count):
        (folder / f"pypto-log-1_20260101000000{index:03}.log").write_bytes(block + (log if index == count - 1 else b""))


def join_logs(folder):
    first, *rest = sorted(folder.iterdir())
    with first.open("ab") as joined:
        for log in rest:
            joined.write(log.read_bytes())
            log.unlink()


def benchmark_logs(binary, sample, scratch, sizes):
    for megabytes in sizes:
        folder = scratch / "logs"
        write_rotated_logs(sample, folder, megabytes)
        search = ["rg", "-n", "-F", "[ERROR]", folder]
        compare(f"diagnose, {megabytes} MB of logs", [binary, "diagnose", folder], "rg -n -F '[ERROR]'", search)
        if megabytes == sizes[0]:
            join_logs(folder)
            compare("the same in one file", [binary, "diagnose", folder], "rg -n -F '[ERROR]'", search)
        shutil.rmtree(folder)
    for lines in (100_000, 1_000_000):
        flood = scratch / "flood" / "pypto-log-1_20260101000000000.log"
        flood.parent.mkdir(exist_ok=True)
        header = "[ERROR] PYPTO(1):2026-01-01 00:00:00.000 [schedule_state.cpp:79][PASS]:[OoOScheduleState.Tensor]:"
        flood.write_text("".join(f"{header}bufRefCount cannot find Tensor[{n}].\n" for n in range(lines)))
        show(f"diagnose, {lines} error lines", measure([binary, "diagnose", flood]))


def benchmark_large(binary, run, checkout):
    parse = [sys.executable, "-c", PARSE_DUMPS, run]
    compare("diagnose, the large run", [binary, "diagnose", run], "Python json.loads of its After dumps", parse)
    largest = max(run.rglob("After_*.json"), key=lambda dump: dump.stat().st_size)
    _, _, name, function = largest.stem.split("_", 3)
    dump = ["--side", "after", "--pass", name, "--function", function]
    title, checks = "all checks on its largest dump", [binary, "inspect-graph", "last", "--view", "checks", *dump]
    if checkout:
        analyzer = next(checkout.rglob("computation_graph_analyzer.py"))
        cycles = [sys.executable, analyzer, "--json-path", largest, "--detect-op-cycle"]
        compare(title, checks, "PyPTO's analyzer, cycles only", cycles)
    else:
        show(title, measure(checks))


def benchmark_ordinary(binary, other, corpus, scratch):
    binaries = [binary, other] if other else [binary]
    cases = []
    for archive in sorted(corpus.glob("*/*/run.tar.xz")):
        run = unpack(archive, scratch / "case")
        cases.append(measure_in_turns([[each, "diagnose", run] for each in binaries], 3))
        shutil.rmtree(scratch / "case")
    for name, results in zip([f"diagnose, median of {len(cases)} recorded cases", f"  with {other}"], zip(*cases)):
        show(name, [statistics.median(part) for part in zip(*results)], f"the slowest {max(results)[0]:.3f} s")
    client = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "b", "version": "1"}}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client})
    show("serve: start, initialize, exit", measure([binary, "serve"], 20, request.encode() + b"\n"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("corpus", type=Path, help="the labelled corpus")
    parser.add_argument("--large", type=Path, help="its large run, unpacked")
    parser.add_argument("--source", type=Path, help="a PyPTO checkout, for its own graph analyzer")
    parser.add_argument("--beside", type=Path, help="another build of ptodiag, to compare on the recorded cases")
    parser.add_argument("--megabytes", type=int, nargs="*", default=[1000, 10000], help="sizes of the logs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["PTODIAG_HOME"] = str(scratch / "home")
        sample = unpack(args.corpus / "user/l0a-overflow/run.tar.xz", scratch / "sample")
        benchmark_logs(args.binary, sample, scratch, args.megabytes)
        if args.large:
            benchmark_large(args.binary, args.large, args.source)
        benchmark_ordinary(args.binary, args.beside, args.corpus, scratch)


if __name__ == "__main__":
    main()
