#include "io/import/confinement.hpp"

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <new>
#include <thread>

#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <psapi.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach/mach.h>
#endif

#include "io/import/model_limits.hpp"

namespace elbowroom::importing {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr double build_slowness = 5;
#else
constexpr double build_slowness = 1;
#endif

std::atomic<uint64_t> bytes_to_read = 0;
std::FILE* to_parent = nullptr;

[[noreturn]] void end_child(ChildExit status) { std::_Exit(static_cast<int>(status)); }

double cpu_time_s() {
#ifdef _WIN32
  FILETIME created, ended, kernel, user;
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  const auto in_seconds = [](FILETIME time) {
    return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7;
  };
  return in_seconds(kernel) + in_seconds(user);
#else
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

uint64_t memory_in_use() {
#ifdef _WIN32
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PagefileUsage;
#elifdef __APPLE__
  task_vm_info_data_t info{};
  mach_msg_type_number_t count = TASK_VM_INFO_COUNT;
  task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&info), &count);
  return info.phys_footprint;
#else
  // The peak that getrusage gives would include the parent's, from before the exec.
  uint64_t reserved_pages = 0;
  uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> reserved_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
#endif
}

/// The system's own limits count address space, which macOS ignores and the sanitizers exhaust.
[[noreturn]] void watch_limits() {
  for (;;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    const double megabytes = static_cast<double>(bytes_to_read) / 1e6;
    const double allowed_s =
        model_limits::base_time_s + model_limits::time_per_megabyte_s * megabytes;
    if (cpu_time_s() > allowed_s * build_slowness) end_child(ChildExit::OutOfTime);
    if (memory_in_use() > model_limits::memory_bytes) end_child(ChildExit::OutOfMemory);
  }
}

/// The parent holds standard input open and writes nothing. However it ends, that closes.
[[noreturn]] void watch_parent() {
  char byte = 0;
  while (read(0, &byte, 1) < 0 && errno == EINTR) {
  }
  end_child(ChildExit::Orphaned);
}

void crash_quietly() {
#ifdef _WIN32
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
#else
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
#endif
}

}  // namespace

void confine() {
  crash_quietly();
  std::set_new_handler([] { end_child(ChildExit::OutOfMemory); });
  // What a library prints goes to standard error, and so stays out of the answer.
  const int output = dup(1);
  dup2(2, 1);
#ifdef _WIN32
  _setmode(output, _O_BINARY);
#endif
  to_parent = fdopen(output, "wb");
  if (!to_parent) end_child(ChildExit::Orphaned);
  std::thread(watch_parent).detach();
  std::thread(watch_limits).detach();
}

void allow_time_for(uint64_t bytes) { bytes_to_read += bytes; }

void enter(ChildStage stage) {
  std::fputc(static_cast<char>(stage), to_parent);
  std::fflush(to_parent);
}

void send_to_parent(std::string_view bytes) {
  if (!bytes.empty()) std::fwrite(bytes.data(), 1, bytes.size(), to_parent);
}

void finish_answer() {
  std::fflush(to_parent);
  end_child(ChildExit::Answered);
}

}  // namespace elbowroom::importing
