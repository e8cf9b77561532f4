#include "base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace elbowroom {

void parallel_for(int count, const std::function<void(int)>& work) {
  // Isolation keeps a waiting thread from picking up another job's work.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, work); });
}

void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::this_task_arena::max_concurrency();
  tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute(work);
}

}  // namespace elbowroom
