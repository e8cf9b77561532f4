#include <benchmark/benchmark.h>

#include "io/import/isolation.hpp"

int main(int argc, char** argv) {
  elbowroom::serve_import_if_asked(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
