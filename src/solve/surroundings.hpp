#pragma once

#include <limits>
#include <string>

#include "geometry/convex.hpp"
#include "rig/humanoid.hpp"

namespace elbowroom {

/// Something solid that is no part of the character.
struct Obstacle {
  std::string name;
  std::vector<Convex> shapes;  ///< In model space, or in the frame of its holder.
  std::optional<Joint> holder;
  double until_s = std::numeric_limits<double>::infinity();  ///< When it is let go of.
};

/// What a character keeps out of, besides itself.
struct Surroundings {
  std::vector<Obstacle> obstacles;
  bool has_floor = false;  ///< At y = 0.
};

/// What a joint carries things in: its place, and its turn from the T-pose. So a thing lies the
/// same way in any character's hand.
inline Rigid holder_frame(const Humanoid& body, const ModelPose& model, Joint joint) {
  joint = body.nearest_to(joint);
  return {body.position(model, joint),
          normalize(body.rotation(model, joint) *
                    conjugate(body.rotation(body.reference_model, joint)))};
}

}  // namespace elbowroom
