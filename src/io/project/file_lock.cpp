#include "io/project/file_lock.hpp"

#include <cerrno>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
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

Result<std::unique_ptr<FileLock>> FileLock::take(const std::filesystem::path& file) {
  const int handle = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  // Where the file system has no locks, an autosave that others can see is better than none.
  if (handle >= 0 && (flock(handle, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)) {
    return std::make_unique<FileLock>(file, handle);
  }
  const std::string cause = std::generic_category().message(errno);
  if (handle >= 0) close(handle);
  return fail_on(file, cause);
}

FileLock::~FileLock() {
  unlink(file_.c_str());
  close(static_cast<int>(handle_));
}

#endif

}  // namespace elbowroom
