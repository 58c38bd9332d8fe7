#include "native/planner/app/tool_words.h"

#include "shared/core/text.h"

namespace mcpstack::planner::app {

ToolWords::ToolWords(const ToolInfos& infos) {
  for (const ToolInfo* info : infos) {
    add(*info);
  }
}

bool ToolWords::isVerb(const Word& word) const {
  if (word.form != Word::Form::plain || isPlural(word.plain)) return false;
  if (word.verb.means != Action::own) return true;
  if (word.isFiller || word.plain.ends_with("ing")) return false;
  return namesTool(word) || (!word.plain.ends_with("ed") && verbStems_.contains(word.wordStem));
}

void ToolWords::add(const ToolInfo& info) {
  using enum Parameter::Type;
  verbs_.insert(info.verb);
  if (info.isNamedBy(info.object)) verbs_.insert(info.object);
  verbStems_.insert(info.describedVerb);
  addSynonyms(info.verbStem);
  for (const Parameter& parameter : info.parameters) {
    if (parameter.type != text && parameter.type != id)
      settings_.insert(parameter.stems.begin(), parameter.stems.end());
    if (info.action != Action::update) continue;
    if (parameter.type == flag) addState(parameter.name);
    for (const Choice& each : parameter.choices) {
      addState(each.value.string());
    }
  }
}

// A state can be a verb too, as in "publish it" for the status "published".
void ToolWords::addState(std::string_view name) {
  const std::string state = lowercase(name);
  if (!state.ends_with("ed") && !among(state, "done open")) return;
  verbStems_.insert(stemOf(state));
  addSynonyms(stemOf(state));
}

void ToolWords::addSynonyms(std::string_view wordStem) {
  const std::span<const std::string> synonyms = synonymsOf(wordStem);
  verbStems_.insert(synonyms.begin(), synonyms.end());
}

}  // namespace mcpstack::planner::app
