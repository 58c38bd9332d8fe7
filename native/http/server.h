#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "native/base/headers.h"
#include "shared/core/result.h"

namespace mcpstack::net {
class TlsIdentity;
}

namespace mcpstack::http {

struct Request {
  std::string method;
  // Still percent-encoded. Starts with "/".
  std::string path;
  // As sent, without the "?".
  std::string query;
  Headers headers;
  std::string body;
  // The IP address of the other end.
  std::string peer;
  // Made here, and sent back as X-Request-Id.
  std::string id;
  // It came over TLS.
  bool secure = false;
  // Whether the client has closed the connection. Any thread may call it until the handler returns.
  std::function<bool()> isClientGone = [] { return false; };
};

// The body of a streamed response. Use it on the connection's thread only.
class Stream {
 public:
  virtual ~Stream() = default;
  // False once the client is gone or the server is stopping.
  virtual bool write(std::string_view bytes) = 0;
  virtual bool isOpen() = 0;
};

struct Response {
  int status = 200;
  Headers headers;
  std::string contentType;
  std::string body;
  // If set, it writes the body, chunked. It runs on the connection's thread after the head is sent, so
  // not at all for HEAD or if the head could not be sent. By then the request's body is gone.
  std::function<void(Stream&)> stream;
};

// {"error": {"code", "message"}}
Response refusal(int status, Code code, std::string_view message);

// Called on many threads at once. HEAD reaches it as HEAD, and the body of its answer is not sent.
using Handler = std::function<Response(const Request&)>;

struct ServerOptions {
  std::string host = "127.0.0.1";
  // 0 picks a free one.
  int port = 0;
  // Each holds a thread. Further ones get 503.
  std::size_t maxConnections = 8192;
  // Optional: which client a peer's connection counts toward, if any. One client gets a quarter of them.
  std::function<std::optional<std::string>(const std::string& peer)> clientAt;
  // Optional: a path whose requests reach the handler even past those two limits. It must answer at once.
  std::string healthPath;
  std::size_t maxBodyBytes = std::size_t{48} << 20;
  // Optional: a lower limit, decided from the head before the body is read.
  std::function<std::size_t(const Request&)> bodyLimit;
  // Optional: with it, the port speaks only TLS.
  std::shared_ptr<net::TlsIdentity> tls;
  // These two are optional, and also see the server's own refusals, for which the request may be blank.
  // The first may add to a response. The second is called once it is sent, with the time until it was ready.
  std::function<void(const Request&, Response&)> beforeSending;
  std::function<void(const Request&, int status, std::chrono::microseconds)> afterSending;
};

struct Load {
  std::size_t connections = 0;
  // Those whose head has been read, and whose response is not yet sent in full.
  std::size_t requests = 0;
};

// An HTTP/1.1 server that passes every request to one handler. Its own refusals have the body
// {"error": {"code", "message"}}.
class Server {
 public:
  // Binds the port. Connections wait in its backlog until start().
  static Result<std::unique_ptr<Server>> listen(ServerOptions options);
  ~Server();

  [[nodiscard]] int port() const;
  // As in the options, or fewer if the limit on open files is low.
  [[nodiscard]] std::size_t maxConnections() const;
  [[nodiscard]] Load load() const;
  // Serves on background threads.
  void start(Handler handler);
  // Closes idle connections, tells streams to end, lets other requests finish, and returns once every
  // handler has. A handler must not call it.
  void stop();

 private:
  struct State;
  explicit Server(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace mcpstack::http
