#pragma once

#include <string>

#include "shared/core/fields.h"

namespace mcpstack::views {

// Over REST this is sent as a file, not as JSON.
struct CsvFile {
  std::string fileName;
  std::string csv;
  JSON_FIELDS(fileName, csv)
};

}  // namespace mcpstack::views
