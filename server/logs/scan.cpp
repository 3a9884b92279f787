#include "logs/scan.hpp"

#include "logs/entry.hpp"
#include "logs/message.hpp"
#include "support/archive.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {

Result<> scan(const fs::path& file, const std::vector<std::string_view>& needles, const RecordVisitor& visit,
              const Context& context) {
  const auto descriptor = open_text(file);
  if (!descriptor) {
    return {};
  }
  EntryReader reader(LineReader(*descriptor), kind_of(file));
  const Needles wanted(needles);
  while (const auto entry = wanted.empty() ? reader.next() : reader.next_with(wanted)) {
    TRY(context.check());
    Record record = to_record(*entry, file);
    record.text = trim_end(entry->text);
    if (!visit(std::move(record))) {
      break;
    }
  }
  return {};
}

}  // namespace ptodiag::logs
