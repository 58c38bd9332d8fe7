#include "native/http/conversation.h"

#include <format>
#include <random>

#include "native/base/clock.h"
#include "native/base/log.h"
#include "native/http/sending.h"
#include "native/net/body.h"
#include "shared/core/json.h"

namespace mcpstack::http {
namespace {

constexpr std::chrono::minutes bodyTimeout(5);
constexpr std::chrono::seconds handshakeTimeout(10);

// Unique, and no secret, so it need not cost a system call as newId does.
std::string newRequestId() {
  static std::atomic<std::uint64_t> count = std::uint64_t{std::random_device()()} << 32;
  // An odd factor spreads the numbers out, and gives none twice.
  constexpr std::uint64_t spread = 0x9E3779B97F4A7C15;
  return std::format("req_{:016x}", ++count * spread);
}

// Counts a request as in progress, and marks the log's lines with its id.
class InProgress {
 public:
  InProgress(const Service& service, const Request& request) : service_(service), scope_(request.id) {
    ++service_.requestsInProgress;
  }
  ~InProgress() { --service_.requestsInProgress; }
  InProgress(const InProgress&) = delete;
  InProgress& operator=(const InProgress&) = delete;

 private:
  const Service& service_;
  log::RequestScope scope_;
};

Response malformed(std::string_view message) {
  return refusal(400, Code::invalid_argument, message);
}

// Call it while handling an exception.
void logException() {
  const std::string prefix = "The request failed: ";
  try {
    throw;
  } catch (const std::exception& exception) {
    log::error(prefix + exception.what());
  } catch (...) {
    log::error(prefix + "unknown exception");
  }
}

// Reads "GET /path?query HTTP/1.1" into `request`, and gives the version.
std::optional<std::string_view> readRequestLine(std::string_view line, Request& request) {
  const std::vector<std::string_view> words = split(line, ' ');
  if (words.size() != 3 || !net::isHeaderName(words[0]) || !words[1].starts_with('/')) return std::nullopt;
  if (words[2] != "HTTP/1.1" && words[2] != "HTTP/1.0") return std::nullopt;
  const std::size_t mark = words[1].find('?');
  request.method = words[0];
  request.path = words[1].substr(0, mark);
  if (mark != std::string_view::npos) request.query = words[1].substr(mark + 1);
  return words[2];
}

class Conversation {
 public:
  Conversation(const Service& service, net::Connection& connection, const std::string& peer)
      : service_(service), connection_(connection), peer_(peer) {}

  // Gives whether the connection can carry a request.
  bool open() {
    if (!service_.options.tls) return true;
    connection_.setDeadline(net::deadlineIn(handshakeTimeout));
    if (connection_.opensWithPlainText()) {
      return refuse(begin(), malformed("This port speaks HTTPS. Use an https:// address."));
    }
    secure_ = connection_.acceptTls(*service_.options.tls);
    return secure_;
  }

  // Gives whether the connection can carry another request.
  bool answerNext() {
    connection_.setDeadline(net::deadlineIn(idleTimeout));
    auto head = net::readHead(connection_);
    const bool tooLarge = !head && head.error() == net::HeadProblem::tooLarge;
    if (!head && !tooLarge && head.error() != net::HeadProblem::malformed) return false;

    Request request = begin();
    const InProgress inProgress(service_, request);
    if (tooLarge) {
      return refuse(request,
                    refusal(431, Code::too_large, "The request's address and headers are over 64 KiB."));
    }
    const auto version = head ? readRequestLine(head->firstLine, request) : std::nullopt;
    if (!version) return refuse(request, malformed("The request is not well-formed HTTP/1.1."));
    request.headers = std::move(head->headers);

    Response response;
    try {
      if (auto refused = receiveBody(request)) return refuse(request, *std::move(refused));
      response = service_.handler(request);
    } catch (...) {
      logException();
      return refuse(request, refusal(500, Code::internal, "The server failed to handle the request."));
    }
    // A stream may stay open for long, and a body may be large.
    std::string().swap(request.body);

    const bool isHttp11 = *version == "HTTP/1.1";
    const bool keepAlive = isHttp11 && !service_.stopping && !service_.crowded &&
                           !net::listsItem(request.headers, "Connection", "close");
    return send(request, response, {request.method == "HEAD", keepAlive, isHttp11}) && keepAlive;
  }

