#pragma once

#include <optional>
#include <string>

#include "shared/core/fields.h"

namespace mcpstack::views {

// An API whose makers publish an OpenAPI file.
struct DirectoryEntry {
  // The entry's page is /mcp-directory/ID.
  std::string id;
  std::string name;
  std::string category;
  std::string description;
  std::string openApiUrl;
  // "bearer", "header" or "basic". Absent when calls need none.
  std::optional<std::string> credentialKind;
  std::optional<std::string> headerName;
  // What to enter as the credential.
  std::optional<std::string> credentialHint;
  JSON_FIELDS(id, name, category, description, openApiUrl, credentialKind, headerName, credentialHint)
};

}  // namespace mcpstack::views
