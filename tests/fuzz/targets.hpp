#pragma once

#include "support/files.hpp"

#include <span>
#include <string_view>

namespace ptodiag::fuzz {

/// Feeds any bytes to one parser. It may refuse them, but not crash, hang, throw or break a promise.
struct Target {
  std::string_view name;  ///< Also the folder under inputs/ that holds its seeds and past findings.
  void (*run)(std::string_view input) = nullptr;
};

std::span<const Target> all_targets();

/// Throws unless `holds`.
void promise(bool holds, const char* what);

/// An empty temporary folder: the same one each time.
fs::path fresh_folder();

/// Writes `path` with its folders, and returns it.
fs::path put(const fs::path& path, std::string_view content);

// run_targets.cpp: what a run leaves.
void fuzz_run(std::string_view input);
void fuzz_device(std::string_view input);
void fuzz_kernel(std::string_view input);
void fuzz_json_dump(std::string_view input);
void fuzz_text_dump(std::string_view input);
void fuzz_gdb(std::string_view input);

// text_targets.cpp: encodings, archives, source code and markup.
void fuzz_encoding(std::string_view input);
void fuzz_archive(std::string_view input);
void fuzz_script(std::string_view input);
void fuzz_source(std::string_view input);
void fuzz_markup(std::string_view input);

// agent_targets.cpp: what experiments are made of.
void fuzz_trace(std::string_view input);
void fuzz_proposal(std::string_view input);
void fuzz_scalar(std::string_view input);

// setup_targets.cpp: what users and their assistants write.
void fuzz_yaml(std::string_view input);
void fuzz_host_settings(std::string_view input);
void fuzz_mcp(std::string_view input);

}  // namespace ptodiag::fuzz
