#pragma once

#include <memory>

#include "shared/core/result.h"

namespace mcpstack::cli::eval {

// A regular expression as JavaScript reads it with the flags i and s, but without lookbehind.
class Pattern {
 public:
  static Result<Pattern> compile(std::string source);

  [[nodiscard]] const std::string& source() const { return source_; }
  // Fails for text that is too long to search.
  [[nodiscard]] Result<bool> isIn(std::string_view text) const;

 private:
  struct Compiled;

  std::string source_;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace mcpstack::cli::eval
