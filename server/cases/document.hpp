#pragma once

#include "support/files.hpp"
#include "support/json.hpp"

namespace ptodiag::cases {

/// The version of every JSON document in a case. Adding a field needs no new version.
constexpr int k_format = 1;

/// Refuses a document from a later release.
Result<Json> read_document(const fs::path& path);
Result<> write_document(const fs::path& path, Json document);

template <typename T>
Result<T> read_document_as(const fs::path& path) {
  TRY_ASSIGN(const Json document, read_document(path));
  try {
    return document.get<T>();
  } catch (const Json::exception& error) {
    return failed(say("cases.damaged", {{"path", path.string()}, {"reason", error.what()}}));
  }
}

}  // namespace ptodiag::cases
