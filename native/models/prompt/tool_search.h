#pragma once

#include <unordered_map>
#include <vector>

#include "native/tools/tool.h"

namespace mcpstack::models {

// "list" and "pet" for "listPets": in lower case, and singular.
std::vector<std::string> searchWords(std::string_view text);

// Finds tools by the words of their names and descriptions. A rare word counts for more.
class ToolSearch {
 public:
  struct Match {
    const Tool* tool = nullptr;
    double score = 0;
    // Otherwise only its description has a word of the query.
    bool isByName = false;
  };

  explicit ToolSearch(const std::vector<const Tool*>& tools);

  // Best first.
  [[nodiscard]] std::vector<Match> find(std::string_view query) const;

 private:
  struct Posting {
    std::size_t tool = 0;
    bool isInName = false;
  };

  std::vector<const Tool*> tools_;
  // Each tool's name as its words, with a space on both sides of each.
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::vector<Posting>> postings_;
};

}  // namespace mcpstack::models