  void refuseOrReportHealth(Response refusal) {
    connection_.setDeadline(net::deadlineIn(lingerTime));
    auto head = net::readHead(connection_);
    Request request = begin();
    const bool isHealthCheck =
        head && readRequestLine(head->firstLine, request) && request.path == service_.options.healthPath;
    refuse(request, isHealthCheck ? service_.handler(request) : std::move(refusal));
  }

  void turnAway(Response& response) { send(begin(), response, {}); }

 private:
  Request begin() {
    stopwatch_ = Stopwatch();
    return {.peer = peer_, .id = newRequestId(), .secure = secure_, .isClientGone = [this] {
              return connection_.isClosedByPeer();
            }};
  }

  bool send(const Request& request, Response& response, Manner manner) {
    const ServerOptions& options = service_.options;
    response.headers.emplace_back("X-Request-Id", request.id);
    if (options.beforeSending) options.beforeSending(request, response);
    const std::chrono::microseconds untilReady = stopwatch_.elapsed();
    bool sent = false;
    try {
      sent = sendResponse(service_, connection_, response, manner);
    } catch (...) {
      logException();
    }
    if (options.afterSending) options.afterSending(request, response.status, untilReady);
    return sent;
  }

  // Gives a refusal if the body cannot be had.
  std::optional<Response> receiveBody(Request& request) {
    const std::optional<net::Framing> framing = net::framingOf(request.headers);
    if (!framing) return malformed("The request's Content-Length or Transfer-Encoding is invalid.");
    if (!framing->chunked && framing->length.value_or(0) == 0) return std::nullopt;

    const ServerOptions& options = service_.options;
    const std::size_t limit =
        std::min(options.maxBodyBytes, options.bodyLimit ? options.bodyLimit(request) : SIZE_MAX);
    bool tooLarge = framing->length > limit;
    if (!tooLarge) {
      connection_.setDeadline(net::deadlineIn(bodyTimeout));
      if (net::listsItem(request.headers, "Expect", "100-continue")) {
        connection_.write("HTTP/1.1 100 Continue\r\n\r\n");
      }
      const bool whole =
          net::readBody(connection_, *framing, net::Packing::none, [&](std::string_view piece) {
            tooLarge = piece.size() > limit - request.body.size();
            if (!tooLarge) request.body += piece;
            return !tooLarge;
          });
      if (whole) return std::nullopt;
    }
    if (!tooLarge) return malformed("The request's body is incomplete.");
    return refusal(413, Code::too_large,
                   "The request's body is over the limit of " + net::describeSize(limit) + ".");
  }

  // Answers and ends the connection, as the rest of the request may be unread.
  bool refuse(const Request& request, Response response) {
    // It holds nothing private, and a page of another origin would otherwise see only a network error.
    response.headers.emplace_back("Access-Control-Allow-Origin", "*");
    send(request, response, {.headOnly = request.method == "HEAD"});
    connection_.stopWriting();
    connection_.setDeadline(net::deadlineIn(lingerTime));
    net::readBody(connection_, {}, net::Packing::none, [](std::string_view) { return true; });
    return false;
  }

  const Service& service_;
  net::Connection& connection_;
  const std::string& peer_;
  bool secure_ = false;
  Stopwatch stopwatch_;
};

}  // namespace

Response refusal(int status, Code code, std::string_view message) {
  const Json error = Json::object({{"code", nameOf(code)}, {"message", message}});
  return {
      .status = status, .contentType = "application/json", .body = Json::object({{"error", error}}).dump()};
}

void converse(const Service& service, net::Connection& connection, const std::string& peer) {
  Conversation conversation(service, connection, peer);
  bool open = conversation.open();
  while (open && !service.stopping) {
    open = conversation.answerNext();
  }
  connection.stopWriting();
}

void refuseOrReportHealth(const Service& service, net::Connection& connection, const std::string& peer,
                          Response refusal) {
  Conversation conversation(service, connection, peer);
  if (conversation.open()) conversation.refuseOrReportHealth(std::move(refusal));
}

void turnAway(const Service& service, net::Connection& connection, const std::string& peer,
              Response refusal) {
  if (!service.options.tls) Conversation(service, connection, peer).turnAway(refusal);
  connection.stopWriting();
}

}  // namespace mcpstack::http
