#pragma once

#include "native/agent/admission.h"
#include "native/gateway/gateway.h"

namespace mcpstack::agent {

inline constexpr std::chrono::minutes approvalLifetime{30};

// One of a step's calls on its way to a result. With neither `result` nor `approval`, it is the browser's.
struct CallInFlight {
  ToolCall call;
  Json arguments;
  std::optional<Result<std::string>> result;
  std::optional<double> durationMs;
  std::optional<store::Approval> approval;
};

// Takes a model's calls to the gateway: reads run, and writes are held until a person approves.
class ToolRunner {
 public:
  ToolRunner(store::Database& database, gateway::Gateway& gateway, const access::Caller& caller,
             const std::vector<std::string>& frontendToolNames, Clock clock);

  // What the model is offered.
  [[nodiscard]] const std::vector<Tool>& tools() const { return tools_; }

  // Makes the calls fit to store and show: ids that are new to the thread, and arguments that are objects.
  // A call that can never run gets its failure here.
  [[nodiscard]] std::vector<CallInFlight> screen(std::vector<ToolCall> calls,
                                                 const Transcript& transcript) const;
  // Runs the reads and plans the writes, side by side.
  void dispatch(std::vector<CallInFlight>& calls);
  // Makes the write, and stores its result with it. A failure closes the approval too.
  void runApproved(const Admission::ApprovedWrite& write, const Transcript& transcript);

 private:
  [[nodiscard]] Result<> check(const CallInFlight& call) const;
  void dispatchOne(CallInFlight& call);

  store::Database& database_;
  gateway::Gateway& gateway_;
  const access::Caller& caller_;
  Clock clock_;
  store::Server server_;
  std::vector<Tool> tools_;
};

}  // namespace mcpstack::agent
