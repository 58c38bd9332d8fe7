#include "native/openapi/compile/portable_pattern.h"

#include <charconv>
#include <vector>

#include "native/openapi/syntax.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

// Copies a pattern piece by piece. Each step tells whether its piece was portable.
class PatternCopier {
 public:
  explicit PatternCopier(std::string_view pattern) : rest_(pattern) {}

  std::optional<std::string> copy() {
    while (!rest_.empty()) {
      if (!piece()) return std::nullopt;
    }
    if (!openGroups_.empty()) return std::nullopt;
    return std::move(copied_);
  }

 private:
  enum class Group { repeatable, lookaround };
  // This stands in for a character's code when the escape is a set, such as \d.
  static constexpr int characterSet = -1;

  void keep(std::size_t length) {
    copied_ += rest_.substr(0, length);
    rest_.remove_prefix(length);
  }

  bool accept(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    keep(text.size());
    return true;
  }

  bool piece() {
    const bool followsAtom = std::exchange(repeatable_, false);
    if (accept("^") || accept("$") || accept("|") || accept("\\b") || accept("\\B")) return true;
    if (accept("*") || accept("+") || accept("?") || countedRepeat()) {
      accept("?");
      return followsAtom;
    }
    if (accept("(?=") || accept("(?!") || accept("(?<=") || accept("(?<!")) {
      openGroups_.push_back(Group::lookaround);
      return true;
    }
    if (accept("(?:") || accept("(")) {
      openGroups_.push_back(Group::repeatable);
      return true;
    }
    if (accept(")")) return closeGroup();

    repeatable_ = true;
    if (accept("[")) return characterClass();
    return !std::string_view("]{}").contains(rest_.front()) && character(false).has_value();
  }

  bool closeGroup() {
    if (openGroups_.empty()) return false;
    repeatable_ = openGroups_.back() == Group::repeatable;
    openGroups_.pop_back();
    return true;
  }

  bool countedRepeat() {
    if (!rest_.starts_with('{')) return false;
    const std::size_t end = rest_.find_first_not_of("0123456789,", 1);
    if (end == std::string_view::npos || rest_[end] != '}') return false;
    const auto bounds = split(rest_.substr(1, end - 1), ',');
    const auto least = parseInteger(bounds.front());
    const auto most = bounds.back().empty() ? least : parseInteger(bounds.back());
    if (bounds.size() > 2 || !least || !most || *least > *most) return false;
    keep(end + 1);
    return true;
  }

  bool characterClass() {
    accept("^");
    // Dialects disagree on whether this bracket closes the class.
    if (rest_.starts_with(']')) return false;
    while (!accept("]")) {
      const auto low = character(true);
      if (!low) return false;
      if (!rest_.starts_with('-') || rest_.starts_with("-]")) continue;
      // The dash in [\w-.] is meant literally.
      if (*low == characterSet) {
        copied_ += '\\';
        keep(1);
        continue;
      }
      keep(1);
      const auto high = character(true);
      if (!high || *high < *low) return false;
    }
    return true;
  }

  std::optional<int> hexEscape(std::size_t digits) {
    const std::string_view hex = rest_.substr(2, digits);
    unsigned code = 0;
    const char* end = std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr;
    const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
    if (std::cmp_not_equal(end - hex.data(), digits) || isSurrogate) return std::nullopt;
    keep(2 + digits);
    return static_cast<int>(code);
  }

  // Copies one character or escape, and gives its code.
  std::optional<int> character(bool inClass) {
    if (rest_.empty() || rest_ == "\\") return std::nullopt;
    const bool isEscape = rest_.front() == '\\';
    const auto code = static_cast<unsigned char>(rest_[isEscape ? 1 : 0]);
    const auto letter = static_cast<char>(code);
    if (code >= 0x80) return std::nullopt;
    if (!isEscape) {
      // JavaScript has no nested classes, such as Java's [a-z&&[^b]] and POSIX's [[:alpha:]].
      if (inClass && (rest_.starts_with("&&[") || rest_.starts_with("[:"))) return std::nullopt;
      keep(1);
      return code;
    }

    if (letter == 'x' || letter == 'u') return hexEscape(letter == 'x' ? 2 : 4);
    if (std::string_view("dDsSwW").contains(letter)) {
      keep(2);
      return characterSet;
    }
    if (const std::size_t control = std::string_view("tnvfr").find(letter);
        control != std::string_view::npos) {
      keep(2);
      return '\t' + static_cast<int>(control);
    }
    if (isAlphanumeric(letter)) return std::nullopt;
    // The `u` flag forbids a backslash that is not needed.
    const bool needsEscape =
        std::string_view("^$\\.*+?()[]{}|/").contains(letter) || (inClass && letter == '-');
    if (!needsEscape) rest_.remove_prefix(1);
    keep(needsEscape ? 2 : 1);
    return code;
  }

  std::string_view rest_;
  std::string copied_;
  std::vector<Group> openGroups_;
  bool repeatable_ = false;
};

}  // namespace

std::optional<std::string> portablePattern(std::string_view pattern) {
  constexpr std::size_t longest = 1000;
  // A pattern written as a JavaScript literal, with slashes, would compile but match nothing.
  if (pattern.size() > longest || pattern.starts_with("/^")) return std::nullopt;
  return PatternCopier(pattern).copy();
}

}  // namespace mcpstack::openapi
