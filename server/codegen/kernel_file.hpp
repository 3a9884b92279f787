#pragma once

#include "codegen/names.hpp"
#include "support/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::codegen {

/// Beyond this many lines, a kernel is slow to compile and its subgraph is worth splitting.
constexpr int k_long_kernel_lines = 5000;

/// A tile that a kernel declares, such as ubTensor_3.
struct TileVariable {
  std::string name;
  int line = 0;
  std::string element_type;         ///< "half"
  std::string memory;               ///< "UB", "GM", "L1", "L0C"...
  std::vector<std::int64_t> shape;  ///< Of its buffer. Empty when it is not constant.

  /// 0 without a shape.
  std::int64_t elements() const;
};

/// The text of one generated kernel. Lines count from 1.
class KernelFile {
public:
  KernelFile(fs::path path, std::string_view text);
  static Result<KernelFile> read(const fs::path& path);

  const fs::path& path() const { return m_path; }
  std::optional<KernelName> name() const { return KernelName::of_file(m_path.string()); }
  const std::vector<std::string>& lines() const { return m_lines; }
  int line_count() const { return static_cast<int>(m_lines.size()); }
  /// Empty outside the file.
  std::string_view line(int number) const;

  /// The function that it defines, and the lines that open and close it. Empty and 0 when there is none.
  const std::string& symbol() const { return m_symbol; }
  int body_start() const { return m_body_start; }
  int body_end() const { return m_body_end; }

  /// Of the subgraph: the key to its log records and its leaf dump.
  const std::string& leaf_hash() const { return m_leaf_hash; }
  /// From the foot of the file; empty when there is none.
  const std::string& compile_command() const { return m_compile_command; }
  std::optional<Core> core() const;
  std::optional<Platform> platform() const;

  /// Whether calls end in "// [opMagic:n]", as they do with compile_debug_mode 1.
  bool has_op_comments() const { return m_has_op_comments; }

  /// The call that a line serves: itself, or for a declaration the first call that uses what it declares.
  int call_line(int number) const;

  std::optional<TileVariable> variable(std::string_view name) const;

private:
  fs::path m_path;
  std::vector<std::string> m_lines;
  std::string m_symbol;
  std::string m_leaf_hash;
  std::string m_compile_command;
  int m_body_start = 0;
  int m_body_end = 0;
  bool m_has_op_comments = false;
};

/// The n of a line's "// [opMagic:n]".
std::optional<int> op_comment(std::string_view line);

/// A line of code without its comment and the space around it.
std::string_view statement_of(std::string_view line);

}  // namespace ptodiag::codegen
