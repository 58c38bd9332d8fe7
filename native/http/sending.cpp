#include "native/http/sending.h"

#include <format>

#include "native/net/body.h"

namespace mcpstack::http {
namespace {

// A chunk is a copy, which a client that has stopped reading would pin.
constexpr std::size_t maxChunkBytes = std::size_t{64} << 10;

bool hasBody(const Response& response) {
  return response.status != 204 && response.status != 304;
}

std::string headOf(const Response& response, Manner manner) {
  constexpr std::size_t usualSize = 512;
  std::string head;
  head.reserve(usualSize);
  head.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ");
  head.append(net::reasonPhrase(response.status)).append("\r\n");
  const auto add = [&](std::string_view name, std::string_view value) {
    // A line break in a value would start a header of its own.
    if (net::isHeaderValue(value)) head.append(name).append(": ").append(value).append("\r\n");
  };

  for (const auto& [name, value] : response.headers) {
    add(name, value);
  }
  if (!response.contentType.empty()) add("Content-Type", response.contentType);
  if (response.stream && manner.canChunk) add("Transfer-Encoding", "chunked");
  if (!response.stream && hasBody(response)) add("Content-Length", std::to_string(response.body.size()));
  if (manner.keepAlive) {
    add("Keep-Alive", "timeout=" + std::to_string(idleTimeout.count()));
  } else {
    add("Connection", "close");
  }
  head += "\r\n";
  return head;
}

class ResponseStream final : public Stream {
 public:
  ResponseStream(const Service& service, net::Connection& connection, bool chunked)
      : service_(service), connection_(connection), chunked_(chunked) {}

  bool write(std::string_view bytes) override {
    for (std::size_t at = 0; at < bytes.size() && !failed_; at += maxChunkBytes) {
      send(bytes.substr(at, maxChunkBytes));
    }
    return !failed_ && !service_.stopping;
  }

  bool isOpen() override { return !failed_ && !service_.stopping && !connection_.isClosedByPeer(); }

  bool finish() {
    if (!failed_) send("");
    return !failed_;
  }

 private:
  void send(std::string_view piece) {
    failed_ = !connection_.write(chunked_ ? std::format("{:x}\r\n{}\r\n", piece.size(), piece) : piece);
  }

  const Service& service_;
  net::Connection& connection_;
  bool chunked_;
  bool failed_ = false;
};

}  // namespace

bool sendResponse(const Service& service, net::Connection& connection, const Response& response,
                  Manner manner) {
  connection.setDeadline(net::Deadline::max());
  const bool sendsBody = hasBody(response) && !manner.headOnly;
  if (!sendsBody || !response.stream) {
    return connection.write(headOf(response, manner), sendsBody ? std::string_view(response.body) : "");
  }

  if (!connection.write(headOf(response, manner))) return false;
  connection.releaseBuffer();
  ResponseStream stream(service, connection, manner.canChunk);
  response.stream(stream);
  return stream.finish();
}

}  // namespace mcpstack::http
