#include "support/text.hpp"

#include "support/environment.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <mutex>

namespace ptodiag {
namespace {

/// What stands for "name" or "name|one|many". Nothing when `args` has no such name.
std::optional<std::string_view> value_of(std::string_view field, const TextArgs& args, Language language) {
  const std::vector<std::string_view> parts = split(field, '|');
  const auto arg = parts.empty() ? args.end() : args.find(parts.front());
  if (arg == args.end()) {
    return std::nullopt;
  }
  return parts.size() == 3 ? parts[arg->second.en == "1" ? 1 : 2] : arg->second.in(language);
}

std::string fill_in(std::string_view pattern, const TextArgs& args, Language language) {
  std::string filled;
  for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    const std::size_t close = pattern.find('}', open);
    const auto value = close == std::string_view::npos
                           ? std::nullopt
                           : value_of(pattern.substr(open + 1, close - open - 1), args, language);
    if (value) {
      filled.append(pattern.substr(0, open)).append(*value);
      pattern.remove_prefix(close + 1);
    } else {
      filled += pattern.substr(0, open + 1);
      pattern.remove_prefix(open + 1);
    }
  }
  return filled.append(pattern);
}

TextArgs load_messages(const std::string& file) {
  TextArgs messages;
  if (const auto resource = find_resource("knowledge/messages/" + file + ".yaml")) {
    const Yaml document = Yaml::built_in(resource->name);
    for (const Yaml& entry : document.children()) {
      messages.emplace(entry.key(), entry.text());
    }
  }
  return messages;
}

Text join_texts(const std::vector<Text>& items, const Text& separator) {
  Text joined;
  for (const Text& item : items) {
    if (!item.empty()) {
      joined.zh += (joined.empty() ? "" : separator.zh) + item.zh;
      joined.en += (joined.empty() ? "" : separator.en) + item.en;
    }
  }
  return joined;
}

}  // namespace

Language language_of_locale() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const auto locale = environment_variable(name)) {
      return locale->starts_with("zh") ? Language::chinese : Language::english;
    }
  }
  return Language::english;
}

Text fill(const Text& pattern, const TextArgs& args) {
  return {fill_in(pattern.en, args, Language::english), fill_in(pattern.zh, args, Language::chinese)};
}

const TextArgs& messages_of(std::string_view file) {
  // Files load on first use: most calls need few of them, and start-up time counts.
  static std::mutex mutex;
  static std::map<std::string, TextArgs> files;

  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = files.try_emplace(std::string(file));
  if (is_new) {
    entry->second = load_messages(entry->first);
  }
  return entry->second;
}

Text say(std::string_view id, const TextArgs& args) {
  const std::size_t dot = id.find('.');
  const TextArgs& messages = messages_of(id.substr(0, dot));
  const auto message = messages.find(id.substr(dot + 1));
  return message == messages.end() ? Text(id) : fill(message->second, args);
}

Text list_of(const std::vector<Text>& items) {
  return join_texts(items, {", ", "、"});
}

Text sentences(const std::vector<Text>& items) {
  return join_texts(items, {" ", ""});
}

}  // namespace ptodiag
