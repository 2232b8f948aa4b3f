// Reading and writing files.
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>

#include "binding.hpp"
#include "warploom/io.hpp"

namespace warploom::python {

void bind_files(nb::module_& module) {
  // The notes come back with the array, since no Python code can run without the GIL.
  define(module, "load",
         [](const std::string& path, std::optional<DType> dtype, const Device& device,
            std::optional<bool> header, std::optional<char> separator, std::optional<char> decimal,
            const std::optional<std::string>& comment, std::optional<bool> row_labels,
            const std::optional<std::string>& encoding, std::int64_t skip_lines,
            std::optional<bool> keep_empty, std::optional<std::int64_t> expansion_limit) {
           std::vector<std::string> notes;
           const NamedArrays arrays =
               load_arrays(path, device,
                           {.dtype = dtype,
                            .csv = {header, separator, decimal, comment, row_labels, encoding,
                                    skip_lines, keep_empty},
                            .on_note = [&](const std::string& note) { notes.push_back(note); },
                            .expansion_limit = expansion_limit});
           return std::pair(arrays, notes);
         });
  using Format = const std::optional<std::string>&;
  define(module, "save", [](const std::string& path, const Array& x, Format format, bool compress) {
    save(path, x, {format, compress});
  });
  define(module, "save_arrays",
         [](const std::string& path, const NamedArrays& arrays, Format format, bool compress) {
           save_arrays(path, arrays, {format, compress});
         });
}

}  // namespace warploom::python
