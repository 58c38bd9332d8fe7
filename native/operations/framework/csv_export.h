#pragma once

#include "native/operations/views/csv_file.h"
#include "native/store/tables/traffic.h"

namespace mcpstack::operations {

// Builds a CSV file. The file is held in memory until it is sent, so one that grows too large is refused,
// never cut short.
class CsvExport {
 public:
  // `columns` is the heading line. `howToNarrow` is the advice for an export that is too large.
  CsvExport(std::string fileName, std::string_view columns, std::string_view howToNarrow);

  // Adds a row, given as an array of numbers and text. A null is an empty cell.
  Result<> add(JsonView cells);

  // Adds every row of a log within `range`, newest first. `read` returns the rows of a store::Slice, and
  // `cellsOf` turns one row into cells.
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
