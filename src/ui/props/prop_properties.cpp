#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "base/text.hpp"
#include "document/prop_commands.hpp"
#include "document/props/prop_queries.hpp"
#include "rig/angles.hpp"
#include "rig/shown_name.hpp"
#include "ui/kit/probe.hpp"
#include "ui/props/prop_actions.hpp"
#include "ui/props/props_panel.hpp"

namespace elbowroom::ui {
namespace {

using Change = std::function<void(Prop&, int index)>;

/// None, with a message, if it would make a prop invalid.
std::optional<Command> changing(Workspace& workspace, const Words& label,
                                std::span<const int> indices, const Change& change) {
  std::map<int, Prop> changed;
  for (const int index : indices) {
    Prop& prop = changed[index] = workspace.scene().props[index];
    change(prop, index);
    if (const Result<> usable = validate(prop); !usable) {
      workspace.report_error(tr("{} is unchanged: {}.", prop.name, usable.error().message));
      return std::nullopt;
    }
  }
  return change_props(label.shown(), std::move(changed));
}

void change_all(Workspace& workspace, const Words& label, const Change& change) {
  if (const auto command = changing(workspace, label, workspace.selection.props, change))
    workspace.execute(*command);
}

void change_last(Workspace& workspace, const Words& label, const Prop& to) {
  const auto last = std::span(workspace.selection.props).last(1);
  if (const auto command = changing(workspace, label, last, [&](Prop& prop, int) { prop = to; }))
    workspace.execute(*command);
}

void start_property(const char* label) {
  ImGui::AlignTextToFramePadding();
  text(label);
  ImGui::SameLine(em(4.2f));
}

bool vector_fields(const char* label, vec3& value, int count, const char* format,
                   const Words& tip) {
  start_property(label);
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.15f));
  const float width = share_of_row(count);
  bool changed = false;
  for (int axis = 0; axis < count; ++axis) {
    if (axis > 0) ImGui::SameLine();
    changed |= number_field(std::format("{} {}", label, axis_names[axis]), value[axis], format,
                            width, tip);
  }
  ImGui::PopStyleVar();
  return changed;
}

void draw_name_and_colour(Workspace& workspace, Prop prop) {
  start_property("Name");
  const bool has_colour = prop.shape != PropShape::Mesh;
  ImGui::SetNextItemWidth(
      share_of_row(1) -
      (has_colour ? ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x : 0));
  ImGui::InputText("##name", &prop.name, ImGuiInputTextFlags_AutoSelectAll);
  const bool is_renamed = ImGui::IsItemDeactivatedAfterEdit() && !prop.name.empty();
  probe_item("Prop name");
  tooltip("Its name in reports and exports.");
  if (is_renamed) change_last(workspace, "Rename a prop", prop);
  if (!has_colour) return;
  ImGui::SameLine();
  constexpr float gamma = 2.2f;
  vec3 shown = pow(prop.colour, vec3(1 / gamma));
  const bool changed =
      ImGui::ColorEdit3("##colour", &shown.x,
                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                            ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoTooltip |
                            ImGuiColorEditFlags_NoDragDrop | ImGuiColorEditFlags_DisplayHex);
  const SliderEvent event{ImGui::IsItemActivated(), changed, ImGui::IsItemDeactivated()};
  tooltip("Click to choose its colour.");
  const auto paint = [&](Prop& any, int) {
    any.colour = pow(clamp(shown, 0.0f, 1.0f), vec3(gamma));
  };
  if (event.began || event.changed || event.ended)
    workspace.execute(event,
                      *changing(workspace, "Change the colour", workspace.selection.props, paint));
}

void draw_shape(Workspace& workspace, Prop prop) {
  const char* tip = prop.holder ? "Where its centre is, from its holder, as in the T-pose."
                                : (prop.is_dynamic ? "Where its centre is, on the first frame."
                                                   : "Where its centre is, in the world.");
  if (vector_fields("Place", prop.frame.position, 3, "%.3f m", tip)) {
    change_last(workspace, tr("Move {}", prop.name), prop);
  }
  if (vec3 angles = round(euler_triples(prop.frame.rotation)[0] * 100.0f) / 100.0f + 0.0f;
      vector_fields("Turn", angles, 3, "%.1f°", "About x, y and z.")) {
    prop.frame.rotation = from_euler(angles);
    change_last(workspace, tr("Rotate {}", prop.name), prop);
  }
  constexpr std::array counts{3, 1, 2, 3};
  constexpr std::array tips{"Its width, height and depth.", "Its diameter.",
                            "Its thickness and length.", "Its width, height and depth."};
  const auto shape = static_cast<size_t>(prop.shape);
  if (vector_fields("Size", prop.size, counts[shape], "%.3f m", tips[shape])) {
    if (validate(prop)) prop.size = fitted_size(prop.shape, prop.size);
    change_last(workspace, tr("Scale {}", prop.name), prop);
  }
  if (prop.shape != PropShape::Mesh) return;
  if (prop.mesh->model.meshes.empty())
    paragraph(tr("{} is missing, so a box stands for it.", to_text(prop.mesh->file)),
              colour::warning);
  static constexpr auto colliders = std::to_array<Option>({
      {"One hull", "Collide as if it were wrapped in film. This is the quickest."},
      {"Several", "Collide as several hulls, so that a table has room under it."},
  });
  start_property("Collider");
  if (const std::optional<int> chosen = choose(colliders, prop.is_concave ? 1 : 0)) {
    prop.is_concave = *chosen == 1;
    change_last(workspace, "Change the collider", prop);
  }
}

