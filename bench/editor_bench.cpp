#include <thread>

#include "subject.hpp"
#include "ui/editor.hpp"

namespace elbowroom::bench {
namespace {

/// Takes each picture and draws none, which leaves the editor's own work to be timed.
class NoRasteriser final : public Renderer {
 public:
  Result<> draw(const Shot& shot) override {
    size_t lines = shot.lines.size();
    benchmark::DoNotOptimize(lines);
    return {};
  }
  [[nodiscard]] unsigned texture() const override { return 1; }
  [[nodiscard]] Image read() const override { return {}; }
};

/// Times frames of whatever `draw` shows, in an ImGui context with no window.
class Frames {
 public:
  Frames() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1920, 1080};
    io.DeltaTime = 1.0f / 60;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    ui::load_fonts();
    ui::apply_theme(1);
  }
  ~Frames() { ImGui::DestroyContext(); }
  Frames(const Frames&) = delete;
  Frames& operator=(const Frames&) = delete;

  static void one(const std::function<void()>& draw) {
    ImGui::NewFrame();
    draw();
    ImGui::Render();
  }
};

/// The whole editor while it plays, with wireframes, a gizmo and a limit cone on screen.
void editor_frame(benchmark::State& state, std::string_view clip, bool collides) {
  const Frames frames;
  Scene scene = subject(clip, state);
  scene.settings.collision.enabled = collides;
  NoRasteriser renderer;
  ui::Editor editor(std::move(scene), {.show_capsules = true}, renderer, [] {});
  editor.workspace().selection.joint = Joint::LeftArm;
  while (!editor.workspace().monitor.is_current()) {
    Frames::one([&] { editor.draw(); });
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  while (state.KeepRunning()) Frames::one([&] { editor.draw(); });
}

/// The peer: ImGui's own demo window.
void imgui_demo_frame(benchmark::State& state) {
  const Frames frames;
  while (state.KeepRunning()) Frames::one([] { ImGui::ShowDemoWindow(); });
}

BENCHMARK_CAPTURE(editor_frame, colliding, "tut-hip-hop-dance", true)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(editor_frame, skin_glowing, "arms-crossed", false)->Unit(benchmark::kMillisecond);
BENCHMARK(imgui_demo_frame)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace elbowroom::bench
