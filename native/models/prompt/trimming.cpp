#include "native/models/prompt/trimming.h"

namespace mcpstack::models {

Window trimWindow(const HistorySources& sources, Window window, std::size_t maxBytes) {
  const std::vector<const Message*>& messages = sources.prompt.messages;
  const std::size_t first = window.messagesFrom;
  const std::size_t end = messages.size();
  // Reasoning is tied to all that came before it, so none of it survives a cut.
  window.reasoningFrom = end;

  const auto latestOf = [&](auto isWanted) {
    const auto found = std::ranges::find_last_if(messages, isWanted, &Message::role);
    return found.empty() ? first : end - found.size();
  };
  const std::size_t latestRequest = latestOf([](Speaker role) { return role == Speaker::user; });
  const std::size_t latestStep = latestOf([](Speaker role) { return role != Speaker::tool; });
  const History whole = writeHistory(sources, window, "");
  const History abridged = writeHistory(sources, {first, latestRequest, end, latestRequest, end}, "");

  // From the newest back, messages stay whole for as long as they fit. The turn in progress gets more room.
  std::size_t bytes = 0;
  std::size_t wholeFrom = end;
  for (; wholeFrom > first; --wholeFrom) {
    const std::size_t position = wholeFrom - 1;
    const std::size_t estimatedBytes = whole.messages[position - first].estimatedBytes();
    const std::size_t room = position >= latestRequest ? maxBytes * 2 / 3 : maxBytes / 3;
    if (position < latestStep && bytes + estimatedBytes > room) break;
    bytes += estimatedBytes;
  }

  std::size_t keptFrom = latestRequest;
  for (std::size_t position = end; position-- > first;) {
    if (position < wholeFrom) bytes += abridged.messages[position - first].estimatedBytes();
    if (position < std::min(wholeFrom, latestRequest) && bytes > maxBytes / 2) break;
    if (messages[position]->role == Speaker::user) keptFrom = position;
  }

  window.messagesFrom = keptFrom;
  window.resultsFrom = std::max(window.resultsFrom, wholeFrom);
  window.contextsFrom = std::max(window.contextsFrom, std::min(wholeFrom, latestRequest));
  window.filesFrom = std::max(window.filesFrom, window.contextsFrom);
  return window;
}

}  // namespace mcpstack::models
