#pragma once

#include "native/planner/app/ability.h"
#include "native/planner/app/word.h"

namespace mcpstack::planner::app {

// The words that an app's tools give a part in a sentence.
class ToolWords {
 public:
  explicit ToolWords(const Abilities& abilities);

  [[nodiscard]] bool namesTool(const Word& word) const { return verbs_.contains(word.plain); }
  [[nodiscard]] bool namesSetting(const Word& word) const { return settings_.contains(word.root); }
  [[nodiscard]] bool isVerb(const Word& word) const;

 private:
  void add(const Ability& ability);
  void addState(std::string_view name);
  void addSynonyms(std::string_view root);

  std::set<std::string_view> verbs_;
  Roots verbRoots_;
  // Of the parameters that take neither text nor an id.
  Roots settings_;
};

}  // namespace mcpstack::planner::app
