#pragma once

#include <list>
#include <mutex>
#include <thread>

#include "native/base/clock.h"
#include "native/http/server.h"

namespace mcpstack::server {

// Finds out which of the requests being answered are no longer wanted, because their client has hung up or
// has cancelled them. Safe to share between threads.
class PendingRequests {
 public:
  // Keeps one request among the pending ones for as long as it lives.
  class Entry {
   public:
    Entry(PendingRequests& requests, const http::Request& request, const std::stop_token& callerStop);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    // The token fires once the request is no longer wanted, or when `callerStop` does.
    [[nodiscard]] std::stop_token stopToken() const { return source_.get_token(); }
    // Lets cancel() find the request.
    void setName(std::string name);

   private:
    friend class PendingRequests;

    PendingRequests& requests_;
    const http::Request& request_;
    Stopwatch age_;
    std::stop_source source_;
    std::stop_callback<std::function<void()>> onCallerStopped_;
    // The mutex of `requests_` guards the members below.
    std::list<Entry*>::iterator position_;
    std::string name_;
    bool cancelAsked_ = false;
  };

  PendingRequests();

  // Stops the request with this name. Clients that share a token may give their requests the same name, and
  // then none is stopped until there has been a cancellation for each.
  void cancel(const std::string& name);

 private:
  void watchForHangUps(const std::stop_token& stop);

  std::mutex mutex_;
  std::list<Entry*> entries_;
  std::jthread watcher_;
};

}  // namespace mcpstack::server
