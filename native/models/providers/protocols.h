#pragma once

#include <memory>

#include "native/models/providers/reply_stream.h"

namespace mcpstack::models {

// OpenAI's streaming Chat Completions. Of the servers that speak it, only OpenAI's own are sent the newer
// members, which some of the others refuse or ignore.
Json openAiBody(const ChatRequest& request, bool isOpenAiItself);
std::unique_ptr<ReplyStream> openAiStream(const OnText& onText, std::string_view apiKey);

// Anthropic's streaming Messages.
Json anthropicBody(const ChatRequest& request);
std::unique_ptr<ReplyStream> anthropicStream(const OnText& onText, std::string_view apiKey);

}  // namespace mcpstack::models
