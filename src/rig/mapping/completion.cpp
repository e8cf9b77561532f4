#include "rig/mapping/completion.hpp"

#include <algorithm>
#include <ranges>

namespace elbowroom {
namespace {

class GapFiller {
  using enum Joint;

 public:
  GapFiller(const BoneTree& tree, BoneMap& bones) : tree_(tree), bones_(bones) {}

  void fill() {
    if (!has({Head, LeftArm, RightArm, LeftUpLeg, RightUpLeg})) return;
    find_hips();
    if (!has({Hips})) return;
    find_neck();
    find_spine();
    for (const Side side : both_sides) {
      find_clavicle(side);
      find_hand(side);
      find_fingers(side);
      find_foot(side);
      find_toe(side);
    }
    for (const Joint joint : all_joints) {
      if (is_tip(joint)) find_tip(joint);
    }
  }

 private:
  [[nodiscard]] bool has(std::initializer_list<Joint> joints) const {
    return std::ranges::none_of(joints, [&](Joint joint) { return bones_[joint] == no_bone; });
  }
  [[nodiscard]] bool is_free(int bone) const { return !std::ranges::contains(bones_.values, bone); }
  [[nodiscard]] vec3 at(Joint joint) const { return tree_.at(bones_[joint]); }
  void offer(Joint joint, int bone) {
    if (!has({joint}) && is_free(bone)) bones_[joint] = bone;
  }

  /// The bone that carries both the legs and the spine, unless that is a root on the ground.
  void find_hips() {
    const int legs = tree_.fork_of(bones_[LeftUpLeg], bones_[RightUpLeg]);
    if (has({Hips}) && tree_.skeleton.is_under(legs, bones_[Hips])) return;
    const int fork = tree_.fork_of(legs, bones_[Head]);
    const vec3 crotch = (at(LeftUpLeg) + at(RightUpLeg)) / 2.0f;
    if (fork != no_bone && is_free(fork) &&
        distance(tree_.at(fork), crotch) < 0.3f * distance(at(Head), crotch)) {
      bones_[Hips] = fork;
    }
  }

  /// The bone on the way to the head from which the arms spring.
  [[nodiscard]] int arms_fork() const { return tree_.fork_of(bones_[LeftArm], bones_[Head]); }

  void find_neck() {
    const std::vector<int> neck = tree_.path(arms_fork(), bones_[Head]);
    if (neck.size() > 1 && arms_fork() > bones_[Hips]) offer(Neck, neck.front());
  }

  /// Of a long spine, the lowest, the middle and the top bone.
  void find_spine() {
    const Joint above = has({Neck}) ? Neck : Head;
    std::vector<int> spine = tree_.path(bones_[Hips], tree_.skeleton.parents[bones_[above]]);
    if (spine.empty() || (!is_free(spine.back()) && has({Spine}))) return;
    if (const auto named = std::ranges::find(spine, bones_[Spine]); named != spine.end())
      spine.erase(spine.begin(), named);
    // A pelvis lies on the hips and bends nothing.
    while (spine.size() > 3 && is_free(spine[0]) &&
           tree_.span(spine[0], bones_[Hips]) < 0.02f * distance(at(Hips), at(Head))) {
      spine.erase(spine.begin());
    }
    bones_[Spine] = spine.front();
    bones_[Spine1] = spine.size() > 1 ? spine[1] : no_bone;
    bones_[Spine2] = spine.size() > 2 ? spine.back() : no_bone;
    if (spine.size() <= 3) return;
    const vec3 middle = (at(Spine) + at(Spine2)) / 2.0f;
    bones_[Spine1] = std::ranges::min(std::span(spine).subspan(1, spine.size() - 2), {},
                                      [&](int bone) { return distance(tree_.at(bone), middle); });
  }

  void find_clavicle(Side side) {
    const int arm = bones_[on(side, LeftArm)];
    const int fork = tree_.fork_of(arm, bones_[on(other(side), LeftArm)]);
    const std::vector<int> above = tree_.path(fork, tree_.skeleton.parents[arm]);
    if (!above.empty() && tree_.skeleton.is_under(fork, bones_[Hips]))
      offer(on(side, LeftShoulder), above.front());
  }

