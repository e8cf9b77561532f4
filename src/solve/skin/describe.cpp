#include "solve/skin/describe.hpp"

#include "base/text.hpp"

namespace elbowroom {

std::string describe(const ClipCheck& check) {
  const int clipping = check.clipping_frames();
  if (check.frames.size() == 1) {
    return clipping == 0 ? "the pose is clear"
                         : std::format("the pose clips by {:.1f} cm", check.worst_cm());
  }
  if (clipping == 0) return std::format("all {} frames are clear", check.frames.size());
  return std::format("{} of {} {}, {:.1f} cm at worst", clipping,
                     counted(check.frames.size(), "frame"), clipping == 1 ? "clips" : "clip",
                     check.worst_cm());
}

std::string describe_frames(const ClippingRange& range) {
  if (range.between_frames) return std::format("between {} and {}", range.first, range.last + 1);
  return range.first == range.last ? std::to_string(range.first)
                                   : std::format("{}–{}", range.first, range.last);
}

std::string describe_parts(const Penetration& penetration) {
  return std::format("{} in {}",
                     penetration.held.empty() ? name_of(penetration.a) : penetration.held,
                     penetration.obstacle.empty() ? name_of(penetration.b) : penetration.obstacle);
}

}  // namespace elbowroom
