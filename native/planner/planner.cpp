#include "native/planner/planner.h"

#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

class Planner final : public models::Model {
 public:
  [[nodiscard]] std::string name() const override { return "planner"; }

  Result<models::Reply> reply(const models::Prompt& prompt, const models::OnText& onText) override {
    const Message* last = prompt.messages.empty() ? nullptr : prompt.messages.back();
    if (last != nullptr && last->role == Speaker::tool) {
      const auto count = static_cast<std::int64_t>(Json::literal(last->content)["items"].size());
      onText(last->failed ? "The servers could not be listed." : "You have " + counted(count, "server") + ".");
      return models::Reply{};
    }
    if (last != nullptr && lowercase(last->content).contains("servers")) {
      return models::Reply{.calls = {{.name = "ListMcpServers", .arguments = "{}"}}};
    }
    onText("I did not understand that. Try \"List my servers\".");
    return models::Reply{};
  }
};

}  // namespace

std::unique_ptr<models::Model> makePlanner() {
  return std::make_unique<Planner>();
}

}  // namespace mcpstack::planner
