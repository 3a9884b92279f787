#include "cases/document.hpp"

#include "cases/migration.hpp"

namespace ptodiag::cases {

Result<Json> read_document(const fs::path& path) {
  TRY_ASSIGN(const std::string content, read_file(path));
  auto document = parse_stored_json(content);
  if (!document || !document->contains("format")) {
    const Text reason = document ? say("cases.no_format") : document.error().message;
    return failed(say("cases.damaged", {{"path", path.string()}, {"reason", reason}}));
  }
  if ((*document)["format"] > k_format) {
    return failed(
        say("cases.later_format", {{"path", path.string()}, {"format", dump_json((*document)["format"])}}));
  }
  relocate(*document, path.parent_path());
  return document;
}

Result<> write_document(const fs::path& path, Json document) {
  document["format"] = k_format;
  return write_file(path, dump_stored_json(std::move(document)));
}

}  // namespace ptodiag::cases
