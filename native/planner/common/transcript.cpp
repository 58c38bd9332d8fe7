#include "native/planner/common/transcript.h"

#include <algorithm>

namespace mcpstack::planner {

std::string_view PastTurn::answer() const {
  const bool answered = !replies.empty() && replies.back()->role == Speaker::assistant;
  return answered ? std::string_view(replies.back()->content) : "";
}

std::vector<PastTurn> latestTurns(Messages messages) {
  constexpr std::size_t turnsRemembered = 8;
  // Every step parses the turns again, so fewer long ones are remembered.
  constexpr std::size_t longMessage = 1000;
  constexpr int maxLongMessages = 3;
  int longMessages = 0;
  std::vector<PastTurn> turns;
  std::size_t end = messages.size();
  for (std::size_t at = end; at-- > 0 && turns.size() < turnsRemembered;) {
    if (messages[at]->role != Speaker::user) continue;
    turns.push_back({messages[at]->content, messages.subspan(at + 1, end - at - 1)});
    end = at;
    if (messages[at]->content.size() > longMessage && ++longMessages == maxLongMessages) break;
  }
  std::ranges::reverse(turns);
  return turns;
}

std::vector<AnsweredCall> answeredCalls(Messages messages) {
  std::vector<AnsweredCall> answered;
  const Message* step = nullptr;
  std::size_t results = 0;
  for (const Message* message : messages) {
    if (message->role != Speaker::tool) {
      step = message;
      results = 0;
    } else if (step != nullptr && results < step->calls.size()) {
      answered.push_back({step, &step->calls[results++], message});
    }
  }
  return answered;
}

}  // namespace mcpstack::planner
