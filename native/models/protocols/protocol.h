#pragma once

#include <memory>

#include "native/models/protocols/reply_stream.h"

namespace mcpstack::models {

// How one model is spoken to. Each protocol has a folder here, and the vendors that speak it are listed in
// vendors.cpp. Safe to share between threads.
class Protocol {
 public:
  virtual ~Protocol() = default;

  // What follows the base URL.
  [[nodiscard]] virtual std::string_view path() const = 0;
  [[nodiscard]] virtual Headers headers() const { return {}; }
  [[nodiscard]] virtual bool carries(const Attachment& file) const = 0;
  // All but the members "model" and "stream".
  [[nodiscard]] virtual Json body(const ChatRequest& request) const = 0;
  [[nodiscard]] virtual std::unique_ptr<ReplyStream> stream(const Listener& listener,
                                                            std::string_view apiKey) const = 0;

  // A model's name often hides what it is, behind a proxy or as a deployment. This gives the protocol in
  // the form that a provider's complaint asks for, or null if it asks for nothing new.
  [[nodiscard]] virtual std::unique_ptr<Protocol> adaptedTo(std::string_view /*complaint*/) const {
    return nullptr;
  }
};

using MakeProtocol = std::unique_ptr<Protocol> (*)(const ModelSettings& settings);

// JPEG, PNG, GIF and WebP images, and PDF documents, which all three protocols carry.
bool isCommonFile(const Attachment& file);

// The same for all requests that start alike, so that OpenAI sends them to the same cache.
std::string promptCacheKey(const ChatRequest& request);

}  // namespace mcpstack::models
