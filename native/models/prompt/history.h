#pragma once

#include "native/models/prompt/results.h"
#include "native/models/prompt/toolbox.h"
#include "native/models/provider.h"

namespace mcpstack::models {

// The inputs that decide how a thread's messages are written for one model.
struct HistorySources {
  const Prompt& prompt;
  const Provider& provider;
  const Toolbox& toolbox;
  const Results& results;
  std::size_t maxResultBytes = 0;
};

struct History {
  // There is one message for each of the prompt's messages in the window.
  std::vector<ChatMessage> messages;
  // The digest of the whole request so far.
  std::string prefix;
  // How many bytes of the messages are tool definitions.
  std::size_t definitionBytes = 0;

  [[nodiscard]] std::size_t estimatedBytes() const;
};

// Writes the messages in the window. Each depends only on itself, on earlier ones and on the window, so while
// the window stays, every request begins with the whole of the previous one. `prefix` is the digest of the
// instructions and tools.
History writeHistory(const HistorySources& sources, const Window& window, std::string prefix);

}  // namespace mcpstack::models
