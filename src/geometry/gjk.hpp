#pragma once

#include "geometry/convex.hpp"

// The workings of separation.hpp. Two shapes overlap where their difference, the set of all a − b,
// holds the origin, and are as far apart as it is from the origin.
namespace elbowroom::gjk {

using glm::dvec3;

/// A point of the difference, in doubles so that thin triangles of them keep their normals.
struct Vertex {
  dvec3 point;
  vec3 on_a;
};

/// The difference of two shapes' cores, in the first one's frame.
class Difference {
 public:
  Difference(const Convex& a, const Convex& b);

  [[nodiscard]] Vertex support(const dvec3& direction) const {
    const vec3 along(direction);
    const vec3 on_a = a_->core_support(along);
    const vec3 on_b = b_axes_ * b_->core_support(-along * b_axes_) + b_position_;
    return {dvec3(on_a) - dvec3(on_b), on_a};
  }

  /// Roughly its middle.
  [[nodiscard]] dvec3 centre() const { return centre_; }
  /// Lengths below this are lost in the rounding of the shapes' vertices.
  [[nodiscard]] double precision() const { return precision_; }

 private:
  const Convex* a_;
  const Convex* b_;
  mat3 b_axes_;
  vec3 b_position_;
  vec3 centre_;
  float precision_;
};

/// Up to four vertices, and the weights that give their point nearest to the origin.
struct Simplex {
  std::array<Vertex, 4> vertices;
  std::array<double, 4> weights;
  int count;
  dvec3 nearest;

  [[nodiscard]] vec3 on_a() const;
};

enum class Outcome : uint8_t { Apart, Beyond, Overlapping, OutOfRounds };

/// Walks `simplex` towards the origin. It stops with `Beyond` once that is sure to be further
/// than `within`.
Outcome approach(const Difference& difference, float within, Simplex& simplex);

/// Fills `simplex` with those corners of a triangle that its point nearest to the origin needs.
void nearest_on_triangle(const Vertex& a, const Vertex& b, const Vertex& c, Simplex& simplex);

/// The nearest way out for an origin that is inside.
struct Exit {
  double depth = 0;
  dvec3 normal{0, 1, 0};  ///< Out of the difference.
  vec3 on_a{0};
  bool converged = true;
};

/// EPA: blows up a simplex that holds the origin until its nearest side is on the surface.
Exit expand(const Difference& difference, Simplex simplex);

}  // namespace elbowroom::gjk
