#pragma once

#include <memory>

#include "shared/core/result.h"

namespace re2 {
class RE2;
}

namespace mcpstack::cli::eval {

// A regular expression in RE2's syntax, which is matched in linear time. It ignores case, and its dot also
// matches a line break.
class Pattern {
 public:
  static Result<Pattern> compile(std::string_view source);

  [[nodiscard]] const std::string& source() const;
  // Whether the pattern matches any part of the text.
  [[nodiscard]] bool isIn(std::string_view text) const;

 private:
  explicit Pattern(std::shared_ptr<const re2::RE2> expression) : expression_(std::move(expression)) {}

  std::shared_ptr<const re2::RE2> expression_;
};

}  // namespace mcpstack::cli::eval
