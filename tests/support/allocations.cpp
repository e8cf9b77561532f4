#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local int allocations = 0;
}

#ifdef __SANITIZE_ADDRESS__

// Replacing operator new would blind the sanitizer to mismatched deletes; it offers a hook instead.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, size_t /*size*/) {
  ++allocations;
}

#else

// The array and nothrow forms call these.
void* operator new(size_t size) {
  ++allocations;
  if (void* block = std::malloc(size > 0 ? size : 1)) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { std::free(block); }

#endif

namespace elbowroom::test {

int count_allocations(const std::function<void()>& work) {
  const int before = allocations;
  work();
  return allocations - before;
}

}  // namespace elbowroom::test
