// libarchive converts a zip entry's name to the locale's character set, and drops a name that does not fit. A
// static binary cannot count on the machine's locale files, which may be absent or made for another C
// library. So the linker sends these two calls here: no locale is loaded, and the character set is UTF-8.
#include <langinfo.h>

#include <clocale>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): ld's --wrap chooses the names.
extern "C" const char* __real_nl_langinfo(nl_item item);

extern "C" const char* __wrap_nl_langinfo(nl_item item) {
  return item == CODESET ? "UTF-8" : __real_nl_langinfo(item);
}

extern "C" locale_t __wrap_newlocale(int /*categories*/, const char* /*name*/, locale_t /*base*/) {
  return nullptr;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
