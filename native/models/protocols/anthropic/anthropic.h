#pragma once

#include "native/models/protocols/protocol.h"

// Anthropic's streaming Messages.
namespace mcpstack::models {

std::unique_ptr<Protocol> anthropicProtocol(const ModelSettings& settings);
std::unique_ptr<ReplyStream> anthropicStream(const Listener& listener, std::string_view apiKey);

}  // namespace mcpstack::models
