#include <exception>
#include <new>

#ifdef _WIN32
#include <windows.h>
#endif

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "io/import/isolation.hpp"

int main(int argc, char** argv) {
  using namespace elbowroom::cli;
#ifdef _WIN32
  SetConsoleOutputCP(CP_UTF8);
#endif
  try {
    elbowroom::serve_import_if_asked(argc, argv);
    return static_cast<int>(run(argc, argv));
  } catch (const std::bad_alloc&) {
    print_error("there is not enough memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return static_cast<int>(Exit::Failed);
}
