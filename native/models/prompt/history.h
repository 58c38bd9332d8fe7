#pragma once

#include "native/models/prompt/results.h"
#include "native/models/prompt/toolbox.h"
#include "native/models/provider.h"

namespace mcpstack::models {

// All that decides how a thread's messages are written for one model.
struct HistorySources {
  const Prompt& prompt;
  const Provider& provider;
  const Toolbox& toolbox;
  const Results& results;
  std::size_t maxResultBytes = 0;
};

struct History {
  // One for each of the prompt's messages in the window.
  std::vector<ChatMessage> messages;
  // The digest of the whole request so far.
  std::string prefix;
  // How much of the messages is tool definitions.
  std::size_t definitionBytes = 0;

  [[nodiscard]] std::size_t weight() const;
};

// How a message is written depends only on it, on those before it and on the window. So as long as the window
// stays, each request begins with the whole of the one before. `prefix` is the digest of what comes before
// them.
History writeHistory(const HistorySources& sources, const Window& window, std::string prefix);

}  // namespace mcpstack::models
