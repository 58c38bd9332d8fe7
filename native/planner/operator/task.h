#pragma once

#include "native/planner/common/cards.h"
#include "native/planner/operator/dialogue.h"
#include "native/planner/operator/names.h"

namespace mcpstack::planner {

// One request being carried out: its words, what they refer to, and the turn to answer in.
class Task {
 public:
  // `page` is the prompt's context.
  Task(Turn& turn, Request request, JsonView page, Focus focus);

  Turn& turn;
  Request request;
  const JsonView page;
  const Focus focus;
  const Instant now;

  // Looks up the names in the request, and works out what it is about.
  Step<> resolveNames();
  // What the next request of the same message may call "it".
  [[nodiscard]] Focus focusAfter() const;

  [[nodiscard]] bool has(Senses any) const { return request.has(any); }
  // The range that was asked for, or else the one on screen.
  [[nodiscard]] std::optional<TimeRange> range() const;

  Step<Items> all(const Kind& kind);
  // Those that are not built in.
  Step<Items> own(const Kind& kind);
  // With its tools.
  Step<JsonView> serverDetail(JsonView server);
  // The details of the organization's own servers, as far as one run can read them.
  Step<Items> readEachServer(std::string_view tool, const Json& arguments = Json::object());

  // Those that the request names. A null kind gives tools.
  [[nodiscard]] Mentions mentionsOf(const Kind* kind) const;
  [[nodiscard]] Items toolsNamed(bool excluded = false) const;
  // The resource that is meant: by name, from the conversation or from the page. Asks if that is unclear.
  Step<JsonView> one(const Kind& kind);
  // Several, if several are named.
  Step<Items> each(const Kind& kind);
  // Words that look like a name but match nothing, or "".
  [[nodiscard]] std::string strayName() const;

  // Ends the plan with a question. `ending` follows the slot's own words, and holds the question mark.
  std::unexpected<Pause> ask(Slot slot, const Text& ending);
  std::unexpected<Pause> askWhich(const Kind& kind, const Items& options);

  // From now on, an unknown word where a name could be makes the planner ask and not assume.
  void beStrict() { strict_ = true; }
  // From now on, this is the one of its kind that is meant.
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
  [[nodiscard]] bool runsOn(const Mention& mention) const;

  Mentions mentions_;
  bool strict_ = false;
  std::array<JsonView, kinds.size()> only_;
};

// A position that the words pick from a list: "the second one".
std::optional<std::size_t> ordinalIn(const Tokens& tokens, std::size_t size);

}  // namespace mcpstack::planner
