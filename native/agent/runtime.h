#pragma once

#include <map>
#include <thread>

#include "native/agent/run/run.h"

namespace mcpstack::agent {

struct RuntimeOptions {
  // A run that nobody reads for this long is cancelled.
  std::chrono::milliseconds gracePeriod = std::chrono::minutes(1);
  // 0 is no limit.
  int maxRunsPerCaller = 0;
  SupportSettings support;
};

// Writes an event stream to its end, or until the reader goes.
using EventStream = std::function<void(const Sink&)>;

// Starts runs, each on a thread of its own so that it outlives its request, and finds them again.
class Runtime {
 public:
  Runtime(Dependencies dependencies, RuntimeOptions options);
  ~Runtime();

  // The input is stored by the time this returns.
  Result<EventStream> start(const access::Caller& caller, const std::string& agentId, const RunInput& input);
  Result<EventStream> attach(const access::Caller& caller, const std::string& agentId,
                             const std::string& threadId);
  // Returns once the thread can take a new run.
  Result<> stop(const access::Caller& caller, const std::string& agentId, const std::string& threadId);

  // Stops its run first.
  Result<> deleteThread(const access::Caller& caller, const std::string& agentId,
                        const std::string& threadId);
  // Gives the write's receipt, as it is afterwards.
  Result<Json> undo(const access::Caller& caller, const std::string& agentId, const std::string& threadId,
                    const std::string& callId);

  // Whether the caller may talk to the agent.
  [[nodiscard]] Result<> checkAccess(const access::Caller& caller, const std::string& agentId) const;
  // What a chat needs to know before its first run.
  [[nodiscard]] Result<Json> describe(const access::Caller& caller, const std::string& agentId) const;

  [[nodiscard]] std::size_t runsInProgress();
  [[nodiscard]] bool hasLiveRun(const std::string& threadId) { return findRun(threadId) != nullptr; }
  // Cancels every run, waits for them, and refuses new ones.
  void shutDown();

 private:
  // Holds a thread for one run. Once it is released, a new run can start.
  class Claim;

  [[nodiscard]] Result<std::unique_ptr<Profile>> profileOf(const access::Caller& caller,
                                                           const std::string& agentId) const;
  // Only a real run gives `maxRuns`: a caller at that limit must still be able to stop and delete.
  Result<std::unique_ptr<Claim>> claim(const access::Caller& caller, const std::string& threadId,
                                       const std::string& runId, int maxRuns = 0);
  std::shared_ptr<LiveRun> findRun(const std::string& threadId);
  [[nodiscard]] EventStream replayIdleThread(const access::Caller& caller, const store::Thread& thread) const;
  // The last event of the thread's last run, as it stands now.
  [[nodiscard]] std::string endingOf(access::Caller caller, const store::Thread& thread,
                                     const Transcript& lastStep, const events::RunIds& ids) const;
  void cancelUnreadRuns(const std::stop_token& stop);

  Dependencies dependencies_;
  RuntimeOptions options_;

  std::mutex mutex_;
  std::condition_variable_any released_;
  std::map<std::string, std::shared_ptr<LiveRun>> runs_;
  std::map<std::string, int> runsPerCaller_;
  bool shuttingDown_ = false;
  std::jthread watchdog_;
};

}  // namespace mcpstack::agent
