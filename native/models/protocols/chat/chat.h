#pragma once

#include "native/models/protocols/protocol.h"

// Implements OpenAI's streaming Chat Completions API, in the dialects of the servers that offer it.
namespace mcpstack::models {

std::unique_ptr<Protocol> chatProtocol(const ModelSettings& settings);
std::unique_ptr<ReplyStream> chatStream(const Listener& listener, std::string_view apiKey);

}  // namespace mcpstack::models
