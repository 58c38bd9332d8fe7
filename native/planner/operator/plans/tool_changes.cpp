#include "native/planner/common/spelling.h"
#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

// The words that describe tools without naming them, as in "the order tools" or "anything that deletes".
struct Description {
  std::vector<std::string> wanted;
  std::vector<std::string> unwanted;
};

Description descriptionIn(const Request& request) {
  constexpr Senses notDescribing = grammarWords | kindWords | toolWords | Sense::page | Sense::trouble |
                                   Sense::error | Sense::enable | Sense::disable | Sense::toggle |
                                   sensesBetween(Sense::safe, Sense::period);
  const bool answered = std::ranges::any_of(request.tokens, [](const Token& token) {
    return token.source == Source::answer && token.isUnknown() && !token.settled;
  });
  Description description;
  bool excepting = false;
  for (std::size_t at = 0; at < request.tokens.size(); ++at) {
    const Token& token = request.tokens[at];
    excepting = excepting || token.is(Sense::except) || token.word == "but";
    const bool isWord = token.shape == Shape::word || token.shape == Shape::quoted;
    if (!isWord || at == request.verbAt || token.taken || token.source == Source::background) continue;
    const bool mayDescribe = (token.guessed && !token.is(toolWords)) || token.word == "get";
    if ((token.is(notDescribing) && !mayDescribe) || (answered && token.settled)) {
      continue;
    }
    for (std::string& word : nameWords(token.text)) {
      (excepting ? description.unwanted : description.wanted).push_back(std::move(word));
    }
  }
  return description;
}

class ToolChooser {
 public:
  ToolChooser(Task& task, JsonView server, bool enabling)
      : task_(task), server_(server), tools_(itemsOf(server["tools"])), enabling_(enabling) {}

  Step<Items> choose() {
    const Description description = descriptionIn(task_.request);
    Items chosen = TRY(task_.has(Sense::namesTool) ? named() : described(description.wanted));

    Items spared = task_.toolsNamed(true);
    for (const std::string& word : description.unwanted) {
      const Items matching = toolsWithWords(tools_, {word});
      if (matching.empty() && !task_.has(Sense::namesTool)) {
        return askWhich(tools_, fill("No tool matches “{}”.", {word}));
      }
      if (!task_.has(Sense::namesTool)) spared.insert(spared.end(), matching.begin(), matching.end());
    }
    std::erase_if(chosen, [&](JsonView tool) { return anyWith(spared, "name", tool["name"]); });
    return chosen;
  }

 private:
  Step<Items> named() {
    for (const Mention& mention : task_.mentionsOf(nullptr)) {
      if (mention.candidates.size() > 1) return askWhich(mention.candidates);
    }
    for (const Token& token : task_.request.tokens) {
      const bool isMissing = token.isUnknown() && isIdentifier(token.text) && !token.settled &&
                             token.source != Source::background;
      if (isMissing) return askWhich(tools_, fill("I found no tool called “{}”.", {token.text}));
    }
    Items chosen;
    for (const JsonView tool : task_.toolsNamed()) {
      std::ranges::copy(itemsWith(tools_, "name", tool["name"]), std::back_inserter(chosen));
    }
    return chosen;
  }

  Step<Items> described(const std::vector<std::string>& words) {
    using enum Sense;
    const bool byState = task_.has(enabling_ ? off : on) && task_.has(tools) && !task_.request.says({"hide"});
    // "Hide everything" and "stop everything" may well not be about tools.
    const bool isPlainlyAboutTools =
        task_.has(toolWords) ||
        !task_.request.says({"hide", "stop", "kill", "block", "pause", "mute", "allow"});
    const bool selects = task_.has(safe | unsafe) || byState ||
                         (isPlainlyAboutTools && task_.has(unused | trouble | error | all | wide));
    if (words.empty() && !selects) return pointedAt();

    Items chosen = TRY(selected(toolsWithWords(tools_, words)));
    if (chosen.empty() && !words.empty()) return askWhich(tools_, "No tool fits that.");
    const bool meansSeveral = task_.has(tools | all | wide | safe | unsafe) || task_.request.says({"ones"});
    if (chosen.size() > 1 && (!meansSeveral || (task_.has(tool) && !task_.has(all)))) return askWhich(chosen);
    return chosen;
  }

  Step<Items> selected(Items tools) {
    if (task_.has(Sense::safe | Sense::unsafe)) {
      // "Everything but the reads" and "make it read-only" are about the writes.
      const std::size_t selectorAt = findSense(task_.request.tokens, Sense::safe | Sense::unsafe);
      const Tokens& tokens = task_.request.tokens;
      const bool keepsOnly =
          !enabling_ && task_.has(Sense::safe) &&
          (task_.request.says({"lock"}) || (tokens.front().word == "only" && task_.has(Sense::on)));
      const bool inverted = hasSense(std::span(tokens).first(selectorAt),
                                     Sense::except | Sense::negation | Sense::create | Sense::update) ||
                            keepsOnly;
      const bool onlyDestructive =
          task_.request.says({"destructive"}) && !tokenAt(tokens, selectorAt).is(Sense::safe);
      const bool value = onlyDestructive || tokenAt(tokens, selectorAt).is(Sense::safe);
      tools = itemsWith(tools, onlyDestructive ? "destructive" : "readOnly", value != inverted);
    }
    if (!task_.has(Sense::unused | Sense::trouble | Sense::error)) return tools;

    const Items fitting = TRY(task_.has(Sense::unused) ? unusedTools(task_, server_) : failingTools());
    return itemsWhere(tools, [&](JsonView tool) { return anyWith(fitting, "name", tool["name"]); });
  }

