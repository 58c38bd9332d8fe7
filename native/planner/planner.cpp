#include "native/planner/planner.h"

#include "native/planner/app/app_planner.h"
#include "native/planner/operator/operator_planner.h"
#include "native/planner/support/support_planner.h"

namespace mcpstack::planner {
namespace {

class Planner final : public models::Model {
 public:
  Result<models::Reply> reply(const models::Prompt& prompt, const models::OnText& onText) override {
    if (prompt.kind == models::AgentKind::customer) return app::reply(prompt, onText);
    if (prompt.kind == models::AgentKind::support) return support::reply(prompt, onText);
    return replyAsOperator(prompt, onText);
  }
};

}  // namespace

std::unique_ptr<models::Model> makePlanner() {
  return std::make_unique<Planner>();
}

}  // namespace mcpstack::planner
