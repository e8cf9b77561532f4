#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletDynamicsCommon.h>

#include "collision_peers.hpp"

namespace elbowroom::bench {
namespace {

btVector3 to_bullet(vec3 v) { return {v.x, v.y, v.z}; }

btTransform to_bullet(const Rigid& frame) {
  const quat turn = frame.rotation;
  return btTransform({turn.x, turn.y, turn.z, turn.w}, to_bullet(frame.position));
}

std::shared_ptr<btConvexShape> shape_of(const Convex& shape, float hull_margin) {
  using Kind = Convex::Kind;
  if (shape.kind == Kind::Sphere) return std::make_unique<btSphereShape>(shape.radius);
  if (shape.kind == Kind::Box) return std::make_unique<btBoxShape>(to_bullet(shape.half_size));
  if (shape.kind == Kind::Capsule) {
    return std::make_unique<btCapsuleShape>(shape.radius, 2 * shape.half_size.y);
  }
  auto hull = std::make_unique<btConvexHullShape>();
  for (const vec3 vertex : shape.hull->vertices) hull->addPoint(to_bullet(vertex));
  hull->setMargin(hull_margin);
  hull->recalcLocalAabb();
  return hull;
}

BroadPhase broad_phase(const std::shared_ptr<btBroadphaseInterface>& phase,
                       std::span<const Aabb> boxes) {
  const auto numbers = std::make_shared<std::vector<int>>(boxes.size());
  std::vector<btBroadphaseProxy*> proxies;
  for (int i = 0; i < count_of(boxes); ++i) {
    (*numbers)[i] = i;
    proxies.push_back(phase->createProxy(to_bullet(boxes[i].min), to_bullet(boxes[i].max),
                                         BOX_SHAPE_PROXYTYPE, &(*numbers)[i], 1, 1, nullptr));
  }
  return [phase, proxies, numbers](std::span<const Aabb> moved,
                                   std::vector<std::pair<int, int>>& pairs) {
    for (size_t i = 0; i < moved.size(); ++i) {
      phase->setAabb(proxies[i], to_bullet(moved[i].min), to_bullet(moved[i].max), nullptr);
    }
    phase->calculateOverlappingPairs(nullptr);
    // Bullet pads its boxes and keeps stale pairs, so its list is sifted.
    const btBroadphasePairArray& near = phase->getOverlappingPairCache()->getOverlappingPairArray();
    for (int i = 0; i < near.size(); ++i) {
      const int a = *static_cast<int*>(near[i].m_pProxy0->m_clientObject);
      const int b = *static_cast<int*>(near[i].m_pProxy1->m_clientObject);
      if (moved[a].overlaps(moved[b])) pairs.emplace_back(a, b);
    }
  };
}

}  // namespace

Distances bullet_distances(std::span<const Convex> shapes) {
  std::vector<std::shared_ptr<btConvexShape>> objects;
  std::vector<btTransform> frames;
  for (const Convex& shape : shapes) {
    objects.push_back(shape_of(shape, 0));
    frames.push_back(to_bullet(shape.frame));
  }
  return [objects, frames](std::span<float> distances) {
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver epa;
    for (size_t i = 0; i < distances.size(); ++i) {
      btGjkPairDetector detector(objects[i].get(), objects[i + 1].get(), &simplex, &epa);
      btGjkPairDetector::ClosestPointInput input;
      input.m_transformA = frames[i];
      input.m_transformB = frames[i + 1];
      btPointCollector result;
      detector.getClosestPoints(input, result, nullptr);
      distances[i] = result.m_distance;
    }
  };
}

BroadPhase bullet_tree(std::span<const Aabb> boxes) {
  return broad_phase(std::make_shared<btDbvtBroadphase>(), boxes);
}

BroadPhase bullet_sweep(std::span<const Aabb> boxes) {
  Aabb all;
  for (const Aabb& box : boxes) all.add(box.expanded(1));
  // The last argument turns off a tree that it would keep as well, for rays.
  return broad_phase(std::make_unique<bt32BitAxisSweep3>(to_bullet(all.min), to_bullet(all.max),
                                                         boxes.size() + 1, nullptr, true),
                     boxes);
}

Stepper bullet_world(std::span<const physics::Body> bodies,
                     const physics::WorldSettings& settings) {
  struct Scene {
    std::vector<std::shared_ptr<btConvexShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase tree;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &tree, &solver, &configuration};
  };
  const auto scene = std::make_shared<Scene>();
  scene->world.setGravity(to_bullet(settings.gravity));
  for (const physics::Body& body : bodies) {
    btConvexShape& shape = *scene->shapes.emplace_back(shape_of(body.shapes[0], 0.002f));
    const float mass = body.motion == physics::Motion::Dynamic ? body.mass_kg : 0;
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody& added =
        *scene->bodies.emplace_back(std::make_unique<btRigidBody>(mass, nullptr, &shape, inertia));
    added.setCenterOfMassTransform(to_bullet(body.frame));
    // Bullet multiplies two bodies' values.
    added.setFriction(std::sqrt(body.friction));
    if (mass > 0) added.setActivationState(DISABLE_DEACTIVATION);
    scene->world.addRigidBody(&added);
  }
  return [scene, step_s = settings.step_s] {
    scene->world.stepSimulation(step_s, 0);
    vec2 sum(0);
    for (const auto& body : scene->bodies) {
      if (!body->isStaticObject()) sum += vec2(body->getCenterOfMassPosition().y(), 1);
    }
    return sum.x / sum.y;
  };
}

}  // namespace elbowroom::bench
