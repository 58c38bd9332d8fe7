#pragma once

#include <span>

#include "native/models/protocols/protocol.h"

namespace mcpstack::models {

// A provider of models, named by the part of a model's name before the colon.
struct Vendor {
  std::string_view id;
  std::string_view label;
  MakeProtocol protocol = nullptr;
  // The default address is empty if each customer has an address of their own.
  std::string_view baseUrl;
  std::string_view urlVariable;
  std::string_view keyVariable;
  // This path is added to an address that has none.
  std::string_view basePath;
  // The header that takes the key as it is. Without one, the key is a bearer token.
  std::string_view keyHeader;
};

std::span<const Vendor> vendors();
// Returns null if no vendor has this id.
const Vendor* findVendor(std::string_view id);

// Whether the address belongs to a vendor's hosted service, which always needs a key.
bool isHostedService(const net::Url& url);

}  // namespace mcpstack::models
