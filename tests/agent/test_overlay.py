import shutil

from project import AGENT, Project


class Overlay(Project):
    def test_imports_see_it_past_a_fresh_pyc_and_write_none(self):
        self.write("sizes.py", "ROWS = 1")
        self.write("other.py", "")
        self.write(
            "main.py", "import inspect, sizes\nprint(sizes.ROWS, inspect.getsource(sizes).strip(), sizes.__file__)"
        )
        self.run_python("main.py", has_agent=False, PYTHONDONTWRITEBYTECODE="")
        before = {path: path.read_bytes() for path in self.folder.rglob("*.py*") if path.is_file()}
        self.assertEqual(len(before), 4)
        overlay = self.overlay({"sizes.py": "import other; ROWS = 2"})
        agent = shutil.copytree(AGENT, self.scratch / "agent")
        done = self.run_python("main.py", PTODIAG_OVERLAY=overlay, PYTHONDONTWRITEBYTECODE="", PYTHONPATH=agent)
        self.assertEqual(done.stdout, f"2 import other; ROWS = 2 {self.folder}/sizes.py\n")
        self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*.py*") if path.is_file()}, before)

    def test_a_main_script_runs_as_if_it_had_been_edited(self):
        edited = "import sys\nprint(__name__, __file__, sys.argv, sys.path[0], sorted(globals()))\nraise KeyError(3)"
        self.write("bin/main.py", edited)
        wanted = self.run_python("-u", "bin/main.py", "-x", "", has_agent=False)
        self.write("bin/main.py", "print('old')")
        done = self.run_python("-u", "bin/main.py", "-x", "", PTODIAG_OVERLAY=self.overlay({"bin/main.py": edited}))
        self.assertEqual((done.returncode, done.stdout, done.stderr), (1, wanted.stdout, wanted.stderr))

    def test_tables_are_read_from_it(self):
        self.write("t.json", "1")
        code = "import json, pathlib; print(json.load(open('t.json')), pathlib.Path('t.json').read_text())"
        self.assertEqual(self.run_python("-c", code, PTODIAG_OVERLAY=self.overlay({"t.json": "2"})).stdout, "2 2\n")

    def test_a_file_that_the_program_writes_is_its_own(self):
        self.write("t.json", "1")
        overlay = self.overlay({"t.json": "2"})
        code = "import pathlib; t = pathlib.Path('t.json'); t.write_text('3'); print(t.read_text())"
        self.assertEqual(self.run_python("-c", code, PTODIAG_OVERLAY=overlay).stdout, "3\n")
        self.assertEqual(self.read_from(overlay), set())

    def test_reports_only_what_was_read(self):
        files = {"main.py": "import used", "used.py": "", "unused.py": ""}
        for name, text in files.items():
            self.write(name, text)
        for options, read in [([], {"main.py", "used.py"}), (["-E"], set())]:
            overlay = self.overlay(files)
            self.assertEqual(self.run_python(*options, "main.py", PTODIAG_OVERLAY=overlay).returncode, 0)
            self.assertEqual(self.read_from(overlay), read)

    def test_the_trace_points_into_the_changed_text(self):
        text = "import pypto\n@pypto.frontend.jit()\ndef k():\n    pypto.set_vec_tile_shapes(8)\nk()"
        path = self.write("k.py", text)
        changed = "#\n" + text.replace("8", "16")
        self.observe("k.py", PTODIAG_OVERLAY=self.overlay({"k.py": changed}))
        self.assertEqual(self.steps("set_vec_tile_shapes")[0]["at"]["line"], 5)
        self.assertEqual((self.trace / "sources" / path.relative_to("/")).read_text(), changed)
