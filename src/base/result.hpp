#pragma once

#include <expected>
#include <format>
#include <string>
#include <utility>

namespace elbowroom {

/// Something that a user can cause, worded for them.
struct Error {
  std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;

template <class... Args>
std::unexpected<Error> fail(std::format_string<Args...> format, Args&&... args) {
  return std::unexpected(Error{std::format(format, std::forward<Args>(args)...)});
}

/// Passes the error of a failed result on as another type of result.
template <class T>
std::unexpected<Error> fail(const Result<T>& failed) {
  return std::unexpected(failed.error());
}

}  // namespace elbowroom
