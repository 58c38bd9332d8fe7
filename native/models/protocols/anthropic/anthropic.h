#pragma once

#include "native/models/protocols/protocol.h"

// Implements Anthropic's streaming Messages API.
namespace mcpstack::models {

std::unique_ptr<Protocol> anthropicProtocol(const ModelSettings& settings);
std::unique_ptr<ReplyStream> anthropicStream(const Listener& listener, std::string_view apiKey);

}  // namespace mcpstack::models
