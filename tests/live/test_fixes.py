"""Diagnoses failing kernels on a real PyPTO, applies the suggested edits, and sees each kernel compile."""

import textwrap
import unittest

from user import PYTHON, ROOT, User

TORCH_DTYPES = {"FP16": "float16", "FP32": "float32", "BF16": "bfloat16", "INT8": "int8", "INT32": "int32"}

VECTORS = {"a": "64x128 FP32", "b": "64x128 FP32", "out": "64x128 FP32"}
MATRICES = {"a": "256x256 FP16", "b": "256x256 FP16", "out": "256x256 FP32"}
CUBE_TILE = "pypto.set_cube_tile_shapes([64, 64], [64, 64], [64, 64])"
VECTOR_TILE = "pypto.set_vec_tile_shapes(32, 64)"
PRODUCT = "out[:] = pypto.matmul(a, b, pypto.DT_FP32)"


def kernel(tensors, *body, options=""):
    """A script that defines a kernel and calls it. In a tensor such as "?x64 FP32", ? is a dynamic axis."""
    parameters, arguments = [], []
    for name, description in tensors.items():
        shape, dtype = description.replace("x", ",").split()
        parameters.append(f"{name}: pypto.Tensor([{shape.replace('?', 'pypto.DYNAMIC')}], pypto.DT_{dtype})")
        arguments.append(f"torch.ones([{shape.replace('?', '80')}], dtype=torch.{TORCH_DTYPES[dtype]})")
    return "\n".join(
        [
            "import pypto",
            "import torch",
            f'@pypto.frontend.jit(runtime_options={{"run_mode": pypto.RunMode.SIM}}, {options})',
            f"def kernel({', '.join(parameters)}):",
            textwrap.indent("\n".join(body), "    "),
            f"kernel({', '.join(arguments)})\n",
        ]
    )


