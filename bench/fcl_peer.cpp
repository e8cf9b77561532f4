// FCL uses this without including it.
#include <cassert>

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/shape/box.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/geometry/shape/convex.h>
#include <fcl/narrowphase/distance.h>

#include "collision_peers.hpp"

namespace elbowroom::bench {
namespace {

fcl::Vector3d to_fcl(vec3 v) { return {v.x, v.y, v.z}; }

fcl::CollisionObjectd object_of(const Convex& shape) {
  std::shared_ptr<fcl::CollisionGeometryd> geometry;
  quat rotation = shape.frame.rotation;
  if (shape.hull) {
    auto vertices = std::make_shared<std::vector<fcl::Vector3d>>();
    auto faces = std::make_shared<std::vector<int>>();
    for (const vec3 vertex : shape.hull->vertices) vertices->push_back(to_fcl(vertex));
    for (const Hull::Facet& face : shape.hull->faces) {
      faces->push_back(count_of(face.corners));
      faces->append_range(face.corners);
    }
    geometry = std::make_shared<fcl::Convexd>(vertices, count_of(shape.hull->faces), faces);
  } else {
    geometry = std::make_shared<fcl::Capsuled>(shape.radius, 2 * shape.half_size.y);
    // FCL's capsules lie along Z.
    rotation *= angleAxis(pi / 2, x_axis);
  }
  const fcl::Quaterniond turn(rotation.w, rotation.x, rotation.y, rotation.z);
  return {geometry, turn.normalized().toRotationMatrix(), to_fcl(shape.frame.position)};
}

}  // namespace

Distances fcl_distances(std::span<const Convex> shapes, bool own_gjk) {
  std::vector<fcl::CollisionObjectd> objects;
  for (const Convex& shape : shapes) objects.push_back(object_of(shape));
  fcl::DistanceRequestd request(true);
  request.gjk_solver_type = own_gjk ? fcl::GST_INDEP : fcl::GST_LIBCCD;
  return [objects, request](std::span<float> distances) {
    for (size_t i = 0; i < distances.size(); ++i) {
      fcl::DistanceResultd result;
      distances[i] =
          static_cast<float>(fcl::distance(&objects[i], &objects[i + 1], request, result));
    }
  };
}

BroadPhase fcl_broad_phase(std::span<const Aabb> boxes) {
  struct Scene {
    std::vector<fcl::CollisionObjectd> objects;
    fcl::DynamicAABBTreeCollisionManagerd tree;
    std::vector<std::pair<int, int>>* pairs = nullptr;
  };
  const auto scene = std::make_shared<Scene>();
  for (const Aabb& box : boxes) {
    scene->objects.emplace_back(std::make_shared<fcl::Boxd>(to_fcl(box.size())),
                                fcl::Matrix3d::Identity(), to_fcl(box.centre()));
  }
  std::vector<fcl::CollisionObjectd*> pointers;
  for (fcl::CollisionObjectd& object : scene->objects) pointers.push_back(&object);
  scene->tree.registerObjects(pointers);
  scene->tree.setup();
  return [scene](std::span<const Aabb> moved, std::vector<std::pair<int, int>>& pairs) {
    for (size_t i = 0; i < moved.size(); ++i) {
      scene->objects[i].setTranslation(to_fcl(moved[i].centre()));
      scene->objects[i].computeAABB();
    }
    scene->tree.update();
    scene->pairs = &pairs;
    scene->tree.collide(
        scene.get(), [](fcl::CollisionObjectd* a, fcl::CollisionObjectd* b, void* data) {
          const Scene& found = *static_cast<Scene*>(data);
          found.pairs->emplace_back(a - found.objects.data(), b - found.objects.data());
          return false;
        });
  };
}

}  // namespace elbowroom::bench
