#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mcpstack {

// Finds the comments on records and their fields in C++ headers, so that the TypeScript types can carry them.
// It relies on the project's format, in which a record starts and ends in the first column.
class SourceComments {
 public:
  // Returns false if the file cannot be read.
  bool read(const char* path);

  // Both return the lines of the comment without their slashes, or no lines if there is none.
  [[nodiscard]] std::vector<std::string> onRecord(std::string_view record) const;
  [[nodiscard]] std::vector<std::string> onField(std::string_view record, std::string_view field) const;

 private:
  [[nodiscard]] std::size_t findRecord(std::string_view record) const;
  [[nodiscard]] std::vector<std::string> above(std::size_t line) const;

  std::vector<std::string> lines_;
};

}  // namespace mcpstack
