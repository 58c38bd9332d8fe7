#pragma once

#include "native/planner/operator/language/request.h"
#include "native/planner/operator/resources.h"

// This file works out what earlier turns add to the meaning of a message. All of it is read back from the
// transcript.
namespace mcpstack::planner {

// What the planner can ask for. The first three are in the order of Kind::index.
enum class Slot : std::uint8_t {
  server,
  agent,
  gateway,
  tool,
  name,
  description,
  prompt,
  model,
  url,
  amount,
  consent
};

// Returns the words that start the question for a slot. They identify the question when its answer comes.
std::string_view questionFor(Slot slot);

// What was last spoken of, and so what "it" and "the second one" mean.
struct Focus {
  // The ids of each kind, indexed by Kind::index and in order of mention.
  std::array<std::vector<std::string>, kinds.size()> ids;
  // The kind that was mentioned first.
  const Kind* kind = nullptr;
  std::vector<std::string> tools;
  // For a request to undo, this names the latest write that was made, such as "UpdateMcpServer". It is ""
  // otherwise.
  std::string latestWrite;

  void add(const Kind& of, std::string_view id);
};

struct Dialogue {
  // The requests of the latest message, completed from the earlier ones.
  std::vector<Request> requests;
  Focus focus;
  // The messages that have followed the user's latest one.
  Messages sinceRequest;
};

Dialogue readDialogue(Messages messages);

}  // namespace mcpstack::planner
