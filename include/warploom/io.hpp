#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "warploom/array.hpp"

// A file that is missing, broken or ambiguous throws FileError, with the path, the line and the
// cause. The path "-" is the standard input or output.

namespace warploom {

namespace io {
class CsvFile;
}

/// How to read a CSV file. What is left unset is found from the file. Other formats ignore them.
struct CsvOptions {
  /// True: the first row that is no comment names the columns. False: every row is values.
  std::optional<bool> header = {};
  /// A space stands for any run of spaces and tabs.
  std::optional<char> separator = {};
  /// '.' or ','. The other one may then group thousands.
  std::optional<char> decimal = {};
  /// What a comment line starts with: "#" if unset. If it is empty, no line is a comment.
  std::optional<std::string> comment = {};
  /// Whether the first column holds labels, which `load` leaves out. The header need not name it.
  std::optional<bool> row_labels = {};
  /// A name that iconv knows, such as "windows-1252". By default UTF-8, or UTF-16 with its mark.
  std::optional<std::string> encoding = {};
  /// The lines at the top that are not part of the table.
  std::int64_t skip_lines = 0;
  /// Whether a row of empty cells is missing values, and is not left out. Without a header, the
  /// same holds for empty columns at the sides.
  std::optional<bool> keep_empty = {};

  bool operator==(const CsvOptions&) const = default;
};

struct LoadOptions {
  /// By default a binary file's own, and for text f64, or c128 if it is complex. A value that an
  /// integer dtype cannot hold exactly is an error, and so is a real dtype for a complex value.
  std::optional<DType> dtype = {};
  CsvOptions csv = {};
  /// Called where a file can be read in two ways and no option decides. The note has the path, the
  /// lines, how they were read, and the option. If it throws, so does the reading.
  std::function<void(const std::string& note)> on_note = {};
  /// The most bytes that a .gz or .npz file may expand to. By default 100 times its size, but at
  /// least 256 MiB and at most half of the machine's memory.
  std::optional<std::int64_t> expansion_limit = {};
};

/// Reads a .npy, Matrix Market (.mtx) or CSV file, by its extension, which ".gz" may follow. Text
/// gives two axes. An array in a .npz or .safetensors file is "FILE:NAME", or "FILE" if it is the
/// only one. A sparse matrix, from Matrix Market or SciPy's .npz, becomes dense.
WARPLOOM_API Array load(const std::string& path, const Device& device,
                        const LoadOptions& options = {});

using NamedArrays = std::map<std::string, Array>;

/// Every array in a .npz or .safetensors file. Whatever else `load` reads gets the empty name.
WARPLOOM_API NamedArrays load_arrays(const std::string& path, const Device& device,
                                     const LoadOptions& options = {});

struct SaveOptions {
  /// An extension without its dot, in place of the path's. A stream is by default "npy", or "npz"
  /// for several arrays.
  std::optional<std::string> format = {};
  bool compress = false;  ///< for .npz only
};

/// Writes `x` in the format that the extension names; in an archive its name is "arr_0". Text holds
/// at most two axes, and reads back exactly. Only .safetensors has bf16 and the 8-bit floats, which
/// .npy and .npz hold as f32. After a failure, a file that was there is unchanged.
WARPLOOM_API void save(const std::string& path, const Array& x);
WARPLOOM_API void save(const std::string& path, const Array& x, const SaveOptions& options);

/// Writes a .npz or .safetensors file.
WARPLOOM_API void save_arrays(const std::string& path, const NamedArrays& arrays,
                              const SaveOptions& options = {});

/// Writes every element of `x`, with the fewest digits that read back exactly: a line for each row,
/// or for each element of a vector, and a blank line between the matrices of a batch. A failure to
/// write shows in the state of `stream`.
WARPLOOM_API void write_text(std::ostream& stream, const Array& x);

/// A matrix as a list of entries on the CPU, sorted by row and then column, each place once.
struct SparseEntries {
  std::int64_t rows;
  std::int64_t columns;
  Array row;     ///< i64, from 0
  Array column;  ///< i64, from 0
  Array values;
};

/// Reads a Matrix Market file or SciPy's sparse .npz without making it dense. A symmetric file
/// gives both triangles, and a file in array format gives every element.
WARPLOOM_API SparseEntries load_sparse(const std::string& path, const LoadOptions& options = {});

/// A CSV file whose header names its columns. Only the columns that are asked for must be numbers.
class WARPLOOM_API Table {
 public:
  /// Gives its notes here. `options.dtype` is the default for its columns.
  explicit Table(const std::string& path, const LoadOptions& options = {});

  const std::vector<std::string>& names() const noexcept;
  /// One column, with one axis. Throws FileError unless exactly one column has that name, and
  /// ValueError for CSV options that the constructor did not get.
  Array column(const std::string& name, const Device& device,
               const LoadOptions& options = {}) const;

 private:
  std::shared_ptr<const io::CsvFile> file_;
};

}  // namespace warploom
