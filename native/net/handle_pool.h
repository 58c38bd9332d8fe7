#pragma once

#include <deque>
#include <mutex>

#include "native/base/clock.h"
#include "native/net/curl_handle.h"

namespace mcpstack::net {

// Idle handles, by the origin that they are connected to. libcurl cannot share connections between threads,
// so a request borrows a whole handle. Safe to share between threads.
class HandlePool {
 public:
  // Returns the origin's handle that was used last, or else a new one.
  CurlHandle take(const std::string& origin);
  void keep(std::string origin, CurlHandle handle);

 private:
  struct Entry {
    std::string origin;
    CurlHandle handle;
    Stopwatch idleFor;
  };

  std::mutex mutex_;
  // The oldest entry is first.
  std::deque<Entry> idle_;
};

}  // namespace mcpstack::net
