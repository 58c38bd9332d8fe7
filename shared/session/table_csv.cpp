#include "shared/session/table_csv.h"

#include "shared/core/csv.h"

namespace mcpstack::session {

std::string tableCsv(JsonView table) {
  Json headings = Json::array();
  for (const JsonView column : table["columns"].items()) {
    // The file holds a duration as a bare number, so its heading names the unit.
    const bool isDuration = column["format"].string() == "duration";
    headings.push(column["label"].copyString().append(isDuration ? " (ms)" : ""));
  }
  std::string csv = csvRow(headings);
  for (const JsonView row : table["rows"].items()) {
    csv += csvRow(row);
  }
  return csv;
}

}  // namespace mcpstack::session
