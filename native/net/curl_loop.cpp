#include "native/net/curl_loop.h"

#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <csignal>
#include <span>
#include <system_error>
#include <utility>

namespace mcpstack::net {
namespace {

constexpr long maxIdleConnections = 256;
// With libcurl's default of 20, a few hosts whose DNS hangs would hold up the lookups of all others.
constexpr long maxLookupsAtOnce = 1024;

CURLM* newMultiHandle() {
  [[maybe_unused]] static const CURLcode started = [] {
    // OpenSSL writes to its socket without MSG_NOSIGNAL.
    std::signal(SIGPIPE, SIG_IGN);
    return curl_global_init(CURL_GLOBAL_DEFAULT);
  }();
  CURLM* multi = curl_multi_init();
  if (multi == nullptr) throw std::system_error(errno, std::generic_category(), "libcurl could not start");
  return multi;
}

}  // namespace

void Mailbox::post(std::string_view bytes, std::optional<CURLcode> outcome) {
  const std::scoped_lock lock(mutex_);
  if (!mail_) mail_.emplace();
  mail_->bytes += bytes;
  if (outcome) mail_->outcome = outcome;
}

Mailbox::Mail Mailbox::collect(std::chrono::steady_clock::time_point until) {
  std::unique_lock lock(mutex_);
  posted_.wait_until(lock, until, [&] { return mail_.has_value(); });
  return std::exchange(mail_, std::nullopt).value_or(Mail{});
}

CurlLoop::Descriptor::Descriptor(int opened) : number(opened) {
  if (opened < 0) throw std::system_error(errno, std::generic_category(), "libcurl could not start");
}

CurlLoop::Descriptor::~Descriptor() {
  close(number);
}

CurlLoop::CurlLoop()
    : epoll_(epoll_create1(EPOLL_CLOEXEC)),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)),
      multi_(newMultiHandle(), curl_multi_cleanup) {
  onSocket(nullptr, timer_.number, CURL_POLL_IN, this, nullptr);
  curl_multi_setopt(multi_.get(), CURLMOPT_SOCKETFUNCTION, &onSocket);
  curl_multi_setopt(multi_.get(), CURLMOPT_SOCKETDATA, this);
  curl_multi_setopt(multi_.get(), CURLMOPT_TIMERFUNCTION, &onTimer);
  curl_multi_setopt(multi_.get(), CURLMOPT_TIMERDATA, this);
  curl_multi_setopt(multi_.get(), CURLMOPT_RESOLVE_THREADS_MAX, maxLookupsAtOnce);
  // Otherwise shutting down would wait for a DNS lookup that hangs.
  curl_multi_setopt(multi_.get(), CURLMOPT_QUICK_EXIT, 1L);
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

CurlLoop::~CurlLoop() {
  const std::scoped_lock lock(mutex_);
  thread_.request_stop();
  setTimer(std::chrono::steady_clock::now());
}

int CurlLoop::onSocket(CURL* /*easy*/, curl_socket_t socket, int what, void* self, void* /*socketData*/) {
  const int epoll = static_cast<CurlLoop*>(self)->epoll_.number;
  epoll_event event{.data = {.fd = socket}};
  if (what == CURL_POLL_IN || what == CURL_POLL_INOUT) event.events |= EPOLLIN;
  if (what == CURL_POLL_OUT || what == CURL_POLL_INOUT) event.events |= EPOLLOUT;
  if (what == CURL_POLL_REMOVE) {
    epoll_ctl(epoll, EPOLL_CTL_DEL, socket, nullptr);
  } else if (epoll_ctl(epoll, EPOLL_CTL_ADD, socket, &event) != 0) {
    epoll_ctl(epoll, EPOLL_CTL_MOD, socket, &event);
  }
  return 0;
}

int CurlLoop::onTimer(CURLM* /*multi*/, long timeoutMs, void* self) {
  static_cast<CurlLoop*>(self)->workDue_ =
      timeoutMs < 0 ? Instant::max()
                    : std::chrono::steady_clock::now() + std::chrono::milliseconds(timeoutMs);
  return 0;
}

void CurlLoop::add(CURL* easy, Mailbox& mailbox) {
  curl_easy_setopt(easy, CURLOPT_PRIVATE, &mailbox);
  std::unique_lock lock(mutex_);
  // libcurl's limit counts the connections in use too.
  curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, running_ + maxIdleConnections);
  if (curl_multi_add_handle(multi_.get(), easy) != CURLM_OK) return mailbox.post("", CURLE_OUT_OF_MEMORY);
  // On an open connection this sends the request at once, without waking the loop's thread.
  finishDueWork(std::move(lock));
}

void CurlLoop::remove(CURL* easy) {
  std::unique_lock lock(mutex_);
  curl_multi_remove_handle(multi_.get(), easy);
  finishDueWork(std::move(lock));
}

void CurlLoop::deliver(Mailbox& mailbox, std::string_view bytes, std::optional<CURLcode> outcome) {
  mailbox.post(bytes, outcome);
  if (toWake_.empty() || toWake_.back().get() != &mailbox) toWake_.push_back(mailbox.shared_from_this());
}

void CurlLoop::run(const std::stop_token& stop) {
  std::array<epoll_event, 64> events{};
  while (true) {
    const int count = epoll_wait(epoll_.number, events.data(), events.size(), -1);
    std::unique_lock lock(mutex_);
    if (stop.stop_requested()) return;
    for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
      if (event.data.fd == timer_.number) {
        setTimer(Instant::max());
      } else {
        curl_multi_socket_action(multi_.get(), event.data.fd, 0, &running_);
      }
    }
    finishDueWork(std::move(lock));
  }
}

void CurlLoop::finishDueWork(std::unique_lock<std::mutex> lock) {
  if (workDue_ <= std::chrono::steady_clock::now()) {
    workDue_ = Instant::max();
    curl_multi_socket_action(multi_.get(), CURL_SOCKET_TIMEOUT, 0, &running_);
  }
  int queued = 0;
  while (const CURLMsg* ended = curl_multi_info_read(multi_.get(), &queued)) {
    const CURLcode outcome = ended->data.result;
    Mailbox* mailbox = nullptr;
    curl_easy_getinfo(ended->easy_handle, CURLINFO_PRIVATE, &mailbox);
    curl_multi_remove_handle(multi_.get(), ended->easy_handle);
    deliver(*mailbox, "", outcome);
  }
  if (workDue_ < timerSetFor_) setTimer(workDue_);

  const auto mailboxes = std::exchange(toWake_, {});
  lock.unlock();
  for (const auto& mailbox : mailboxes) {
    mailbox->wake();
  }
}

// Setting the timer also clears an expiry that has not been read.
void CurlLoop::setTimer(Instant at) {
  timerSetFor_ = at;
  const auto time = at == Instant::max() ? std::chrono::nanoseconds(0) : at.time_since_epoch();
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  const itimerspec setting{.it_value = {.tv_sec = seconds.count(), .tv_nsec = (time - seconds).count()}};
  timerfd_settime(timer_.number, TFD_TIMER_ABSTIME, &setting, nullptr);
}

}  // namespace mcpstack::net
