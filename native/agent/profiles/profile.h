#pragma once

#include <memory>

#include "native/access/caller.h"
#include "native/agent/run/run_input.h"
#include "native/agent/run/transcript.h"
#include "native/models/model.h"
#include "native/store/tables/agents.h"

namespace mcpstack::agent {

struct SupportSettings {
  std::optional<std::string> name;
  std::optional<std::string> contactUrl;
  // Absent on a team's own docs, whose visitors have no account here.
  std::optional<std::string> signInUrl;
  // Where a team's own docs are published, or "".
  std::string docsUrl;
};

// Rewrites an answer's text on its way out. It may hold some back, and gives the rest once `ended`.
using TextFilter = std::function<std::string(std::string_view delta, bool ended)>;

// All that differs between the operator, the support agent and a customer's agent.
class Profile {
 public:
  explicit Profile(store::Agent agent) : agent_(std::move(agent)) {}
  virtual ~Profile() = default;

  [[nodiscard]] const store::Agent& agent() const { return agent_; }

  [[nodiscard]] virtual models::AgentKind kind() const = 0;
  [[nodiscard]] virtual std::string instructions() const = 0;
  // What the model is offered, given the tools that the client says it can run.
  [[nodiscard]] virtual std::vector<Tool> frontendTools(const std::vector<Tool>& declared) const = 0;
  // What the model is told about the screen, given the client's appContext.
  [[nodiscard]] virtual Json describePage(JsonView appContext, const access::Caller& caller,
                                          Instant now) const = 0;
  // That, with all else that the client says about its page.
  [[nodiscard]] Json pageContext(const PageInput& page, const access::Caller& caller, Instant now) const;

  // The frontend tool whose result stands for describePage, or "".
  [[nodiscard]] virtual std::string_view contextTool() const { return ""; }
  [[nodiscard]] virtual Result<> checkFrontendCall(const Tool& tool, JsonView arguments) const;
  [[nodiscard]] virtual TextFilter textFilter(const Transcript& transcript) const = 0;
  // Why a person should read the turn that ends with this answer.
  [[nodiscard]] virtual std::optional<std::string> reviewReason(const Transcript& /*transcript*/,
                                                                std::string_view /*answer*/) const {
    return std::nullopt;
  }

 private:
  store::Agent agent_;
};

std::unique_ptr<Profile> operatorProfile(store::Agent agent);
std::unique_ptr<Profile> supportProfile(store::Agent agent, SupportSettings settings);
std::unique_ptr<Profile> customerProfile(const store::Sql& sql, store::Agent agent, std::string docsUrl);

// An agent that the caller may not talk to is not_found.
Result<std::unique_ptr<Profile>> loadProfile(const store::Sql& sql, const access::Caller& caller,
                                             const std::string& agentId, const SupportSettings& support);

}  // namespace mcpstack::agent
