#pragma once

#include <map>

#include "native/planner/app/tool_info.h"

// The functions here read an app's data without knowing its shape.
namespace mcpstack::planner::app {

// Whether the value is a number, or a non-empty string that is short enough to be an id or a setting.
bool isScalar(JsonView value);
// Returns the list that a result is or wraps. The view does not exist if the result is one record.
JsonView rowsIn(JsonView result);
// These return the key that identifies a record, and the key of what a person would call it. Either may be
// "".
std::string_view idKeyOf(JsonView record);
std::string_view labelKeyOf(JsonView record);

struct KnownItem {
  JsonView id;
  std::string_view label;
};

// A list of things that the user may refer to. Every tool that is ranked makes the same queries, so the
// answers are cached.
class Listing {
 public:
  explicit Listing(JsonView rows = {});

  [[nodiscard]] JsonView rows() const { return rows_; }
  [[nodiscard]] bool hasColumn(std::string_view key) const { return columns_.contains(key); }
  // Returns each row's id and label. The list is empty if there are too many rows, or if a row has no id.
  [[nodiscard]] const std::vector<KnownItem>& things(const Parameter& id) const;
  // Returns the rows whose label and id together have all of the stems.
  [[nodiscard]] std::vector<KnownItem> describedBy(const std::vector<std::string>& stems,
                                                   const Parameter& id) const;

 private:
  JsonView rows_;
  std::set<std::string_view> columns_;
  // The key is the column that holds the ids, or "" for each row's own id.
  mutable std::map<std::string, std::vector<KnownItem>, std::less<>> things_;
  mutable std::vector<std::vector<std::string>> stemsOfRows_;
  mutable std::map<std::vector<std::string>, std::vector<std::size_t>> rowsByDescription_;
};

}  // namespace mcpstack::planner::app
