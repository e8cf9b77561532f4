#include "document/timing_commands.hpp"

#include <algorithm>
#include <utility>

#include "base/language.hpp"

namespace elbowroom {

Command set_frame_rate(float fps) {
  return {tr("Change the frame rate"),
          [fps = std::clamp(fps, lowest_fps, highest_fps)](Scene& scene) {
            const double factor = fps / scene.fps();
            if (factor == 1) return;
            const auto scaled = [factor](int frame) {
              return std::min(static_cast<int>(std::lround(frame * factor)), max_frames - 1);
            };
            Layers& layers = scene.layers();
            layers.fps = fps;
            if (!scene.clip()) scene.own_frames = std::max(scaled(scene.own_frames - 1), 1) + 1;
            if (layers.contacts) {
              for (ContactSpan& contact : *layers.contacts)
                contact.frames = {scaled(contact.frames.first), scaled(contact.frames.last)};
            }
            for (const Channel channel : layers.keys.channels()) {
              for (Keys Track::* kind : {&Track::keys, &Track::unkeyed}) {
                Keys& keys = layers.keys.change(channel).*kind;
                for (const Key& key : std::exchange(keys, {})) {
                  put_key(keys, {scaled(key.frame), key.value, key.easing});
                }
              }
            }
          }};
}

Command set_length(int frames) {
  return {tr("Change the length"),
          [=](Scene& scene) { scene.own_frames = std::clamp(frames, 2, max_frames); }};
}

Command set_music(std::string label, Music music) {
  return {std::move(label), [music = std::move(music)](Scene& scene) { scene.music = music; }};
}

}  // namespace elbowroom
