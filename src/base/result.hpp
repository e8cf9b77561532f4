#pragma once

#include <expected>
#include <format>
#include <string>
#include <utility>

#include "base/language.hpp"

namespace elbowroom {

/// Something that a user can cause, worded for them in their language.
struct Error {
  std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;

template <class... Args>
std::unexpected<Error> fail(std::format_string<Args...> format, Args&&... args) {
  return std::unexpected(Error{format_translated(format.get(), std::make_format_args(args...))});
}

/// Passes the error of a failed result on as another type of result.
template <class T>
std::unexpected<Error> fail(const Result<T>& failed) {
  return std::unexpected(failed.error());
}

}  // namespace elbowroom