class SuggestedEdits(User):
    def diagnose(self, text):
        self.script.write_text(text)
        return self.ptodiag("diagnose", "--", PYTHON, self.script.name)

    def apply(self, edits):
        lines = self.script.read_text().split("\n")
        for edit in edits:
            self.assertTrue(self.script.samefile(edit["file"]))
            self.assertEqual(lines[edit["line"] - 1], edit["before"])
            lines[edit["line"] - 1] = edit["after"]
        self.script.write_text("\n".join(lines))

    def assert_fixed(self, category, text):
        """The kernel fails in `category`, and after the first fix's edits verify-fix finds it sound."""
        result = self.diagnose(text)
        self.assertEqual(result["verdict"], "failed", result)
        finding = result["finding"]
        self.assertEqual(finding["category"], category, finding)
        self.assertIsNone(finding["culprit_pass"], finding)
        edits = finding["fixes"][0].get("edits")
        self.assertTrue(edits, finding)
        self.apply(edits)
        verified = self.ptodiag("verify-fix", result["case"])
        self.assertEqual((verified["result"], verified["exit_code"]), ("fixed", 0), (edits, verified))

    def test_a_sound_kernel_is_ok(self):
        self.assertEqual(self.diagnose(kernel(VECTORS, VECTOR_TILE, "out[:] = a + b"))["verdict"], "ok")

    def test_an_unchanged_kernel_still_fails(self):
        result = self.diagnose(kernel(MATRICES, PRODUCT))
        self.assertEqual(self.ptodiag("verify-fix", result["case"])["result"], "same")

    def test_ub_overflow_after_autocast(self):
        self.assert_fixed("capacity", (ROOT / "examples/kernels/ub_overflow.py").read_text())

    def test_ub_overflow_in_a_softmax(self):
        tensors = {"a": "32x4096 FP32", "out": "32x4096 FP32"}
        body = ["e = pypto.exp(a - pypto.amax(a, -1, True))", "out[:] = e / pypto.sum(e, -1, True)"]
        self.assert_fixed("capacity", kernel(tensors, "pypto.set_vec_tile_shapes(32, 4096)", *body))

    def test_l0a_overflow(self):
        tile = "pypto.set_cube_tile_shapes([256, 256], [256, 256], [64, 64])"
        self.assert_fixed("capacity", kernel(MATRICES, tile, PRODUCT))

    def test_l0b_and_l0c_overflow(self):
        tile = "pypto.set_cube_tile_shapes([256, 256], [256, 256], [256, 256])"
        self.assert_fixed("capacity", kernel(MATRICES, tile, PRODUCT))

    def test_l1_overflow(self):
        tensors = {"a": "128x3072 FP16", "b": "3072x64 FP16", "out": "128x64 FP32"}
        tile = "pypto.set_cube_tile_shapes([128, 128], [128, 3072], [64, 64])"
        self.assert_fixed("capacity", kernel(tensors, tile, PRODUCT))

    def test_vector_tile_unset(self):
        self.assert_fixed("config", kernel(VECTORS, "out[:] = a + b"))

    def test_vector_tile_unset_crashes_a_reduction(self):
        tensors = {"a": "64x128 FP32", "out": "64x1 FP32"}
        result = self.diagnose(kernel(tensors, "out[:] = pypto.sum(a, -1, True)"))
        self.apply(result["finding"]["fixes"][0]["edits"])
        self.assertEqual(self.ptodiag("verify-fix", result["case"])["result"], "fixed")

    def test_vector_tile_of_the_wrong_rank(self):
        self.assert_fixed("config", kernel(VECTORS, "pypto.set_vec_tile_shapes(64)", "out[:] = a + b"))

    def test_vector_tile_misaligned(self):
        tensors = {"a": "64x128 FP32", "out": "64x1 FP32"}
        body = ["pypto.set_vec_tile_shapes(32, 30)", "out[:] = pypto.sum(a, -1, True)"]
        self.assert_fixed("config", kernel(tensors, *body))

    def test_cube_tile_unset(self):
        self.assert_fixed("config", kernel(MATRICES, PRODUCT))

    def test_cube_tile_misaligned_for_int8(self):
        tensors = {"a": "64x128 INT8", "b": "128x64 INT8", "out": "64x64 INT32"}
        tile = "pypto.set_cube_tile_shapes([32, 48], [16, 16], [16, 16])"
        self.assert_fixed("config", kernel(tensors, tile, "out[:] = pypto.matmul(a, b, pypto.DT_INT32)"))

    def test_missing_transpose_and_misaligned_tile(self):
        self.assert_fixed("constraint", (ROOT / "examples/kernels/matmul_transpose.py").read_text())

    def test_matmul_inputs_differ(self):
        self.assert_fixed("dtype-mismatch", kernel({**MATRICES, "a": "256x256 FP32"}, CUBE_TILE, PRODUCT))

    def test_bias_dtype(self):
        tensors = {"a": "64x64 BF16", "b": "64x64 BF16", "bias": "1x64 BF16", "out": "64x64 FP32"}
        product = 'out[:] = pypto.matmul(a, b, pypto.DT_FP32, extend_params={"bias_tensor": bias})'
        self.assert_fixed("dtype-mismatch", kernel(tensors, CUBE_TILE, product))

    def test_operand_dtypes_differ(self):
        self.assert_fixed("dtype-mismatch", kernel({**VECTORS, "b": "64x128 FP16"}, VECTOR_TILE, "out[:] = a + b"))

    def test_dynamic_axis(self):
        tensors = dict.fromkeys(VECTORS, "?x128 FP32")
        self.assert_fixed("constraint", kernel(tensors, VECTOR_TILE, "out[:] = pypto.exp(a) + b"))

    def test_option_key_out_of_range(self):
        options = 'pass_options={"vec_nbuffer_setting": {-3: 2}}'
        self.assert_fixed("config", kernel(VECTORS, VECTOR_TILE, "out[:] = a + b", options=options))

    def test_merge_count_of_zero(self):
        options = 'pass_options={"vec_nbuffer_setting": {-1: 0}}'
        self.assert_fixed("config", kernel(VECTORS, VECTOR_TILE, "out[:] = a + b", options=options))

    def test_scope_mixes_cube_and_vector(self):
        body = ["pypto.set_pass_options(sg_set_scope=1)", "h = pypto.matmul(a, b, pypto.DT_FP32)", "out[:] = h.exp()"]
        self.assert_fixed("config", kernel(MATRICES, CUBE_TILE, VECTOR_TILE, *body))


if __name__ == "__main__":
    unittest.main()
