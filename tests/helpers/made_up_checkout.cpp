#include "helpers/made_up_checkout.hpp"

#include <string>

namespace ptodiag::test {
namespace {

constexpr std::string_view k_pass = R"(#include "n_buffer_merge.h"
namespace npu::tile_fwk {
// APASS_LOG_ERROR_F(Elements::Graph, "Only a comment: { %d");
Status NBufferMerge::Weigh(const Group& group, std::vector<int> limits = {1, 2})
{
    for (auto& item : group.items) {
        if (item.bytes <= limits[0]) {
            continue;
        }
        if (item.kind == '}' || !item.op->IsCube()) {
            APASS_LOG_ERROR_C(TensorErr::TENSOR_MEMORY_ALLOCATION, Elements::Tensor,
                              "Item [%d] of %" PRIu64 " bytes exceeds the limit "
                              "of its group.", item.id, item.bytes);
        } else {
            APASS_LOG_ERROR_F(Elements::Tensor, "  %s.", item.Dump().c_str());
        }
        return FAILED;
    }
    return SUCCESS;
}

Status NBufferMerge::Order(Graph& graph)
{
    if (graph.HasLoop()) {
        APASS_LOG_ERROR_F(Elements::Graph, "The groups form a cycle.");
        return FAILED;
    }
    ASSERT(GraphErr::GRAPH_SUBGRAPH_EMPTY, !graph.groups.empty())
        << "Graph " << graph.name << " has " << (graph.isRoot ? "no leaves" : "no ops") << " at all";
    return SUCCESS;
}

Status NBufferMerge::RunOnFunction(Function& function)
{
    if (Order(function.graph) != SUCCESS) {
        APASS_LOG_ERROR_F(Elements::Function, "Step two did not work out.");
        return FAILED;
    }
    std::for_each(groups.begin(), groups.end(), [&](Group* group) {
        total += group->Size();
        CHECK_OP(total < function.Budget());
    });
    if (a) { APASS_LOG_ERROR_F(Elements::Function, "This sentence is printed in two places."); }
    if (b) { APASS_LOG_ERROR_F(Elements::Function, "This sentence is printed in two places."); }
    return SUCCESS;
}
} // namespace npu::tile_fwk
)";

constexpr std::string_view k_python = R"py(def check_sides(left, right):
    """raise ValueError("only a docstring")"""
    if left.shape[-1] != right.shape[0] and not left.lazy:
        raise ValueError(
            f"The inner sides differ: {left.shape[-1]} "
            f"against {', '.join(right.names)}."
        )
)py";

constexpr std::string_view k_codes = R"(enum class TensorErr : uint32_t {
    TENSOR_MEMORY_ALLOCATION = 0x40005U, // and a comment, with a comma
    TENSOR_DYNAMIC_ATTR,
};
enum class GameCategory { BOARD = 0xA7000U };
enum class BoardErr : uint32_t { NO_DICE = static_cast<uint32_t>(GameCategory::BOARD) + 0x0AU, NO_CARDS };
)";

constexpr std::string_view k_manager =
    R"(auto Main() { return Build({PassName::TIDY_UP, PassName::N_BUFFER_MERGE}); }
void RegPass() { REG_PASS(NBufferMerge); REG_PASS(TidyUp); REG_PASS(LoopUnroll); }
auto Other() { return Build({PassName::LOOP_UNROLL}); }
)";

constexpr std::string_view k_guide = R"(# Pass errors

## F40005 TENSOR\_MEMORY\_ALLOCATION

A tile has to fit.
```python
# F43000 is no heading here
```

## F43000 GRAPH_LOOP_DETECTION

No circles, please.
)";

}  // namespace

fs::path write_checkout(const Scratch& scratch, int shift) {
  const fs::path root = "checkout" + std::to_string(shift);
  const fs::path passes = root / "framework/src/passes";
  scratch.write(root / "pyproject.toml", "[project]\nversion = \"0.9.9\"\n");
  scratch.write(passes / "tile_graph_pass/n_buffer_merge.cpp",
                std::string(static_cast<std::size_t>(shift), '\n').append(k_pass));
  scratch.write(passes / "tile_graph_pass/n_buffer_merge.h",
                "#include \"group.h\"\n#include \"tidy_up.h\"\nclass NBufferMerge : public Pass {};\n");
  scratch.write(passes / "tile_graph_pass/group.h",
                "struct Group {\n    int Size() const { return size; }\n};\n");
  scratch.write(passes / "tile_graph_pass/group.cpp", "");
  scratch.write(passes / "tile_graph_pass/tidy_up.h", "class TidyUp : public Pass {};\n");
  scratch.write(passes / "tile_graph_pass/tidy_up.cpp", "");
  scratch.write(passes / "pass_mgr/pass_manager.cpp", k_manager);
  scratch.write(passes / "pass_mgr/pass_dependency.cpp",
                "void F() { add(PassName::N_BUFFER_MERGE, {PassName::TIDY_UP}); }\n");
  scratch.write(root / "framework/include/tilefwk/error_code.h", k_codes);
  scratch.write(
      root / "framework/src/interface/configs/tile_fwk_config_schema.json",
      R"({"properties": {"pass": {"properties": {"mg_vec_parallel_lb": {"minimum": 1, "maximum": 64},
                   "tidiness": {"minimum": 0, "label": {"en": "How tidy.", "zh": "整洁程度。"}}}}}})");
  scratch.write(root / "python/pypto/__init__.py", "");
  scratch.write(root / "python/pypto/sides.py", k_python);
  scratch.write(root / "docs/trouble_shooting/pass.md", k_guide);
  return scratch / root;
}

}  // namespace ptodiag::test
