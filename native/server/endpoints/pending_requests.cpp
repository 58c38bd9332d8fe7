#include "native/server/endpoints/pending_requests.h"

#include <algorithm>
#include <condition_variable>
#include <ranges>

namespace mcpstack::server {
namespace {

constexpr std::chrono::milliseconds hangUpCheckInterval{250};

}  // namespace

PendingRequests::Entry::Entry(PendingRequests& requests, const http::Request& request,
                              const std::stop_token& callerStop)
    : requests_(requests),
      request_(request),
      onCallerStopped_(callerStop, [this] { source_.request_stop(); }) {
  const std::scoped_lock lock(requests_.mutex_);
  position_ = requests_.entries_.insert(requests_.entries_.end(), this);
}

PendingRequests::Entry::~Entry() {
  const std::scoped_lock lock(requests_.mutex_);
  requests_.entries_.erase(position_);
  if (name_.empty()) return;
  // A cancellation that was recorded for another request of this name may have been meant for this one.
  for (Entry* other : requests_.entries_) {
    if (other->cancelAsked_ && other->name_ == name_) other->cancelAsked_ = false;
  }
}

void PendingRequests::Entry::setName(std::string name) {
  const std::scoped_lock lock(requests_.mutex_);
  name_ = std::move(name);
}

PendingRequests::PendingRequests()
    : watcher_([this](const std::stop_token& stop) { watchForHangUps(stop); }) {}

void PendingRequests::cancel(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  auto named = entries_ | std::views::filter([&](const Entry* entry) { return entry->name_ == name; });
  const auto unasked = std::ranges::find(named, false, &Entry::cancelAsked_);
  if (unasked != named.end()) (*unasked)->cancelAsked_ = true;
  if (!std::ranges::all_of(named, &Entry::cancelAsked_)) return;
  for (Entry* entry : named) {
    entry->source_.request_stop();
  }
}

void PendingRequests::watchForHangUps(const std::stop_token& stop) {
  std::condition_variable_any pause;
  std::unique_lock lock(mutex_);
  while (!pause.wait_for(lock, stop, hangUpCheckInterval, [&] { return stop.stop_requested(); })) {
    for (Entry* entry : entries_) {
      // A client that has closed only its sending side looks gone too, and still gets a quick answer.
      const bool isSlow = entry->age_.elapsed() >= hangUpCheckInterval;
      if (isSlow && entry->request_.isClientGone()) entry->source_.request_stop();
    }
  }
}

}  // namespace mcpstack::server
