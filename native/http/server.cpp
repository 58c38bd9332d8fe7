#include "native/http/server.h"

#include <sys/resource.h>

#include <condition_variable>
#include <csignal>
#include <deque>
#include <format>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "native/base/log.h"
#include "native/http/conversation.h"
#include "native/http/listener.h"

namespace mcpstack::http {
namespace {

// How long stop() lets responses go out before it cuts their connections.
constexpr std::chrono::seconds drainTimeout(5);
constexpr std::size_t maxLingering = 64;
constexpr std::size_t clientsThatFillTheServer = 4;

// Raises the limit on open files as far as is allowed, and gives how many connections fit under it.
std::size_t makeRoomForConnections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  // Each may need a second one, to a model or an upstream.
  return files.rlim_cur / 2;
}

Response serverIsFull() {
  return refusal(503, Code::unavailable, "The server has too many connections. Try again shortly.");
}

}  // namespace

// A thread for each connection. httplib's pool grows only while no worker counts as idle, so a burst of
// streams strands some of them, and its accept loop can neither answer 503 nor wake an idle connection.
struct Server::State {
  struct Worker {
    Listener::Arrival client;
    std::optional<std::string> countedAs;
    std::thread thread;
  };
  struct Refused {
    std::unique_ptr<net::Connection> connection;
    net::Deadline closeAt;
  };

  Service service;
  std::unique_ptr<Listener> listener;
  int port = 0;
  std::thread acceptor;
  std::once_flag stopped;

  std::mutex mutex;
  std::condition_variable allEnded;
  std::list<Worker> workers;
  std::map<std::string, std::size_t> connectionsOfClient;
  // Each worker's thread is joined by the next to end, and the last by stop().
  std::thread lastEnded;

  void acceptUntilStopped() {
    std::deque<Refused> refused;
    while (!service.stopping) {
      auto client = listener->accept(refused.empty() ? std::chrono::milliseconds(-1) : lingerTime);
      if (auto refusal = client ? admit(*client) : std::nullopt) {
        turnAway(service, *client->connection, client->peer, *std::move(refusal));
        refused.push_back({std::move(client->connection), net::deadlineIn(lingerTime)});
      }
      while (!refused.empty() &&
             (refused.size() > maxLingering || refused.front().closeAt <= std::chrono::steady_clock::now())) {
        refused.pop_front();
      }
    }
  }

  // Takes the client over, or gives a refusal if there is no room or no thread for it.
  std::optional<Response> admit(Listener::Arrival& client) {
    const ServerOptions& options = service.options;
    const auto countedAs = options.clientAt ? options.clientAt(client.peer) : std::nullopt;
    const std::size_t share = options.maxConnections / clientsThatFillTheServer;

    const std::scoped_lock lock(mutex);
    if (workers.size() >= options.maxConnections) return serverIsFull();
    if (countedAs && connectionsOfClient[*countedAs] >= share) {
      return refusal(429, Code::rate_limited,
                     std::format("The limit is {} connections from one address.", share));
    }
    if (countedAs) ++connectionsOfClient[*countedAs];
    const auto worker = workers.insert(workers.end(), {.client = std::move(client), .countedAs = countedAs});
    try {
      worker->thread = std::thread([this, worker] { serve(worker); });
      return std::nullopt;
    } catch (const std::exception&) {
      client = std::move(worker->client);
      dismiss(worker);
      return serverIsFull();
    }
  }

  // Call it with the mutex held.
  void dismiss(std::list<Worker>::iterator worker) {
    const auto& client = worker->countedAs;
    if (client && --connectionsOfClient[*client] == 0) connectionsOfClient.erase(*client);
    workers.erase(worker);
  }

  void serve(std::list<Worker>::iterator worker) {
    try {
      converse(service, *worker->client.connection, worker->client.peer);
    } catch (const std::exception& exception) {
      log::error(std::string("A connection failed: ") + exception.what());
    }
    std::unique_lock lock(mutex);
    std::thread previous = std::exchange(lastEnded, std::move(worker->thread));
    dismiss(worker);
    if (workers.empty()) allEnded.notify_all();
    lock.unlock();
    if (previous.joinable()) previous.join();
  }

  void stop() {
    service.stopping = true;
    listener->close();
    if (acceptor.joinable()) acceptor.join();
    listener.reset();

    std::unique_lock lock(mutex);
    const auto noneLeft = [&] { return workers.empty(); };
    for (const Worker& worker : workers) {
      worker.client.connection->stopReading();
    }
    allEnded.wait_for(lock, drainTimeout, noneLeft);
    for (const Worker& worker : workers) {
      worker.client.connection->interrupt();
    }
    allEnded.wait(lock, noneLeft);
    lock.unlock();
    if (lastEnded.joinable()) lastEnded.join();
  }
};

Result<std::unique_ptr<Server>> Server::listen(ServerOptions options) {
  std::signal(SIGPIPE, SIG_IGN);
  options.maxConnections = std::min(options.maxConnections, makeRoomForConnections());

  auto state = std::make_unique<State>();
  state->listener = TRY(Listener::open(options.host, options.port));
  state->port = state->listener->port();
  state->service.options = std::move(options);
  return std::unique_ptr<Server>(new Server(std::move(state)));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}

Server::~Server() {
  stop();
}

int Server::port() const {
  return state_->port;
}

Load Server::load() const {
  const std::scoped_lock lock(state_->mutex);
  return {state_->workers.size(), state_->service.requestsInProgress};
}

void Server::start(Handler handler) {
  state_->service.handler = std::move(handler);
  state_->acceptor = std::thread([this] { state_->acceptUntilStopped(); });
}

void Server::stop() {
  std::call_once(state_->stopped, [this] { state_->stop(); });
}

}  // namespace mcpstack::http
