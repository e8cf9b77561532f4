#include <catch2/catch_session.hpp>

#include "io/import/isolation.hpp"
#include "support/unruly_child.hpp"

int main(int argc, char** argv) {
  elbowroom::serve_import_if_asked(argc, argv);
  elbowroom::test::misbehave_if_asked(argc, argv);
  return Catch::Session().run(argc, argv);
}
