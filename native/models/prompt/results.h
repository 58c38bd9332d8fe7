#pragma once

#include "native/models/model.h"

namespace mcpstack::models {

// A tool's result, under the name that a model knows it by: "r1" for a thread's first.
struct NamedResult {
  std::string name;
  std::string_view tool;
  const Message* message = nullptr;
  // The step before made the same single call, with the same result. Small models get stuck like this.
  bool isRepeat = false;
};

using Rows = std::vector<JsonView>;

// Follows a key with dots, such as "customer.name".
JsonView valueAt(JsonView row, std::string_view key);
bool isListOfRows(JsonView value);
// The longest list of rows in a result, at any depth of objects. Absent if it has none.
JsonView mainList(JsonView result);
// Fails unless some row has the key, and then names those that exist.
Result<> requireKey(const Rows& rows, std::string_view key);

// The results of one thread. It must not outlive the messages.
class Results {
 public:
  explicit Results(const std::vector<const Message*>& messages);

  [[nodiscard]] const std::vector<NamedResult>& all() const { return results_; }
  // A tool's name stands for its latest result.
  [[nodiscard]] Result<const NamedResult*> find(std::string_view name) const;
  // The rows that `from`, `where`, `sortBy`, `descending` and `limit` choose. They last as long as this.
  Result<Rows> select(JsonView arguments);

 private:
  std::vector<NamedResult> results_;
  std::map<const NamedResult*, Json> parsed_;
};

// The schemas of the arguments of Results::select.
Json selectionProperties();

}  // namespace mcpstack::models
