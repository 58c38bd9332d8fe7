#pragma once

#include "native/planner/app/tool_info.h"
#include "native/planner/app/word.h"

namespace mcpstack::planner::app {

// The verbs and the names of settings that an app's tools add to the planner's vocabulary.
class ToolWords {
 public:
  explicit ToolWords(const ToolInfos& infos);

  [[nodiscard]] bool namesTool(const Word& word) const { return verbs_.contains(word.plain); }
  [[nodiscard]] bool namesSetting(const Word& word) const { return settings_.contains(word.wordStem); }
  [[nodiscard]] bool isVerb(const Word& word) const;

 private:
  void add(const ToolInfo& info);
  void addState(std::string_view name);
  void addSynonyms(std::string_view wordStem);

  std::set<std::string_view> verbs_;
  Stems verbStems_;
  // These are the stems of the parameters that take neither text nor an id.
  Stems settings_;
};

}  // namespace mcpstack::planner::app
