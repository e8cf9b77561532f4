#include "document/settings_commands.hpp"

#include <algorithm>

#include "base/language.hpp"
#include "rig/shown_name.hpp"

namespace elbowroom {

Command set_limits(Joint joint, const JointLimits& limits, bool linked) {
  return {tr("Change the limits of {}", shown_name(joint)), [=](Scene& scene) {
            if (linked) scene.settings.limits[mirrored(joint)] = mirrored(limits);
            scene.settings.limits[joint] = limits;
          }};
}

Command reset_all_limits() {
  return {tr("Reset all limits"), [](Scene& scene) {
            scene.settings.limits = default_limits();
            for (const Joint joint : all_joints) set_twist_axis(joint, std::nullopt).apply(scene);
          }};
}

Command clamp_clips(bool clamp) {
  return {clamp ? tr("Clamp clips") : tr("Trust clips"),
          [=](Scene& scene) { scene.settings.clamp_clips = clamp; }};
}

Command set_twist_axis(Joint joint, std::optional<vec3> axis) {
  return {tr("Change the twist axis of {}", shown_name(joint)), [=](Scene& scene) {
            if (scene.settings.twist_axes_of(scene.character())[joint] == axis) return;
            scene.settings.change(scene.character()).twist_axes[joint] = axis;
            if (!axis) scene.settings.twist_axes[joint].reset();
          }};
}

Command set_collision(const CollisionSettings& collision) {
  return {tr("Change collision"), [=](Scene& scene) { scene.settings.collision = collision; }};
}

Command switch_collision(bool enabled) {
  return {enabled ? tr("Switch collision on") : tr("Switch collision off"), [=](Scene& scene) {
            scene.settings.collision.enabled = enabled;
            if (enabled) scene.layers().keys_fit_skin = false;
          }};
}

Command set_collider_preset(ColliderPreset preset) {
  return {tr("Choose capsules"), [=](Scene& scene) {
            if (scene.settings.of(scene.character()).preset == preset) return;
            scene.settings.change(scene.character()).preset = preset;
          }};
}

Command set_radius(const std::string& collider, float radius_m, bool linked) {
  return {tr("Change the radius of {}", shown_name(collider)), [=](Scene& scene) {
            auto& radii_m = scene.settings.change(scene.character()).radii_m();
            radii_m[collider] = radius_m;
            const std::string twin = mirrored_name(collider);
            if (linked && std::ranges::contains(default_colliders(scene), twin, &Collider::name)) {
              radii_m[twin] = radius_m;
            }
          }};
}

Command reset_radii() {
  return {tr("Reset the capsules"), [](Scene& scene) {
            if (scene.settings.of(scene.character()).radii_m().empty()) return;
            scene.settings.change(scene.character()).radii_m().clear();
          }};
}

}  // namespace elbowroom