  /// The child that goes on furthest, for a rig whose fingers spring from the forearm.
  void find_hand(Side side) {
    const Joint fore = on(side, LeftForeArm);
    if (!has({fore}) || tree_.children[bones_[fore]].empty()) return;
    const std::vector<int> to_finger = tree_.path(bones_[fore], bones_[on(side, LeftHandMiddle1)]);
    offer(on(side, LeftHand),
          to_finger.size() > 1 ? to_finger[0] : tree_.children[bones_[fore]][0]);
  }

  void find_foot(Side side) {
    const Joint shin = on(side, LeftLeg);
    if (has({shin}) && !tree_.children[bones_[shin]].empty())
      offer(on(side, LeftFoot), tree_.children[bones_[shin]][0]);
  }

  void find_toe(Side side) {
    const Joint foot = on(side, LeftFoot);
    if (!has({foot, on(side, LeftLeg)})) return;
    const vec3 down = direction_or(at(foot) - at(on(side, LeftLeg)), -y_axis);
    for (const int child : tree_.children[bones_[foot]]) {
      const bool is_marker = is_end_name(tree_.skeleton.names[child]);
      const vec3 way = direction_or(tree_.at(child) - at(foot), -down);
      if (!is_marker && dot(way, down) > -0.35f) offer(on(side, LeftToeBase), child);
    }
  }

  /// The branches of the hand that could be fingers, the thumb first and then away from it.
  [[nodiscard]] std::vector<std::vector<int>> finger_chains(Side side) const {
    const int hand = bones_[on(side, LeftHand)];
    std::vector<std::vector<int>> chains;
    for (const int child : tree_.children[hand]) {
      if (tree_.descendants[child] > 0) chains.push_back(tree_.chain(child));
    }
    if (chains.size() < 3 || chains.size() > finger_bases.size()) return {};
    const auto tip_of = [&](const std::vector<int>& chain) { return tree_.at(chain.back()); };
    // The thumb's tip is furthest from its nearest neighbour's.
    const auto loneliness = [&](const std::vector<int>& chain) {
      float gap = infinity;
      for (const std::vector<int>& neighbour : chains) {
        if (neighbour != chain) gap = std::min(gap, distance(tip_of(chain), tip_of(neighbour)));
      }
      return gap;
    };
    std::iter_swap(chains.begin(), std::ranges::max_element(chains, {}, loneliness));
    for (std::vector<int>& chain : chains | std::views::drop(1)) {
      // A metacarpal starts near the wrist.
      while (chain.size() > 2 &&
             tree_.span(hand, chain[0]) < 0.33f * tree_.span(hand, chain.back()))
        chain.erase(chain.begin());
    }
    const vec3 along = direction_or(tree_.at(hand) - at(on(side, LeftForeArm)), x_axis);
    std::ranges::sort(chains | std::views::drop(1), {}, [&](const std::vector<int>& chain) {
      return length(flattened(tree_.at(chain[0]) - tip_of(chains[0]), along));
    });
    return chains;
  }

  void find_fingers(Side side) {
    const auto is_named = [&](Joint base) { return has({on(side, base)}); };
    if (!has({on(side, LeftForeArm), on(side, LeftHand)}) ||
        std::ranges::any_of(finger_bases, is_named))
      return;
    for (const auto& [base, chain] : std::views::zip(finger_bases, finger_chains(side))) {
      std::optional<Joint> joint = on(side, base);
      for (auto bone = chain.begin(); joint && bone != chain.end(); ++bone) {
        if (is_tip(*joint) || !is_end_name(tree_.skeleton.names[*bone])) offer(*joint, *bone);
        joint = next_after(*joint);
      }
    }
  }

  void find_tip(Joint tip) {
    const int last = bones_[*parent_of(tip)];
    if (last == no_bone) return;
    for (const int child : tree_.children[last]) {
      if (is_end_name(tree_.skeleton.names[child])) offer(tip, child);
    }
  }

  const BoneTree& tree_;
  BoneMap& bones_;
};

}  // namespace

void fill_gaps(const BoneTree& tree, BoneMap& bones) { GapFiller(tree, bones).fill(); }

}  // namespace elbowroom
