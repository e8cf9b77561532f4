#pragma once

#include <functional>

namespace elbowroom::test {

/// How many times `work` takes memory from the heap on this thread.
int count_allocations(const std::function<void()>& work);

}  // namespace elbowroom::test
