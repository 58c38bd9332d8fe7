#pragma once

#include <deque>

#include "native/models/model.h"
#include "native/planner/common/items.h"
#include "native/planner/common/transcript.h"
#include "native/planner/common/wording.h"

namespace mcpstack::planner {

// Signals that a plan cannot go on: it waits for a result, or has said why it stops.
struct Pause {};

template <class T = void>
using Step = std::expected<T, Pause>;

// A call that has been made, and its result.
struct Exchange {
  // The tool's name, without the "mcpstack" that starts the name of a server tool.
  std::string tool;
  Json arguments;
  Json result;
  // If the call failed, this is its Error::text().
  std::optional<std::string> failure;
};

// Returns the calls among `messages` that have a result.
std::deque<Exchange> exchangesIn(Messages messages);

// One turn of the conversation, as seen from a plan.
//
// A plan is straight-line code that is run from its start at every step. A read whose result is in the
// transcript returns it. Any other read is queued and pauses the plan, and the queue is the step's reply.
// Cards go out once all reads are done, and words, writes and navigation last.
class Turn {
 public:
  // `messages` are those that follow the user's message.
  Turn(std::span<const Tool> tools, Messages messages);

  [[nodiscard]] const std::deque<Exchange>& exchanges() const { return exchanges_; }
  [[nodiscard]] bool offers(std::string_view tool) const;
  [[nodiscard]] bool hasActions() const { return !actions_.empty(); }
  [[nodiscard]] bool hasAsked() const { return asked_; }

  // Starts a read without waiting for it, so that it runs beside the next one.
  void prefetch(std::string_view tool, const Json& arguments);
  // Returns a read's result, or queues the read and pauses. A failed read is reported to the user, and pauses
  // too.
  Step<JsonView> read(std::string_view tool, const Json& arguments = Json::object());
  // Reads a list, and gives its items.
  Step<Items> list(std::string_view tool, const Json& arguments);

  // Adds a paragraph to the answer.
  void say(const Text& text);
  void say(std::string_view pattern, std::initializer_list<Text> pieces) { say(fill(pattern, pieces)); }
  // Says something, and ends the plan.
  std::unexpected<Pause> stop(const Text& text);

  // Queues a card. Returns false if the client cannot show it, in which case the plan should use words.
  bool render(std::string_view tool, const Json& arguments);
  // Ends the turn's plans with a write or a navigation. reportOutcomes() tells the user how it went.
  void act(std::string_view tool, const Json& arguments);
  // Ends the turn with a question. Nothing is changed until it is answered.
  std::unexpected<Pause> ask(const Text& question);

  models::Reply finish(const models::OnText& onText);

 private:
  [[nodiscard]] const Exchange* find(std::string_view tool, JsonView arguments) const;

  std::span<const Tool> tools_;
  std::deque<Exchange> exchanges_;
  std::vector<ToolCall> reads_;
  std::vector<ToolCall> cards_;
  std::vector<ToolCall> actions_;
  std::string answer_;
  bool asked_ = false;
};

// Returns the message of an Error::text(), without its code.
Text failureDetail(std::string_view failure);
// Puts a failed result in plain words. `changing` says whether it was a write.
Text describeFailure(std::string_view failure, bool changing);

}  // namespace mcpstack::planner
