#pragma once

#include <list>
#include <mutex>
#include <thread>

#include "native/access/caller.h"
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
    Entry(PendingRequests& requests, const http::Request& request, const access::Caller& caller);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    // Fires once the request is no longer wanted, and when the caller's own token does.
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
    // The mutex of `requests_` guards these three.
    std::list<Entry*>::iterator position_;
    std::string name_;
    bool cancelAsked_ = false;
  };

  PendingRequests();

  // Clients that share a token may give their requests the same name. It is then unknown which one is
  // meant, so none is stopped until there has been a cancellation for each.
  void cancel(const std::string& name);

 private:
  void watchForHangUps(const std::stop_token& stop);

  std::mutex mutex_;
  std::list<Entry*> entries_;
  std::jthread watcher_;
};

}  // namespace mcpstack::server
