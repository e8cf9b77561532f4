#include "document/key_commands.hpp"

#include <algorithm>

#include "base/language.hpp"

namespace elbowroom {

namespace {

/// With no clip, a fix holds the whole way from key to key, and is wrong once that has changed.
void retire_fix(Scene& scene, const KeyLayer& before) {
  Layers& layers = scene.layers();
  if (!scene.clip() && layers.fix && layers.keys != before) layers.fix->enabled = false;
}

}  // namespace

KeyBundle chosen_keys(const KeyLayer& layer, const KeySelection& selection) {
  KeyBundle chosen;
  for (const Channel channel : selection.channels()) {
    for (const int frame : selection[channel]) {
      if (const Key* key = key_at(layer[channel].keys, frame)) chosen[channel].push_back(*key);
    }
  }
  return chosen;
}

KeySelection keys_on(const KeyLayer& layer, const std::vector<int>& frames) {
  KeySelection selection;
  for (const Channel channel : layer.channels()) {
    if (!layer[channel].keys.empty()) selection[channel] = frames;
  }
  return selection;
}

KeySelection selection_of(const KeyBundle& keys) {
  KeySelection selection;
  for (const Channel channel : keys.channels()) {
    for (const Key& key : keys[channel]) selection[channel].push_back(key.frame);
  }
  return selection;
}

std::optional<FrameRange> extent_of(const KeyBundle& keys) {
  std::optional<FrameRange> extent;
  for (const Keys& track : keys.values()) {
    if (track.empty()) continue;
    const FrameRange own{track.front().frame, track.back().frame};
    extent = {std::min(own.first, extent.value_or(own).first),
              std::max(own.last, extent.value_or(own).last)};
  }
  return extent;
}

KeyBundle retimed(const KeyBundle& keys, const std::function<int(int)>& moved) {
  KeyBundle result;
  for (const Channel channel : keys.channels()) {
    for (Key key : keys[channel]) {
      key.frame = std::clamp(moved(key.frame), 0, max_frames - 1);
      put_key(result[channel], key);
    }
  }
  return result;
}

KeyBundle flipped(const KeyBundle& keys) {
  KeyBundle image;
  for (const Channel channel : keys.channels()) {
    image[mirrored(channel)] = keys[channel];
    if (is_bone(channel)) continue;
    for (Key& key : image[mirrored(channel)]) key.value = flipped(key.value);
  }
  return image;
}

Command replace_keys(std::string label, KeyLayer start, KeySelection removed, KeyBundle added) {
  return {std::move(label), [start = std::move(start), removed = std::move(removed),
                             added = std::move(added)](Scene& scene) {
            KeyLayer& layer = scene.layers().keys = start;
            for (const Channel channel : removed.channels()) {
              if (removed[channel].empty()) continue;
              std::erase_if(layer.change(channel).keys, [&](const Key& key) {
                return std::ranges::binary_search(removed[channel], key.frame);
              });
            }
            for (const Channel channel : added.channels()) {
              for (const Key& key : added[channel]) put_key(layer.change(channel).keys, key);
              if (!added[channel].empty()) layer.change(channel).rest = {};
            }
            retire_fix(scene, start);
            if (const auto extent = extent_of(added); extent && !scene.clip()) {
              scene.own_frames = std::max(scene.own_frames, extent->last + 1);
            }
          }};
}

Command set_easing(KeySelection selection, Easing easing) {
  return {tr("Change the interpolation"), [selection = std::move(selection), easing](Scene& scene) {
            KeyLayer& layer = scene.layers().keys;
            const KeyLayer before = layer;
            const KeyBundle chosen = chosen_keys(layer, selection);
            for (const Channel channel : chosen.channels()) {
              for (const Key& key : chosen[channel]) {
                put_key(layer.change(channel).keys, {key.frame, key.value, easing});
              }
            }
            retire_fix(scene, before);
          }};
}

Command mute_keys(bool muted) {
  return {muted ? tr("Switch the keys off") : tr("Switch the keys on"),
          [=](Scene& scene) { scene.layers().keys_muted = muted; }};
}

}  // namespace elbowroom
