#include "document/keys/easing.hpp"

#include <algorithm>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/easing.hpp>

namespace elbowroom {

float ease(Easing easing, float time_share) {
  const float t = std::clamp(time_share, 0.0f, 1.0f);
  switch (easing) {
    case Easing::Hold:
      return t < 1 ? 0 : 1;
    case Easing::Linear:
      break;
    case Easing::Smooth:
      return glm::smoothstep(0.0f, 1.0f, t);
    case Easing::EaseIn:
      return glm::cubicEaseIn(t);
    case Easing::EaseOut:
      return glm::cubicEaseOut(t);
    case Easing::EaseInOut:
      return glm::cubicEaseInOut(t);
    case Easing::Overshoot:
      return glm::backEaseOut(t);
    case Easing::Bounce:
      return glm::bounceEaseOut(t);
    case Easing::Elastic:
      return glm::elasticEaseOut(t);
  }
  return t;
}

}  // namespace elbowroom
