#pragma once

#include "native/models/protocols/protocol.h"

// OpenAI's streaming Chat Completions, as its many servers speak it.
namespace mcpstack::models {

std::unique_ptr<Protocol> chatProtocol(const ModelSettings& settings);
std::unique_ptr<ReplyStream> chatStream(const Listener& listener, std::string_view apiKey);

}  // namespace mcpstack::models
