#include "native/planner/common/wording.h"

#include <array>
#include <charconv>

#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

Text bothForms(std::string plain, std::string markdown) {
  Text text;
  text.plain = std::move(plain);
  text.markdown = std::move(markdown);
  return text;
}

std::string onOneLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  return line;
}

// Whether Markdown would read the character at `at` as markup. `afterSpaces` and `afterDigits` are the
// positions at which the text's leading spaces and digits end.
bool isMarkup(std::string_view text, std::size_t at, std::size_t afterSpaces, std::size_t afterDigits) {
  const std::string_view before = text.substr(0, at);
  const std::string_view after = text.substr(at + 1);
  switch (text[at]) {
    case '_':  // This starts emphasis, unless it is within a word.
      return before.empty() || after.empty() || !isWordByte(before.back()) || !isWordByte(after.front());
    case ':':  // This may be part of a bare link.
      return after.starts_with("//");
    case '-':
    case '+':
    case '=':  // These start a list or underline a heading.
      return at == afterSpaces;
    case '.':
    case ')':  // These mark a numbered list, or are part of a bare link.
      return before.ends_with("www") || (after.starts_with(' ') && at == afterDigits);
    default:
      return std::string_view("\\`*[]<>#|~&@").contains(text[at]);
  }
}

std::string withDecimals(double number, int decimals) {
  std::array<char, 400> digits{};
  const auto written =
      std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed, decimals);
  std::string text(digits.begin(), written.ptr);
  const std::size_t firstDigit = number < 0 ? 1 : 0;
  for (std::size_t at = std::min(text.find('.'), text.size()); at > firstDigit + 3; at -= 3) {
    text.insert(at - 3, ",");
  }
  return text;
}

}  // namespace

Text::Text(std::string_view text) : plain(onOneLine(text)) {
  const std::size_t afterSpaces = plain.find_first_not_of(' ');
  const std::size_t afterDigits = plain.find_first_not_of("0123456789", afterSpaces);
  for (std::size_t at = 0; at < plain.size(); ++at) {
    if (isMarkup(plain, at, afterSpaces, afterDigits)) markdown += '\\';
    markdown += plain[at];
  }
}

Text::Text(const JsonView& value) : Text(value.isNumber() ? Text(value.integer()) : Text(value.string())) {}

Text::Text(std::int64_t number) : Text(withDecimals(static_cast<double>(number), 0)) {}

Text& Text::operator+=(const Text& next) {
  if (next.empty()) return *this;
  return *this = empty() ? next : fill("{} {}", {*this, next});
}

Text fill(std::string_view pattern, std::initializer_list<Text> pieces) {
  Text text;
  for (const Text& piece : pieces) {
    const std::string_view before = pattern.substr(0, pattern.find("{}"));
    text.plain.append(before).append(piece.plain);
    text.markdown.append(before).append(piece.markdown);
    pattern.remove_prefix(std::min(pattern.size(), before.size() + 2));
  }
  text.plain += pattern;
  text.markdown += pattern;
  return text;
}

Text linkTo(const Text& label, std::string_view address) {
  const std::string target = replaceAll(replaceAll(address, "(", "%28"), ")", "%29");
  return bothForms(label.plain, "[" + label.markdown + "](" + target + ")");
}

Text asMarkdown(const std::string& markdown) {
  return bothForms(markdown, markdown);
}

Text code(std::string_view text) {
  const std::string line = onOneLine(text);
  // A code span cannot escape its own delimiter.
  if (line.empty() || line.contains('`')) return line;
  return bothForms(line, "`" + line + "`");
}

Text series(const Texts& items, std::string_view conjunction) {
  constexpr std::size_t maxNamed = 12;
  Text text;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (at == maxNamed) {
      return fill("{} {} {} more", {text, conjunction, std::ssize(items) - std::int64_t{maxNamed}});
    }
    if (at == 0) {
      text = items[at];
    } else if (at + 1 == items.size()) {
      text = fill("{} {} {}", {text, conjunction, items[at]});
    } else {
      text = fill("{}, {}", {text, items[at]});
    }
  }
  return text;
}

Text codeSeries(JsonView names, std::string_view conjunction) {
  Texts codes;
  for (const JsonView name : names.items()) {
    codes.push_back(code(name.string()));
  }
  return series(codes, conjunction);
}

Text bullets(const Texts& items) {
  Text text;
  for (const Text& item : items) {
    const std::string_view marker = text.empty() ? "- " : "\n- ";
    text.plain.append(marker).append(item.plain);
    text.markdown.append(marker).append(item.markdown);
  }
  return text;
}

Text sentence(std::string_view text) {
  constexpr std::size_t longest = 600;
  const std::string line = shorten(trim(text), longest);
  return line.empty() || std::string_view(".!?").contains(line.back()) ? line : line + ".";
}

Text several(std::int64_t count, std::string_view noun) {
  return fill(count == 1 ? "{} {}" : "{} {}s", {count, noun});
}

Text several(std::size_t count, std::string_view noun) {
  return several(static_cast<std::int64_t>(count), noun);
}

Text percent(double part, double whole) {
  const double share = whole > 0 ? 100 * part / whole : 0;
  if (share > 0 && share < 0.1) return "under 0.1%";
  return withDecimals(share, share > 0 && share < 10 ? 1 : 0) + "%";
}

Text duration(JsonView milliseconds) {
  if (!milliseconds.isNumber()) return "no data";
  const double value = milliseconds.number();
  if (value >= 1000) return withDecimals(value / 1000, 1) + " s";
  return withDecimals(value, value < 10 ? 1 : 0) + " ms";
}

Text dollars(double amount) {
  return "$" + withDecimals(amount, 2);
}

Text ago(JsonView timestamp, Instant now) {
  using namespace std::chrono;
  const auto elapsed = now - parseInstant(timestamp.string()).value_or(now);
  if (elapsed < minutes(1)) return "just now";
  if (elapsed < minutes(90)) {
    return fill("{} ago", {several(std::int64_t{floor<minutes>(elapsed).count()}, "minute")});
  }
  if (elapsed < hours(48)) {
    return fill("{} ago", {several(std::int64_t{round<hours>(elapsed).count()}, "hour")});
  }
  return fill("{} ago", {several(std::int64_t{round<days>(elapsed).count()}, "day")});
}

Text during(TimeRange range) {
  constexpr std::string_view phrases[] = {"the last hour", "the last 24 hours", "the last 7 days",
                                          "the last 30 days"};
  return phrases[static_cast<std::size_t>(range)];
}

}  // namespace mcpstack::planner
