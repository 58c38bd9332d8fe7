#pragma once

#include "native/models/protocols/protocol.h"

// Implements OpenAI's streaming Responses API, with nothing stored at the provider.
namespace mcpstack::models {

std::unique_ptr<Protocol> responsesProtocol(const ModelSettings& settings);
std::unique_ptr<ReplyStream> responsesStream(const Listener& listener, std::string_view apiKey);

}  // namespace mcpstack::models
