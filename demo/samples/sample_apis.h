#pragma once

#include <atomic>
#include <map>

#include "demo/helpdesk/helpdesk.h"

namespace mcpstack::demo {

// Returns the content of a file in demo/samples/files, or "".
std::string_view sampleFile(std::string_view path);

// Serves the upstreams of the demo's servers, their specs and the sample helpdesk app on a loopback port.
class SampleApis {
 public:
  static Result<std::unique_ptr<SampleApis>> start(int port, std::unique_ptr<Helpdesk> helpdesk);

 private:
  Result<http::Response> handle(const http::Request& request);

  std::map<std::string, Collection, std::less<>> collections_;
  std::unique_ptr<Helpdesk> helpdesk_;
  std::atomic<int> stockRequests_ = 0;
  std::unique_ptr<http::Server> http_;
};

}  // namespace mcpstack::demo
