#include "codegen/kernel_file.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::codegen {
namespace {

constexpr std::size_t k_max_kernel_bytes = std::size_t{128} << 20U;

/// The name of the tile, buffer or dynamic size that a line declares.
std::optional<std::string> declared_name(std::string_view line) {
  static const Pattern declaration(R"(^\s*(?:\w*TileTensor\w* (\w+)\(|(?:\w+ )+\*?(\w+) = ))");
  const auto match = declaration.search(line);
  return match ? std::optional(match->str(1) + match->str(2)) : std::nullopt;
}

std::vector<std::int64_t> parse_shape(std::string_view list) {
  std::vector<std::int64_t> shape;
  for (const std::string_view item : split(list, ',')) {
    const auto extent = parse_integer<std::int32_t>(trim(item));
    if (!extent || *extent <= 0) {
      return {};
    }
    shape.push_back(*extent);
  }
  return shape;
}

}  // namespace

std::int64_t TileVariable::elements() const {
  std::int64_t count = shape.empty() ? 0 : 1;
  for (const std::int64_t extent : shape) {
    if (__builtin_mul_overflow(count, extent, &count)) {
      return 0;
    }
  }
  return count;
}

KernelFile::KernelFile(fs::path path, std::string_view text) : m_path(std::move(path)) {
  static const Pattern header(R"(^extern "C" .*?\bvoid (\w+)\()");
  constexpr std::string_view k_hash_label = "// funcHash: ";
  bool command_follows = false;
  for (const std::string_view line : split_lines(text)) {
    m_lines.emplace_back(line);
    if (std::exchange(command_follows, line.starts_with("// kernel compilation command:"))) {
      m_compile_command = trim(line.substr(line.starts_with("//") ? 2 : 0));
    } else if (line.starts_with(k_hash_label)) {
      m_leaf_hash = trim(line.substr(k_hash_label.size()));
    } else if (trim_end(line) == "}") {
      m_body_end = line_count();
    } else if (const auto match = m_symbol.empty() ? header.search(line) : std::nullopt) {
      m_symbol = match->str(1);
      m_body_start = line_count();
    }
  }
  m_has_op_comments = contains(text, "// [opMagic:");
}

Result<KernelFile> KernelFile::read(const fs::path& path) {
  TRY_ASSIGN(const std::string text, read_text(path, k_max_kernel_bytes));
  return KernelFile(path, text);
}

std::string_view KernelFile::line(int number) const {
  return number >= 1 && number <= line_count() ? m_lines[static_cast<std::size_t>(number) - 1]
                                               : std::string_view();
}

std::optional<Core> KernelFile::core() const {
  if (contains(m_compile_command, "-D__AIC__") || contains(m_compile_command, "-D__AIV__")) {
    return contains(m_compile_command, "-D__AIC__") ? Core::cube : Core::vector;
  }
  const auto named = name();
  return named ? named->core : std::nullopt;
}

std::optional<Platform> KernelFile::platform() const {
  if (contains(m_compile_command, "dav-c220")) {
    return Platform::a2_a3;
  }
  return contains(m_compile_command, "dav-c310") ? std::optional(Platform::ascend_950) : std::nullopt;
}

int KernelFile::call_line(int number) const {
  auto name = declared_name(line(number));
  while (name && !op_comment(line(number))) {
    const Pattern use("\\b" + *name + "\\b");
    int user = number + 1;
    while (user <= line_count() && !use.found_in(statement_of(line(user)))) {
      ++user;
    }
    if (user > line_count()) {
      break;
    }
    number = user;
    name = declared_name(line(number));
  }
  return number;
}

std::optional<TileVariable> KernelFile::variable(std::string_view name) const {
  const Pattern declaration(R"(^\s*(\w+) )" + Pattern::quote(name) + R"(\((?:.*?Shape\dDim\(([^()]*)\))?)");
  static const Pattern alias(
      R"(^\s*using (\w+) = TileTensor<(?:__\w+__ )?(\w+), \w+(?:<([^<>]*)>)?, Hardware::(\w+)>)");
  std::optional<TileVariable> found;
  std::string type;
  for (int number = 1; number <= line_count() && !found; ++number) {
    if (const auto match = declaration.search(line(number))) {
      type = match->str(1);
      found = {.name = std::string(name), .line = number, .shape = parse_shape((*match)[2])};
    }
  }
  for (const std::string& text : m_lines) {
    if (const auto match = alias.search(text); found && match && (*match)[1] == type) {
      found->element_type = match->str(2);
      found->memory = match->str(4);
      // A local layout gives the buffer's shape. A static one adds the valid shape, in front of it.
      if (std::vector<std::int64_t> layout = parse_shape((*match)[3]); !layout.empty()) {
        const auto skipped = contains(text, "StaticLayout") ? std::ssize(layout) / 2 : 0;
        found->shape.assign(layout.begin() + skipped, layout.end());
      }
      return found;
    }
  }
  return std::nullopt;
}

std::optional<int> op_comment(std::string_view line) {
  static const Pattern comment(R"(// \[opMagic:(\d+)\])");
  const auto match = comment.search(line);
  return match ? std::optional(match->integer(1)) : std::nullopt;
}

std::string_view statement_of(std::string_view line) {
  return trim(line.substr(0, line.find("//")));
}

}  // namespace ptodiag::codegen
