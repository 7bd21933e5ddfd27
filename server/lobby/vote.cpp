#include "lobby/vote.hpp"

#include "base/named.hpp"

namespace hookline {

void StageVote::check(const Player& voter, const std::string& stage) const {
  const auto index = find_named(tracks_.stages(), stage);
  if (!index || !tracks_.suits(tracks_.stages()[*index], mode_)) {
    throw Refusal(fb::Reason::BadRequest,
                  text("the mode ", mode_, " has no stage named ", in_quotes(stage)));
  }
  if (!unlocks_.is_open_to(voter, tracks_.stages()[*index])) throw Refusal(fb::Reason::Locked);
}

void StageVote::count(const Player& voter, const std::string& stage,
                      std::size_t players_on_connection) {
  constexpr int kWholeVote = 1200;  // whose least share is more than there can be players
  votes_[stage] += kWholeVote / static_cast<int>(players_on_connection) + 1;
  common_level_ = std::min(common_level_, unlocks_.level_of(voter));
}

std::string StageVote::winner(Random random, const std::string& last_stage) const {
  std::map votes = votes_;
  if (votes.size() > 1) votes.erase(last_stage);
  votes.erase("");
  if (votes.empty()) return next_in_turn(last_stage);
  int most = 0;
  for (const auto& [stage, count] : votes) most = std::max(most, count);
  std::vector<std::string> leaders;
  for (const auto& [stage, count] : votes) {
    if (count == most) leaders.push_back(stage);
  }
  return leaders[random.below(leaders.size())];
}

std::string StageVote::next_in_turn(const std::string& last_stage) const {
  // If a mode's stages are all locked, the easiest of them opens.
  int easiest = std::numeric_limits<int>::max();
  for (const Stage& stage : tracks_.stages()) {
    if (tracks_.suits(stage, mode_)) easiest = std::min(easiest, stage.unlock_order);
  }
  std::vector<std::string> open;
  for (const Stage& stage : tracks_.stages()) {
    if (tracks_.suits(stage, mode_) && stage.unlock_order <= std::max(common_level_, easiest)) {
      open.push_back(stage.name);
    }
  }
  const auto last = std::ranges::find(open, last_stage);
  return last == open.end() || last + 1 == open.end() ? open.front() : *(last + 1);
}

}  // namespace hookline
