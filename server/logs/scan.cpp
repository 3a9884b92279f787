#include "logs/scan.hpp"

#include "logs/entry.hpp"
#include "logs/message.hpp"
#include "support/archive.hpp"

namespace ptodiag::logs {

Result<> scan(const fs::path& file, const std::vector<std::string_view>& needles, const RecordVisitor& visit,
              const Context& context) {
  TRY_ASSIGN(const Descriptor descriptor, open_text(file));
  EntryReader reader(LineReader(descriptor), kind_of(file));
  const Needles wanted(needles);
  while (const auto entry = wanted.empty() ? reader.next() : reader.next_with(wanted)) {
    TRY(context.check());
    if (!visit(to_record(*entry, file))) {
      break;
    }
  }
  return {};
}

}  // namespace ptodiag::logs
