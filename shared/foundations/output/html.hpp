#ifndef HOOKLINE_OUTPUT_HTML_HPP
#define HOOKLINE_OUTPUT_HTML_HPP

#include <string>
#include <string_view>

namespace hookline {

// Stays text in an element, or in an attribute within quotes.
std::string html_text(std::string_view words);
// Stays one value in a link's query or fragment.
std::string url_text(std::string_view words);

}  // namespace hookline

#endif
