#ifndef HOOKLINE_ANALYSIS_BRANCH_HPP
#define HOOKLINE_ANALYSIS_BRANCH_HPP

#include "recording/recording.hpp"
#include "toml/importers.hpp"
#include "toml/toml_table.hpp"

namespace hookline {

struct WhatIf {
  std::uint32_t tick = 0;                // the first to be run with the changes
  std::vector<TomlTable> changes;        // tuning keys as in configs/, and [[input]] tables
  std::filesystem::path record;          // where to keep the branch, if anywhere
  const Importers* importers = nullptr;  // for a hull from a model
};

struct BranchOutcomes {
  Outcome original;  // for a file that was cut short, with bots driving on to the end
  Outcome branch;
  // A run without the changes, but with bots in the same seats and as good as no disturbance. What
  // it differs from the original by is noise.
  Outcome control;
  std::optional<std::uint32_t> parting_tick;  // the first after which the states differ
  // Those that went on with a person's recorded inputs after the parting, which cannot react.
  std::vector<std::size_t> blind_seats;
};

// Runs the race to its end with the changes. Bots take over where the recorded inputs run out.
// Refuses a recording that does not verify, since the changes would be blamed for that.
BranchOutcomes branch(const Recording& recording, const WhatIf& what_if);

}  // namespace hookline

#endif
