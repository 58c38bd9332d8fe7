#pragma once

#include <span>

#include "native/models/protocols/protocol.h"

namespace mcpstack::models {

// A provider of models, named by the part of a model's name before the colon.
struct Vendor {
  std::string_view id;
  std::string_view label;
  MakeProtocol protocol = nullptr;
  // Empty where each customer has an address of their own.
  std::string_view baseUrl;
  std::string_view urlVariable;
  std::string_view keyVariable;
  // Added to an address that has no path.
  std::string_view basePath;
  // The header that takes the key as it is. Without one, the key is a bearer token.
  std::string_view keyHeader;
};

std::span<const Vendor> vendors();
// Null if there is none.
const Vendor* findVendor(std::string_view id);

// Whether the address is that of a vendor's own service, none of which answers without a key.
bool isHostedService(const net::Url& url);

}  // namespace mcpstack::models
