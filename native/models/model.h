#pragma once

#include <functional>
#include <map>
#include <span>
#include <stop_token>

#include "native/tools/message.h"
#include "native/tools/tool.h"

namespace mcpstack::models {

NAMED_ENUM(AgentKind, dashboard, support, customer)

struct Prompt {
  AgentKind kind = AgentKind::dashboard;
  std::string_view instructions;
  // The server tools come first, followed by the frontend tools that this client can run.
  std::span<const Tool> tools;
  // Every call is directly followed by its result, in the order of the calls.
  std::vector<const Message*> messages;
  // The page on screen, with the current time as `now`. On the dashboard, it has the fields of
  // dashboard::PageContext.
  Json context;
  std::stop_token stop;
};

// The tool with which a language model loads the definitions of other tools.
inline constexpr std::string_view findToolsName = "findTools";
// This member of a page context lists the names of the page's frontend tools.
inline constexpr std::string_view frontendToolsKey = "frontendTools";

// Calls past this many in one reply are never run.
inline constexpr std::size_t maxCallsPerStep = 32;

struct Reply {
  // Ids may be empty and arguments malformed: the agent loop deals with both.
  std::vector<ToolCall> calls;
  // The results of calls that are already answered and must not be run, by position in `calls`.
  std::map<std::size_t, Result<std::string>> results;
  // This is stored with the message, and comes back as Message::providerState.
  std::optional<std::string> providerState;
};

using OnText = std::function<void(std::string_view delta)>;

// Receives a language model's answer as it streams.
struct Listener {
  OnText onText;
  // This is called when the model starts reasoning, and when it stops.
  std::function<void(bool isThinking)> onThinking = [](bool) {};
};

// A model that runs in this process and costs nothing, as the planner does. It is safe to share between
// threads.
class Model {
 public:
  virtual ~Model() = default;
  // Takes one step. All text goes to `onText`, as it comes. A reply without calls ends the turn.
  virtual Result<Reply> reply(const Prompt& prompt, const OnText& onText) = 0;
};

}  // namespace mcpstack::models
