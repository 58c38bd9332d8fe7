#include "native/cli/eval/pattern.h"

#include <re2/re2.h>

#include <format>

#include "shared/core/text.h"

namespace mcpstack::cli::eval {
namespace {

// RE2's errors do not name an unsupported feature, so these messages do, and say what to write instead.
std::string whyRefused(const RE2& expression) {
  const std::string_view part = expression.error_arg();
  if (part.starts_with("(?=") || part.starts_with("(?!")) {
    return R"(Lookahead is not supported. Give several patterns, and rule text out with "hides" or "without".)";
  }
  if (part.starts_with("(?<=") || part.starts_with("(?<!")) return "Lookbehind is not supported.";
  if (part == "\\u") return R"(\u escapes are not supported. Write the character itself, or as in \x{20AC}.)";
  const bool isBackreference = part.size() == 2 && part[0] == '\\' && (isDigit(part[1]) || part[1] == 'k');
  if (isBackreference) return "Backreferences are not supported. Write the repeated text out.";
  if (expression.error_code() == RE2::ErrorRepeatSize) {
    return "A repetition must count upward, and to at most 1000.";
  }
  return capitalized(expression.error()) + ".";
}

}  // namespace

Result<Pattern> Pattern::compile(std::string_view source) {
  RE2::Options options;
  options.set_case_sensitive(false);
  options.set_dot_nl(true);
  options.set_log_errors(false);
  auto expression = std::make_shared<const RE2>(source, options);
  if (!expression->ok()) {
    return invalid(
        std::format("{} is not a usable regular expression. {}", quote(source), whyRefused(*expression)));
  }
  return Pattern(std::move(expression));
}

const std::string& Pattern::source() const {
  return expression_->pattern();
}

bool Pattern::isIn(std::string_view text) const {
  return RE2::PartialMatch(text, *expression_);
}

}  // namespace mcpstack::cli::eval
