#include "ui/speaker.hpp"

#include <chrono>
#include <future>
#include <thread>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include "base/result.hpp"
#include "io/muted_stderr.hpp"
#include "ui/sound_follower.hpp"

namespace elbowroom::ui {
namespace {

/// Every sound goes in under this rate, and the stream's ratio makes up the difference.
constexpr SDL_AudioSpec stream_format{SDL_AUDIO_F32, 2, 48000};

double clock_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

/// SDL's thread asks for frames as it needs them, so a slow editor never starves it.
class Speaker::Device {
 public:
  Device() = default;
  ~Device() {
    close();
    if (closing_.valid()) closing_.wait();
    if (has_driver_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  Result<> open() {
    if (closing_.valid()) closing_.wait();
    const MutedStderr muted;  // ALSA lists every device that it doesn't find.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "Elbowroom");
    has_driver_ = has_driver_ || SDL_InitSubSystem(SDL_INIT_AUDIO);
    follower_ = {};
    if (has_driver_) {
      stream_ =
          SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &stream_format, feed, this);
    }
    if (!stream_) return fail("no sound device could be opened ({})", SDL_GetError());

    // SDL doesn't tell the latency. What it asks for waits at least for the buffer before it.
    SDL_AudioSpec format{};
    int buffer_frames = 0;
    if (SDL_GetAudioDeviceFormat(SDL_GetAudioStreamDevice(stream_), &format, &buffer_frames)) {
      latency_s_ = ratio(buffer_frames, format.freq);
    }
    SDL_ResumeAudioStreamDevice(stream_);
    return {};
  }

  void follow(std::shared_ptr<const Sound> sound, double time_s, double speed, double now_s) {
    if (!stream_) return;
    // `feed` runs under this lock too. It can't set the ratio, on which its amount depends.
    SDL_LockAudioStream(stream_);
    follower_.follow(std::move(sound), time_s, speed, now_s);
    SDL_SetAudioStreamFrequencyRatio(stream_,
                                     static_cast<float>(follower_.rate_hz() / stream_format.freq));
    SDL_UnlockAudioStream(stream_);
  }

  /// A paused device would go on mixing silence. Fading out and closing take a few buffers' time,
  /// which the window shouldn't wait for.
  void close() {
    if (!stream_) return;
    follow(nullptr, 0, 1, clock_s());
    closing_ = std::async(std::launch::async, [this, stream = std::exchange(stream_, nullptr)] {
      bool silent = false;
      for (int tries = 0; tries < 50 && !silent; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
        SDL_LockAudioStream(stream);
        silent = follower_.is_silent();
        SDL_UnlockAudioStream(stream);
      }
      SDL_DestroyAudioStream(stream);
    });
  }

 private:
  static void SDLCALL feed(void* self, SDL_AudioStream* stream, int missing_bytes, int /*total*/) {
    if (missing_bytes <= 0) return;
    Device& device = *static_cast<Device*>(self);
    constexpr int frame_bytes = sizeof(vec2);
    std::vector<vec2>& frames = device.frames_;
    frames.resize((missing_bytes + frame_bytes - 1) / frame_bytes);
    device.follower_.read(clock_s() + device.latency_s_, frames);
    SDL_PutAudioStreamData(stream, frames.data(), count_of(frames) * frame_bytes);
  }

  bool has_driver_ = false;
  SDL_AudioStream* stream_ = nullptr;
  double latency_s_ = 0;
  SoundFollower follower_;
  std::vector<vec2> frames_;
  std::future<void> closing_;
};

Speaker::Speaker() : device_(std::make_unique<Device>()) {}

Speaker::~Speaker() = default;

void Speaker::play(std::shared_ptr<const Sound> sound, double time_s, double speed) {
  if (!sound) {
    stop();
    return;
  }
  const double now_s = clock_s();  // Before the device opens, which takes a while.
  if (!std::exchange(started_, true)) problem_ = device_->open().error_or(Error{}).message;
  device_->follow(std::move(sound), time_s, speed, now_s);
}

void Speaker::stop() {
  started_ = false;
  device_->close();
}

}  // namespace elbowroom::ui
