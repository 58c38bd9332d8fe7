#pragma once

#include <unordered_map>

#include "native/planner/app/tool_info.h"
#include "native/planner/app/word.h"

namespace mcpstack::planner::app {

// An agent's tools, of which there may be thousands. Only those closest to a message are read in full and
// ranked, so the work for one message is bounded.
class Toolbox {
 public:
  // This budget is counted in parameters, and is enough for some dozens of ordinary tools.
  static constexpr std::size_t maxBudget = 256;

  // The renderers are left out.
  explicit Toolbox(std::span<const Tool> tools);

  // Returns all the tools. Their details may not have been read.
  [[nodiscard]] std::span<const ToolInfo> outlines() const { return infos_; }
  const ToolInfo* named(std::string_view toolName);
  // Returns a tool that lists the things that the id names and needs no argument, or null.
  const ToolInfo* listerOf(const Parameter& id);
  // Returns the tools that share most with the words, and then with the `hints`: as many as fit the budget,
  // and at least one. They are in the order in which they were offered.
  ToolInfos nearestTo(const Words& words, const Stems& hints, std::size_t budget = maxBudget);

 private:
  struct Use {
    std::size_t position = 0;
    double weight = 0;
  };

  const ToolInfo& detailed(std::size_t position);
  [[nodiscard]] std::vector<double> relevance(const Words& words, const Stems& hints) const;

  std::vector<ToolInfo> infos_;
  // For each stem, this lists the tools whose name or description has it.
  std::unordered_map<std::string, std::vector<Use>> uses_;
};

}  // namespace mcpstack::planner::app
