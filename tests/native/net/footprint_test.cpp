#include <elf.h>
#include <gtest/gtest.h>
#include <link.h>
#include <sys/auxv.h>

#include <span>

namespace mcpstack::net {
namespace {

// Every thread pays for it, and an open run has two threads.
TEST(Footprint, HttplibAddsLittleThreadLocalStorage) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(getauxval(AT_PHDR)), getauxval(AT_PHNUM));
  std::size_t bytes = 0;
  for (const auto& segment : segments) {
    if (segment.p_type == PT_TLS) bytes += segment.p_memsz;
  }
  EXPECT_LT(bytes, 1024);
}

}  // namespace
}  // namespace mcpstack::net
