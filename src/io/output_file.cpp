#include "io/output_file.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <utility>

namespace warploom::io {
namespace {

/// N, for a path that leads to /proc/PID/fd/N.
std::optional<int> descriptor_named_by(const std::string& path) {
  const std::string folder = folder_of(path);
  const char* const end = path.data() + path.size();
  int number = 0;
  const std::from_chars_result parsed = std::from_chars(path.data() + folder.size(), end, number);
  struct statfs system = {};
  if (parsed.ec != std::errc() || parsed.ptr != end ||
      ::statfs((folder + ".").c_str(), &system) != 0 || system.f_type != PROC_SUPER_MAGIC) {
    return std::nullopt;
  }
  return number;
}

/// Unlike realpath, this also follows a link whose target does not exist yet, and it stops at one
/// that stands for a descriptor.
std::string follow_links(std::string path) {
  constexpr int most_links = 40;
  std::array<char, PATH_MAX> buffer{};
  for (int depth = 0; depth < most_links && !descriptor_named_by(path); ++depth) {
    const ssize_t length = ::readlink(path.c_str(), buffer.data(), buffer.size());
    if (length <= 0) {
      break;
    }
    path = buffer[0] == '/' ? std::string() : folder_of(path);
    path.append(buffer.data(), static_cast<std::size_t>(length));
  }
  return path;
}

/// A descriptor of this process is shared, so that its other writers go on after these bytes.
Descriptor open_in_place(const std::string& target) {
  const std::optional<int> number = descriptor_named_by(target);
  struct stat named = {};
  struct stat own = {};
  if (number && ::stat(target.c_str(), &named) == 0 && ::fstat(*number, &own) == 0 &&
      named.st_dev == own.st_dev && named.st_ino == own.st_ino &&
      (S_ISREG(own.st_mode) || S_ISSOCK(own.st_mode))) {
    if ((::fcntl(*number, F_GETFL) & O_ACCMODE) != O_RDONLY) {
      return Descriptor(::fcntl(*number, F_DUPFD_CLOEXEC, 0));
    }
    errno = EBADF;
    return Descriptor();
  }
  return {target, O_WRONLY | (number ? O_APPEND : 0)};
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_ == "-") {
    in_place_ = Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    if (in_place_ < 0) fail_to_write(path_);
    return;
  }
  const std::string target = follow_links(path_);
  if (is_written_in_place(target)) {
    in_place_ = open_in_place(target);
    if (in_place_ < 0) fail_to_write(path_);
    return;
  }
  struct stat old = {};
  const bool exists = ::stat(target.c_str(), &old) == 0;
  if (exists ? ::access(target.c_str(), W_OK) != 0 : errno != ENOENT) fail_to_write(path_);
  replacement_.emplace(target, path_);
  if (exists) ::fchmod(replacement_->descriptor(), old.st_mode & ACCESSPERMS);
}

void OutputFile::write(std::string_view bytes) {
  if (replacement_) return replacement_->write(bytes);
  if (!in_place_.write(bytes)) fail_to_write(path_);
}

void OutputFile::commit() {
  if (replacement_) replacement_->commit();
}

bool is_stream(const std::string& path) {
  return path == "-" || descriptor_named_by(follow_links(path));
}

bool is_written_in_place(const std::string& path) {
  struct stat status = {};
  return (::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) || is_stream(path);
}

void check_writable(const std::string& path) {
  struct stat status = {};
  // Opening and closing a pipe would end its reader's input.
  if (::stat(path.c_str(), &status) != 0 || !S_ISFIFO(status.st_mode)) {
    const OutputFile trial(path);
  }
}

}  // namespace warploom::io
