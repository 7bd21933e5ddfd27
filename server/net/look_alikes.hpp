#ifndef HOOKLINE_NET_LOOK_ALIKES_HPP
#define HOOKLINE_NET_LOOK_ALIKES_HPP

#include <string>
#include <string_view>

namespace hookline {

// The same for two visible texts that look the same but for spacing, in whatever scripts. It does
// not replace comparable_name(), as one letter's two cases can each look like a different other.
std::string look_of(std::string_view name);
bool are_alike(std::string_view a, std::string_view b);

}  // namespace hookline

#endif
