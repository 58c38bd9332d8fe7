#include "native/http/workers.h"

#include <sys/socket.h>

#include <format>

#include "native/base/log.h"

namespace mcpstack::http {
namespace {

// How long stop() lets responses go out before it cuts their connections.
constexpr std::chrono::seconds drainTimeout(5);
constexpr std::chrono::milliseconds deadlineCheckInterval(250);
constexpr std::chrono::milliseconds retryInterval(10);
constexpr std::size_t connectionsPerOverflowPlace = 32;
constexpr std::size_t fewestOverflowPlaces = 4;
// How long a silent connection past the limit may keep the next one waiting.
constexpr std::chrono::milliseconds overflowPatience(100);
constexpr std::size_t clientsThatFillTheServer = 4;

Response tryAgainShortly(int status, Code code, std::string_view message) {
  Response response = refusal(status, code, message);
  response.headers.emplace_back("Retry-After", "1");
  return response;
}

}  // namespace

void Workers::start(std::unique_ptr<Connection> connection, std::function<void()> task) {
  std::optional<std::string> client = options_.clientAt ? options_.clientAt(connection->peer) : std::nullopt;
  std::unique_lock lock(mutex_);
  connection->refusal = refusalFor(client);
  if (connection->refusal) {
    client.reset();
    waitForOverflowPlace(lock);
  }
  if (stopping_) return;
  connection->expectInputWithin(connection->refusal ? lingerTime : idleTimeout);

  List& list = connection->refusal ? overflow_ : admitted_;
  const auto worker = list.insert(list.end(), {std::move(connection), client});
  if (client) ++connectionsOfClient_[*client];
  crowded_ = admitted_.size() > options_.maxConnections / 2;
  try {
    worker->thread = std::thread([this, worker, task = std::move(task)] { run(worker, task); });
  } catch (const std::exception& exception) {
    log::error(std::string("A connection got no thread: ") + exception.what());
    remove(worker);
  }
}

std::optional<Response> Workers::refusalFor(const std::optional<std::string>& client) const {
  if (admitted_.size() >= options_.maxConnections) {
    return tryAgainShortly(503, Code::unavailable, "The server has too many connections. Try again shortly.");
  }
  const std::size_t share = options_.maxConnections / clientsThatFillTheServer;
  const auto counted = client ? connectionsOfClient_.find(*client) : connectionsOfClient_.end();
  if (counted == connectionsOfClient_.end() || counted->second < share) return std::nullopt;
  return tryAgainShortly(429, Code::rate_limited,
                         std::format("The limit is {} connections from one address.", share));
}

// Waits until another connection past the limit can have a thread. To make room, it stops reading from those
// that are silent or do not hang up.
void Workers::waitForOverflowPlace(std::unique_lock<std::mutex>& lock) {
  const std::size_t places =
      std::max(fewestOverflowPlaces, options_.maxConnections / connectionsPerOverflowPlace);
  while (overflow_.size() >= places) {
    for (const Worker& worker : overflow_) {
      worker.connection->stopReadingIfDueWithin(lingerTime - overflowPatience);
    }
    workerEnded_.wait_for(lock, retryInterval);
  }
}

void Workers::run(List::iterator worker, const std::function<void()>& task) {
  Connection::current = worker->connection.get();
  try {
    task();
  } catch (const std::exception& exception) {
    log::error(std::string("A connection failed: ") + exception.what());
  }
  std::unique_lock lock(mutex_);
  std::thread previous = std::exchange(lastEnded_, std::move(worker->thread));
  remove(worker);
  workerEnded_.notify_all();
  lock.unlock();
  if (previous.joinable()) previous.join();
}

void Workers::remove(List::iterator worker) {
  const auto& client = worker->client;
  if (client && --connectionsOfClient_[*client] == 0) connectionsOfClient_.erase(*client);
  (worker->connection->refusal ? overflow_ : admitted_).erase(worker);
  crowded_ = admitted_.size() > options_.maxConnections / 2;
}

void Workers::forEachConnection(const std::function<void(Connection&)>& visit) {
  for (const List* list : {&admitted_, &overflow_}) {
    for (const Worker& worker : *list) {
      visit(*worker.connection);
    }
  }
}

void Workers::enforceDeadlines() {
  const std::scoped_lock lock(mutex_);
  if (sinceDeadlinesEnforced_.elapsed() < deadlineCheckInterval) return;
  sinceDeadlinesEnforced_ = Stopwatch();
  forEachConnection([](Connection& connection) { connection.stopReadingIfDueWithin({}); });
}

void Workers::stop() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  const Stopwatch draining;
  const auto noneLeft = [&] { return admitted_.empty() && overflow_.empty(); };
  do {
    const bool isTimeUp = draining.elapsed() > drainTimeout;
    forEachConnection([&](Connection& connection) {
      connection.stopReadingIfDueWithin(std::chrono::hours(1));
      if (isTimeUp) connection.shutDown(SHUT_RDWR);
    });
  } while (!workerEnded_.wait_for(lock, retryInterval, noneLeft));
  lock.unlock();
  if (lastEnded_.joinable()) lastEnded_.join();
}

std::size_t Workers::count() const {
  const std::scoped_lock lock(mutex_);
  return admitted_.size();
}

}  // namespace mcpstack::http
