#include "native/net/exchange.h"

#include <algorithm>

#include "native/base/version.h"
#include "native/net/body.h"

namespace mcpstack::net {
namespace {

// When a reader has had enough, a stream that ends this soon still leaves its connection reusable.
constexpr std::chrono::milliseconds drainTime(2);

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view other) { return equalsIgnoringCase(name, other); });
}

// "gzip", or "gzip, br" for a body that was packed twice.
std::string codingsOf(const Headers& headers) {
  std::vector<std::string> codings;
  for (const auto& [name, value] : headers) {
    if (!equalsIgnoringCase(name, "Content-Encoding")) continue;
    for (const std::string_view listed : split(value, ',')) {
      // Some servers name their character set here.
      if (!isAmong(trim(listed), {"", "identity", "none", "binary", "utf-8", "utf8"})) {
        codings.push_back(lowercase(trim(listed)));
      }
    }
  }
  return join(codings, ", ");
}

std::optional<Packing> packingNamed(std::string_view coding) {
  if (coding.empty()) return Packing::none;
  // zlib tells these apart by their first bytes.
  if (isAmong(coding, {"x-gzip", "deflate"})) return Packing::gzip;
  return enumFrom<Packing>(coding);
}

std::unexpected<Failure> unsendable(std::string message) {
  return std::unexpected(Failure({Code::invalid_argument, std::move(message)}));
}

}  // namespace

Attempt<> Exchange::prepare(bool withCredentials) {
  const std::string target = url_.target();
  if (!isHeaderName(request_.method) || !isHeaderValue(target) ||
      target.find_first_of(" \t") != target.npos) {
    return unsendable("The request's method or address holds a character that must be escaped.");
  }
  head_ = request_.method + " " + target + " HTTP/1.1\r\nHost: " + url_.authority() + "\r\n";

  for (const auto& [name, value] : request_.headers) {
    if (withCredentials || !isAmong(name, {"Authorization", "Cookie"})) TRY(addHeader(name, value));
  }
  if (withCredentials) {
    for (const auto& [name, value] : request_.credentials) {
      TRY(addHeader(name, value));
    }
  }
  const auto lacks = [&](std::string_view name) {
    return headerValue(request_.headers, name).empty() && headerValue(request_.credentials, name).empty();
  };
  if (lacks("Accept")) head_ += "Accept: */*\r\n";
  if (lacks("User-Agent")) head_.append("User-Agent: mcpstack/").append(productVersion()).append("\r\n");
  if (!request_.body.empty() || isAmong(request_.method, {"POST", "PUT", "PATCH"})) {
    head_ += "Content-Length: " + std::to_string(request_.body.size()) + "\r\n";
  }
  head_ += "Accept-Encoding: identity\r\n\r\n";
  return {};
}

Attempt<> Exchange::addHeader(std::string_view name, std::string_view value) {
  if (!isHeaderName(name)) return unsendable(quote(name) + " cannot be the name of a header.");
  if (!isHeaderValue(value)) {
    return unsendable("The header " + quote(name) + " holds a line break or another control character.");
  }
  // These describe the connection and the message, and must not contradict what is really sent.
  if (!isAmong(name, {"Host", "Content-Length", "Transfer-Encoding", "Connection", "Upgrade", "Expect",
                      "Accept-Encoding"})) {
    head_.append(name).append(": ").append(value).append("\r\n");
  }
  return {};
}

Attempt<Response> Exchange::runOn(Connection& connection) {
  unanswered_ = reusable_ = false;
  TRY(cutoff_.check(url_));
  connection.setDeadline(cutoff_.deadline);
  const std::stop_callback onStop(cutoff_.stop, [&] { connection.interrupt(); });

  // A peer that stops reading early, as with a 413, may still have answered.
  const bool sent = connection.write(head_, request_.body);
  Response response = TRY(receiveHead(connection));
  const bool hasBody = request_.method != "HEAD" && response.status != 204 && response.status != 304;
  if (hasBody) TRY(receiveBody(connection, response));
  reusable_ = reusable_ && sent;
  return response;
}

Attempt<Response> Exchange::receiveHead(Connection& connection) {
  while (true) {
    auto head = readHead(connection);
    if (!head && head.error() == HeadProblem::nothingSent) {
      unanswered_ = true;
      return broken("closed the connection without answering");
    }
    if (!head && head.error() == HeadProblem::tooLarge) {
      return broken("sent more than " + describeSize(maxHeadBytes) + " of headers");
    }
    const std::optional<int> status = head ? statusIn(head->firstLine) : std::nullopt;
    if (!status) return broken("did not answer in HTTP");
    // 100 Continue and 103 Early Hints come before the real answer.
    if (*status < 200) continue;

    reusable_ = head->firstLine.starts_with("HTTP/1.1") && !listsItem(head->headers, "Connection", "close");
    return Response{.status = *status, .headers = std::move(head->headers), .url = url_};
  }
}

Attempt<> Exchange::receiveBody(Connection& connection, Response& response) {
  const auto tooLarge = [&] {
    return broken("sent a response of more than " + describeSize(request_.maxResponseBytes), response.status);
  };
  const std::optional<Framing> framing = framingOf(response.headers);
  if (!framing) return broken("sent a response of no clear length", response.status);
  if (framing->length > request_.maxResponseBytes) return tooLarge();
  // Some servers compress even when asked not to.
  const std::string codings = codingsOf(response.headers);
  const std::optional<Packing> packing = packingNamed(codings);
  if (!packing) return broken("sent a response in the unsupported coding " + quote(codings), response.status);

  const bool streamed = reader_ && response.ok();
  if (!streamed) response.body.reserve(framing->length.value_or(0));
  std::size_t received = 0;
  bool readerIsDone = false;
  const auto take = [&](std::string_view piece) {
    received += piece.size();
    if (received > request_.maxResponseBytes) return false;
    if (!streamed) {
      response.body += piece;
    } else if (!readerIsDone && !reader_(response, piece)) {
      readerIsDone = true;
      connection.setDeadline(deadlineIn(drainTime));
    }
    return !cutoff_.stop.stop_requested();
  };
  const bool whole = readBody(connection, *framing, *packing, take);

  reusable_ = reusable_ && whole && (framing->chunked || framing->length);
  if (readerIsDone) return {};
  if (received > request_.maxResponseBytes) return tooLarge();
  // To a body without a length, an interrupted connection looks like its end.
  if (!whole || cutoff_.stop.stop_requested()) return broken("broke off its response", response.status);
  return {};
}

std::unexpected<Failure> Exchange::broken(std::string_view what, std::optional<int> status) const {
  Failure failure = cutoff_.check(url_).error_or(
      upstreamFailure(Stage::upstream, url_.authority().append(" ").append(what).append(".")).error());
  failure.statusCode = status;
  failure.inDoubt = true;
  return std::unexpected(std::move(failure));
}

}  // namespace mcpstack::net
