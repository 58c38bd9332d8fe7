#pragma once

#include <memory>

#include "native/models/protocols/reply_stream.h"

namespace mcpstack::models {

// A wire format for talking to a model. Each protocol has a folder here, and vendors.cpp lists the vendors
// that use it. It is safe to share between threads.
class Protocol {
 public:
  virtual ~Protocol() = default;

  // Returns the path that follows the base URL.
  [[nodiscard]] virtual std::string_view path() const = 0;
  [[nodiscard]] virtual Headers headers() const { return {}; }
  [[nodiscard]] virtual bool supportsFile(const Attachment& file) const = 0;
  // Returns the request's body, without the members "model" and "stream".
  [[nodiscard]] virtual Json body(const ChatRequest& request) const = 0;
  [[nodiscard]] virtual std::unique_ptr<ReplyStream> stream(const Listener& listener,
                                                            std::string_view apiKey) const = 0;

  // Returns a variant of the protocol that avoids a provider's error, or null if there is none. This is
  // needed because a proxy or a deployment name often hides which model is behind it.
  [[nodiscard]] virtual std::unique_ptr<Protocol> adaptedTo(std::string_view /*providerError*/) const {
    return nullptr;
  }
};

using MakeProtocol = std::unique_ptr<Protocol> (*)(const ModelSettings& settings);

// Whether the file is a JPEG, PNG, GIF or WebP image or a PDF document, which every protocol supports.
bool isCommonFile(const Attachment& file);

// Returns the same key for all requests that start alike, so that OpenAI sends them to the same cache.
std::string promptCacheKey(const ChatRequest& request);

}  // namespace mcpstack::models
