#pragma once

#include "native/agent/profiles/profile.h"
#include "native/agent/run/run_input.h"
#include "native/agent/run/transcript.h"
#include "native/store/tables/approvals.h"

namespace mcpstack::agent {

// What a run's input came to, once stored.
struct Admission {
  struct ApprovedWrite {
    store::Approval approval;
    std::optional<Json> editedArguments;
  };

  store::Thread thread;
  // Up to date, with the input in it.
  Transcript transcript;
  // Events for what the server added or removed while taking the input in.
  std::string frames;
  // Still pending: each is spent with its write.
  std::vector<ApprovedWrite> approved;
  // There is something for the model to respond to.
  bool hasNews = false;
};

// Another user's thread is not_found, like one that does not exist.
Result<store::Thread> findOwnThread(const store::Sql& sql, const access::Caller& caller,
                                    std::string_view agentId, std::string_view threadId);

// The result of a write that reached for an upstream and was cut off. Its id is the same each time, since it
// may be shown before it is stored.
StoredMessage cutOffWrite(const Transcript& transcript, const store::Approval& approval, Instant now);

// Takes from the input only new user messages, awaited frontend results and answers to approvals.
Result<Admission> admit(store::Transaction& transaction, const access::Caller& caller, const Profile& profile,
                        const RunInput& input, Instant now);

}  // namespace mcpstack::agent
