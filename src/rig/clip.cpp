#include "rig/clip.hpp"

#include <algorithm>

namespace elbowroom {

bool Clip::is_still() const { return frames.size() <= 2; }

void sample(const Clip& clip, double time_s, Pose& pose) {
  constexpr double on_a_frame = 1e-4;
  const double position = std::clamp(time_s * clip.fps, 0.0, clip.frame_count() - 1.0);
  const auto frame = static_cast<size_t>(position + on_a_frame);
  const double fraction = position - static_cast<double>(frame);
  pose = clip.frames[frame];
  if (fraction < on_a_frame) return;
  for (size_t bone = 0; bone < pose.size(); ++bone) {
    pose[bone] = blend(pose[bone], clip.frames[frame + 1][bone], static_cast<float>(fraction));
  }
}

}  // namespace elbowroom
