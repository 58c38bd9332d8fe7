#include "native/planner/app/arguments/calendar.h"

#include <charconv>
#include <format>

#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

constexpr std::string_view weekdayNames[] = {"sunday",   "monday", "tuesday", "wednesday",
                                             "thursday", "friday", "saturday"};
constexpr std::string_view monthNames[] = {"january",   "february", "march",    "april",
                                           "may",       "june",     "july",     "august",
                                           "september", "october",  "november", "december"};

// Returns the word's index among the names. It may be cut to three letters.
std::optional<unsigned> placeAmong(const Word& word, std::span<const std::string_view> names) {
  for (unsigned place = 0; place < names.size(); ++place) {
    if (word.plain == names[place] || word.plain == names[place].substr(0, 3)) return place;
  }
  return std::nullopt;
}

unsigned leadingNumber(std::string_view text) {
  unsigned number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

ParsedValue spellDay(std::chrono::sys_days day, std::size_t length) {
  return {formatInstant(day).substr(0, std::string_view("2030-05-20").size()), length};
}

std::optional<ParsedValue> readDayOfMonth(std::span<const Word> words, std::chrono::sys_days today) {
  // The accepted forms are "May 20", "20 May" and "20th of May".
  std::size_t monthAt = wordAt(words, 1).is("of") ? 2 : 1;
  if (placeAmong(wordAt(words, 0), monthNames)) monthAt = 0;
  const std::optional<unsigned> month = placeAmong(wordAt(words, monthAt), monthNames);
  const Word& dayWord = wordAt(words, monthAt == 0 ? 1 : 0);
  const bool isCount = dayWord.form == Word::Form::number || dayWord.form == Word::Form::plain;
  const unsigned day = isCount ? leadingNumber(dayWord.text) : 0;
  if (!month || day == 0 || day > 31) return std::nullopt;

  std::size_t length = monthAt == 2 ? 3 : 2;
  const std::size_t yearAt = length + (wordAt(words, length).isMark(",") ? 1 : 0);
  const auto year = static_cast<int>(leadingNumber(wordAt(words, yearAt).text));
  std::chrono::year_month_day date(std::chrono::year_month_day(today).year(), std::chrono::month(*month + 1),
                                   std::chrono::day(day));
  if (year >= 1900 && year < 3000) {
    date = std::chrono::year(year) / date.month() / date.day();
    length = yearAt + 1;
  } else if (std::chrono::sys_days(date) < today) {
    date += std::chrono::years(1);
  }
  return date.ok() ? std::optional(spellDay(date, length)) : std::nullopt;
}

}  // namespace

std::optional<ParsedValue> readDate(std::span<const Word> words, Instant now) {
  using std::chrono::days;
  const Word& first = wordAt(words, 0);
  const auto today = std::chrono::floor<days>(now);
  if (first.form == Word::Form::date) return ParsedValue{first.text};
  if (first.is("today tonight")) return spellDay(today, 1);
  if (first.is("tomorrow")) return spellDay(today + days(1), 1);
  if (first.is("yesterday")) return spellDay(today - days(1), 1);

  const std::size_t nameAt = first.is("next last") ? 1 : 0;
  const std::optional<unsigned> weekday = placeAmong(wordAt(words, nameAt), weekdayNames);
  if (!weekday) return readDayOfMonth(words, today);
  const days ahead = std::chrono::weekday(*weekday) - std::chrono::weekday(today);
  if (first.is("last")) return spellDay(today + ahead - days(7), 2);
  return spellDay(today + (ahead == days(0) && nameAt == 1 ? days(7) : ahead), nameAt + 1);
}

std::optional<ParsedValue> readTime(std::span<const Word> words) {
  const Word& first = wordAt(words, 0);
  if (first.is("noon midday")) return ParsedValue{"12:00"};
  const bool hasHalf = wordAt(words, 1).is("am pm");
  if (first.form != Word::Form::time && (first.form != Word::Form::number || !hasHalf)) return std::nullopt;

  const std::string text = lowercase(first.text) + (hasHalf ? words[1].plain : "");
  unsigned hour = leadingNumber(text);
  const std::size_t separator = text.find_first_of(":.");
  const unsigned minute = separator == std::string::npos ? 0 : leadingNumber(text.substr(separator + 1));
  if (hour > 23 || minute > 59) return std::nullopt;
  if (text.ends_with('m')) hour = hour % 12 + (text.ends_with("pm") ? 12 : 0);
  return ParsedValue{std::format("{:02}:{:02}", hour, minute), hasHalf ? 2U : 1U};
}

}  // namespace mcpstack::planner::app
