// Given to a server as LD_PRELOAD, this sets its system clock back by an hour for as long as the file that
// CLOCK_SET_BACK_FILE names exists.
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  constexpr time_t secondsPerHour = 3600;
  static const char* const file = secure_getenv("CLOCK_SET_BACK_FILE");
  const auto status = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  if (clock == CLOCK_REALTIME && file != nullptr && access(file, F_OK) == 0) time->tv_sec -= secondsPerHour;
  return status;
}
