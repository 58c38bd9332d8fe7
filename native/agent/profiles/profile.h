#pragma once

#include <memory>

#include "native/access/caller.h"
#include "native/agent/input/run_input.h"
#include "native/agent/run/transcript.h"
#include "native/models/model.h"
#include "native/store/tables/agents.h"

namespace mcpstack::agent {

struct SupportSettings {
  std::optional<std::string> name;
  std::optional<std::string> contactUrl;
  // This is absent for a team's own docs, whose visitors have no account here.
  std::optional<std::string> signInUrl;
  // The address at which a team's own docs are published, or "".
  std::string docsUrl;
};

// Rewrites an answer's text as it streams. It may hold text back, and returns the remainder once `ended` is
// true.
using TextFilter = std::function<std::string(std::string_view delta, bool ended)>;

// Holds everything that differs between the operator, the support agent and a customer's agent.
class Profile {
 public:
  explicit Profile(store::Agent agent) : agent_(std::move(agent)) {}
  virtual ~Profile() = default;

  [[nodiscard]] const store::Agent& agent() const { return agent_; }

  [[nodiscard]] virtual models::AgentKind kind() const = 0;
  [[nodiscard]] virtual std::string instructions() const = 0;
  // Returns the frontend tools to offer the model, given those that the client says it can run.
  [[nodiscard]] virtual std::vector<Tool> frontendTools(const std::vector<Tool>& declared) const = 0;
  // Returns what the model is told about the screen, given the client's appContext.
  [[nodiscard]] virtual Json describePage(JsonView appContext, const access::Caller& caller,
                                          Instant now) const = 0;
  // Returns the result of describePage, together with the client's other context entries and its state.
  [[nodiscard]] Json pageContext(const PageInput& page, const access::Caller& caller, Instant now) const;

  // Names the frontend tool whose result the server replaces with describePage, or returns "" if there is
  // none.
  [[nodiscard]] virtual std::string_view contextTool() const { return ""; }
  [[nodiscard]] virtual Result<> checkFrontendCall(const Tool& tool, JsonView arguments) const;
  [[nodiscard]] virtual TextFilter textFilter(const Transcript& transcript) const = 0;
  // Returns why a person should review the turn that ends with this answer, or nothing if there is no need.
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

// Fails with not_found if the caller may not talk to the agent.
Result<std::unique_ptr<Profile>> loadProfile(const store::Sql& sql, const access::Caller& caller,
                                             const std::string& agentId, const SupportSettings& support);

}  // namespace mcpstack::agent
