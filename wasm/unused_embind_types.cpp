// When a module starts, Embind registers a JavaScript converter for each of its built-in types. The bindings
// pass only strings and plain numbers. These empty functions take the place of the other registrations, which
// keeps their converters out of the download. The one for bool stays, because it brings a constant that the
// rest need.
#include <emscripten/bind.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the names are Embind's.
namespace emscripten::internal {
extern "C" {

void _embind_register_bigint(TYPEID, const char*, std::size_t, std::int64_t, std::uint64_t) {}
void _embind_register_emval(TYPEID) {}
void _embind_register_memory_view(TYPEID, unsigned, const char*) {}
void _embind_register_std_wstring(TYPEID, std::size_t, const char*) {}
}
}  // namespace emscripten::internal
// NOLINTEND(bugprone-reserved-identifier)
