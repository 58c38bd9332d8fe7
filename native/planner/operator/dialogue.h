#pragma once

#include "native/planner/operator/language/request.h"
#include "native/planner/operator/resources.h"

// What earlier turns add to the meaning of a message. All of it is read back from the transcript.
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

// The words that start each question, by which it is known again when its answer comes.
std::string_view questionFor(Slot slot);

// What was last spoken of, and so what "it" and "the second one" mean.
struct Focus {
  // By Kind::index, in order of mention.
  std::array<std::vector<std::string>, kinds.size()> ids;
  // The kind that was mentioned first.
  const Kind* kind = nullptr;
  std::vector<std::string> tools;
  // For a request to undo: the latest write that was made, such as "UpdateMcpServer", or "".
  std::string latestWrite;

  void add(const Kind& of, std::string_view id);
};

struct Dialogue {
  // Those of the latest message, completed from the earlier ones.
  std::vector<Request> requests;
  Focus focus;
  // The messages that have followed it.
  Messages sinceRequest;
};

Dialogue readDialogue(Messages messages);

}  // namespace mcpstack::planner
