#include "native/planner/common/numbers.h"

#include <algorithm>
#include <utility>

#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

constexpr std::pair<std::string_view, int> numberWords[] = {
    {"one", 1},       {"two", 2},       {"three", 3},    {"four", 4},     {"five", 5},       {"six", 6},
    {"seven", 7},     {"eight", 8},     {"nine", 9},     {"ten", 10},     {"eleven", 11},    {"twelve", 12},
    {"thirteen", 13}, {"fourteen", 14}, {"fifteen", 15}, {"sixteen", 16}, {"seventeen", 17}, {"eighteen", 18},
    {"nineteen", 19}, {"twenty", 20},   {"thirty", 30},  {"forty", 40},   {"fifty", 50},     {"sixty", 60},
    {"seventy", 70},  {"eighty", 80},   {"ninety", 90},  {"few", 5}};

}  // namespace

std::optional<std::int64_t> numberSpelledBy(std::span<const std::string> words) {
  std::int64_t thousands = 0;
  std::int64_t rest = 0;
  // The next word must add less than this: a unit may follow "twenty", and nothing may follow "two".
  int room = 100;
  for (const std::string& word : words) {
    const auto* small = std::ranges::find(numberWords, word, &std::pair<std::string_view, int>::first);
    const bool isFirst = &word == words.data();
    if (small != std::end(numberWords) && small->second < room) {
      rest += small->second;
      room = small->second >= 20 ? 10 : 0;
    } else if (word == "hundred" && rest < 100) {
      rest = (isFirst ? 1 : rest) * 100;
      room = 100;
    } else if (word == "thousand" && thousands == 0) {
      thousands = isFirst ? 1 : std::exchange(rest, 0);
      room = 100;
    } else if (isFirst && word.size() <= 3 && parseInteger(word)) {
      rest = *parseInteger(word);
      room = 0;
    } else if (word != "and" || isFirst || room != 100) {
      return std::nullopt;
    }
  }
  return thousands * 1000 + rest;
}

std::optional<std::size_t> ordinalOf(std::string_view word, std::size_t count) {
  constexpr std::string_view ordinals[] = {"first 1st top former", "second 2nd", "third 3rd", "fourth 4th",
                                           "fifth 5th"};
  if (among(word, "last latter") && count > 0) return count - 1;
  for (std::size_t place = 0; place < std::min(count, std::size(ordinals)); ++place) {
    if (among(word, ordinals[place])) return place;
  }
  return std::nullopt;
}

}  // namespace mcpstack::planner
