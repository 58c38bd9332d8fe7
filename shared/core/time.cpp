#include "shared/core/time.h"

#include "shared/core/text.h"

namespace mcpstack {
namespace {

using namespace std::chrono;

void appendPadded(std::string& text, std::int64_t number, std::size_t width, char suffix) {
  const std::string digits = std::to_string(number);
  text.append(width - std::min(width, digits.size()), '0').append(digits).push_back(suffix);
}

// In a shape, "0" stands for any digit.
bool startsWithShape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text.substr(0, shape.size()), shape, [](char actual, char wanted) {
    return wanted == '0' ? isDigit(actual) : actual == wanted;
  });
}

int numberAt(std::string_view text, std::size_t start, std::size_t length) {
  return static_cast<int>(parseInteger(text.substr(start, length)).value_or(0));
}

std::optional<minutes> parseOffset(std::string_view text) {
  if (text == "Z" || text == "z") return minutes(0);
  if (text.size() != 6 || !(startsWithShape(text, "+00:00") || startsWithShape(text, "-00:00"))) {
    return std::nullopt;
  }
  const int hour = numberAt(text, 1, 2);
  const int minute = numberAt(text, 4, 2);
  if (hour > 23 || minute > 59) return std::nullopt;
  const minutes offset = hours(hour) + minutes(minute);
  return text.front() == '-' ? -offset : offset;
}

}  // namespace

std::string formatInstant(Instant instant) {
  const sys_days midnight = floor<days>(instant);
  const year_month_day date(midnight);
  const hh_mm_ss time(instant - midnight);

  std::string text;
  appendPadded(text, static_cast<int>(date.year()), 4, '-');
  appendPadded(text, static_cast<unsigned>(date.month()), 2, '-');
  appendPadded(text, static_cast<unsigned>(date.day()), 2, 'T');
  appendPadded(text, time.hours().count(), 2, ':');
  appendPadded(text, time.minutes().count(), 2, ':');
  appendPadded(text, time.seconds().count(), 2, '.');
  appendPadded(text, time.subseconds().count(), 3, 'Z');
  return text;
}

std::optional<Instant> parseInstant(std::string_view text) {
  if (!startsWithShape(text, "0000-00-00")) return std::nullopt;
  const year_month_day date = year(numberAt(text, 0, 4)) / numberAt(text, 5, 2) / numberAt(text, 8, 2);
  if (!date.ok()) return std::nullopt;
  Instant instant = sys_days(date);
  text.remove_prefix(10);
  if (text.empty()) return instant;

  if (!startsWithShape(text, "T00:00:00") && !startsWithShape(text, "t00:00:00")) return std::nullopt;
  const int hour = numberAt(text, 1, 2);
  const int minute = numberAt(text, 4, 2);
  const int second = numberAt(text, 7, 2);
  if (hour > 23 || minute > 59 || second > 60) return std::nullopt;
  instant += hours(hour) + minutes(minute) + seconds(second);
  text.remove_prefix(9);

  if (startsWithShape(text, ".0")) {
    const std::string_view fraction = text.substr(1, text.find_first_not_of("0123456789", 1) - 1);
    instant += milliseconds(numberAt(std::string(fraction) + "00", 0, 3));
    text.remove_prefix(fraction.size() + 1);
  }
  const auto offset = parseOffset(text);
  if (!offset) return std::nullopt;
  return instant - *offset;
}

}  // namespace mcpstack
