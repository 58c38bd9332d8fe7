#include "tests/fuzz/mutator.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "shared/core/text.h"

namespace mcpstack::fuzz {
namespace {

// The report is written ahead of time, since a signal handler may not format text.
std::string caseReport;

void reportAndDie(int signal) {
  std::ignore = write(STDERR_FILENO, caseReport.data(), caseReport.size());
  std::_Exit(128 + signal);
}

std::int64_t numberInEnvironment(const char* name, std::int64_t fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? parseInteger(text).value_or(fallback) : fallback;
}

void collectValues(JsonView value, std::vector<JsonView>& values) {
  values.push_back(value);
  for (const JsonView item : value.items()) {
    collectValues(item, values);
  }
  for (const auto [key, member] : value.members()) {
    collectValues(member, values);
  }
}

}  // namespace

std::string Mutator::text(std::string_view seed, JsonView words) {
  std::string text(seed);
  for (std::size_t edits = 1 + below(4); edits > 0; --edits) {
    const std::size_t at = below(text.size() + 1);
    const std::string span = text.substr(at, 1 + below(oneIn(4) ? 200 : 8));
    switch (below(8)) {
      case 0:
        text.erase(at, span.size());
        break;
      case 1:
        text.insert(below(text.size() + 1), span);
        break;
      case 2:
        for (std::size_t copies = below(40); copies > 0; --copies) {
          text.insert(at, span);
        }
        break;
      case 3:
        text.replace(at, 1, 1, static_cast<char>(below(256)));
        break;
      case 4:
        text.resize(oneIn(2) ? at : text.size());
        break;
      default:
        text.insert(at, pick(words.exists() && !oneIn(4) ? words : seeds("words")).string());
    }
  }
  return text;
}

std::string Mutator::randomWords(JsonView words, std::size_t most, std::string_view separator) {
  std::string text;
  for (std::size_t count = 1 + below(most); count > 0; --count) {
    text.append(pick(words).string()).append(separator);
  }
  return text;
}

Json Mutator::json(JsonView seed, JsonView parts) {
  Json document = seed;
  for (std::size_t edits = 1 + below(4); edits > 0; --edits) {
    std::vector<JsonView> values;
    collectValues(document, values);
    const auto makeReplacement = [&]() -> Json {
      if (parts.exists() && oneIn(2)) return pick(parts);
      return oneIn(2) ? pick(values) : pick(seeds("extremes"));
    };
    auto countdown = static_cast<std::ptrdiff_t>(below(values.size()));
    document = rebuild(document, countdown, makeReplacement);
  }
  return document;
}

// Copies the value, and damages the nested value that is number `countdown` in depth-first order.
Json Mutator::rebuild(JsonView value, std::ptrdiff_t& countdown,
                      const std::function<Json()>& makeReplacement) {
  if (countdown-- == 0) return damage(value, makeReplacement);
  if (countdown < 0 || value.size() == 0) return value;
  Json copy;
  for (const JsonView item : value.items()) {
    copy.push(rebuild(item, countdown, makeReplacement));
  }
  for (const auto [key, member] : value.members()) {
    copy.add(key, rebuild(member, countdown, makeReplacement));
  }
  return copy;
}

Json Mutator::damage(JsonView value, const std::function<Json()>& makeReplacement) {
  if (value.isString() && oneIn(2)) return text(value.string());
  if (value.size() == 0 || oneIn(5)) return makeReplacement();

  const std::size_t position = below(value.size());
  if (value.isArray()) {
    Json items = Json::array();
    for (std::size_t index = 0; index < value.size(); ++index) {
      if (index == position && oneIn(2)) items.push(oneIn(2) ? makeReplacement() : Json(pick(value)));
      if (index != position || oneIn(2)) items.push(value.at(index));
    }
    return items;
  }
  Json members = value;
  const std::string_view key = value.members()[static_cast<std::ptrdiff_t>(position)].first;
  Json replacement = makeReplacement();
  if (replacement.isObject()) {
    for (const auto [name, member] : replacement.members()) {
      members.set(name, member);
    }
  } else if (oneIn(2)) {
    members.take(key);
  } else {
    members.add(oneIn(4) ? std::string(key) : text(key),
                oneIn(2) ? Json(value[key]) : std::move(replacement));
  }
  return members;
}

std::vector<std::string_view> Mutator::cut(std::string_view text) {
  const std::size_t longest = 1 + below(oneIn(2) ? 3 : 60);
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, 1 + below(longest)));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

void forEachCase(int cases, const std::function<void(Mutator&)>& property) {
  constexpr unsigned secondsThatMeanAHang = 120;
  std::ignore = std::signal(SIGABRT, reportAndDie);
  std::ignore = std::signal(SIGALRM, reportAndDie);
  const std::chrono::seconds duration(numberInEnvironment("MCPSTACK_FUZZ_SECONDS", 0));
  const auto end = std::chrono::steady_clock::now() + duration;
  const std::int64_t first = numberInEnvironment("MCPSTACK_FUZZ_SEED", 1);

  std::int64_t done = 0;
  while (duration.count() > 0 ? std::chrono::steady_clock::now() < end : done < cases) {
    const std::int64_t seed = first + done++;
    caseReport = "To repeat this case, set MCPSTACK_FUZZ_SEED=" + std::to_string(seed) + "\n";
    alarm(secondsThatMeanAHang);
    Mutator mutator(static_cast<std::uint64_t>(seed));
    EXPECT_NO_THROW(property(mutator));
    alarm(0);
    ASSERT_FALSE(testing::Test::HasFailure()) << caseReport;
  }
  if (duration.count() > 0) std::cout << done << " cases\n";
}

std::string recordInput(std::string input) {
  caseReport += "Input: " + Json(shorten(input, 3000)).dump() + "\n";
  return input;
}

JsonView seeds(std::string_view name) {
  static const Json all = Json::parse(readFixture("fuzz/seeds.json")).value();
  EXPECT_TRUE(all[name].exists()) << name;
  return all[name];
}

std::string readFixture(const std::string& path) {
  std::ifstream file(std::filesystem::path(TESTS_DIR) / path);
  EXPECT_TRUE(file) << path;
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> readFixtures(const std::string& folder, std::string_view extension) {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::directory_iterator(TESTS_DIR "/" + folder)) {
    if (entry.path().extension() == extension) texts.push_back(readFixture(entry.path()));
  }
  // A folder lists its files in no fixed order.
  std::ranges::sort(texts);
  return texts;
}

}  // namespace mcpstack::fuzz
