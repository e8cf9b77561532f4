#include <catch2/catch_test_macros.hpp>

#include "io/import/import.hpp"
#include "support/files.hpp"

namespace elbowroom::test {

TEST_CASE("corpus: every Mixamo character and clip is a humanoid with a take") {
  for (const auto* folder : {"characters", "clips"}) {
    for (const auto& file : corpus_files(folder)) {
      CAPTURE(file);
      auto imported = import_file(file, {.decode_textures = true});
      REQUIRE(imported);
      REQUIRE(imported->takes.size() == 1);
      CHECK(imported->takes[0].name == "mixamo.com");
      CHECK(make_character(std::move(imported->model)));
    }
  }
}

}  // namespace elbowroom::test
