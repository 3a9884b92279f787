#include "codegen/compile_command.hpp"
#include "codegen/compile_times.hpp"
#include "codegen/locate.hpp"
#include "device/device_codes.hpp"
#include "device/fault_location.hpp"
#include "helpers/scratch.hpp"
#include "kernel/fixtures.hpp"
#include "support/pattern.hpp"

#include <chrono>

namespace ptodiag::codegen {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

class Readers : public testing::Test {
protected:
  const logs::RunFiles& console(const std::string& text) {
    m_files.consoles = {m_scratch.write("console.txt", text)};
    return m_files;
  }

  fs::path write_kernel(const std::string& source, const std::string& stem = k_kernel_stem + "_aiv") {
    return m_scratch.write("kernel_aicore/" + stem + ".cpp", source);
  }

  Kernel open(const std::string& name) { return must(Kernel::open(name, m_files, {}, m_context)); }
  device::DeviceReport device(const std::string& text) {
    return must(device::read_device_report(console(text), m_context));
  }
  CompileTimes times(const std::string& text) { return must(read_compile_times(console(text), m_context)); }

  Scratch m_scratch;
  logs::RunFiles m_files{.root = m_scratch.path()};
  Context m_context;
};

TEST(KernelName, ReadsFilesAndSymbolsOfEveryVersion) {
  const auto file =
      KernelName::of("out/kernel_aicore/TENSOR_s0_PATH0_8_7936091181990093848_3_mix2_aiv1_main.o").value();
  EXPECT_EQ(file.function, "TENSOR_s0_PATH0_8");
  EXPECT_EQ(file.subprogram, 3);
  EXPECT_EQ(file.core, Core::vector);
  EXPECT_TRUE(KernelName::of("TENSOR_s0_PATH0_8_3_4294967296").value().matches(file));
  EXPECT_TRUE(
      KernelName::of("TENSOR_s0_PATH0_8_7936091181990093848_3_10351125621517582338").value().matches(file));
  EXPECT_FALSE(KernelName::of("TENSOR_s0_PATH0_8_1111111111111111111_3_1").value().matches(file));
  EXPECT_FALSE(KernelName::of("TENSOR_s0_PATH0_8_4_4294967296").value().matches(file));
  EXPECT_FALSE(KernelName::of("PyPTO_matmul_add_0_mix_aic"));
  EXPECT_FALSE(KernelName::of("kernel_aicore/dy_kernel_11873390264451087302_aiv_0.o"));
}

TEST(KernelFile, KnowsItsFunctionTilesAndCommand) {
  const KernelFile file("k.cpp", replace_all(kernel_source(), "\" void", "\" [aicore] void"));
  EXPECT_EQ(file.symbol(), k_symbol);
  EXPECT_EQ(file.leaf_hash(), "777000111");
  EXPECT_EQ(std::pair(file.body_start(), file.body_end()), std::pair(5, 16));
  EXPECT_EQ(file.core(), Core::vector);
  EXPECT_EQ(file.platform(), Platform::a2_a3);
  EXPECT_EQ(file.variable("ubTensor_0").value().elements(), 2048);
  EXPECT_EQ(file.variable("gmTensor_1").value().memory, "GM");
  EXPECT_FALSE(file.variable("ubTensor_"));
  EXPECT_EQ(file.call_line(7), 12) << "a size leads to its tile, and that to the first call";
  EXPECT_EQ(file.line(99), "");
}

TEST_F(Readers, KeepsInterleavedThreadsApart) {
  const auto logs =
      must(read_subprograms(console(codegen_log()), [](const auto&) { return true; }, m_context));
  ASSERT_EQ(logs.size(), 2);
  EXPECT_EQ(logs[0].leaf_hash, "777000111");
  EXPECT_EQ(logs[0].function, k_function);
  EXPECT_EQ(logs[0].ops.size(), 4);
  EXPECT_EQ(logs[0].ops[1].code, "TExp(ubTensor_0, ubTensor_0);");
  ASSERT_EQ(logs[1].ops.size(), 1);
  EXPECT_EQ(logs[1].ops[0].op.place, (Place{"/job/norm.py", 30}));
}

TEST_F(Readers, PairsEqualStatementsInOrderWithoutOpComments) {
  console(codegen_log());
  write_kernel(Pattern(" // \\[opMagic.*").replace_all(kernel_source(), ""));
  const Kernel kernel = open(k_symbol);
  EXPECT_EQ(kernel.op_at(13).value().label(), "EXP !10035");
  EXPECT_EQ(kernel.op_at(14).value().user_line.line, 8);
  EXPECT_TRUE(kernel.op_at(15).value().is_inserted);
  EXPECT_EQ(kernel.op_at(15).value().user_line.line, 8);
  EXPECT_FALSE(kernel.op_at(5));
}

TEST_F(Readers, NamesNoOpWhenAnEchoFitsSeveral) {
  console(codegen_log());
  const Kernel kernel = open(k_kernel_stem + "_aiv.cpp");
  EXPECT_EQ(kernel.op_at(12, "TLoad(ubTensor_0, gmTensor_1);").value().magic, 10020);
  EXPECT_FALSE(kernel.op_at(13, "TExp(ubTensor_0, ubTensor_0);"));
  EXPECT_EQ(must(trace_call("TExp(ubTensor_0,ubTensor_0)", {}, m_files, {}, m_context)).size(), 3);
}

TEST_F(Readers, TellsTheKernelForFullTilesByItsSymbol) {
  const fs::path plain = write_kernel(kernel_source());
  const fs::path main =
      write_kernel(replace_all(kernel_source(), "_9001", "_9002"), k_kernel_stem + "_aiv_main");
  EXPECT_THAT(kernels_named(list_kernels(m_files), k_symbol), ElementsAre(plain));
  EXPECT_THAT(kernels_named(list_kernels(m_files), k_kernel_stem + "_9002"), ElementsAre(main));
}

TEST_F(Readers, FallsBackOnTheKernelsInTheWorkingFolder) {
  const fs::path in_cwd = m_scratch.write("a/cwd/kernel_aicore/" + k_kernel_stem + "_aiv.cpp", "");
  EXPECT_THAT(list_kernels(with_kernels_in(m_scratch / "a/cwd", m_files)), ElementsAre(in_cwd));
  const fs::path own = write_kernel(kernel_source());
  EXPECT_THAT(list_kernels(with_kernels_in(m_scratch / "a/cwd", m_files)), ElementsAre(own));
}

TEST_F(Readers, FindsTheKernelsOfEachDevice) {
  const std::string name = "/kernel_aicore/" + k_kernel_stem + "_aiv.cpp";
  const std::vector written{m_scratch.write("wk/pypto/0" + name, ""),
                            m_scratch.write("wk/pypto/1" + name, "")};
  EXPECT_EQ(list_kernels(m_files), written);
}

TEST(CompilerOutput, FollowsNotesToTheKernelAndSkipsWarnings) {
  const CompilerOutput output = parse_compiler_output(R"(In file included from d/f_5_11_0_aic.cpp:1:
/i/pto/T.hpp:9:3: error: bad type
    9 |   copy(a, b);
      |   ^~~~
d/f_5_11_0_aic.cpp:52:1: note: in instantiation of 'TStore<int>' requested here
   52 | TStore(x); // [opMagic:7]
      | ^
/i/pto/U.hpp:1:1: error: another
/i/pto/U.hpp:2:1: warning: unused
d/f_5_11_1_aiv.cpp:3:1: note: here
make: *** [d/Makefile_5_11.compile:5: d/f_5_11_0_aic.o] Error 1
Caught exception: 'kernel compilation failed, ret = 512
compile cmd is:
 make -j8 -f d/Makefile_5_11.compile')");
  ASSERT_EQ(output.errors.size(), 2);
  EXPECT_EQ(output.errors[0].source, "copy(a, b);");
  EXPECT_EQ(output.errors[0].kernel, (Place{"d/f_5_11_0_aic.cpp", 52}));
  EXPECT_EQ(output.errors[0].statement, "TStore(x); // [opMagic:7]");
  EXPECT_TRUE(output.errors[1].kernel.empty());
  EXPECT_THAT(output.failed_objects, ElementsAre("d/f_5_11_0_aic.o"));
  EXPECT_EQ(output.command.text, "make -j8 -f d/Makefile_5_11.compile");
}

TEST(CompileCommand, CompilesTheFileItselfIntoOurObject) {
  const std::string path = "/job/kernel_aicore/" + k_kernel_stem + "_aiv.cpp";
  const process::Command command = must(compile_command(KernelFile(path, kernel_source()), "/case/k.o"));
  EXPECT_EQ(command.cwd, "/job/");
  EXPECT_THAT(command.str(), testing::EndsWith("-mllvm -cce-aicore-stack-size=0x8000 -o /case/k.o " + path));
  EXPECT_TRUE(command.shell.empty());
}

TEST(CompileCommand, TakesAKirinsFlags) {
  const std::string flags =
      "-D__LITE_NPU --cce-aicore-arch=dav-l311 --cce-simd-vf-fusion=false -Rpass=tile-fusion "
      "-Rpass-missed=tile-fusion -mllvm --tile-fusion-skip-legality-check=false";
  EXPECT_THAT(
      must(compile_command(KernelFile("k.cpp", replace_all(kernel_source(), "-O3", flags)), "k.o")).str(),
      HasSubstr(flags));
}

TEST(CompileCommand, RefusesWhatPyptoDoesNotWrite) {
  const auto refusal = [](const std::string& from, const std::string& to) {
    return error_of(compile_command(KernelFile("k.cpp", replace_all(kernel_source(), from, to)), "k.o"));
  };
  EXPECT_THAT(refusal("// bisheng", "// ./bisheng"), HasSubstr("\"./bisheng\""));
  for (const std::string word : {"-fplugin=p.so", "@options", "-Xclang", "-B/x", ";", "other.cpp", "-MF"}) {
    EXPECT_THAT(refusal("-O3", word), HasSubstr("\"" + word + "\""));
  }
  EXPECT_THAT(refusal("-O3", "-mllvm -load=p.so"), HasSubstr("-load"));
  EXPECT_THAT(refusal("kernel compilation command", ""), HasSubstr("no compile command"));
}

TEST_F(Readers, TimesOfVersion020) {
  const CompileTimes read = times(
      codegen_record(1, "Top Function magic: 8, hash: 11: Starting parallel compilation: 128 jobs, 3 tasks") +
      codegen_record(1, "Top Function magic: 8, hash: 11: Parallel compilation finished in 709.5 ms") +
      codegen_record(1, "Top Function magic: 9, hash: 12: Parallel compilation finished in 2000.0 ms") +
      "[Compiler Monitor] Stage timing (aggregated by stage):\n  CodeGen  2.7s   (sum over 6 functions)\n"
      "  Pass     4.0s   (sum over 6 functions)\n  Prepare  0.1s\n"
      "[Compiler Monitor] Monitoring stopped | Total elapsed: 1min 5s (65s)\n");
  ASSERT_EQ(read.functions.size(), 2);
  EXPECT_EQ(read.functions[0].magic, 9);
  EXPECT_EQ(read.functions[1].seconds, 0.7095);
  EXPECT_EQ(read.functions[1].kernels, 3);
  ASSERT_EQ(read.stages.size(), 3);
  EXPECT_EQ(read.stages[0].stage, "Pass");
  EXPECT_EQ(read.total_seconds, 65);
}

TEST_F(Readers, TimesOfLaterVersionsComeFromTheMonitorOrTheFiles) {
  const auto started =
      fs::last_write_time(m_scratch.write("kernel_aicore/Makefile_6_4242424242424242.compile", ""));
  fs::last_write_time(m_scratch.write("kernel_aicore/" + k_kernel_stem + "_aiv.o", ""),
                      started + std::chrono::seconds(7));
  write_kernel(kernel_source());
  const CompileTimes read = times(
      "[Compiler Monitor] Function(parallel):  1/2 | Stage: FuncToBin  (completed) | Stage elapsed:  2min 5s "
      "(125s) | "
      "Total elapsed:  2min 9s (129s) | Func:[slow_9] Ops: 900\n"
      "[Compiler Monitor] | [** WARNING **] Stage [CodeGen] elapsed [2min 5s (125s)] exceeded\n"
      "[Compiler Monitor] Stage timing (aggregated by stage): [CodeGen]:130.5s  [Pass]:1.0s \n");
  ASSERT_EQ(read.functions.size(), 2);
  EXPECT_EQ(std::pair(read.functions[0].function, read.functions[0].seconds.value()),
            std::pair(std::string("slow_9"), 125.0));
  EXPECT_EQ(std::pair(read.functions[1].source, read.functions[1].seconds.value()),
            std::pair(TimeSource::files, 7.0));
  EXPECT_EQ(read.stages.at(0).seconds, 130.5);
  EXPECT_EQ(read.warnings.size(), 1);
}

TEST_F(Readers, TasksOfOldAndNewCallbacks) {
  const device::DeviceReport report = device(
      "RuntimeError: NPU function error: sync, error code is 507035\n"
      "taskid: 0, streamid: 5, tid: 21, deviceid: 2, retcode: 507015\nkernelName = PyPTO_a_0_mix_aic\n"
      "[Error]: aicpu exception, device_id: 5, stream_id: 4, task_id: 1, retcode: 507018, kernelName: "
      "(Null)\n");
  ASSERT_EQ(report.tasks.size(), 3);
  EXPECT_EQ(report.tasks[0].kernel, "PyPTO_a_0_mix_aic");
  EXPECT_EQ(report.tasks[0].device, 2);
  EXPECT_EQ(report.tasks[1].kernel, "");
  EXPECT_EQ(device::describe_retcode(report.tasks[2].retcode).en, "vector core exception");
  EXPECT_EQ(device::find_binary({"d/1/PyPTO_a_0_host.o", "d/2/PyPTO_a_0_host.o", "d/2/PyPTO_a_01_host.o"},
                                report.tasks[0]),
            "d/2/PyPTO_a_0_host.o");
  EXPECT_FALSE(device::find_binary({"d/2/PyPTO_b_0_host.o"}, report.tasks[0]));
}

TEST_F(Readers, GroupsEqualFaultsAcrossCoresAndProcesses) {
  std::string log;
  for (int core = 0; core < 9; ++core) {
    log += locator_records(50, core, 1, "0x2e70", "PyPTO_a_0_mix_aiv");
  }
  for (const int core : {3, 4, 5, 8}) {
    log += locator_records(50, core, 0, "0xd8", k_symbol);
  }
  const device::DeviceReport report = device(log + locator_records(51, 3, 0, "0xd8", k_symbol));
  ASSERT_EQ(report.groups.size(), 2);
  EXPECT_EQ(report.groups[0].site.is_in_kernel(), true) << "a kernel's fault comes before the larger group";
  EXPECT_EQ(report.groups[0].site.pc_offset, 0xd8);
  EXPECT_EQ(report.groups[0].describe_cores(), "pid 50 AIC coreId=3-5,8; pid 51 AIC coreId=3");
  EXPECT_EQ(report.groups[0].cores[0].error_registers, "AIC_ERR_3=0x40000000");
  EXPECT_EQ(report.groups[1].site.is_in_kernel(), false);
  EXPECT_EQ(report.groups[1].describe_cores(), "AIV coreId=0-8");
}

TEST_F(Readers, JoinsTheRuntimesErrorToTheLocatorsPc) {
  const device::DeviceReport report = device(
      "[ERROR] RUNTIME(50,python):2026-08-01-10:00:05.314.902 [device_error_proc.cc:7]51 Proc:there is an "
      "exception of "
      "fftsplus aivector error, core id is 6, error code = 0, dump info: pc start: 0x1200, current: 0x1250\n"
      "[ERROR] RUNTIME(50,python):2026-08-01-10:00:05.314.903 [device_error_proc.cc:9]51 Proc:The extend "
      "info: "
      "errcode:(0, 0x200000000000000, 0) errorStr: The MPU address access is invalid. fixp_error0 info: "
      "0x3\n" +
      locator_records(50, 6, 1, "0xd8", k_symbol));
  ASSERT_EQ(report.groups.size(), 1);
  EXPECT_EQ(report.groups[0].site.error_text, "The MPU address access is invalid");
  EXPECT_EQ(report.groups[0].site.error_code, "0, 0x200000000000000, 0");
  EXPECT_EQ(report.groups[0].site.symbol, k_symbol);
}

TEST_F(Readers, ReadsAWrappedConsoleMessageOf950) {
  const device::DeviceReport report = device(
      "EZ9999[PID: 50] 2026-08-01-10:00:05.314.902 (EZ9999):  there is an aivec error exception,\n"
      "core id is 12, error code = 95, 263, dump info: pc start: 0x1200\n");
  ASSERT_EQ(report.groups.size(), 1);
  EXPECT_EQ(report.groups[0].describe_cores(), "AIV coreId=12");
  EXPECT_THAT(device::describe_error_code(report.groups[0].site.error_code).en,
              HasSubstr("DDR is out of range, a scalar"));
}

TEST_F(Readers, ReadsTheKernelAndThePcFromTorchsException) {
  const device::DeviceReport report = device(
      "RuntimeError: NPU function error: sync, error code is 507015\n"
      "  there is an exception of aicore error, core id is 2, dump info: pc start: 0x100, current: 0x1b4\n"
      "  Aicore kernel execute failed, fault kernel_name=PyPTO_a_0_mix_aic, program id=3\n");
  EXPECT_EQ(report.tasks.at(0).kernel, "PyPTO_a_0_mix_aic");
  EXPECT_EQ(report.groups.at(0).cores[0].raw_pc, "pc start: 0x100, current: 0x1b4");
}

TEST_F(Readers, ReadsTheGroupsOfNewerCann) {
  const std::string header =
      "[ERROR] IDEDD(50,python):2026-08-01-10:00:05.620.723 [kernel_symbol_locator.cpp:744][tid:7] "
      "[Dump][Exception][Symbolize] ";
  const device::DeviceReport report = device(
      header + "Group[0] oFile=/d/PyPTO_a_0_host.o fixedPCOffset=0x1b4 symbol=" + k_symbol + "+0x14\n" +
      header + "Group[0] outerSrc=/w/" + k_kernel_stem + "_aiv.cpp:13:1 innerSrc=/i/TExp.hpp:4:2\n" + header +
      "Group[0] cores=[{id=1,type=1},{id=2,type=1}]\n");
  ASSERT_EQ(report.groups.size(), 1);
  EXPECT_EQ(report.groups[0].describe_cores(), "AIV coreId=1,2");
  EXPECT_EQ(report.groups[0].cores[0].instruction.brief(), "TExp.hpp:4");
  write_kernel(kernel_source());
  EXPECT_EQ(must(device::locate_fault(report.groups[0], {}, {}, m_files, {}, m_context)).op.value().magic,
            10035);
}

TEST(Symbolizer, ReadsAChainWhoseOutermostNameIsEmpty) {
  const auto chains = symbols::parse_symbolizer_output(
      "void pto::TMatmul<(pto::AccPhase)0, pto::Tile<int, 32>>(pto::Tile<int, 32>::TileDType, "
      "bool)\n/i/TMatmul.hpp:51:5\n"
      "\n/w/f_8_79_0_aic.cpp:45:1\n\n??\n??:0:0\n\n");
  ASSERT_EQ(chains.size(), 2);
  ASSERT_EQ(chains[0].size(), 2);
  EXPECT_EQ(chains[0][0].brief(), "pto::TMatmul at TMatmul.hpp:51");
  EXPECT_EQ(chains[0][1].brief(), "f_8_79_0_aic.cpp:45");
  EXPECT_TRUE(chains[1].empty());
}

TEST(Symbolizer, ShortensNames) {
  EXPECT_EQ(logs::Frame{.function = "pto::RecordEvent pto::TMATMUL<A<(B)1>>(A<(B)1>&)"}.name(),
            "pto::TMATMUL");
  EXPECT_EQ(logs::Frame{.function = "Tile<int, 3>::operator<<(int) const"}.name(), "Tile::operator<<");
  EXPECT_EQ(logs::Frame{.function = "(anonymous namespace)::Run::operator()() const"}.name(),
            "Run::operator()");
  EXPECT_EQ(logs::Frame{.function = "Scalar::operator int() const"}.name(), "Scalar::operator int");
  EXPECT_EQ(logs::Frame{.function = "plain"}.name(), "plain");
}

}  // namespace
}  // namespace ptodiag::codegen
