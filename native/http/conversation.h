#pragma once

#include <atomic>

#include "native/http/server.h"
#include "native/net/connection.h"

namespace mcpstack::http {

// How long a client may stay silent or leave a response unread. Load balancers commonly keep an idle
// connection for 60 s, and the server must not be the first to close it.
inline constexpr std::chrono::seconds idleTimeout(65);
// How long a refused client may go on sending. Closing sooner would reset the connection, and it could
// miss the refusal.
inline constexpr std::chrono::seconds lingerTime(2);

// What every connection of one server shares.
struct Service {
  ServerOptions options;
  Handler handler;
  std::atomic<bool> stopping = false;
  // Connections are then closed after each response, so that idle ones do not take the last places.
  std::atomic<bool> crowded = false;
  mutable std::atomic<std::size_t> requestsInProgress = 0;
};

// Answers the requests on one connection until either side ends it.
void converse(const Service& service, net::Connection& connection, const std::string& peer);
// For a connection past a limit. Answers one request, with the refusal unless it is the health check.
void refuseOrReportHealth(const Service& service, net::Connection& connection, const std::string& peer,
                          Response refusal);
// Sends the refusal without reading anything. A TLS port just hangs up, as a handshake would take a thread.
void turnAway(const Service& service, net::Connection& connection, const std::string& peer, Response refusal);

}  // namespace mcpstack::http
