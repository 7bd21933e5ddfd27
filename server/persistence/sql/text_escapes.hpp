#ifndef HOOKLINE_PERSISTENCE_SQL_TEXT_ESCAPES_HPP
#define HOOKLINE_PERSISTENCE_SQL_TEXT_ESCAPES_HPP

// PostgreSQL refuses bytes that are not UTF-8, and characters that the database's encoding lacks.
// Those bytes are stored as a control character and two hex digits, so that any text comes back as
// it went in.

#include <functional>
#include <string>

namespace hookline {

// `can_hold` is asked about each character beyond ASCII.
std::string escaped(std::string_view words,
                    const std::function<bool(const std::string&)>& can_hold);
std::string unescaped(std::string stored);

}  // namespace hookline

#endif