  Step<Items> failingTools() {
    const JsonView traffic = TRY(readTraffic(task_, server_));
    return itemsWhere(itemsOf(traffic["byTool"]),
                      [](JsonView share) { return share["errors"].integer() > 0; });
  }

  // Resolves "it", "them", "the second one" and "this tool".
  Step<Items> pointedAt() {
    Items spoken;
    for (const std::string& name : task_.focus.tools) {
      std::ranges::copy(itemsWith(tools_, "name", name), std::back_inserter(spoken));
    }
    if (const auto position = ordinalIn(task_.request.tokens, spoken.size())) return Items{spoken[*position]};
    if (!spoken.empty() && task_.request.says({"them", "those", "these"})) return spoken;

    const bool meansServer =
        task_.has(Sense::server | Sense::namesServer) && !task_.has(toolWords | Sense::pronoun);
    if (meansServer) {
      return task_.turn.stop(
          fill("A server cannot be switched on or off as a whole, only its tools. You could ask "
               "me to {} all tools of {}.",
               {enabling_ ? "enable" : "disable", linkTo(serverKind, server_)}));
    }
    Items onScreen =
        task_.page["serverId"] == server_["id"] ? itemsWith(tools_, "name", task_.page["tool"]) : Items();
    const bool refersBack = task_.has(Sense::pronoun) || task_.request.continues;
    if (spoken.size() == 1 && (refersBack || (onScreen.empty() && task_.has(Sense::tool)))) return spoken;
    if (!onScreen.empty() && !task_.has(Sense::tools)) return onScreen;
    return askWhich(spoken.size() > 1 && refersBack ? spoken : tools_);
  }

  std::unexpected<Pause> askWhich(const Items& options, const Text& problem = {}) {
    task_.turn.say(problem);
    const Items changeable = itemsWith(options, "enabled", !enabling_);
    return task_.ask(
        Slot::tool,
        fill(" on {}: {}?", {linkTo(serverKind, server_),
                             codeSeries(valuesOf(changeable.empty() ? options : changeable, "name"), "or")}));
  }

  Task& task_;
  JsonView server_;
  Items tools_;
  bool enabling_;
};

// Unknown words may describe tools, so only one after "on" or before "server" is taken for a server's name.
Step<JsonView> serverOfTools(Task& task) {
  Tokens& tokens = task.request.tokens;
  const Tokens asTyped = tokens;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& before = tokenBefore(tokens, at);
    const bool followsPlace =
        (before.word == "on" && !before.is(Sense::on) && !tokenAt(tokens, at - 2).is(Sense::toggle)) ||
        before.word == "in" || before.word == "for" || before.is(Sense::from);
    const bool namesServer = followsPlace || tokenAt(tokens, at + 1).is(Sense::server);
    if (!namesServer) tokens[at].settled = true;
  }
  const std::string stray = task.unmatchedName();
  Step<JsonView> server = task.one(serverKind);
  tokens = asTyped;
  if (server && !stray.empty() && !task.request.continues && !hasSense(tokens, Sense::here)) {
    task.turn.say("I do not know what “{}” refers to.", {stray});
    return task.askWhich(serverKind, {*server});
  }
  return task.serverDetail(TRY(server));
}

}  // namespace

Step<> switchTools(Task& task) {
  // "Toggle it" switches the tool to whichever state it is not in.
  const Items toggled = task.has(Sense::toggle) ? task.toolsNamed() : Items();
  const bool enabling = toggled.empty() ? task.has(Sense::enable) : !toggled.front()["enabled"].boolean();
  const JsonView server = TRY(serverOfTools(task));
  const Items chosen = TRY(ToolChooser(task, server, enabling).choose());
  const Text place = linkTo(server["name"], routeOf(serverKind, server, "tools"));

  Items changing = itemsWith(chosen, "enabled", !enabling);
  if (chosen.empty()) return task.turn.stop(fill("That leaves no tool of {} to change.", {place}));
  if (changing.empty()) {
    return task.turn.stop(fill("On {}, {} {} already {}, so there is nothing to change.",
                               {place, codeSeries(valuesOf(chosen, "name")),
                                chosen.size() == 1 ? "is" : "are", enabling ? "enabled" : "disabled"}));
  }
  // An unsupported tool that is asked for by name still goes to the server, which says why it cannot be
  // served.
  if (!task.has(Sense::namesTool)) {
    std::erase_if(changing, [](JsonView tool) { return tool["unsupported"].exists(); });
    if (changing.empty()) {
      return task.turn.stop(
          fill("The remaining tools of {} are unsupported, so they cannot be enabled.", {place}));
    }
  }

  Json arguments = idArgument(serverKind, server);
  const bool isSingle =
      chosen.size() == 1 && (task.has(Sense::namesTool) || !task.has(Sense::all | Sense::tools));
  const Json names = valuesOf(changing, "name");
  arguments.add(isSingle ? "toolName" : "toolNames", isSingle ? Json(names.at(0)) : names)
      .add("enabled", enabling);
  task.turn.act(isSingle ? "UpdateMcpServerTool" : "BulkUpdateMcpServerTools", arguments);
  return {};
}

}  // namespace mcpstack::planner
