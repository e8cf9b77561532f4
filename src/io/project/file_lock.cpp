#include "io/project/file_lock.hpp"

#include <cerrno>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "io/files.hpp"

namespace elbowroom {

#ifdef _WIN32

Result<std::unique_ptr<FileLock>> FileLock::take(const std::filesystem::path& file) {
  const HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, /*dwShareMode=*/0, nullptr,
                                    OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    return fail_on(file, std::system_category().message(static_cast<int>(GetLastError())));
  }
  return std::make_unique<FileLock>(file, reinterpret_cast<intptr_t>(handle));
}

FileLock::~FileLock() { CloseHandle(reinterpret_cast<HANDLE>(handle_)); }

#else

namespace {

/// The last holder may have removed the file after it was opened here, and a lock on that would
/// keep nobody out.
bool is_still_named(int handle, const std::filesystem::path& file) {
  struct stat opened{};
  struct stat named{};
  return fstat(handle, &opened) == 0 && stat(file.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

Result<std::unique_ptr<FileLock>> FileLock::take(const std::filesystem::path& file) {
  const int handle = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (handle < 0) return fail_on(file, std::generic_category().message(errno));
  // Where the file system has no locks, an autosave that others can see is better than none.
  if ((flock(handle, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
      is_still_named(handle, file)) {
    return std::make_unique<FileLock>(file, handle);
  }
  close(handle);
  return fail_on(file, tr("another editor holds it"));
}

FileLock::~FileLock() {
  unlink(file_.c_str());
  close(static_cast<int>(handle_));
}

#endif

Result<std::unique_ptr<FileLock>> FileLock::wait_for(const std::filesystem::path& file,
                                                     std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  // A failure that leaves no file is no other holder's doing, unless that one has just let go.
  for (int without_file = 0;;) {
    Result<std::unique_ptr<FileLock>> lock = take(file);
    std::error_code ignored;
    without_file = lock || exists(file, ignored) ? 0 : without_file + 1;
    if (lock || without_file == 20 || std::chrono::steady_clock::now() > deadline) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace elbowroom
