#pragma once

#include <map>

#include "native/planner/app/ability.h"

// What the planner can tell of an app's data without knowing its shape.
namespace mcpstack::planner::app {

// A number, or a string that is not empty and could be an id or a setting.
bool isScalar(JsonView value);
// The list that a result is, or wraps. Absent when the result is one record.
JsonView rowsIn(JsonView result);
// The member that identifies a record, and the one that a person would call it by. Either may be "".
std::string_view idKeyOf(JsonView record);
std::string_view labelKeyOf(JsonView record);

struct Known {
  JsonView id;
  std::string_view label;
};

// A list of things that the user may point into. Every tool that is weighed asks the same of it, so it keeps
// its answers.
class Listing {
 public:
  explicit Listing(JsonView rows = {});

  [[nodiscard]] JsonView rows() const { return rows_; }
  [[nodiscard]] bool hasColumn(std::string_view key) const { return columns_.contains(key); }
  // Empty if the list is too long to look through, or if a row has no id.
  [[nodiscard]] const std::vector<Known>& things(const Parameter& id) const;
  // Those whose label and id have all of the roots.
  [[nodiscard]] std::vector<Known> describedBy(const std::vector<std::string>& roots,
                                               const Parameter& id) const;

 private:
  JsonView rows_;
  std::set<std::string_view> columns_;
  // By the column of the ids, or "" for each row's own.
  mutable std::map<std::string, std::vector<Known>, std::less<>> things_;
  mutable std::vector<std::vector<std::string>> rootsOfRows_;
  mutable std::map<std::vector<std::string>, std::vector<std::size_t>> rowsByDescription_;
};

}  // namespace mcpstack::planner::app
