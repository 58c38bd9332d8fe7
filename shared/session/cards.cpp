#include "shared/session/cards.h"

namespace mcpstack::session {

Result<> Cards::show(const ToolCall& call, JsonView arguments) {
  if (shown_.contains(call.id)) return {};
  std::optional<Table> table;
  if (call.name == dashboard::listRenderer) table = TRY(Table::show(call.id, arguments, page_, commands_));
  dashboard::StaticCards::forEach([&]<class Spec> {
    if (call.name != Spec::tool.name) return;
    ShowCard<Spec> card{call.id, fromJson<Spec>(arguments)};
    if constexpr (requires { card.spec.prepare(); }) card.spec.prepare();
    commands_.add(card);
  });
  shown_.emplace(call.id, std::move(table));
  return {};
}

void Cards::restore(const ToolCall& call) {
  const bool isRenderer = !dashboard::rendererLabel(call.name).empty() &&
                          call.source == CallSource::browser && !page_.ownTool(call.name).exists();
  if (!isRenderer || !call.result || call.result->isError) return;
  Json arguments = call.parseArguments().value_or(Json());

  // The route that completed a page spec may no longer be on screen, but the result holds what it gave.
  const Json result = Json::parse(call.result->content).value_or(Json());
  for (const auto [name, value] : result["page"].members()) {
    Json spec = arguments.take("page");
    arguments.set("page", spec.set(name, value));
  }
  if (page_.checkCall(call.name, arguments)) std::ignore = show(call, arguments);
}

void Cards::forgetAllBut(Transcript& transcript) {
  std::erase_if(shown_, [&](const auto& card) { return !transcript.findCall(card.first); });
}

Table* Cards::findTable(std::string_view id) {
  const auto found = shown_.find(id);
  return found != shown_.end() && found->second ? &*found->second : nullptr;
}

}  // namespace mcpstack::session
