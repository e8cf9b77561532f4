#pragma once

#include <functional>

namespace elbowroom {

/// Calls `work(i)` for each i in [0, count), on any thread and in any order. Each call must write
/// only its own results, so that they don't depend on the number of threads.
void parallel_for(int count, const std::function<void(int)>& work);

/// Runs `work` with at most `threads` threads for its parallel loops; 0 means all cores.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace elbowroom
