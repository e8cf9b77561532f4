#include "io/project/view_json.hpp"

#include <algorithm>

#include "base/language.hpp"

namespace elbowroom {
namespace {

void read_camera(JsonObject& object, CameraPlace& camera) {
  object.read("target", camera.target);
  object.read("distance", camera.distance, 1e-9f, 1e9f);
  object.read("yaw", camera.yaw_deg, -360, 360);
  object.read("pitch", camera.pitch_deg, -90, 90);
  object.read("orthographic", camera.orthographic);
}

void read_range(JsonObject& object, FrameRange& range) {
  // The editor lets a range reach past either end of the timeline.
  constexpr int farthest = 1'000'000'000;
  object.read("first", range.first, -farthest, farthest);
  object.require("last");
  object.read("last", range.last, range.first, farthest);
  range = {std::clamp(range.first, 0, max_frames - 1), std::clamp(range.last, 0, max_frames - 1)};
}

}  // namespace

void read_view(JsonObject& object, View& view) {
  TimelineView& timeline = view.timeline;
  object.read_object("camera",
                     [&](JsonObject& camera) { read_camera(camera, view.camera.emplace()); });
  object.read("frame", view.frame, 0, max_frames - 1);
  object.read_object("range",
                     [&](JsonObject& range) { read_range(range, timeline.range.emplace()); });
  if (vec2 visible(0); object.read("visibleFrames", visible)) {
    if (visible.x >= visible.y) object.refuse("visibleFrames", tr("the first must be the smaller"));
    timeline.visible = visible;
  }
  object.read("speed", timeline.speed, slowest_speed, fastest_speed);
  object.read("showBeats", timeline.shows_beats);
  object.read("snapToBeats", timeline.snaps_to_beats);
}

void write_view(JsonWriter& writer, const View& view) {
  const TimelineView& timeline = view.timeline;
  if (const auto& camera = view.camera) {
    writer.object("camera", [&] {
      writer.put("target", camera->target);
      writer.put("distance", camera->distance);
      writer.put("yaw", camera->yaw_deg);
      writer.put("pitch", camera->pitch_deg);
      writer.put("orthographic", camera->orthographic);
    });
  }
  writer.put("frame", view.frame);
  if (const auto& range = timeline.range) {
    writer.line("range", [&] {
      writer.put("first", range->first);
      writer.put("last", range->last);
    });
  }
  if (const auto& visible = timeline.visible)
    writer.put_numbers("visibleFrames", {visible->x, visible->y});
  writer.put("speed", timeline.speed);
  writer.put("showBeats", timeline.shows_beats);
  writer.put("snapToBeats", timeline.snaps_to_beats);
}

}  // namespace elbowroom
