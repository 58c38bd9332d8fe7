#pragma once

#include "native/models/protocols/protocol.h"

// OpenAI's streaming Responses, with nothing stored at the provider.
namespace mcpstack::models {

std::unique_ptr<Protocol> responsesProtocol(const ModelSettings& settings);
std::unique_ptr<ReplyStream> responsesStream(const Listener& listener, std::string_view apiKey);

}  // namespace mcpstack::models
