#pragma once

#include "native/operations/views/download.h"
#include "native/store/tables/traffic.h"

namespace mcpstack::operations {

// A CSV file in the making. It is held in memory until it is sent, so it has a limit, and is whole or
// refused.
class CsvExport {
 public:
  // `columns` is the heading line. `howToNarrow` is the advice for an export that is too large.
  CsvExport(std::string fileName, std::string_view columns, std::string_view howToNarrow);

  // Takes an array of numbers and text. A null is an empty cell.
  Result<> add(JsonView cells);

  // Adds all rows of a history in the range, newest first. `read` takes a store::Slice, and `cellsOf` a row.
  template <class Read, class CellsOf>
  Result<> addHistory(std::optional<TimeRange> range, Instant now, std::int64_t rowsPerRead, Read read,
                      CellsOf cellsOf) {
    store::Slice slice{.limit = rowsPerRead};
    if (range) slice.since = store::Window::of(*range, now).start;
    for (auto rows = read(slice); !rows.empty(); rows = read(slice)) {
      for (const auto& row : rows) {
        TRY(add(cellsOf(row)));
      }
      slice.after = {rows.back().at, rows.back().id.value()};
    }
    return {};
  }

  views::CsvFile finish() && { return std::move(file_); }

 private:
  views::CsvFile file_;
  std::string howToNarrow_;
};

}  // namespace mcpstack::operations
