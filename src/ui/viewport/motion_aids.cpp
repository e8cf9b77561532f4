#include "ui/viewport/motion_aids.hpp"

#include <algorithm>

#include "render/overlays.hpp"
#include "ui/kit/probe.hpp"

namespace elbowroom::ui {
namespace {

constexpr ImU32 before_ink = IM_COL32(255, 138, 92, 255);
constexpr ImU32 after_ink = IM_COL32(92, 224, 168, 255);

vec4 tint_of(ImU32 ink) {
  const ImVec4 tint = ImGui::ColorConvertU32ToFloat4(ink);
  return {tint.x, tint.y, tint.z, 0.4f};
}

}  // namespace

void MotionAids::forget_if_changed(const Workspace& workspace) {
  if (std::exchange(revision_, workspace.document.revision()) == workspace.document.revision())
    return;
  hands_.clear();
  skins_frame_.reset();
}

const std::vector<Veil>& MotionAids::onion_skins(const Workspace& workspace) {
  forget_if_changed(workspace);
  const int now = workspace.frame();
  if (std::exchange(skins_frame_, now) == now) return skins_;
  const Scene& scene = workspace.scene();
  const std::vector<int> keyed = scene.active_keys().keyed_frames();
  const auto [from, to] = std::ranges::equal_range(keyed, now);
  const int step = std::max(static_cast<int>(scene.fps() / 5), 1);
  skins_.clear();
  for (const auto& [frame, ink] :
       {std::pair(from == keyed.begin() ? now - step : *std::prev(from), before_ink),
        std::pair(to == keyed.end() ? now + step : *to, after_ink)}) {
    const double time_s = std::clamp(frame, 0, scene.timeline_frames() - 1) / scene.fps();
    skins_.push_back(ghost_of_what_moved(scene.character(), workspace.stage().at(time_s).model,
                                         workspace.posing.shown().model, tint_of(ink)));
  }
  return skins_;
}

const SideMap<vec3>& MotionAids::hands_on(const Workspace& workspace, int frame) {
  const auto [found, is_new] = hands_.try_emplace(frame);
  if (!is_new) return found->second;
  // Fitting a whole trail to the skin would hold up each step of a drag.
  const Scene& scene = workspace.scene();
  const bool is_slow = scene.collides() && scene.settings.collision.mode == CollisionMode::Skin;
  workspace.stage().evaluate(frame / scene.fps(), scratch_,
                             is_slow ? Step::Detours : Step::Collision);
  for (const Side side : both_sides) {
    found->second[side] = workspace.body().position(scratch_.model, on(side, Joint::LeftHand));
  }
  return found->second;
}

void MotionAids::draw_trails(const Workspace& workspace, const Projection& projection) {
  forget_if_changed(workspace);
  constexpr int most_to_a_side = 90;
  const Scene& scene = workspace.scene();
  const int now = workspace.frame();
  const auto second = static_cast<int>(scene.fps());
  const FrameRange wanted = workspace.range().value_or(FrameRange{now - second, now + second});
  const int first = std::max({wanted.first, now - most_to_a_side, 0});
  const int last = std::min({wanted.last, now + most_to_a_side, scene.frame_count() - 1});
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const Side side : both_sides) {
    std::optional<vec2> behind;
    for (int frame = first; frame <= last; ++frame) {
      const std::optional<vec2> pixel = projection.to_pixel(hands_on(workspace, frame)[side]);
      const ImU32 ink = frame <= now ? before_ink : after_ink;
      if (pixel && behind)
        draw.AddLine(im(*behind), im(*pixel), colour::faded(ink, 0.8f), em(0.1f));
      behind = pixel;
      if (!pixel) continue;
      const bool is_key =
          key_at(scene.active_keys()[channel_of(on(side, Joint::LeftArm))].keys, frame);
      draw.AddNgonFilled(im(*pixel), em(is_key ? 0.34f : 0.14f), is_key ? colour::text : ink,
                         is_key ? 4 : 6);
    }
  }
  probe_numbers("trail frames", {static_cast<float>(first), static_cast<float>(last)});
}

}  // namespace elbowroom::ui
