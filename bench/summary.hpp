#pragma once

#include <map>
#include <string>

#include <benchmark/benchmark.h>

namespace elbowroom::bench {

/// Prints each run as it ends, and at last a table of ours beside its peer and its target.
class SummaryReporter final : public benchmark::ConsoleReporter {
 public:
  SummaryReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  std::map<std::string, Run> runs_;
};

}  // namespace elbowroom::bench
