#include "warploom/io.hpp"

#include <ostream>

#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "io/archive.hpp"
#include "io/csv_file.hpp"
#include "io/matrix_market.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"
#include "io/sparse_files.hpp"
#include "io/text_file.hpp"
#include "io/text_writer.hpp"
#include "runtime/capture.hpp"

namespace warploom {
namespace {

/// `archive` is the source's, or null.
Array load_one(const io::Source& source, const io::Archive* archive, const Device& device,
               const LoadOptions& options) {
  const io::InputFile& file = source.file;
  if (source.format == io::Format::npy) return io::load_npy(file, device, options);
  if (source.format == io::Format::matrix_market)
    return io::load_matrix_market(file.path(), device, options);
  if (archive == nullptr)
    return io::CsvFile(file.path(), options, io::CsvUse::matrix).matrix(device);
  if (source.member) return archive->load(*source.member, device, options);
  if (!archive->sparse_format().empty()) {
    const SparseEntries entries = io::load_scipy_entries(*archive, options);
    io::require_loadable(file.path(), device, entries.values.dtype());
    return io::dense_of_entries(file, entries).to(device);
  }
  if (archive->names().size() != 1) {
    file.fail(fmt::format("it has {}; name one, as in {}:NAME", archive->listing(), file.path()));
  }
  return archive->load(archive->names()[0], device, options);
}

void save_text(const std::string& path, const Array& x, io::Format format) {
  if (x.ndim() > 2) {
    fail<FileError>("{}: text holds at most two axes, and the shape is {}; save it as .npy", path,
                    format_shape(x.shape()));
  }
  io::OutputFile file(path);
  const auto sink = [&file](std::string_view text) { file.write(text); };
  if (format == io::Format::matrix_market) {
    io::write_matrix_market(x, sink);
  } else {
    io::write_rows(x, format == io::Format::tsv ? '\t' : ',', sink);
  }
  file.commit();
}

}  // namespace

Array load(const std::string& path, const Device& device, const LoadOptions& options) {
  runtime::refuse_while_recording("reading a file");
  const io::Source source(path, options.expansion_limit);
  return load_one(source, io::open_archive(source).get(), device, options);
}

NamedArrays load_arrays(const std::string& path, const Device& device, const LoadOptions& options) {
  runtime::refuse_while_recording("reading a file");
  const io::Source source(path, options.expansion_limit);
  const std::unique_ptr<io::Archive> archive = io::open_archive(source);
  if (!archive || source.member || !archive->sparse_format().empty()) {
    return {{"", load_one(source, archive.get(), device, options)}};
  }
  NamedArrays arrays;
  for (const std::string& name : archive->names())
    arrays.emplace(name, archive->load(name, device, options));
  return arrays;
}

void save(const std::string& path, const Array& x) { save(path, x, {}); }

void save(const std::string& path, const Array& x, const SaveOptions& options) {
  runtime::refuse_while_recording("writing a file");
  const io::Format format = io::output_format(path, options.format);
  if (io::is_archive(format)) return save_arrays(path, {{"arr_0", x}}, options);
  io::require_no_compression(path, options);
  format == io::Format::npy ? io::save_npy(path, x) : save_text(path, x, format);
}

void save_arrays(const std::string& path, const NamedArrays& arrays, const SaveOptions& options) {
  runtime::refuse_while_recording("writing a file");
  const io::Format format = io::output_format(path, options.format, io::Format::npz);
  if (!io::is_archive(format)) fail<FileError>("{}: named arrays need .npz or .safetensors", path);
  for (const auto& [name, x] : arrays) {
    if (name.empty() || name.find('\0') != std::string::npos || !io::is_utf8(name))
      fail("save: the name {} is empty, or is not UTF-8 text", io::excerpt(name));
  }
  if (format == io::Format::npz) return io::save_npz(path, arrays, options.compress);
  io::require_no_compression(path, options);
  io::save_safetensors(path, arrays);
}

void write_text(std::ostream& stream, const Array& x) {
  io::write_rows(x, ' ', [&](std::string_view text) {
    stream.write(text.data(), static_cast<std::streamsize>(text.size()));
  });
}

SparseEntries load_sparse(const std::string& path, const LoadOptions& options) {
  const io::Source source(path, options.expansion_limit);
  if (!io::holds_entries(source)) {
    fail<FileError>(
        "{}: sparse entries are read from Matrix Market (.mtx) files and SciPy's .npz only", path);
  }
  return source.format == io::Format::npz
             ? io::load_scipy_entries(*io::open_npz(source.file), options)
             : io::load_matrix_market_entries(path, options);
}

Table::Table(const std::string& path, const LoadOptions& options) {
  const auto require_text = [&](io::Format format) {
    if (format != io::Format::csv && format != io::Format::tsv)
      fail<FileError>("{}: a table must be a .csv file", path);
  };
  require_text(io::named_format(path).value_or(io::Format::csv));
  const io::Source source(path, options.expansion_limit);
  require_text(source.format);
  file_ = std::make_shared<const io::CsvFile>(path, options, io::CsvUse::table);
}

const std::vector<std::string>& Table::names() const noexcept { return file_->names(); }

Array Table::column(const std::string& name, const Device& device,
                    const LoadOptions& options) const {
  return file_->column(name, device, options);
}

}  // namespace warploom
