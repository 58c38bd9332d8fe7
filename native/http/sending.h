#pragma once

#include "native/http/conversation.h"

namespace mcpstack::http {

// What a request allows its response.
struct Manner {
  bool headOnly = false;
  bool keepAlive = false;
  bool canChunk = true;
};

// Gives whether all of it was sent. What its stream throws passes through, and leaves the body without its
// last chunk, from which the client knows that it is incomplete.
bool sendResponse(const Service& service, net::Connection& connection, const Response& response,
                  Manner manner);

}  // namespace mcpstack::http
