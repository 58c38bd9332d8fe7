#pragma once

#include <unordered_map>

#include "native/planner/app/ability.h"
#include "native/planner/app/word.h"

namespace mcpstack::planner::app {

// An agent's tools, of which there may be thousands. Only those that a message comes near are read in full
// and weighed, so the work for one message is bounded.
class Toolbox {
 public:
  // Counted in parameters, and enough for some dozens of ordinary tools.
  static constexpr std::size_t mostRoom = 256;

  // The renderers are left out.
  explicit Toolbox(std::span<const Tool> tools);

  // Without their details.
  [[nodiscard]] std::span<const Ability> outlines() const { return abilities_; }
  const Ability* named(std::string_view toolName);
  // One that lists such things, and needs no argument.
  const Ability* listerOf(const Parameter& id);
  // Those that share most with the words, and then with the `hints`: as many as fit the room, and at least
  // one. They are in the order in which they were offered.
  Abilities nearestTo(const Words& words, const Roots& hints, std::size_t room = mostRoom);

 private:
  struct Use {
    std::size_t ability = 0;
    double weight = 0;
  };

  const Ability& detailed(std::size_t position);
  [[nodiscard]] std::vector<double> nearness(const Words& words, const Roots& hints) const;

  std::vector<Ability> abilities_;
  // By root.
  std::unordered_map<std::string, std::vector<Use>> uses_;
};

}  // namespace mcpstack::planner::app
