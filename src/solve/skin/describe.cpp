#include "solve/skin/describe.hpp"

#include "base/language.hpp"
#include "base/text.hpp"
#include "rig/shown_name.hpp"

namespace elbowroom {

std::string describe(const ClipCheck& check) {
  const int clipping = check.clipping_frames();
  if (check.frames.size() == 1) {
    return clipping == 0 ? tr("the pose is clear")
                         : tr("the pose clips by {:.1f} cm", check.worst_cm());
  }
  if (clipping == 0) return tr("all {} frames are clear", check.frames.size());
  const std::string frames = counted(check.frames.size(), "frame");
  return clipping == 1
             ? tr("1 of {} clips, {:.1f} cm at worst", frames, check.worst_cm())
             : tr("{} of {} clip, {:.1f} cm at worst", clipping, frames, check.worst_cm());
}

std::string describe_frames(const ClippingRange& range) {
  if (range.between_frames) return tr("between {} and {}", range.first, range.last + 1);
  return range.first == range.last ? std::to_string(range.first)
                                   : std::format("{}–{}", range.first, range.last);
}

std::string describe_parts(const Penetration& penetration) {
  return tr("{} in {}", penetration.held.empty() ? shown_name(penetration.a) : penetration.held,
            penetration.obstacle.empty() ? shown_name(penetration.b) : penetration.obstacle);
}

}  // namespace elbowroom
