#include "native/http/conversation.h"

#include "native/base/log.h"
#include "native/net/httplib_stream.h"
#include "shared/core/json.h"

namespace mcpstack::http {
namespace {

constexpr std::chrono::minutes bodyTimeout(5);

Response malformed(std::string_view message) {
  return refusal(400, Code::invalid_argument, message);
}

// Call it while handling an exception. The query stays out of the log, as it may hold a token.
void logException(const Request& request) {
  const std::string prefix = request.method + " " + shorten(request.path, 200) + " failed: ";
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

class ResponseStream final : public Stream {
 public:
  ResponseStream(httplib::DataSink& sink, const net::Connection& connection, const Service& service)
      : sink_(sink), connection_(connection), service_(service) {}

  bool write(std::string_view bytes) override {
    // httplib takes an empty piece for the end of the body.
    if (bytes.empty()) return isOpen();
    failed_ = failed_ || !sink_.write(bytes.data(), bytes.size());
    return !failed_ && !service_.stopping;
  }

  bool isOpen() override { return !failed_ && !service_.stopping && !connection_.isClosedByPeer(); }

 private:
  httplib::DataSink& sink_;
  const net::Connection& connection_;
  const Service& service_;
  bool failed_ = false;
};

// Writes the responses of one connection through httplib's server.
//
// httplib is not shown the request's own head, since it would percent-decode header values, act on Range,
// Accept-Encoding and Upgrade, and read an oversized body to its end.
class ResponseWriter : private httplib::Server {
 public:
  using Provider = httplib::ContentProviderWithoutLength;

  struct Manner {
    bool headOnly = false;
    bool keepAlive = false;
    bool canChunk = true;
  };

  explicit ResponseWriter(net::Connection& connection) : connection_(connection) {
    // httplib cuts a streamed body short unless it has a socket here.
    svr_sock_ = connection.socket();
    set_pre_routing_handler([this](const httplib::Request&, httplib::Response& written) {
      fill(written);
      return HandlerResponse::Handled;
    });
    set_post_routing_handler([this](const httplib::Request&, httplib::Response& written) { amend(written); });
  }

  bool write(Response response, Provider provider, Manner manner) {
    response_ = std::move(response);
    provider_ = std::move(provider);
    manner_ = manner;
    connection_.setDeadline(net::Deadline::max());
    net::HttplibStream stream(connection_,
                              manner.headOnly ? "HEAD / HTTP/1.1\r\n\r\n" : "GET / HTTP/1.1\r\n\r\n");
    bool closed = false;
    return process_request(stream, {}, 0, {}, 0, !manner.keepAlive, closed, nullptr);
  }

 private:
  void fill(httplib::Response& written) {
    Response response = std::move(response_);
    written.status = response.status;
    for (const auto& [name, value] : response.headers) {
      // Leaves out a header that holds a line break.
      written.set_header(name, value);
    }
    if (!provider_) {
      written.body = std::move(response.body);
    } else if (manner_.canChunk) {
      written.set_chunked_content_provider(response.contentType, std::exchange(provider_, nullptr));
    } else {
      written.set_content_provider(response.contentType, std::exchange(provider_, nullptr));
    }
    if (!response.contentType.empty() && !written.has_header("Content-Type")) {
      written.set_header("Content-Type", response.contentType);
    }
  }

  // httplib announces a close after every error status, and ranges after every HEAD.
  void amend(httplib::Response& written) const {
    static const std::string keepAlive = "timeout=" + std::to_string(idleTimeout.count());
    if (manner_.keepAlive) {
      written.headers.erase("Connection");
      written.headers.erase("Keep-Alive");
      written.headers.emplace("Keep-Alive", keepAlive);
    }
    if (manner_.headOnly) written.headers.erase("Accept-Ranges");
    if (written.status == 204 || written.status == 304) {
      written.headers.erase("Content-Length");
      written.body.clear();
    }
  }

  net::Connection& connection_;
  Response response_;
  Provider provider_;
  Manner manner_;
};

class Conversation {
 public:
  Conversation(const Service& service, net::Connection& connection)
      : service_(service), connection_(connection), writer_(connection) {}

  // Gives whether the connection can carry another request.
  bool answerNext(const std::string& peer) {
    connection_.setDeadline(net::deadlineIn(idleTimeout));
    auto head = net::readHead(connection_);
    if (!head && head.error() == net::HeadProblem::tooLarge) {
      return refuse(refusal(431, Code::too_large, "The request's address and headers are over 64 KiB."));
    }
    if (!head && head.error() != net::HeadProblem::malformed) return false;

    Request request{.peer = peer};
    const auto version = head ? readRequestLine(head->firstLine, request) : std::nullopt;
    if (!version) return refuse(malformed("The request is not well-formed HTTP/1.1."));
    request.headers = std::move(head->headers);

    Response response;
    try {
      if (auto refused = receiveBody(request)) return refuse(*std::move(refused));
      response = service_.handler(request);
    } catch (...) {
      logException(request);
      return refuse(refusal(500, Code::internal, "The server failed to handle the request."));
    }
    return respond(request, std::move(response), *version == "HTTP/1.1");
  }

 private:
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
      const bool whole = net::readBody(connection_, *framing, "", [&](std::string_view piece) {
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

  bool respond(const Request& request, Response response, bool isHttp11) {
    const bool keepAlive =
        isHttp11 && !service_.stopping && !net::listsItem(request.headers, "Connection", "close");
    const std::function<void(Stream&)> produce = std::exchange(response.stream, nullptr);
    ResponseWriter::Provider provider;
    if (produce) {
      provider = [&](std::size_t /*offset*/, httplib::DataSink& sink) {
        ResponseStream stream(sink, connection_, service_);
        try {
          produce(stream);
        } catch (...) {
          // Without its last chunk, the client knows that the body is incomplete.
          logException(request);
          return false;
        }
        sink.done();
        return true;
      };
    }
    const ResponseWriter::Manner manner{request.method == "HEAD", keepAlive, isHttp11};
    return writer_.write(std::move(response), std::move(provider), manner) && keepAlive;
  }

  // Answers and ends the connection, as the rest of the request may be unread.
  bool refuse(Response response) {
    // It holds nothing private, and a page of another origin would otherwise see only a network error.
    response.headers.emplace_back("Access-Control-Allow-Origin", "*");
    writer_.write(std::move(response), nullptr, {});
    connection_.stopWriting();
    connection_.setDeadline(net::deadlineIn(lingerTime));
    net::readBody(connection_, {}, "", [](std::string_view) { return true; });
    return false;
  }

  const Service& service_;
  net::Connection& connection_;
  ResponseWriter writer_;
};

}  // namespace

Response refusal(int status, Code code, std::string_view message) {
  const Json error = Json::object({{"code", nameOf(code)}, {"message", message}});
  return {
      .status = status, .contentType = "application/json", .body = Json::object({{"error", error}}).dump()};
}

void converse(const Service& service, net::Connection& connection, const std::string& peer) {
  Conversation conversation(service, connection);
  bool open = true;
  while (open && !service.stopping) {
    open = conversation.answerNext(peer);
  }
}

void turnAway(net::Connection& connection) {
  Response response =
      refusal(503, Code::unavailable, "The server has too many connections. Try again shortly.");
  response.headers.emplace_back("Retry-After", "1");
  ResponseWriter(connection).write(std::move(response), nullptr, {});
  connection.stopWriting();
}

}  // namespace mcpstack::http
