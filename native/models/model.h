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
  // Server tools, then the frontend tools that this client can run.
  std::span<const Tool> tools;
  // Every call is directly followed by its result, in the order of the calls.
  std::vector<const Message*> messages;
  // The page on screen now, with the time as `now`. On the dashboard, it has the fields of
  // dashboard::PageContext.
  Json context;
  std::stop_token stop;
};

// The tool with which a language model loads the definitions of other tools.
inline constexpr std::string_view findToolsName = "findTools";
// In a page context, the names of the frontend tools that the page has.
inline constexpr std::string_view frontendToolsKey = "frontendTools";

// Calls past this many in one reply are never run.
inline constexpr std::size_t maxCallsPerStep = 32;

struct Reply {
  // Ids may be empty and arguments malformed: the agent loop deals with both.
  std::vector<ToolCall> calls;
  // By position, the results of calls that are answered already and must not be run.
  std::map<std::size_t, Result<std::string>> results;
  // Comes back as Message::providerState.
  std::optional<std::string> providerState;
};

using OnText = std::function<void(std::string_view delta)>;

// Follows a language model's answer as it comes.
struct Listener {
  OnText onText;
  // Told when the model starts to think, and when it stops.
  std::function<void(bool isThinking)> onThinking = [](bool) {};
};

// A model that runs in this process and costs nothing, as the planner does. Safe to share between threads.
class Model {
 public:
  virtual ~Model() = default;
  // Takes one step. All text goes to `onText`, as it comes. A reply without calls ends the turn.
  virtual Result<Reply> reply(const Prompt& prompt, const OnText& onText) = 0;
};

}  // namespace mcpstack::models
