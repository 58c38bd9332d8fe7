#include "native/openapi/read/yaml_reader.h"

#include <yaml.h>

#include <charconv>
#include <format>
#include <unordered_map>
#include <unordered_set>

#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

constexpr std::size_t maxAliasMegabytes = 64;
constexpr std::size_t maxComputedKeyBytes = 1024;
// This is roughly the memory that one value takes, apart from its text.
constexpr std::size_t valueWeight = 64;
// Text copied from a web page often has this character, which looks like a space but is not one in YAML.
constexpr std::string_view noBreakSpace = "\u00A0";

std::string_view textOf(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

std::optional<Json> yamlNumber(std::string_view text) {
  const char* end = text.data() + text.size();
  if (text.starts_with("0x") || text.starts_with("0o")) {
    std::int64_t number = 0;
    const auto read = std::from_chars(text.data() + 2, end, number, text[1] == 'x' ? 16 : 8);
    if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
    return Json(number);
  }
  if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  // Codes such as 007 would lose their zeros.
  if (text.size() > 1 && text[0] == '0' && text[1] != '.') return std::nullopt;

  if (text.starts_with('+')) text.remove_prefix(1);
  // JSON keeps every digit, but lacks forms such as .5.
  if (Result<Json> exact = Json::parse(text)) return *std::move(exact);
  double number = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  return Json(number);
}

Json plainScalar(std::string_view text) {
  if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL") return {};
  if (text == "true" || text == "True" || text == "TRUE") return true;
  if (text == "false" || text == "False" || text == "FALSE") return false;
  if (auto number = yamlNumber(text)) return *std::move(number);
  return text;
}

// A mapping's own keys win over merged ones, and earlier sources over later ones.
void mergeInto(Json& mapping, const std::vector<Json>& sources) {
  std::unordered_set<std::string> present;
  for (const auto [key, value] : mapping.members()) {
    present.emplace(key);
  }
  for (const Json& source : sources) {
    for (const auto [key, value] : source.members()) {
      if (present.emplace(key).second) mapping.add(key, value);
    }
  }
}

class YamlReader {
 public:
  explicit YamlReader(std::string_view text) : text_(text) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Result<Json> read() {
    Json document;
    while (event_.type != YAML_STREAM_END_EVENT) {
      TRY(advance());
      if (event_.type != YAML_DOCUMENT_START_EVENT) continue;
      const std::size_t line = event_.start_mark.line + 1;
      TRY(advance());
      Node node = TRY(readNode(0));
      if (node.value.isNull()) continue;
      if (!document.isNull()) return invalid(std::format("A second YAML document starts at line {}.", line));
      document = std::move(node.value);
    }
    return document;
  }

 private:
  struct Node {
    Json value;
    std::size_t weight = valueWeight;
    int height = 0;

    void account(const Node& child) {
      weight += child.weight;
      height = std::max(height, child.height + 1);
    }
  };

  Result<> advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return {};

    std::string problem = parser_.problem != nullptr ? parser_.problem : "out of memory";
    if (parser_.error == YAML_READER_ERROR) {
      return invalid(std::format("Line {} is not UTF-8 text: {}.", lineAt(parser_.problem_offset), problem));
    }
    if (parser_.context != nullptr) {
      problem += std::format(" {} from line {}", parser_.context, parser_.context_mark.line + 1);
    }
    const std::size_t falseSpace = text_.find(":" + std::string(noBreakSpace));
    if (falseSpace != std::string_view::npos && lineAt(falseSpace) <= parser_.problem_mark.line + 1) {
      problem += std::format(" (line {} has a no-break space after a colon)", lineAt(falseSpace));
    }
    const bool isAtTab = parser_.buffer.pointer != nullptr && *parser_.buffer.pointer == '\t';
    return malformed(parser_.problem_mark,
                     isAtTab ? "a tab is used to indent, where YAML needs spaces" : problem);
  }

  [[nodiscard]] std::size_t lineAt(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::count(text_.substr(0, offset), '\n')) + 1;
  }

  static std::unexpected<Error> malformed(const yaml_mark_t& mark, std::string_view problem) {
    return invalid(
        std::format("Malformed YAML at line {}, column {}: {}.", mark.line + 1, mark.column + 1, problem));
  }

  [[nodiscard]] Result<> checkDepth(int depth) const {
    if (depth <= Json::defaultMaxDepth) return {};
    return invalid(std::format("The YAML is nested more than {} levels deep at line {}.",
                               Json::defaultMaxDepth, event_.start_mark.line + 1));
  }

  Result<Node> copyOf(const Node& node) {
    copied_ += node.weight;
    if (copied_ <= maxAliasMegabytes << 20) return node;
    return fail(Code::too_large, std::format("The YAML aliases expand to more than {} MB at line {}.",
                                             maxAliasMegabytes, event_.start_mark.line + 1));
  }

  [[nodiscard]] std::string_view scalar() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  [[nodiscard]] std::string_view anchor() const {
    if (event_.type == YAML_SCALAR_EVENT) return textOf(event_.data.scalar.anchor);
    if (event_.type == YAML_SEQUENCE_START_EVENT) return textOf(event_.data.sequence_start.anchor);
    return textOf(event_.data.mapping_start.anchor);
  }

  // Reads one node, starting at its first event and stopping at its last.
  Result<Node> readNode(int depth) {
    if (event_.type == YAML_ALIAS_EVENT) return readAlias(depth);
    const std::string name(anchor());
    Node node = TRY(event_.type == YAML_SCALAR_EVENT           ? readScalar()
                    : event_.type == YAML_SEQUENCE_START_EVENT ? readSequence(depth + 1)
                                                               : readMapping(depth + 1));
    // An anchor may be defined again; an alias means the latest.
    if (!name.empty()) anchors_.insert_or_assign(name, TRY(copyOf(node)));
    return node;
  }

  Result<Node> readAlias(int depth) {
    const std::string name(textOf(event_.data.alias.anchor));
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      return malformed(event_.start_mark, "the alias " + quote(name) + " has no finished anchor before it");
    }
    TRY(checkDepth(depth + found->second.height));
    return copyOf(found->second);
  }

  [[nodiscard]] Result<Node> readScalar() const {
    const std::string_view tag = textOf(event_.data.scalar.tag);
    const bool isText = event_.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || tag == YAML_STR_TAG;
    return Node{isText ? Json(scalar()) : plainScalar(scalar()), valueWeight + scalar().size()};
  }

  Result<Node> readSequence(int depth) {
    TRY(checkDepth(depth));
    Node sequence{.value = Json::array(), .height = 1};
    while (true) {
      TRY(advance());
      if (event_.type == YAML_SEQUENCE_END_EVENT) return sequence;
      Node item = TRY(readNode(depth));
      sequence.account(item);
      sequence.value.push(std::move(item.value));
    }
  }

  Result<std::string> readKey(int depth) {
    const bool isScalar = event_.type == YAML_SCALAR_EVENT;
    if (isScalar && event_.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
        scalar().starts_with(noBreakSpace)) {
      return malformed(event_.start_mark,
                       "a no-break space is used to indent, where YAML needs plain spaces");
    }
    if (isScalar && anchor().empty()) return std::string(scalar());
    const yaml_mark_t start = event_.start_mark;
    // An unquoted {{placeholder}} is a mapping whose key is a mapping, and should not spoil the whole file.
    std::string key = TRY(readNode(depth)).value.asText();
    // The text of a key within a key is escaped again, which doubles it at each level.
    if (key.size() <= maxComputedKeyBytes) return key;
    return malformed(start,
                     std::format("a key that is not plain text is over {} bytes", maxComputedKeyBytes));
  }

  Result<Node> readMapping(int depth) {
    TRY(checkDepth(depth));
    Node mapping{.value = Json::object(), .height = 1};
    std::vector<Json> merged;
    while (true) {
      TRY(advance());
      if (event_.type == YAML_MAPPING_END_EVENT) break;
      const std::string key = TRY(readKey(depth));
      TRY(advance());
      Node member = TRY(readNode(depth));
      mapping.account(member);
      mapping.weight += key.size();
      if (key == "<<" && member.value.isObject()) {
        merged.push_back(std::move(member.value));
      } else if (key == "<<" && member.value.isArray()) {
        std::ranges::copy(member.value.items(), std::back_inserter(merged));
      } else {
        mapping.value.add(key, std::move(member.value));
      }
    }
    if (!merged.empty()) mergeInto(mapping.value, merged);
    return mapping;
  }

  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::unordered_map<std::string, Node> anchors_;
  std::size_t copied_ = 0;
};

}  // namespace

Result<Json> parseYaml(std::string_view text) {
  if (text.empty()) return Json();
  return YamlReader(text).read();
}

}  // namespace mcpstack::openapi
