#include "document/prop_commands.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "document/props/prop_queries.hpp"
#include "document/props/prop_world.hpp"

namespace elbowroom {
namespace {

Command edit_props(std::string label, std::function<void(std::vector<Prop>&)> edit) {
  return {std::move(label), [edit = std::move(edit)](Scene& scene) {
            std::vector<Prop> props = scene.props.all();
            edit(props);
            scene.props = PropSet(std::move(props), &scene.props);
          }};
}

/// "Box", then "Box 2", also for a copy of "Box 2".
std::string free_name(const std::string& wanted, const std::vector<Prop>& props) {
  const size_t space = wanted.find_last_not_of("0123456789");
  const bool is_numbered =
      space != std::string::npos && space + 1 < wanted.size() && wanted[space] == ' ';
  std::string name = wanted;
  for (int number = 2; std::ranges::contains(props, name, &Prop::name); ++number) {
    name = std::format("{} {}", is_numbered ? wanted.substr(0, space) : wanted, number);
  }
  return name;
}

}  // namespace

Command add_props(std::string label, std::vector<Prop> props) {
  return edit_props(std::move(label), [added = std::move(props)](std::vector<Prop>& all) {
    for (Prop prop : added) {
      prop.name = free_name(prop.name, all);
      all.push_back(std::move(prop));
    }
  });
}

Command change_props(std::string label, std::map<int, Prop> changed) {
  return edit_props(std::move(label), [changed = std::move(changed)](std::vector<Prop>& all) {
    for (const auto& [index, prop] : changed) all.at(index) = prop;
  });
}

Command remove_props(std::vector<int> indices) {
  std::ranges::sort(indices, std::greater());
  std::string label = tr("Delete {}", counted(indices.size(), "prop"));
  return edit_props(std::move(label), [indices = std::move(indices)](std::vector<Prop>& all) {
    for (const int index : indices) all.erase(all.begin() + index);
  });
}

Command switch_floor(bool has_floor) {
  return {has_floor ? tr("Switch the floor on") : tr("Switch the floor off"),
          [=](Scene& scene) { scene.has_floor = has_floor; }};
}

Prop on_a_free_spot(Prop prop, const Stage& stage, const ModelPose& model) {
  const Humanoid& body = stage.character().humanoid;
  const PropSet& props = stage.scene().props;
  const vec3 half = fitted_size(prop.shape, prop.size) / 2.0f;
  const bool would_hide =
      half.y > 0.4f * body.height_m && std::max(half.x, half.z) > 0.2f * body.scale;
  const vec3 away =
      would_hide ? -x_axis * (1.1f * body.scale + half.x) : z_axis * (0.55f * body.scale + half.z);
  const vec3 first = flattened(body.position(model, Joint::Hips), y_axis) + y_axis * half.y + away;
  const vec3 stride = (would_hide ? z_axis : x_axis) * (2.0f * half + 0.1f);
  constexpr int spots = 25;
  for (int spot = 0; spot < spots; ++spot) {
    // To the left and the right in turn.
    const int step = spot % 2 == 0 ? -spot / 2 : spot / 2 + 1;
    prop.frame = {first + stride * static_cast<float>(step)};
    const Aabb room{prop.frame.position - half, prop.frame.position + half};
    const auto is_in_the_way = [&](int index) {
      return room.overlaps(bounds_at(props, index, placement_of(props[index], body, model)));
    };
    if (std::ranges::none_of(std::views::iota(0, props.size()), is_in_the_way)) break;
  }
  return prop;
}

Prop held_by(std::optional<Joint> holder, Prop prop, const Rigid& placement, const Humanoid& body,
             const ModelPose& model) {
  prop.holder = holder;
  prop.frame = holder ? holder_frame(body, model, *holder).to_local(placement) : placement;
  prop.frame.rotation = normalize(prop.frame.rotation);
  const vec3 half = fitted_size(prop.shape, prop.size) / 2.0f;
  const bool is_hand = holder && on(Side::Left, *holder) == Joint::LeftHand;
  if (is_hand && length(prop.frame.position) > length(half) + 0.25f * body.scale) {
    // In the T-pose the palm faces down. A capsule lies across it, as a handle does.
    const bool is_handle = prop.shape == PropShape::Capsule;
    const float outwards = side_of(*holder) == Side::Left ? 1 : -1;
    prop.frame = {
        vec3(0.09f * outwards, -0.025f, 0) * body.scale - y_axis * (is_handle ? half.x : half.y),
        is_handle ? angleAxis(pi / 2, x_axis) : no_rotation};
  }
  return prop;
}

Result<Command> drop_to_rest(const Stage& stage, double time_s, const std::vector<int>& indices,
                             const Progress* progress) {
  constexpr float longest_s = 30;
  constexpr float abyss_m = 50;
  const PropSet& props = stage.scene().props;
  const Frame frame = stage.at(time_s);
  std::vector<PropWorld::Start> starts;
  float lowest_m = 0;
  for (const Rigid& placement : stage.place_props(time_s, frame.model)) {
    const bool falls = std::ranges::contains(indices, count_of(starts));
    starts.push_back({placement, falls ? physics::Motion::Dynamic : physics::Motion::Static});
    lowest_m = std::min(lowest_m, placement.position.y);
  }
  PropWorld scene(stage, frame.model, starts);
  physics::World& world = scene.world();
  const auto steps = static_cast<int>(longest_s / world.settings().step_s);
  for (int step = 0; step < steps && !world.is_at_rest() && !(progress && progress->cancelled);
       ++step) {
    world.step();
    for (const int index : indices) {
      if (world.body(index).frame.position.y > lowest_m - abyss_m) continue;
      return fail("there is nothing under {} for it to rest on; switch the floor on",
                  props[index].name);
    }
  }
  std::map<int, Prop> dropped;
  for (const int index : indices) {
    Prop& prop = dropped[index] = props[index];
    prop.holder.reset();
    prop.frame = world.body(index).frame;
    if (const Result<> usable = validate(prop); !usable) return fail(usable);
  }
  const Command change = change_props(tr("Drop to rest"), std::move(dropped));
  return Command{change.label, [change, props](Scene& now) {
                   if (now.props == props) change.apply(now);
                 }};
}

}  // namespace elbowroom
