#include "import/model_files.hpp"

namespace elbowroom::test {
namespace {

/// The root has `channels`, and its child "tip" is at (10, 20, 30) from it.
std::string bvh_with(std::string_view channels, std::string_view frame) {
  return std::format(
      "HIERARCHY\nROOT base\n{{\nOFFSET 100 200 300\nCHANNELS {0}\nJOINT tip\n{{\nOFFSET 10 20 30\n"
      "CHANNELS 0\nEnd Site\n{{\nOFFSET 0 1 0\n}}\n}}\n}}\nMOTION\nFrames: 2\nFrame Time: 0.04\n"
      "{1}\n{1}\n",
      channels, frame);
}

}  // namespace

TEST_CASE("BVH: all six orders of rotation") {
  std::string order = "XYZ";
  do {
    CAPTURE(order);
    const Imported imported = value_of(import_bytes(
        bvh_with(std::format("3 {}rotation {}rotation {}rotation", order[0], order[1], order[2]),
                 "20 40 60")));
    quat wanted = no_rotation;
    for (int i = 0; i < 3; ++i)
      wanted *= angleAxis(glm::radians(20.0f * static_cast<float>(i + 1)), mat3(1)[order[i] - 'X']);
    CHECK(is_near(placed(imported, "tip", 1).position(),
                  vec3(1, 2, 3) + wanted * vec3(0.1f, 0.2f, 0.3f), 1e-5f));
    CHECK(imported.takes[0].fps == 25);
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("BVH: position channels count however many there are, and wherever they stand") {
  const auto base_with = [](std::string_view channels, std::string_view frame) {
    return placed(value_of(import_bytes(bvh_with(channels, frame))), "base", 1).position();
  };
  CHECK(is_near(base_with("3 Xposition Yposition Zposition", "400 500 600"), {4, 5, 6}, 1e-5f));
  CHECK(is_near(base_with("2 Zrotation Yposition", "90 500"), {1, 5, 3}, 1e-5f));
  CHECK(is_near(base_with("6 Xrotation Yrotation Zrotation Zposition Yposition Xposition",
                          "1 2 3 400 500 600"),
                {6, 5, 4}, 1e-5f));
}

TEST_CASE("BVH: spaces in names, repeated names, two roots, a byte-order mark and lower case") {
  const Imported imported = value_of(import_bytes(
      "\xef\xbb\xbfHIERARCHY\r\nROOT Bip01 Pelvis\r\n{\r\nOFFSET 0 0 0\r\nCHANNELS 1 xposition\r\n"
      "End site\r\n{\r\nOFFSET 0 1 0\r\n}\r\n}\r\nROOT Bip01 Pelvis {\r\noffset 0 0 0\r\n"
      "channels 1 YPOSITION\r\n}\r\nMOTION\r\nFrames: 1\r\nFrame Time: 0\r\n100 200\r\n"));
  CHECK(is_near(placed(imported, "Bip01 Pelvis", 0).position(), {1, 0, 0}, 1e-5f));
  CHECK(is_near(placed(imported, "Bip01 Pelvis_2", 0).position(), {0, 2, 0}, 1e-5f));
  CHECK(is_near(placed(imported, "EndSite_Bip01 Pelvis", 0).position(), {1, 0.01f, 0}, 1e-5f));
}

TEST_CASE("BVH: numbers that don't fit the header are refused, or warned of") {
  CHECK(mentions(error_of(import_bytes(bvh_with("1 Xrotation", "1 2"))),
                 {"line 19", "more or fewer numbers"}));
  CHECK(mentions(error_of(import_bytes(bvh_with("1 Xscale", "1"))), {"line 5", "Xscale"}));
  const std::string good = bvh_with("2 Xrotation Yrotation", "1 2");
  CHECK(mentions(error_of(import_bytes(with_first_replaced(good, "0.04", "0"))), {"last 0 s"}));
  CHECK(mentions(warnings_of(value_of(import_bytes(good + "1 2\n"))), {"2 frames", "left out"}));
}

}  // namespace elbowroom::test
