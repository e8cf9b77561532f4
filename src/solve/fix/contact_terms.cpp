#include "solve/fix/contact_terms.hpp"

#include "solve/tuning.hpp"

namespace elbowroom::fixing {

using namespace optimise;

namespace {

float weight_of(const Support& support) {
  const bool is_end = support.kind == Support::Kind::Toe || support.kind == Support::Kind::Palm;
  return tuning::plant_weight * (is_end ? 1 : tuning::lesser_plant_share);
}

}  // namespace

Attachment pin_of(const Setup& setup, const PosedTree& base, const PlantAt& at) {
  const PlacedPlant& plant = setup.contacts.plants[at.plant];
  return {.p = setup.body.anchor(base, SurfacePoint::at_vertex(plant.vertex), at.frame->in_clip),
          .q = Anchor::on(world, at.frame->target),
          .mask = {1, 0, 1},
          .loss = {weight_of(plant.support), tuning::plant_give_cm}};
}

void add_grounding(const PosedBody& posed, const PlantAt& at, std::vector<NonPenetration>& planes) {
  const PlacedPlant& plant = posed.setup.contacts.plants[at.plant];
  const std::span<const vec3> points = posed.skin.place(*plant.skin);
  const auto lowest = std::ranges::min_element(points, {}, &vec3::y);
  const int vertex = plant.skin->vertex(lowest - points.begin());
  const auto add = [&](vec3 normal, float clearance_cm) {
    planes.push_back(posed.plane(posed.anchor(SurfacePoint::at_vertex(vertex), *lowest),
                                 Anchor::on(world, vec3(0)), normal, clearance_cm,
                                 {weight_of(plant.support), tuning::plant_give_cm}, -1));
  };
  add(-y_axis, -at.frame->height_cm - tuning::contact_slack_cm);
  if (!posed.setup.surroundings.has_floor) add(y_axis, 0);
}

void add_touch_terms(const PosedBody& posed, int frame, Sample& sample,
                     std::vector<NonPenetration>& planes) {
  const Setup& setup = posed.setup;
  const SkinModel& model = posed.skin.model();
  std::optional<PosedTree> base;
  for (const PlacedTouch& touch : setup.contacts.touches) {
    const PlacedTouch::Frame* own = touch.on(frame);
    if (!own || own->weight == 0) continue;
    if (!base) base.emplace(setup.body.tree(), sample.base, Vector{});
    const auto anchor_of = [&](const CarriedPoint& point, vec3 offset_cm) {
      const vec3 position =
          point.position(model, posed.model, posed.skin.palette()) + offset_cm / model.cm_per_m;
      return point.on_skin ? posed.anchor_for_arm(*point.on_skin, position)
                           : posed.anchor(point.joint, position);
    };
    // What the clip has in model space goes round with the part that is touched.
    const int part = anchor_of(own->on_zone, vec3(0)).link();
    const quat to_part = conjugate(base->frame(part).rotation);
    sample.attachments.push_back(
        {.p = anchor_of(own->on_hand, vec3(0)),
         .q = anchor_of(own->on_zone, posed.tree.frame(part).rotation * to_part * own->offset),
         .slack = tuning::place_slack_cm,
         .loss = {own->weight * tuning::place_weight, tuning::place_give_cm}});
    const int hand = setup.body.link(touch.hand);
    const vec3 palm = tuning::hand_marker_cm * z_axis;
    sample.alignments.push_back({hand, palm, part, to_part * base->frame(hand).rotation * palm,
                                 Loss{own->weight * tuning::palm_weight}});
    if (!own->gap_cm) continue;

    const std::span<const vec3> points = posed.skin.place(*touch.skin);
    const Proximity near = *posed.skin.surface(region_of(touch.zone)).find_nearest(points);
    const vec3 point = points[near.point];
    const CarriedPoint on_zone{near.on_surface};
    const float clearance_cm = touch.zone == mirrored(touch.hand) ? 0 : setup.options.clearance_cm;
    planes.push_back(
        posed.plane(posed.anchor(SurfacePoint::at_vertex(touch.skin->vertex(near.point)), point),
                    anchor_of(on_zone, vec3(0)), -near.normal,
                    -std::max(*own->gap_cm, clearance_cm) - tuning::contact_slack_cm,
                    {tuning::touch_weight, tuning::touch_give_cm}, -1));
  }
}

}  // namespace elbowroom::fixing
