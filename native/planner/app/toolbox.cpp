#include "native/planner/app/toolbox.h"

#include <algorithm>
#include <cmath>

namespace mcpstack::planner::app {
namespace {

// Shared out among the tools.
constexpr std::size_t describedBytes = 64'000;

constexpr double nameWeight = 4;
constexpr double hintWeight = 0.25;
constexpr double actionWeight = 0.01;

// What it costs to read a tool and to weigh it against a word, in parameters.
std::size_t roomTakenBy(const Ability& ability) {
  constexpr std::size_t ofToolItself = 2;
  constexpr std::size_t choicesInParameter = 8;
  constexpr std::size_t bytesInParameter = 2000;
  std::size_t room = ofToolItself + ability.tool->inputSchema.size() / bytesInParameter;
  for (const Parameter& parameter : ability.parameters) {
    room += 1 + parameter.choices.size() / choicesInParameter;
  }
  return room;
}

}  // namespace

Toolbox::Toolbox(std::span<const Tool> tools) {
  abilities_.reserve(tools.size());
  for (const Tool& tool : tools) {
    if (isRenderer(tool.name)) continue;
    const std::size_t position = abilities_.size();
    const Ability& ability = abilities_.emplace_back(outlineOf(tool));
    const auto add = [&](const std::string& root, double weight) {
      std::vector<Use>& uses = uses_[root];
      if (uses.empty() || uses.back().ability != position) uses.push_back({position, weight});
    };
    add(ability.verbRoot, nameWeight);
    // "Orders" is more about `listOrders` than about `listOrderLineDiscounts`.
    for (const std::string& noun : ability.nouns) {
      add(noun, 1 + nameWeight / static_cast<double>(ability.nouns.size()));
    }
    for (const std::string& root :
         rootsOf(std::string_view(tool.description).substr(0, describedBytes / tools.size()))) {
      add(root, 1);
    }
  }
}

const Ability& Toolbox::detailed(std::size_t position) {
  Ability& ability = abilities_[position];
  if (ability.schema.isNull()) readDetails(ability);
  return ability;
}

const Ability* Toolbox::named(std::string_view toolName) {
  for (std::size_t position = 0; position < abilities_.size(); ++position) {
    if (abilities_[position].tool->name == toolName) return &detailed(position);
  }
  return nullptr;
}

const Ability* Toolbox::listerOf(const Parameter& id) {
  constexpr int mostTried = 16;
  const auto uses = id.roots.empty() ? uses_.end() : uses_.find(id.roots.back());
  if (uses == uses_.end()) return nullptr;
  int tried = 0;
  for (const Use& use : uses->second) {
    const Ability& ability = abilities_[use.ability];
    if (!ability.lists() || ability.changes || !ability.isAbout(id)) continue;
    if (std::ranges::none_of(detailed(use.ability).parameters, &Parameter::required)) return &ability;
    if (++tried == mostTried) break;
  }
  return nullptr;
}

std::vector<double> Toolbox::nearness(const Words& words, const Roots& hints) const {
  Roots said;
  std::set<Action> actions;
  for (const Word& word : words) {
    said.insert(word.root);
    said.insert(word.synonyms.begin(), word.synonyms.end());
    if (word.verb.means != Action::own) actions.insert(word.verb.means);
  }
  std::vector<double> scores;
  scores.reserve(abilities_.size());
  for (const Ability& ability : abilities_) {
    scores.push_back(actions.contains(ability.action) ? actionWeight : 0);
  }
  const auto add = [&](const Roots& roots, double weight) {
    for (const std::string& root : roots) {
      const auto uses = uses_.find(root);
      if (uses == uses_.end()) continue;
      const double rarity = 1 / std::log(1 + static_cast<double>(uses->second.size()));
      for (const Use& use : uses->second) {
        scores[use.ability] += weight * rarity * use.weight;
      }
    }
  };
  add(said, 1);
  add(hints, hintWeight);
  return scores;
}

Abilities Toolbox::nearestTo(const Words& words, const Roots& hints, std::size_t room) {
  const std::vector<double> scores = nearness(words, hints);
  std::vector<std::size_t> positions(std::min(room, scores.size()));
  const auto rank = [&](std::size_t position) { return std::pair(-scores[position], position); };
  std::ranges::partial_sort_copy(std::views::iota(0UZ, scores.size()), positions, {}, rank, rank);

  Abilities nearest;
  std::size_t taken = 0;
  for (const std::size_t position : positions) {
    taken += roomTakenBy(detailed(position));
    if (taken > room && !nearest.empty()) break;
    nearest.push_back(&abilities_[position]);
  }
  std::ranges::sort(nearest);
  return nearest;
}

}  // namespace mcpstack::planner::app
