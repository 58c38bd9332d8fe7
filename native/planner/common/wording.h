#pragma once

#include <string>
#include <vector>

#include "shared/core/json.h"
#include "shared/core/time.h"

namespace mcpstack::planner {

// Words for the user, in two forms: plain for a card, and Markdown for the chat. Whatever a Text is made
// from stays text in the Markdown. Only the patterns given to fill() may hold markup.
struct Text {
  Text() = default;
  Text(std::string_view text);
  Text(const std::string& text) : Text(std::string_view(text)) {}
  Text(const char* text) : Text(std::string_view(text)) {}
  // A string as it stands, or a whole number.
  Text(const JsonView& value);
  Text(std::int64_t number);

  [[nodiscard]] bool empty() const { return plain.empty(); }
  // Adds another sentence.
  Text& operator+=(const Text& next);

  std::string plain;
  std::string markdown;
};

using Texts = std::vector<Text>;

// Puts the pieces in place of each "{}".
Text fill(std::string_view pattern, std::initializer_list<Text> pieces = {});
// The address is percent-encoded already.
Text linkTo(const Text& label, std::string_view address);
// For a quotation from the docs, whose markup is meant.
Text asMarkdown(const std::string& markdown);
Text code(std::string_view text);
// "a, b and c". Past a dozen, the rest are only counted.
Text series(const Texts& items, std::string_view conjunction = "and");
// The same, of an array of names, each as code.
Text codeSeries(JsonView names, std::string_view conjunction = "and");
Text bullets(const Texts& items);
// Ends the text with a full stop, unless it has one.
Text sentence(std::string_view text);

// "1 tool", "1,200 tools"
Text several(std::int64_t count, std::string_view noun);
Text several(std::size_t count, std::string_view noun);
// "4.2%"
Text percent(double part, double whole);
// "180 ms" or "2.4 s"
Text duration(JsonView milliseconds);
Text dollars(double amount);
// "3 hours ago"
Text ago(JsonView timestamp, Instant now);
// "the last 24 hours"
Text during(TimeRange range);

}  // namespace mcpstack::planner
