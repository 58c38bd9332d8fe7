#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "shared/core/result.h"

struct ssl_ctx_st;

namespace mcpstack::http {

// A server's certificate chain and private key, from PEM files that may be replaced while it runs. Safe to
// share between threads.
class TlsIdentity {
 public:
  static Result<std::shared_ptr<TlsIdentity>> load(std::string certificateFile, std::string keyFile);

  // Makes each handshake of `server` use the files as they are at that moment.
  void serveOn(ssl_ctx_st* server);

 private:
  // Reads the files again if they have changed. Until they make a valid pair, the last one stays in use.
  std::shared_ptr<ssl_ctx_st> context();
  [[nodiscard]] std::string describeFiles() const;

  std::string certificateFile_;
  std::string keyFile_;
  std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
  std::string filesSeen_;
};

}  // namespace mcpstack::http
