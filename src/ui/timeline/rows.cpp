#include "ui/timeline/rows.hpp"

#include <algorithm>

namespace elbowroom::ui {
namespace {

std::vector<Mark> merged(const std::vector<Mark>& a, const std::vector<Mark>& b) {
  std::vector<Mark> both;
  both.reserve(a.size() + b.size());
  std::ranges::merge(a, b, std::back_inserter(both), {}, &Mark::frame, &Mark::frame);
  size_t count = 0;
  for (const Mark mark : both) {
    if (count == 0 || both[count - 1].frame != mark.frame) both[count++] = {mark.frame};
    Mark& sum = both[count - 1];
    sum.keys += mark.keys;
    sum.chosen += mark.chosen;
    sum.holds += mark.holds;
  }
  both.resize(count);
  return both;
}

void add_to(Row& whole, const Row& part) {
  whole.channels.insert(whole.channels.end(), part.channels.begin(), part.channels.end());
  whole.marks = merged(whole.marks, part.marks);
  for (const int frame : part.unkeyed) {
    if (!std::ranges::contains(whole.unkeyed, frame)) whole.unkeyed.push_back(frame);
  }
}

Row row_of(Channel channel, const Track& track, const std::vector<int>& chosen) {
  Row row{name_of(channel), 2, {channel}};
  for (const Key& key : track.keys) {
    row.marks.push_back(
        {key.frame, 1, std::ranges::binary_search(chosen, key.frame), key.easing == Easing::Hold});
  }
  for (const Key& pose : track.unkeyed) row.unkeyed.push_back(pose.frame);
  return row;
}

/// The character's bones in its own order, and then those of others that have keys here.
std::vector<Row> bone_rows(const Scene& scene, const KeySelection& selection) {
  const KeyLayer& layer = scene.layers().keys;
  std::vector<Channel> channels = scene.actor->bone_channels;
  const std::set<Channel> own(channels.begin(), channels.end());
  for (const Channel channel : layer.channels()) {
    if (is_bone(channel) && !layer[channel].keys.empty() && !own.contains(channel))
      channels.push_back(channel);
  }
  std::vector<Row> rows;
  for (const Channel channel : channels)
    rows.emplace_back(row_of(channel, layer[channel], selection[channel])).depth = 1;
  return rows;
}

}  // namespace

std::vector<Row> rows_of(const Scene& scene, const KeySelection& selection,
                         const std::set<std::string>& open) {
  std::vector<Row> rows{{whole_body_label}};
  for (const BodyPart part : all_body_parts) {
    Row sum{std::string(name_of(part)), 1};
    std::vector<Row> own;
    for (const Channel channel : body_channels) {
      const Joint joint = joint_of(channel);
      const Track& track = scene.layers().keys[channel];
      // Keys for a joint that this character lacks are listed, so that they move with the rest.
      const bool exists = scene.character().humanoid.can_turn(joint);
      if (part_of(joint) != part || (!exists && track.keys.empty())) continue;
      add_to(sum, own.emplace_back(row_of(channel, track, selection[channel])));
    }
    add_to(rows[0], sum);
    if (own.empty() || !open.contains(rows[0].label)) continue;
    const bool is_open = sum.can_open() && open.contains(sum.label);
    rows.push_back(std::move(sum));
    if (is_open) std::ranges::move(own, std::back_inserter(rows));
  }
  for (Row& row : bone_rows(scene, selection)) {
    add_to(rows[0], row);
    if (open.contains(rows[0].label)) rows.push_back(std::move(row));
  }
  return rows;
}

void choose_keys(const Row& row, const KeyLayer& layer, FrameRange frames, bool chosen,
                 KeySelection& selection) {
  for (const Channel channel : row.channels) {
    std::vector<int>& own = selection[channel];
    std::erase_if(own, [&](int frame) { return frames.contains(frame); });
    if (!chosen) continue;
    for (const Key& key : layer[channel].keys) {
      if (frames.contains(key.frame)) own.push_back(key.frame);
    }
    std::ranges::sort(own);
  }
}

}  // namespace elbowroom::ui
