#pragma once

#include <curl/curl.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace mcpstack::net {

// Carries what a transfer produces from libcurl's callbacks to the thread that waits for it.
class Mailbox : public std::enable_shared_from_this<Mailbox> {
 public:
  struct Mail {
    std::string bytes;
    // Set once the transfer has ended.
    std::optional<CURLcode> outcome;
  };

  // The waiting thread sees a post only once it is woken.
  void post(std::string_view bytes, std::optional<CURLcode> outcome = std::nullopt);
  void wake() { posted_.notify_one(); }
  // Waits for the next post, even an empty one, and returns all that has been posted by then.
  Mail collect(std::chrono::steady_clock::time_point until);

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::optional<Mail> mail_;
};

// Runs all transfers of one client on one multi handle, since libcurl shares connections only within a
// handle. A transfer's callbacks run on any thread, but one at a time. The loop is safe to share between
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
  // Posts to the mailbox from a transfer's callback.
  void deliver(Mailbox& mailbox, std::string_view bytes, std::optional<CURLcode> outcome = std::nullopt);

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
  // Runs the transfers that are due, reports those that have ended, and releases the lock.
  void finishDueWork(std::unique_lock<std::mutex> lock);
  // The caller holds the mutex.
  void setTimer(Instant at);

  Descriptor epoll_;
  Descriptor timer_;
  std::mutex mutex_;
  Instant workDue_ = Instant::max();
  Instant timerSetFor_ = Instant::max();
  int running_ = 0;
  // These are woken once the mutex is free, since their threads may need it next.
  std::vector<std::shared_ptr<Mailbox>> toWake_;
  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_;
  std::jthread thread_;
};

}  // namespace mcpstack::net
