#include "solve/fix/correction.hpp"

#include <algorithm>

#include "geometry/rotation.hpp"

namespace elbowroom {
namespace {

template <class Visit>
void for_each_link(const Humanoid& body, Side side, Visit visit) {
  for (int link = 0; link < link_count; ++link) {
    const int bone = body.bones[joint_of(side, static_cast<Link>(link))];
    if (bone != no_bone) visit(link, bone);
  }
}

}  // namespace

Correction Correction::between(const Clip& original, const Clip& fixed, const Humanoid& body) {
  Correction correction{std::vector<Turns>(original.frames.size())};
  for (size_t frame = 0; frame < original.frames.size(); ++frame) {
    for (const Side side : both_sides) {
      correction.frames[frame][side].fill(no_rotation);
      for_each_link(body, side, [&](int link, int bone) {
        const quat from = original.frames[frame][bone].rotation;
        const quat to = fixed.frames[frame][bone].rotation;
        correction.frames[frame][side][link] =
            from == to ? no_rotation : normalize(conjugate(from) * to);
      });
    }
  }
  return correction;
}

bool Correction::moves(Side side) const {
  return std::ranges::any_of(frames, [side](const Turns& turns) {
    return std::ranges::any_of(turns[side], [](quat turn) { return turn != no_rotation; });
  });
}

void Correction::apply(double frame, Side side, float weight, const Humanoid& body,
                       Pose& pose) const {
  const auto [before, share] = split_frame(frame, count_of(frames));
  for_each_link(body, side, [&](int link, int bone) {
    quat turn = frames[before][side][link];
    if (share > 0) turn = blend(turn, frames[before + 1][side][link], share);
    if (weight != 1) turn = blend(no_rotation, turn, weight);
    if (turn != no_rotation) pose[bone].rotation = normalize(pose[bone].rotation * turn);
  });
}

}  // namespace elbowroom
