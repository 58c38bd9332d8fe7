#pragma once

#include <curl/curl.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace mcpstack::net {

// Carries what a transfer produces from libcurl's callbacks to the thread that waits for it.
class Mailbox {
 public:
  struct Mail {
    std::string bytes;
    // Set once the transfer has ended.
    std::optional<CURLcode> outcome;
  };

  void post(std::string_view bytes, std::optional<CURLcode> outcome = std::nullopt);
  // Waits for the next post, even an empty one, and returns all that has been posted by then.
  Mail collect(std::chrono::steady_clock::time_point until);

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::optional<Mail> mail_;
};

// Runs all transfers of one client on one multi handle, since libcurl shares connections, and multiplexes
// HTTP/2, only within one. A transfer's callbacks run on any thread, but one at a time. Safe to share between
// threads.
class CurlLoop {
 public:
  // Throws std::system_error if the process has no descriptor or thread to spare.
  CurlLoop();
  ~CurlLoop();
  CurlLoop(const CurlLoop&) = delete;
  CurlLoop& operator=(const CurlLoop&) = delete;

  // Starts the transfer. Its outcome is posted to the mailbox.
  void add(CURL* easy, Mailbox& mailbox);
  // Ends the transfer if it is still running. None of its callbacks runs afterwards.
  void remove(CURL* easy);

 private:
  using Instant = std::chrono::steady_clock::time_point;

  struct Descriptor {
    explicit Descriptor(int opened);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    int number;
  };

  static int onSocket(CURL* easy, curl_socket_t socket, int what, void* self, void* socketData);
  static int onTimer(CURLM* multi, long timeoutMs, void* self);

  void run(const std::stop_token& stop);
  // The caller of these holds the mutex.
  void finishDueWork();
  void setTimer(Instant at);

  Descriptor epoll_;
  Descriptor timer_;
  std::mutex mutex_;
  Instant workDue_ = Instant::max();
  Instant timerSetFor_ = Instant::max();
  int running_ = 0;
  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_;
  std::jthread thread_;
};

}  // namespace mcpstack::net
