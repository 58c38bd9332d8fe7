#pragma once

#include <functional>
#include <random>
#include <vector>

#include "shared/core/json.h"

namespace mcpstack::fuzz {

// Damages valid input. The same seed gives the same damage on every machine.
class Mutator {
 public:
  explicit Mutator(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return count == 0 ? 0 : random_() % count; }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  JsonView pick(JsonView list) { return list.at(below(list.size())); }
  template <class T>
  const T& pick(const std::vector<T>& list) {
    return list[below(list.size())];
  }

  // Drops, repeats, moves and changes spans of bytes, and inserts `words` of the format.
  std::string text(std::string_view seed, JsonView words = {});
  // Joins up to `most` of the words, picked at random.
  std::string randomWords(JsonView words, std::size_t most, std::string_view separator = "");
  // Drops, repeats and replaces values. New ones are extremes, other parts of the seed, and `parts`, which
  // are also merged into objects.
  Json json(JsonView seed, JsonView parts = {});
  // Splits the text into pieces, as a network might deliver it.
  std::vector<std::string_view> cut(std::string_view text);

 private:
  Json rebuild(JsonView value, std::ptrdiff_t& countdown, const std::function<Json()>& makeReplacement);
  Json damage(JsonView value, const std::function<Json()>& makeReplacement);

  std::mt19937_64 random_;
};

// Runs `property` with the seeds 1 to `cases`, and stops at the first failure. MCPSTACK_FUZZ_SECONDS runs it
// for that long instead, and MCPSTACK_FUZZ_SEED sets the first seed.
void forEachCase(int cases, const std::function<void(Mutator&)>& property);
// Returns the input unchanged, and records it to be printed if the case fails, crashes or hangs.
std::string recordInput(std::string input);

// Returns a member of seeds.json.
JsonView seeds(std::string_view name);
// `path` is relative to tests/.
std::string readFixture(const std::string& path);
std::vector<std::string> readFixtures(const std::string& folder, std::string_view extension);

}  // namespace mcpstack::fuzz
