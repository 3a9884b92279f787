#include "kernel_scenarios/job.hpp"

namespace ptodiag::test {
namespace {

constexpr std::string_view k_bisheng = R"(#!/bin/sh
for word; do
  shift
  case $word in
    cce) set -- "$@" c++ ;;
    -mllvm | -cce-* | --cce-*) ;;
    *) set -- "$@" "$word" ;;
  esac
done
exec clang++ -Wno-gcc-compat -Werror=frame-larger-than -Wframe-larger-than=32768 "$@"
)";

/// diagnose_if makes clang report, with its own locations and notes, the two errors that only bisheng knows.
constexpr std::string_view k_tile_ops = R"(#include <stdint.h>
#define __gm__
#define __ubuf__
#define INLINE inline __attribute__((always_inline))
#define get_imm(address) (address)
struct CoreFuncParam { void* ctx; void* address; };
enum class Hardware { GM, UB };
struct Shape2Dim { Shape2Dim(uint64_t, uint64_t) {} };
template <int Rows, int Columns> struct LocalLayout2Dim {};
struct DynLayout2Dim {};
template <typename T, typename Layout, Hardware> struct TileTensor {
  TileTensor(uint64_t at, Shape2Dim) : address(at) {}
  uint64_t GetAddr() const { return address; }
  uint64_t address;
};
enum { PIPE_ALL };
void pipe_barrier(int);
void keep(void*);
namespace pto {
template <typename Tile> INLINE void TLOAD(Tile&, uint64_t from) { *(volatile int*)from = 1; }
}
template <typename To, typename From> INLINE void TLoad(To& to, From& from) { pto::TLOAD(to, from.address); }
template <typename Tile> INLINE void TExp(Tile& to, Tile&) { keep(&to); }
template <typename To, typename From> INLINE void TStoreVec(To& to, From&) { keep(&to); }
template <typename Tile> INLINE void TSort(Tile&) { char live[40000]; keep(live); }
#define REJECTED(text) __attribute__((diagnose_if(true, text, "error")))
void copy_matrix_cc_to_gm(uint64_t) REJECTED("the 2nd parameter maybe need a type '__cc__ float *'");
void copy_gm_to_cbuf(uint64_t) REJECTED("function type 'void ()' of 'copy_gm_to_cbuf' does not support the given target feature");
void copy_ubuf_to_gm(uint64_t) REJECTED("function type 'void ()' of 'copy_ubuf_to_gm' does not support the given target feature");
template <typename Tile> void TStore(Tile& tile) {
  copy_matrix_cc_to_gm(tile.address);
}
template <typename Tile> void TLoadL1(Tile& tile) { copy_gm_to_cbuf(tile.address); }
template <typename T> void AiCorePrintUbTensor(void*, T*, int, int, const char*) {
#ifdef __AIC__
  static_assert(sizeof(T) == 0, "[AIC UB Print Error] AiCorePrintUbTensor is not supported on AIC (Cube) kernel.");
#endif
}
)";

}  // namespace

void Job::SetUp() {
  for (const char* program : {"clang++", "make", "llvm-symbolizer"}) {
    if (!process::find_program(program)) {
      GTEST_SKIP() << program << " is not on PATH";
    }
  }
  fs::permissions(m_scratch.write("bin/bisheng", k_bisheng), fs::perms::owner_all);
  m_scratch.write("include/tileop/TileOpImpl.h", k_tile_ops);
  m_scratch.write("include/tilefwk/aicore_print.h", "// char* name\n#define ENABLE_AICORE_PRINT 0\n");
}

fs::path Job::generate(const std::string& from, const std::string& to, const std::string& core) {
  const std::string source = kernel_source(core, (m_scratch / "include").string());
  m_scratch.write("run/logs/debug/plog/pypto-log-20_20260801100000000.log", codegen_log());
  return m_kernel = m_scratch.write("run/kernel_aicore/" + k_kernel_stem + "_" + core + ".cpp",
                                    from.empty() ? source : replace_all(source, from, to));
}

void Job::build() {
  const std::string source = must(read_file(m_kernel));
  const std::string makefile = "kernel_aicore/Makefile_5_4242424242424242.compile";
  m_scratch.write("run/" + makefile, "kernel_aicore/" + m_kernel.stem().string() + ".o:\n\t@" +
                                         source.substr(source.find("bisheng")));
  const process::Captured make = run({"make", "-j1", "-f", makefile});
  m_scratch.write("run/console.txt",
                  make.outcome.succeeded()
                      ? make.err
                      : make.err +
                            "Caught exception: 'ErrCode: F63001! Enum: CmpCodeErr::COMPILE_CODE_FAILED. "
                            "kernel compilation failed, ret = 512\ncompile cmd is:\n make -j1 -f " +
                            makefile + "'\n");
}

process::Captured Job::run(std::vector<std::string> argv) {
  fs::create_directories(m_scratch / "run");
  return must(process::capture(
      {.argv = std::move(argv),
       .cwd = m_scratch / "run",
       .env = {{"PATH", (m_scratch / "bin").string() + ":" + environment_variable("PATH").value_or("")},
               {"PTODIAG_HOME", m_scratch / "home"},
               {"MAKEFLAGS", ""},
               {"MAKELEVEL", ""},
               {"LC_ALL", "C"}}},
      Context()));
}

Json Job::ptodiag(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin() + 1, "--json");
  arguments.insert(arguments.begin(), ptodiag_binary().string());
  const process::Captured captured = run(std::move(arguments));
  return parse_json(captured.out).value_or(Json{{"error", captured.err}});
}

Json Job::call(const std::string& tool, const std::string& action, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {tool, action, "--path", (m_scratch / "run").string()});
  return ptodiag(std::move(arguments));
}

Json Job::diagnose(const std::string& console) {
  m_scratch.write("run/console.txt", console);
  return diagnose();
}

std::string triage(const Json& result) {
  if (!result.contains("finding") || result["finding"].is_null()) {
    return dump_json(result);
  }
  const Json& finding = result["finding"];
  return join({finding["component"], finding["code"].is_null() ? "-" : finding["code"].get<std::string>(),
               finding["category"]},
              " ");
}

}  // namespace ptodiag::test
