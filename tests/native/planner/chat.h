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

  // Each of these three runs the planner until the turn ends or a write is held.
  Chat& say(std::string words);
  Chat& approve(const Json& result);
  Chat& refuse(std::string failure);

  // Returns the arguments of the turn's last call of the tool, or null.
  [[nodiscard]] Json argumentsOf(std::string_view tool) const;
  // Returns a line such as "UpdateMcpServer {…}" for each held write.
  [[nodiscard]] std::string heldWrites() const;
  // Returns the turn's text and cards.
  [[nodiscard]] std::string seen() const;

  std::string route;
  std::vector<Tool> tools;
  // The key is a tool's name, or "name id" for the result about one resource.
  std::map<std::string, Json> results;

  // The text and the calls are those of the latest turn.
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

// Returns the tool results of an organization with the servers Orders API (healthy, behind Main Gateway),
// Billing API (degraded) and Shipping (failed deployment), the unused Edge Gateway, and the agent Refund
// Helper.
std::map<std::string, Json> cannedResults();
// The canned results were taken at this time.
inline constexpr std::string_view cannedNow = "2030-05-20T12:00:00.000Z";

}  // namespace mcpstack::planner
