#include "native/http/server.h"

#include <sys/resource.h>

#include <condition_variable>
#include <csignal>
#include <format>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "native/base/clock.h"
#include "native/base/log.h"
#include "native/http/conversation.h"
#include "native/http/listener.h"

namespace mcpstack::http {
namespace {

// How long stop() lets responses go out before it cuts their connections.
constexpr std::chrono::seconds drainTimeout(5);
// Connections past a limit get threads of their own, since only its request shows which is a health check.
constexpr std::size_t connectionsPerOverflowPlace = 32;
constexpr std::size_t fewestOverflowPlaces = 4;
// How long one of them may keep the next waiting before it has sent its request.
constexpr std::chrono::milliseconds overflowPatience(100);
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

Response tryAgainShortly(int status, Code code, std::string_view message) {
  Response response = refusal(status, code, message);
  response.headers.emplace_back("Retry-After", "1");
  return response;
}

Response serverIsFull() {
  return tryAgainShortly(503, Code::unavailable, "The server has too many connections. Try again shortly.");
}

}  // namespace

// A thread for each connection. httplib's pool grows only while no worker counts as idle, so a burst of
// streams strands some of them, and its accept loop can neither answer 503 nor wake an idle connection.
struct Server::State {
  struct Worker {
    Listener::Arrival client;
    std::optional<std::string> countedAs;
    // Set if the connection is past a limit.
    std::optional<Response> refusal;
    Stopwatch age;
    std::thread thread;
  };
  using Workers = std::list<Worker>;

  Service service;
  std::unique_ptr<Listener> listener;
  int port = 0;
  std::thread acceptor;
  std::once_flag stopped;

  std::mutex mutex;
  std::condition_variable workerEnded;
  Workers workers;
  // Those with a refusal, oldest first.
  Workers overflow;
  std::map<std::string, std::size_t> connectionsOfClient;
  // Each worker's thread is joined by the next to end, and the last by stop().
  std::thread lastEnded;

  void acceptUntilStopped() {
    while (!service.stopping) {
      if (auto client = listener->accept()) admit(*std::move(client));
    }
  }

  void admit(Listener::Arrival client) {
    Worker arrived{.client = std::move(client)};
    if (service.options.clientAt) arrived.countedAs = service.options.clientAt(arrived.client.peer);

    std::unique_lock lock(mutex);
    arrived.refusal = refusalFor(arrived.countedAs);
    if (arrived.refusal) {
      arrived.countedAs.reset();
      waitForOverflowPlace(lock);
      arrived.age = Stopwatch();
    }
    if (arrived.countedAs) ++connectionsOfClient[*arrived.countedAs];
    Workers& list = listOf(arrived);
    const auto worker = list.insert(list.end(), std::move(arrived));
    noteCrowding();
    try {
      worker->thread = std::thread([this, worker] { serve(worker); });
    } catch (const std::exception&) {
      turnAway(service, *worker->client.connection, worker->client.peer, serverIsFull());
      dismiss(worker);
    }
  }

  // From here to dismiss(), call them with the mutex held.
  [[nodiscard]] std::optional<Response> refusalFor(const std::optional<std::string>& client) const {
    if (workers.size() >= service.options.maxConnections) return serverIsFull();
    const std::size_t share = service.options.maxConnections / clientsThatFillTheServer;
    const auto counted = client ? connectionsOfClient.find(*client) : connectionsOfClient.end();
    if (counted == connectionsOfClient.end() || counted->second < share) return std::nullopt;
    return tryAgainShortly(429, Code::rate_limited,
                           std::format("The limit is {} connections from one address.", share));
  }

  // Clients that stay silent, or do not hang up, are hurried. What they have sent by then is still read.
  void waitForOverflowPlace(std::unique_lock<std::mutex>& lock) {
    const std::size_t places =
        std::max(fewestOverflowPlaces, service.options.maxConnections / connectionsPerOverflowPlace);
    while (overflow.size() >= places) {
      for (const Worker& worker : overflow) {
        if (worker.age.elapsed() < overflowPatience) break;
        worker.client.connection->stopReading();
      }
      workerEnded.wait_for(lock, overflowPatience / 10);
    }
  }

  Workers& listOf(const Worker& worker) { return worker.refusal ? overflow : workers; }

  void noteCrowding() { service.crowded = workers.size() > service.options.maxConnections / 2; }

  void dismiss(Workers::iterator worker) {
    const auto& client = worker->countedAs;
    if (client && --connectionsOfClient[*client] == 0) connectionsOfClient.erase(*client);
    listOf(*worker).erase(worker);
    noteCrowding();
  }

  void serve(Workers::iterator worker) {
    const auto& [connection, peer] = worker->client;
    try {
      if (worker->refusal) {
        refuseOrReportHealth(service, *connection, peer, *worker->refusal);
      } else {
        converse(service, *connection, peer);
      }
    } catch (const std::exception& exception) {
      log::error(std::string("A connection failed: ") + exception.what());
    }
    std::unique_lock lock(mutex);
    std::thread previous = std::exchange(lastEnded, std::move(worker->thread));
    dismiss(worker);
    workerEnded.notify_all();
    lock.unlock();
    if (previous.joinable()) previous.join();
  }

  void stop() {
    service.stopping = true;
    listener->close();
    if (acceptor.joinable()) acceptor.join();
    listener.reset();

    std::unique_lock lock(mutex);
    const auto noneLeft = [&] { return workers.empty() && overflow.empty(); };
    for (const Worker& worker : workers) {
      worker.client.connection->stopReading();
    }
    for (const Worker& worker : overflow) {
      worker.client.connection->interrupt();
    }
    workerEnded.wait_for(lock, drainTimeout, noneLeft);
    for (const Worker& worker : workers) {
      worker.client.connection->interrupt();
    }
    workerEnded.wait(lock, noneLeft);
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

std::size_t Server::maxConnections() const {
  return state_->service.options.maxConnections;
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
