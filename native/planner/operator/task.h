#pragma once

#include "native/planner/common/cards.h"
#include "native/planner/operator/dialogue.h"
#include "native/planner/operator/names.h"

namespace mcpstack::planner {

// One request being carried out: its words, what they refer to, and the turn to answer in.
class Task {
 public:
  // `page` is the prompt's page context.
  Task(Turn& turn, Request request, JsonView page, Focus focus);

  Turn& turn;
  Request request;
  const JsonView page;
  const Focus focus;
  const Instant now;

  // Looks up the names in the request, and works out what it is about.
  Step<> resolveNames();
  // Returns what the next request of the same message may call "it".
  [[nodiscard]] Focus focusAfter() const;

  [[nodiscard]] bool has(Senses any) const { return request.has(any); }
  // Returns the range that was asked for, or else the one on screen.
  [[nodiscard]] std::optional<TimeRange> range() const;

  Step<Items> all(const Kind& kind);
  // Returns the resources of a kind that are not built in.
  Step<Items> own(const Kind& kind);
  // Reads a server's detail, which includes its tools.
  Step<JsonView> serverDetail(JsonView server);
  // Calls the tool for each of the organization's own servers, as far as one run can, and returns the
  // results.
  Step<Items> readEachServer(std::string_view tool, const Json& arguments = Json::object());

  // Returns the resources of a kind that the request names. A null kind gives tools.
  [[nodiscard]] Mentions mentionsOf(const Kind* kind) const;
  [[nodiscard]] Items toolsNamed(bool excluded = false) const;
  // Returns the resource that is meant: by name, from the conversation or from the page. It asks if that is
  // unclear.
  Step<JsonView> one(const Kind& kind);
  // Works like one(), but returns several resources if several are named.
  Step<Items> each(const Kind& kind);
  // Returns words that look like a name but match nothing, or "".
  [[nodiscard]] std::string unmatchedName() const;

  // Ends the plan with a question. `ending` follows the slot's own words, and holds the question mark.
  std::unexpected<Pause> ask(Slot slot, const Text& ending);
  std::unexpected<Pause> askWhich(const Kind& kind, const Items& options);

  // From now on, an unknown word where a name could be makes the planner ask instead of assume.
  void requireExactNames() { strict_ = true; }
  // From now on, this is the only resource of its kind that is meant.
  void narrowTo(const Kind& kind, JsonView resource) { only_[kind.index] = resource; }

 private:
  [[nodiscard]] bool hasFreeWords() const;
  [[nodiscard]] bool pointsHere() const;
  Step<> takeResources(const std::vector<const Kind*>& wanted);
  Step<> takeTools();
  Step<> searchServersForTools();
  void decideSubject();
  [[nodiscard]] std::vector<std::string> impliedIds(const Kind& kind) const;
  [[nodiscard]] bool looksLikeName(std::size_t at) const;
  [[nodiscard]] bool nameContinues(const Mention& mention) const;

  Mentions mentions_;
  bool strict_ = false;
  std::array<JsonView, kinds.size()> only_;
};

// Returns the position that words such as "the second one" pick from a list.
std::optional<std::size_t> ordinalIn(const Tokens& tokens, std::size_t size);

}  // namespace mcpstack::planner
