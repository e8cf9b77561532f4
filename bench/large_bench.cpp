#include <chrono>
#include <random>
#include <unordered_map>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <benchmark/benchmark.h>
#include <reproc++/reproc.hpp>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/text.hpp"
#include "io/export/export.hpp"
#include "io/import/import.hpp"
#include "rig/builtin/builtin.hpp"

namespace elbowroom::bench {
namespace {

namespace fs = std::filesystem;

/// Splits each face into four, or as many faces as it takes to reach `vertices`.
void subdivide(Mesh& mesh, size_t vertices) {
  std::unordered_map<uint64_t, uint32_t> middles;
  const auto middle = [&](uint32_t a, uint32_t b) {
    const auto [known, is_new] = middles.try_emplace(
        uint64_t{std::min(a, b)} << 32U | std::max(a, b), count_of(mesh.positions));
    if (!is_new) return known->second;
    const auto add_middle = [&](auto& values) {
      if (!values.empty()) values.push_back((values[a] + values[b]) / 2.0f);
    };
    add_middle(mesh.positions);
    add_middle(mesh.normals);
    add_middle(mesh.uvs);
    add_middle(mesh.colours);
    mesh.influences.push_back(mesh.influences[a]);
    return known->second;
  };
  const size_t faces = mesh.faces.size();
  for (size_t face = 0; face < faces && mesh.positions.size() < vertices; ++face) {
    const auto [a, b, c] = mesh.faces[face];
    const auto [ab, bc, ca] = mesh.faces[face] = {middle(a, b), middle(b, c), middle(c, a)};
    mesh.faces.insert(mesh.faces.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}});
  }
}

/// The built-in character with at least so many vertices, and its demo played to and fro.
void write_large(const fs::path& file, size_t vertices, size_t frames) {
  Character character = make_builtin_character();
  Clip clip = make_demo_clip(character);
  size_t total = 0;
  for (const Mesh& mesh : character.meshes) total += mesh.positions.size();
  for (Mesh& mesh : character.meshes) {
    const size_t share = (mesh.positions.size() * vertices + total - 1) / total;
    while (mesh.positions.size() < share) subdivide(mesh, share);
  }
  const size_t length = clip.frames.size();
  clip.frames.resize(frames);
  for (size_t frame = length; frame < frames; ++frame) {
    clip.frames[frame] =
        clip.frames[frame / length % 2 == 0 ? frame % length : length - 1 - frame % length];
  }
  export_file(file, character, clip).value();
}

/// Gives the CPU time of the program and of its child, or on Windows the time on the clock.
double run_program(std::vector<std::string> arguments, benchmark::State& state) {
  arguments.insert(arguments.begin(), ELBOWROOM_PROGRAM);
#ifdef __GLIBC__
  malloc_trim(0);  // The peak starts from what this process holds when it forks.
#endif
  reproc::options options;
  options.redirect.discard = true;
  reproc::process program;
  if (program.start(arguments, options)) state.SkipWithError("the program can't be started");
#ifdef _WIN32
  const auto start = std::chrono::steady_clock::now();
  if (program.wait(reproc::infinite).first > 1) state.SkipWithError("the program failed");
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
#else
  int status = 0;
  rusage usage{};
  wait4(program.pid().first, &status, 0, &usage);
  // 1 means that clipping was found.
  if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) state.SkipWithError("the program failed");
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
#endif
}

/// Each size beside a quarter of it, to show that time and memory grow with it and no faster.
void large_file(benchmark::State& state, const std::string& command, const std::string& extension) {
  const fs::path folder =
      fs::temp_directory_path() / std::format("bench-{:08x}", std::random_device()());
  create_directories(folder);
  const fs::path file = folder / ("in" + extension);
  write_large(file, state.range(0), state.range(1));
  std::vector<std::string> arguments{command, to_text(file)};
  if (command == "convert" || command == "fix")
    arguments.insert(arguments.end(), {"-o", to_text(folder / ("out" + extension))});
  while (state.KeepRunning()) state.SetIterationTime(run_program(arguments, state));
  remove_all(folder);
}

void at_large_sizes(benchmark::Benchmark* run) {
  run->ArgNames({"vertices", "frames"})->UseManualTime()->Iterations(1)->Unit(benchmark::kSecond);
  run->Args({125'000, 60})->Args({500'000, 60})->Args({0, 4500})->Args({0, 18'000});
}

BENCHMARK_CAPTURE(large_file, info_glb, "info", ".glb")->Apply(at_large_sizes);
BENCHMARK_CAPTURE(large_file, info_fbx, "info", ".fbx")->Apply(at_large_sizes);
BENCHMARK_CAPTURE(large_file, convert_glb, "convert", ".glb")->Apply(at_large_sizes);
BENCHMARK_CAPTURE(large_file, convert_fbx, "convert", ".fbx")->Apply(at_large_sizes);
BENCHMARK_CAPTURE(large_file, check_glb, "check", ".glb")->Apply(at_large_sizes);
BENCHMARK_CAPTURE(large_file, fix_glb, "fix", ".glb")->Apply(at_large_sizes);

/// The peer is Assimp alone, in this process, with the same steps.
void open_model(benchmark::State& state, bool is_peer) {
  const char* corpus = std::getenv("ELBOWROOM_CORPUS");
  const fs::path file =
      to_path(corpus ? corpus : ELBOWROOM_SOURCE_DIR "/../shared/corpus") / "characters/x-bot.fbx";
  if (!exists(file)) state.SkipWithMessage("there is no corpus");
  while (state.KeepRunning()) {
    if (is_peer) {
      Assimp::Importer importer;
      importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
      importer.ReadFile(to_text(file), aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                                           aiProcess_JoinIdenticalVertices);
    } else {
      import_file(file).value();
    }
  }
}

BENCHMARK_CAPTURE(open_model, isolated, false)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(open_model, peer, true)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace elbowroom::bench
