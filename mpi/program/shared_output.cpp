#include "shared_output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <optional>
#include <vector>

#include "core/descriptor.hpp"
#include "core/function_ref.hpp"
#include "io/format.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"
#include "output.hpp"
#include "runs.hpp"
#include "warploom/manipulation.hpp"
#include "world.hpp"

namespace warploom::cli {
namespace {

/// A file of which other ranks write other parts.
class SharedFile {
 public:
  /// Errors speak of `name`.
  SharedFile(const std::string& path, std::string name)
      : name_(std::move(name)), descriptor_(path, O_WRONLY) {
    if (descriptor_ < 0) fail_to_write(name_);
  }

  void write(Index offset, std::string_view bytes) const {
    if (bytes.empty()) return;
    // Without a lock, an NFS client may write back whole pages, over its neighbours' bytes. File
    // systems that refuse locks, as Lustre can, keep their clients coherent themselves.
    struct flock range = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = std::ssize(bytes)};
    ::fcntl(descriptor_, F_SETLKW, &range);
    if (::lseek(descriptor_, offset, SEEK_SET) < 0 || !descriptor_.write(bytes))
      fail_to_write(name_);
    range.l_type = F_UNLCK;
    ::fcntl(descriptor_, F_SETLK, &range);
  }

  void sync() const {
    if (::fdatasync(descriptor_) != 0) fail_to_write(name_);
  }

 private:
  std::string name_;
  Descriptor descriptor_;
};

/// Collective: rank 0's answer.
bool first_rank_finds(const mpi::Context& context, FunctionRef<bool()> question) {
  bool answer = false;
  on_first_rank(context, [&] { answer = question(); });
  return mpi::broadcast_text(context, answer ? "yes" : "", 0) == "yes";
}

void write_box(const SharedFile& file, Index data_offset, const SpreadResult& result,
               const mpi::Box& box) {
  const DType saved = io::npy_dtype(result.dtype);
  const auto item = static_cast<Index>(item_size(saved));
  std::vector<char> bytes;
  for (const mpi::Box& slab : mpi::slabs_of(mpi::shape_of(box), mpi::slab_bytes / item)) {
    const Array part = mpi::view_of(result.local, slab);
    bytes.resize(part.size() * item);
    (part.dtype() == result.dtype ? part : astype(part, result.dtype)).copy_to(bytes.data(), saved);
    const char* next = bytes.data();
    for_each_run(result.shape, box, slab, [&](Index first, Index count) {
      file.write(data_offset + first * item, {next, next + count * item});
      next += count * item;
    });
  }
}

/// Collective: rank 0 writes `header` to a temporary file, every rank writes its own part of the
/// rest, and only if all succeed does the file take the place of `path`.
void write_together(const mpi::Context& context, const std::string& path, const std::string& header,
                    FunctionRef<void(const SharedFile&)> write_part) {
  std::optional<io::OutputFile> output;
  on_first_rank(context, [&] {
    output.emplace(path);
    output->write(header);
  });
  const std::string temporary =
      mpi::broadcast_text(context, output ? output->temporary_path() : "", 0);
  context.together([&] {
    const SharedFile file(temporary, path);
    write_part(file);
    file.sync();
  });
  on_first_rank(context, [&] { output->commit(); });
}

}  // namespace

void write_in_rank_order(const mpi::Context& context, const std::string& path,
                         const std::string& header, const std::string& text) {
  if (first_rank_finds(context, [&] { return io::is_written_in_place(path); })) {
    std::optional<io::OutputFile> output;
    on_first_rank(context, [&] {
      std::fflush(stdout);  // the text may go there too
      output.emplace(path).write(header);
    });
    for (int rank = 0; rank < context.size(); ++rank) {
      const std::string part = mpi::broadcast_text(context, text, rank);
      on_first_rank(context, [&] { output->write(part); });
    }
    return;
  }
  const Index size = std::ssize(text);
  Index end = 0;
  mpi::check(MPI_Scan(&size, &end, 1, MPI_INT64_T, MPI_SUM, mpi::communicator_of(context)),
             "placing each rank's text");
  write_together(context, path, header, [&](const SharedFile& file) {
    file.write(std::ssize(header) + end - size, text);
  });
}

void emit_together(const mpi::Context& context, const Arguments& arguments,
                   const SpreadResult& result) {
  const std::string path = arguments.text("--output");
  const auto is_npy_file = [&] {
    return arguments.has("--output") && io::output_format(path, {}) == io::Format::npy &&
           !io::is_written_in_place(path);
  };
  if (first_rank_finds(context, is_npy_file)) {
    const std::string header =
        io::format_npy_header(result.saved_shape, io::npy_dtype(result.dtype));
    write_together(context, path, header, [&](const SharedFile& file) {
      write_box(file, std::ssize(header), result, result.layout(context.rank()));
    });
    return;
  }
  const Array whole = mpi::redistribute(context, result.local, result.layout,
                                        mpi::on_root(result.shape, 0), result.dtype);
  on_first_rank(context, [&] { emit(arguments, reshape(whole, result.saved_shape)); });
}

}  // namespace warploom::cli
