#include "native/operations/framework/csv_export.h"

#include <format>

#include "shared/core/csv.h"

namespace mcpstack::operations {
namespace {

constexpr std::size_t maxExportMebibytes = 32;

}  // namespace

CsvExport::CsvExport(std::string fileName, std::string_view columns, std::string_view howToNarrow)
    : file_{std::move(fileName), std::string(columns) + "\r\n"}, howToNarrow_(howToNarrow) {}

Result<> CsvExport::add(JsonView cells) {
  file_.csv += csvRow(cells);
  if (file_.csv.size() <= maxExportMebibytes << 20) return {};
  return fail(Code::too_large,
              std::format("An export may have at most {} MiB. {}", maxExportMebibytes, howToNarrow_));
}

}  // namespace mcpstack::operations
