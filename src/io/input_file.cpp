#include "io/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include "core/fail.hpp"
#include "io/output_file.hpp"
#include "io/text_file.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "warploom/device.hpp"

namespace warploom::io {
namespace {

constexpr std::int64_t expansion_always_allowed = std::int64_t{256} << 20;
constexpr std::int64_t most_expansion = 100;
constexpr std::int64_t input_block_bytes = 1 << 18;

std::int64_t half_of_memory() { return Device::cpu().info().memory_bytes / 2; }

std::string system_cause() { return std::generic_category().message(errno); }

struct KeptInput {
  std::weak_ptr<const std::string> bytes;
  std::int64_t limit = 0;
};

std::map<std::string, KeptInput>& kept_inputs() {
  thread_local std::map<std::string, KeptInput> kept;
  std::erase_if(kept, [](const auto& entry) { return entry.second.bytes.expired(); });
  return kept;
}

}  // namespace

InputFile::InputFile(std::string path, std::optional<std::int64_t> limit) : path_(std::move(path)) {
  if (limit && *limit < 0) warploom::fail("load: the expansion limit cannot be {}", *limit);
  if (const auto kept = kept_inputs().find(path_); kept != kept_inputs().end()) {
    memory_ = kept->second.bytes.lock();
    size_ = std::ssize(*memory_);
    limit_ = limit.value_or(kept->second.limit);
    return;
  }
  open();
  limit_ = limit.value_or(
      std::min(std::max(most_expansion * size_, expansion_always_allowed), half_of_memory()));
  // A .safetensors file starts with a length, which could be any bytes.
  if (start(3) == "\x1F\x8B\x08" && !lowercase(path_).ends_with(".safetensors"))
    keep(expand_gzip());
  if (memory_) kept_inputs()[path_] = {memory_, limit_};
}

InputFile::InputFile(std::string name, std::shared_ptr<const std::string> bytes)
    : path_(std::move(name)), memory_(std::move(bytes)), size_(std::ssize(*memory_)) {}

void InputFile::open() {
  if (path_ == "-") return keep(read_stream(STDIN_FILENO));
  // O_NONBLOCK keeps the opening of a named pipe from waiting for a writer.
  descriptor_ = Descriptor(path_, O_RDONLY | O_NONBLOCK);
  struct stat status = {};
  if (descriptor_ < 0 || ::fstat(descriptor_, &status) != 0) fail("cannot open: " + system_cause());
  if (S_ISDIR(status.st_mode)) fail("this is a folder, not a file");
  size_ = status.st_size;
  if (S_ISREG(status.st_mode)) return;
  if (!is_stream(path_)) fail("this is not a regular file; give a pipe as the standard input, '-'");
  keep(read_stream(descriptor_));
}

void InputFile::keep(std::string bytes) {
  size_ = std::ssize(bytes);
  memory_ = std::make_shared<const std::string>(std::move(bytes));
  descriptor_ = Descriptor();
}

std::string InputFile::read_stream(int stream) const {
  std::string bytes;
  std::vector<char> block(input_block_bytes);
  for (;;) {
    const ssize_t got = ::read(stream, block.data(), block.size());
    if (got == 0) return bytes;
    if (got > 0) {
      bytes.append(block.data(), got);
    } else if (errno == EAGAIN) {
      pollfd waited{.fd = stream, .events = POLLIN};
      ::poll(&waited, 1, -1);
    } else if (errno != EINTR) {
      fail("cannot read: " + system_cause());
    }
    // Growing takes as much again.
    if (std::ssize(bytes) > half_of_memory() / 2) {
      fail(fmt::format("the stream is over {} bytes, a quarter of the memory; read it from a file",
                       half_of_memory() / 2));
    }
    runtime::check_interrupt();
  }
}

std::string InputFile::expand_gzip() const {
  z_stream stream = {};
  constexpr int gzip_window_bits = 16 + MAX_WBITS;
  if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
  std::vector<Bytef> input(input_block_bytes);
  std::vector<char> output(input_block_bytes);
  std::string bytes;
  std::int64_t taken = 0;
  for (int status = Z_OK;;) {
    if (stream.avail_in == 0) {
      stream.avail_in = std::min(input_block_bytes, size_ - taken);
      stream.next_in = input.data();
      read(taken, input.data(), stream.avail_in);
      taken += stream.avail_in;
    }
    // Members follow each other, as bgzip and cat leave them, and zeros may pad the last.
    if (status == Z_STREAM_END) {
      if (stream.avail_in == 0) return bytes;
      if (*stream.next_in == 0) {
        ++stream.next_in;
        --stream.avail_in;
        continue;
      }
      inflateReset(&stream);
    }
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = output.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) fail("the gzip file is cut short");
    if (status != Z_OK && status != Z_STREAM_END) {
      fail(fmt::format("the gzip file is damaged: {}", stream.msg ? stream.msg : zError(status)));
    }
    const std::size_t made = output.size() - stream.avail_out;
    check_expansion(bytes.size() + made);
    bytes.append(output.data(), made);
    runtime::check_interrupt();
  }
}

void InputFile::check_expansion(std::uint64_t bytes) const {
  if (std::cmp_less_equal(bytes, limit_)) return;
  fail(fmt::format(
      "the file expands to more than the limit of {} bytes; if you trust it, raise the option "
      "expansion_limit",
      limit_));
}

std::string InputFile::start(std::int64_t count) const {
  std::string bytes(std::min(size_, count), '\0');
  read(0, bytes.data(), bytes.size());
  return bytes;
}

void InputFile::read(std::int64_t offset, void* destination, std::size_t count) const {
  auto* next = static_cast<char*>(destination);
  while (count > 0) {
    const ssize_t got =
        memory_ ? static_cast<ssize_t>(memory_->copy(next, count, std::min(offset, size_)))
                : ::pread(descriptor_, next, count, offset);
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail("cannot read: " + system_cause());
    if (got == 0) fail(fmt::format("the file is cut short at byte {}", offset));
    next += got;
    offset += got;
    count -= static_cast<std::size_t>(got);
  }
}

void InputFile::fail(std::string_view cause) const {
  throw FileError(fmt::format("{}: {}", path_, cause));
}

}  // namespace warploom::io
