#include "native/planner/app/tool_words.h"

#include "shared/core/text.h"

namespace mcpstack::planner::app {

ToolWords::ToolWords(const Abilities& abilities) {
  for (const Ability* ability : abilities) {
    add(*ability);
  }
}

bool ToolWords::isVerb(const Word& word) const {
  if (word.form != Word::Form::plain || isPlural(word.plain)) return false;
  if (word.verb.means != Action::own) return true;
  if (word.isFiller || word.plain.ends_with("ing")) return false;
  return namesTool(word) || (!word.plain.ends_with("ed") && verbRoots_.contains(word.root));
}

void ToolWords::add(const Ability& ability) {
  using enum Parameter::Type;
  verbs_.insert(ability.verb);
  if (ability.isNamedBy(ability.object)) verbs_.insert(ability.object);
  verbRoots_.insert(ability.describedVerb);
  addSynonyms(ability.verbRoot);
  for (const Parameter& parameter : ability.parameters) {
    if (parameter.type != text && parameter.type != id)
      settings_.insert(parameter.roots.begin(), parameter.roots.end());
    if (ability.action != Action::update) continue;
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
  verbRoots_.insert(rootOf(state));
  addSynonyms(rootOf(state));
}

void ToolWords::addSynonyms(std::string_view root) {
  const std::span<const std::string> synonyms = synonymsOf(root);
  verbRoots_.insert(synonyms.begin(), synonyms.end());
}

}  // namespace mcpstack::planner::app
