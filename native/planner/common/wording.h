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
  // Takes a string as it is, and a number as a whole number.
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
// Makes a link. The address must already be percent-encoded.
Text linkTo(const Text& label, std::string_view address);
// Takes text whose markup is intended, such as a quotation from the docs.
Text asMarkdown(const std::string& markdown);
Text code(std::string_view text);
// Joins items as in "a, b and c". Past a dozen, the rest are only counted.
Text series(const Texts& items, std::string_view conjunction = "and");
// Joins an array of names as series() does, with each name as code.
Text codeSeries(JsonView names, std::string_view conjunction = "and");
Text bullets(const Texts& items);
// Ends the text with a full stop, unless it has one.
Text sentence(std::string_view text);

// Writes a count with its noun, as in "1 tool" and "1,200 tools".
Text several(std::int64_t count, std::string_view noun);
Text several(std::size_t count, std::string_view noun);
// Writes a share as in "4.2%".
Text percent(double part, double whole);
// Writes a duration as in "180 ms" or "2.4 s".
Text duration(JsonView milliseconds);
Text dollars(double amount);
// Writes an age as in "3 hours ago".
Text ago(JsonView timestamp, Instant now);
// Writes a range as in "the last 24 hours".
Text during(TimeRange range);

}  // namespace mcpstack::planner
