#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <thread>

#include "native/base/clock.h"
#include "native/http/connection.h"

namespace mcpstack::http {

// Gives each connection a thread, within the limits of the options. httplib's own pool grows only while no
// worker counts as idle, so a burst of streams would strand some of them. Safe to share between threads.
class Workers {
 public:
  explicit Workers(const ServerOptions& options) : options_(options) {}

  // Runs `task` on a new thread, with the connection as Connection::current. If that is not possible, it
  // closes the connection.
  void start(std::unique_ptr<Connection> connection, std::function<void()> task);
  // Stops reading from clients that are past their deadline. Call it at least once a second.
  void enforceDeadlines();
  // Closes idle connections, gives the others a few seconds, and returns once every task has ended.
  void stop();

  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] bool isStopping() const { return stopping_; }
  // While it is true, connections close after each response, so that idle ones do not take the last places.
  [[nodiscard]] bool isCrowded() const { return crowded_; }

 private:
  struct Worker {
    std::unique_ptr<Connection> connection;
    // The client whose share of the connections this one counts toward.
    std::optional<std::string> client;
    std::thread thread;
  };
  using List = std::list<Worker>;

  void run(List::iterator worker, const std::function<void()>& task);
  // The caller of the next four methods must hold the mutex.
  [[nodiscard]] std::optional<Response> refusalFor(const std::optional<std::string>& client) const;
  void waitForOverflowPlace(std::unique_lock<std::mutex>& lock);
  void forEachConnection(const std::function<void(Connection&)>& visit);
  void remove(List::iterator worker);

  const ServerOptions& options_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> crowded_ = false;

  mutable std::mutex mutex_;
  std::condition_variable workerEnded_;
  List admitted_;
  // A connection past a limit gets a thread too, since its request may turn out to be a health check.
  List overflow_;
  std::map<std::string, std::size_t> connectionsOfClient_;
  Stopwatch sinceDeadlinesEnforced_;
  // Each worker's thread is joined by the next to end, and the last by stop().
  std::thread lastEnded_;
};

}  // namespace mcpstack::http
