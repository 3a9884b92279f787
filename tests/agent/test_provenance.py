import importlib.util
import textwrap
import unittest

from project import Project


class Provenance(Project):
    def tile(self, arguments, above="", encoding="utf-8", build="build()", parameters=""):
        """The tile that a kernel sets, as the agent describes it. `above` starts on line 1."""
        text = textwrap.dedent(above).lstrip("\n") + textwrap.dedent(f"""
            import pypto
            def build({parameters}):
                @pypto.frontend.jit()
                def kernel():
                    pypto.set_vec_tile_shapes({arguments})
                return kernel
            made = {build}
            made()
        """)
        self.write("k.py", text, encoding=encoding)
        self.assertEqual(self.observe("k.py").stderr, "")
        return self.steps("set_vec_tile_shapes")[0]["arguments"][0]

    def defined(self, *arguments, **options):
        return [self.definition(item) for item in self.tile(*arguments, **options)["items"]]

    def test_imports(self):
        self.write("ops/__init__.py", "from .sizes import *")
        self.write("ops/sizes.py", "ROWS, COLS = 16, 64\nROWS = 8")
        self.assertEqual(
            self.defined("R, ops.COLS", "import ops\nfrom ops import ROWS as R"), ["sizes.py:2 8", "sizes.py:1 64"]
        )

    def test_dicts_and_unpacking(self):
        above = """
            BASE = {"a": (8, 64), "b": (8, 64)}
            TABLE = {**BASE, "c": (8, 64)}
            KIND = "b"
            MINE = TABLE.get(KIND)
        """
        self.assertEqual(self.tile("*MINE", above)["origin"][-1]["column"], 27)
        self.assertEqual(self.defined("1, *TABLE['c']", above)[1:], ["k.py:2 8", "k.py:2 64"])

    def test_dataclass_defaults_constructors_and_replacements(self):
        above = """
            from dataclasses import dataclass, field, replace
            @dataclass
            class Tiles:
                a: int = 1
                b: int = 2
                c: list = field(default_factory=lambda: [3, 4])
                d: int = 5
            SMALL = Tiles(10)
            TUNED = replace(SMALL, d=50)
        """
        found = self.defined("t.a, t.b, t.c[1], t.d", above, parameters="t=TUNED")
        self.assertEqual(found, ["k.py:8 10", "k.py:5 2", "k.py:6 4", "k.py:9 50"])

    def test_a_plain_class_and_its_methods(self):
        above = """
            class Config:
                WIDTH = 64
                def __init__(self, rows=4):
                    self.rows = rows
                def tile(self):
                    return self.rows, self.WIDTH
            CONFIG = Config(rows=16)
        """
        self.assertEqual(self.defined("*CONFIG.tile()", above), ["k.py:7 16", "k.py:2 64"])

    def test_a_closure_whose_builder_has_returned(self):
        found = self.defined("rows, cols", "N = 32", parameters="rows, cols=64", build="build(N)")
        self.assertEqual(found, ["k.py:1 32", "k.py:3 64"])

    def test_the_branch_that_was_taken(self):
        above = """
            def pick(n):
                if n > 100:
                    return (64, 64)
                return (8, 64)
        """
        self.assertEqual(self.defined("*pick(5)", above), ["k.py:4 8", "k.py:4 64"])

    def test_a_value_that_was_changed_is_not_put_down_to_its_first_literal(self):
        self.write("sizes.py", "TILE = {'rows': 8}\nTILE.update(rows=int('16'))")
        rows = self.tile("sizes.TILE['rows']", "import sizes")["items"][0]
        self.assertEqual((self.definition(rows), rows["is_literal"]), ("k.py:6 sizes.TILE['rows']", False))

    def test_a_formula_is_a_definition_but_no_literal(self):
        rows = self.tile("ROWS", "N = 64\nROWS = N // 2")["items"][0]
        self.assertEqual((self.definition(rows), rows["is_literal"]), ("k.py:2 N // 2", False))

    def test_the_json_table_that_was_opened(self):
        for chip in "ab":
            self.write(f"{chip}.json", '{"é": true,\n "8x": {"tile": [8, 64]},\n "16x": {"tile": [8, 64]}}')
        above = """
            import json
            def load(chip):
                with open(chip + ".json", encoding="utf-8") as file:
                    return json.load(file)
            N = 16
        """
        self.assertEqual(self.defined("*load('b')[f'{N}x']['tile']", above), ["b.json:3 8", "b.json:3 64"])

    @unittest.skipUnless(importlib.util.find_spec("yaml"), "this Python has no PyYAML")
    def test_a_yaml_table(self):
        self.write("t.yaml", "gelu:\n  rows: 8\n  rest:\n    - 64")
        above = "import yaml, pathlib\nT = yaml.safe_load(pathlib.Path('t.yaml').read_text())['gelu']"
        self.assertEqual(self.defined("T['rows'], *T['rest']", above), ["t.yaml:2 8", "t.yaml:4 64"])

    def test_columns_count_the_bytes_of_the_saved_file(self):
        for encoding, above in [
            ("gbk", "# coding: gbk\nT = {'行': 8}"),
            ("utf-8-sig", "T = {'行': 8}"),
            ("utf-8", "\r\nT = {'行': 8}\r"),
        ]:
            with self.subTest(encoding):
                self.assertRegex(self.defined("T['行']", above, encoding)[0], r"k.py:\d 8$")

    def test_other_readers_of_a_definition(self):
        above = """
            import pypto
            TILES = {"vec": (8, 64), "other": (8, 64)}
            @pypto.frontend.jit()
            def never_called():
                pypto.set_vec_tile_shapes(*TILES["vec"])
                pypto.set_vec_tile_shapes(*TILES["other"])
            x = pypto.Tensor(TILES["vec"])
        """
        readers = self.tile("*TILES['vec']", above)["readers"]
        found = [(reader["at"]["line"], reader["kernel"], reader["callee"], reader["joins"]) for reader in readers]
        self.assertEqual(found, [(5, "never_called", "set_vec_tile_shapes", 1), (7, "", "Tensor", 1)])

    def test_a_helpers_argument_and_a_decorators_option(self):
        self.write("k.py", """
            import pypto
            OPTIONS = dict(reuse=2)
            def use(tiles):
                m, k, n = tiles
                pypto.set_cube_tile_shapes(m, k, n=n)
            @pypto.frontend.jit(pass_options=OPTIONS)
            def kernel():
                use(([16, 16], [32, 64], [8, 8]))
            kernel()
        """)  # fmt: skip
        self.observe("k.py")
        found = [self.definition(given) for given in self.steps("set_cube_tile_shapes")[0]["arguments"]]
        self.assertEqual(found, ["k.py:8 [16, 16]", "k.py:8 [32, 64]", "k.py:8 [8, 8]"])
        option = self.records("call")[0]["options"][0]["items"][0]
        self.assertEqual(
            (self.definition(option), self.definition({"origin": [option["key_at"]]})), ("k.py:2 2", "k.py:2 reuse")
        )
