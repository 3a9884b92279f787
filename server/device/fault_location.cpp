#include "device/fault_location.hpp"

#include <algorithm>

namespace ptodiag::device {
namespace {

/// Whether `file` is a kernel that can hold `symbol`. Any kernel can when there is no symbol.
bool can_hold(std::string_view file, std::string_view symbol) {
  const auto kernel = codegen::KernelName::of_file(file);
  const auto wanted = codegen::KernelName::of_symbol(symbol);
  return kernel && (symbol.empty() || (wanted && wanted->matches(*kernel)));
}

void follow_pc(const FaultSite& site, const fs::path& symbolizer, FaultLocation& location,
               const Context& context) {
  if (location.binary.empty() || !site.pc_offset) {
    return;
  }
  const auto chains = symbols::symbolize(location.binary, {*site.pc_offset}, context, symbolizer);
  const TextArgs args{
      {"path", location.binary.string()}, {"offset", hex(*site.pc_offset)}, {"symbol", site.symbol}};
  if (!chains) {
    location.obstacle = chains.error().message;
    return;
  }
  const symbols::InlineChain& chain = chains->front();
  const auto in_kernel = std::ranges::find_if(chain, [](const logs::Frame& frame) {
    return codegen::KernelName::of_file(frame.place.file).has_value();
  });
  if (std::ranges::all_of(chain, &Place::empty, &logs::Frame::place)) {
    location.obstacle = say("kernel.no_debug_info", args);
  } else if (in_kernel != chain.end() ? !can_hold(in_kernel->place.file, site.symbol)
                                      : site.is_in_kernel() == true) {
    location.obstacle = say("kernel.other_binary", args);
  } else {
    location.chain = chain;
    location.line = in_kernel != chain.end() ? in_kernel->place : Place();
  }
}

}  // namespace

Result<FaultLocation> locate_fault(const FaultGroup& group, const fs::path& binary, const Place& known_line,
                                   const logs::RunFiles& files, const graph::Dumps& dumps,
                                   const Context& context) {
  FaultLocation location{.binary = binary};
  follow_pc(group.site, files.symbolizer, location, context);
  for (const Place& line : {group.cores.front().source, known_line}) {
    if (location.line.empty() && can_hold(line.file, group.site.symbol)) {
      location.line = line;
    }
  }
  const std::string& name = location.line.empty() ? group.site.symbol : location.line.file;
  if (codegen::KernelName::of(name)) {
    TRY_ASSIGN(location.kernel, codegen::Kernel::open(name, files, dumps, context));
    location.op = location.kernel->op_at(location.line.line);
  }
  TRY(context.check());
  return location;
}

}  // namespace ptodiag::device
