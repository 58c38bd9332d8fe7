#pragma once

#include <deque>
#include <map>

#include "native/planner/planner.h"

namespace mcpstack::planner {

struct Call {
  std::string name;
  Json arguments;
};

// Plays the agent loop and the browser around the planner, over an organization of canned results.
class Chat {
 public:
  explicit Chat(std::string route = "/");

  // Each runs until the turn ends or a write is held.
  Chat& say(std::string words);
  Chat& approve(const Json& result);
  Chat& refuse(std::string failure);

  // The arguments of the turn's last call of that tool, or null.
  [[nodiscard]] Json argumentsOf(std::string_view tool) const;
  // "UpdateMcpServer {…}" for each held write, one a line.
  [[nodiscard]] std::string heldWrites() const;
  // The turn's words and cards.
  [[nodiscard]] std::string seen() const;

  std::string route;
  std::vector<Tool> tools;
  // By tool name, or by "name id" for one resource.
  std::map<std::string, Json> results;

  // Of the latest turn
  std::string text;
  std::vector<Call> calls;

 private:
  Chat& run();
  Chat& settle(const Message& outcome);
  Message resultOf(const Call& call);

  std::unique_ptr<models::Model> model_ = makePlanner();
  std::deque<Message> messages_;
  std::vector<Call> held_;
};

// Servers: Orders API (healthy, behind Main Gateway), Billing API (degraded), Shipping (failed deployment).
// Also Edge Gateway, and the agent Refund Helper.
std::map<std::string, Json> cannedResults();
// The time at which they were taken.
inline constexpr std::string_view cannedNow = "2030-05-20T12:00:00.000Z";

}  // namespace mcpstack::planner