Words holder_words(std::optional<Joint> holder) {
  return holder ? Words(name_of(*holder), shown_name(*holder)) : "Nothing";
}

void draw_holder(Workspace& workspace, const Prop& prop) {
  start_property("Held by");
  ImGui::SetNextItemWidth(share_of_row(1));
  const bool is_open = ImGui::BeginCombo("##holder", holder_words(prop.holder).shown().c_str(),
                                         ImGuiComboFlags_HeightLarge);
  if (!is_open) {
    probe_item("Held by");
    tooltip(
        "The joint that carries it. It stays where it is, unless that is out of a hand's reach.");
    return;
  }
  std::vector<std::optional<Joint>> holders{std::nullopt};
  if (workspace.is_humanoid()) holders.append_range(std::array{Joint::LeftHand, Joint::RightHand});
  for (const Joint joint : all_joints) {
    if (workspace.body().can_turn(joint) && !is_finger(joint) &&
        !std::ranges::contains(holders, joint))
      holders.emplace_back(joint);
  }
  int id = 0;
  for (const std::optional<Joint> holder : holders) {
    if (!list_row(id++, holder_words(holder), holder == prop.holder)) continue;
    rewind_to_placing(workspace);
    change_all(workspace, holder ? tr("Attach to {}", shown_name(*holder)) : tr("Detach"),
               [&](Prop& any, int index) {
                 any = held_by(holder, any, workspace.placements[index], workspace.body(),
                               workspace.posing.shown().model);
               });
  }
  ImGui::EndCombo();
}

void draw_physics(Workspace& workspace, Prop prop) {
  if (checkbox(prop.holder ? "Let it go on frame" : "Dynamic", prop.is_dynamic,
               "It falls, and the character knocks it about. It never pushes back.")) {
    change_all(workspace, prop.is_dynamic ? "Make dynamic" : "Make fixed", [&](Prop& any, int) {
      any.is_dynamic = prop.is_dynamic;
      if (any.holder && any.is_dynamic)
        any.let_go_s = static_cast<float>(workspace.frame() / workspace.scene().fps());
    });
  }
  if (prop.holder) {
    ImGui::SameLine();
    ImGui::BeginDisabled(!prop.is_dynamic);
    const auto fps = static_cast<float>(workspace.scene().fps());
    if (float frame = prop.let_go_s * fps;
        number_field("Let go", frame, "%.0f", em(4.3f), "The last frame on which it is held.")) {
      change_all(workspace, "Change when it is let go",
                 [&](Prop& any, int) { any.let_go_s = std::round(frame) / fps; });
    }
    ImGui::EndDisabled();
  }
  if (vec3 mass(prop.mass_kg);
      vector_fields("Mass", mass, 1, "%.4g kg", "A heavy prop pushes a light one aside.")) {
    change_all(workspace, "Change the mass", [&](Prop& any, int) { any.mass_kg = mass.x; });
  }
  const auto surface = [&](const char* label, const char* tip, float Prop::* member, float most) {
    const SliderEvent event =
        slider({.label = label, .tip = tip, .max = most, .label_width = em(3.8f)}, prop.*member);
    const auto set = [&](Prop& any, int) { any.*member = prop.*member; };
    if (event.began || event.changed || event.ended)
      workspace.execute(event, *changing(workspace, tr("Change the {}", lowered(tr(label))),
                                         workspace.selection.props, set));
  };
  surface("Bounce", "The share of its speed that a bounce gives back.", &Prop::restitution, 1);
  surface("Friction", "0 is ice, and 1 is rubber.", &Prop::friction, 2);
}

}  // namespace

void draw_prop_properties(Workspace& workspace) {
  const int index = workspace.selection.props.back();
  const auto prop = [&] { return workspace.scene().props[index]; };
  // A half-typed value must not pass to the prop that is clicked next.
  ImGui::PushID(index);
  draw_name_and_colour(workspace, prop());
  draw_shape(workspace, prop());
  draw_holder(workspace, prop());
  draw_physics(workspace, prop());
  ImGui::PopID();
  const PropGap& gap = workspace.placements.gap_of(workspace.stage(), index);
  const float gap_cm = std::abs(gap.distance_m) * 100;
  const std::string words = gap.distance_m < -0.0005f
                                ? tr("{:.1f} cm inside {}", gap_cm, shown_name(gap.part))
                                : tr("{:.1f} cm clear of {}", gap_cm, shown_name(gap.part));
  text(words, gap.distance_m < -0.005f ? colour::warning : colour::dim);
  tooltip("The narrowest gap between it and the character's capsules, on this frame.");
  probe_numbers("clearance", {gap.distance_m});
}

}  // namespace elbowroom::ui
