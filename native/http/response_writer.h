#pragma once

#include "native/http/conversation.h"
#include "native/net/httplib_stream.h"

namespace mcpstack::http {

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

}  // namespace mcpstack::http
