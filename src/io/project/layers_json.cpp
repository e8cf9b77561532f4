#include "io/project/layers_json.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>

#include "base/language.hpp"

namespace elbowroom {
namespace {

constexpr std::array drive_names{"fk", "ik", "pinned"};
constexpr std::array easing_names{"hold",      "linear",    "smooth", "easeIn", "easeOut",
                                  "easeInOut", "overshoot", "bounce", "elastic"};

constexpr auto no_turns =
    Correction::Turns::filled({no_rotation, no_rotation, no_rotation, no_rotation});

/// Unlike `==`, it tells -0 from 0.
template <class T>
bool same_bits(const T& a, const T& b) {
  using Bits = std::array<uint32_t, sizeof(T) / sizeof(uint32_t)>;
  return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

template <class Visit>
void for_each_arm_link(Visit visit) {
  for (const Side side : both_sides) {
    for (int link = 0; link < link_count; ++link)
      visit(name_of(joint_of(side, static_cast<Link>(link))), side, link);
  }
}

/// Reads a list whose items are on rising frames below `frame_count`.
void read_by_frame(JsonObject& object, std::string_view key, int frame_count,
                   const std::function<void(JsonObject&, int frame)>& reader) {
  int previous = -1;
  object.read_list(key, [&](JsonObject& item) {
    int frame = 0;
    item.require("frame");
    if (item.read("frame", frame, 0, frame_count - 1) && frame <= previous) {
      item.refuse("frame", tr("frames must rise, and this follows frame {}", previous));
    }
    previous = frame;
    reader(item, frame);
  });
}

void read_value(JsonObject& object, Value& value) {
  constexpr float farthest_m = 1e6f;
  object.read("drive", value.drive, drive_names);
  object.read("rotation", value.rotation);
  if (object.read("position", value.position) && length(value.position) > farthest_m) {
    object.refuse("position", tr("this is too far away"));
  }
  object.read("swivel", value.swivel_deg, -720, 720);
  object.read("softness", value.softness, 0, 1);
}

void write_value(JsonWriter& writer, const Value& value) {
  const Value plain;
  if (value.drive != plain.drive)
    writer.put_text("drive", drive_names[static_cast<size_t>(value.drive)]);
  if (!same_bits(value.rotation, plain.rotation)) writer.put("rotation", value.rotation);
  if (!same_bits(value.position, plain.position)) writer.put("position", value.position);
  if (!same_bits(value.swivel_deg, plain.swivel_deg)) writer.put("swivel", value.swivel_deg);
  if (value.softness != plain.softness) writer.put("softness", value.softness);
}

void read_keys(JsonObject& track, std::string_view name, Keys& keys) {
  read_by_frame(track, name, max_frames, [&](JsonObject& item, int frame) {
    Key& key = keys.emplace_back(frame);
    read_value(item, key.value);
    item.read("easing", key.easing, easing_names);
  });
}

void write_keys(JsonWriter& writer, std::string_view name, const Keys& keys) {
  if (keys.empty()) return;
  writer.list(name, [&] {
    for (const Key& key : keys) {
      writer.frame_item(key.frame, [&] {
        write_value(writer, key.value);
        if (key.easing != Easing::Smooth)
          writer.put_text("easing", easing_names[static_cast<size_t>(key.easing)]);
      });
    }
  });
}

void read_fix(JsonObject& object, FixLayer& fix) {
  object.read("enabled", fix.enabled);
  object.read("weight", fix.weight, 0, 1);
  object.require("fps");
  object.read("fps", fix.fps, 1e-3, 1e6);
  int frame_count = 1;
  object.require("frames");
  object.read("frames", frame_count, 1, max_frames);
  Correction correction{std::vector(frame_count, no_turns)};
  read_by_frame(object, "turns", frame_count, [&](JsonObject& item, int frame) {
    for_each_arm_link([&](const std::string& joint, Side side, int link) {
      item.read(joint, correction.frames[frame][side][link]);
    });
  });
  fix.correction = std::make_shared<const Correction>(std::move(correction));
}

void write_fix(JsonWriter& writer, const FixLayer& fix) {
  const std::vector<Correction::Turns>& frames = fix.correction->frames;
  writer.put("enabled", fix.enabled);
  writer.put("weight", fix.weight);
  writer.put("fps", fix.fps);
  writer.put("frames", count_of(frames));
  writer.list("turns", [&] {
    for (int frame = 0; frame < count_of(frames); ++frame) {
      if (same_bits(frames[frame], no_turns)) continue;
      writer.frame_item(frame, [&] {
        for_each_arm_link([&](const std::string& joint, Side side, int link) {
          const quat turn = frames[frame][side][link];
          if (!same_bits(turn, no_rotation)) writer.put(joint, turn);
        });
      });
    }
  });
}

}  // namespace

void read_layers(JsonObject& object, Layers& layers) {
  if (float fps = 0; object.read("fps", fps, lowest_fps, highest_fps)) layers.fps = fps;
  object.read("keysMuted", layers.keys_muted);
  object.read("keysFitSkin", layers.keys_fit_skin);
  const auto read_track = [&](JsonObject& tracks, Channel channel) {
    tracks.read_object(name_of(channel), [&](JsonObject& stored) {
      Track& track = layers.keys.change(channel);
      stored.read_object("rest", [&](JsonObject& rest) { read_value(rest, track.rest); });
      read_keys(stored, "keys", track.keys);
      read_keys(stored, "unkeyed", track.unkeyed);
    });
  };
  object.read_object("tracks", [&](JsonObject& tracks) {
    for (const Channel channel : body_channels) read_track(tracks, channel);
  });
  object.read_object("bones", [&](JsonObject& tracks) {
    for (const std::string& name : tracks.keys()) read_track(tracks, channel_of_bone(name));
  });
  object.read_object("fix", [&](JsonObject& fix) { read_fix(fix, layers.fix.emplace()); });
}

void write_layers(JsonWriter& writer, const Layers& layers) {
  if (layers.fps) writer.put("fps", *layers.fps);
  if (layers.keys_muted) writer.put("keysMuted", true);
  if (layers.keys_fit_skin) writer.put("keysFitSkin", true);
  const auto write_track = [&](Channel channel) {
    const Track& track = layers.keys[channel];
    if (track == Track()) return;
    writer.object(name_of(channel), [&] {
      if (track.rest != Value()) writer.line("rest", [&] { write_value(writer, track.rest); });
      write_keys(writer, "keys", track.keys);
      write_keys(writer, "unkeyed", track.unkeyed);
    });
  };
  writer.object("tracks", [&] { std::ranges::for_each(body_channels, write_track); });
  std::map<std::string, Channel> bones;
  for (const Channel channel : layers.keys.channels()) {
    if (is_bone(channel) && layers.keys[channel] != Track()) bones[name_of(channel)] = channel;
  }
  if (!bones.empty())
    writer.object("bones", [&] { std::ranges::for_each(bones | std::views::values, write_track); });
  if (layers.fix) writer.object("fix", [&] { write_fix(writer, *layers.fix); });
}

}  // namespace elbowroom
