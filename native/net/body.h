#pragma once

#include <functional>

#include "native/net/head.h"

// All use of httplib, which is slow to compile. Its server and client must stay unused: see CMakeLists.txt.
namespace mcpstack::net {

NAMED_ENUM(Packing, none, gzip, br, zstd)

// Passes a body to `take` piece by piece, unpacked. False if the body breaks off or `take` refuses a piece.
bool readBody(Connection& connection, const Framing& framing, Packing packing,
              const std::function<bool(std::string_view piece)>& take);

// "Not Found" for 404.
std::string_view reasonPhrase(int status);

}  // namespace mcpstack::net
