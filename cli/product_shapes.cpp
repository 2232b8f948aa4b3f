#include "product_shapes.hpp"

#include <algorithm>
#include <charconv>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "gemm/tune/trial.hpp"
#include "generated/gemm_shapes.hpp"
#include "io/csv_rows.hpp"

namespace warploom::cli {
namespace {

std::vector<std::string> split_at(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

/// The values of an option that may be repeated, or given as a list with commas.
std::vector<std::string> listed_values(const Arguments& arguments, const std::string& name) {
  std::vector<std::string> values;
  for (const std::string& list : arguments.list(name)) {
    for (const std::string& value : split_at(list, ',')) values.emplace_back(io::trim(value));
  }
  return values;
}

/// A positive whole number, as a spreadsheet may write it too ("16.0", "1E+06"); else 0.
Index parse_extent(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool usable =
      error == std::errc() && end == text.data() + text.size() && value >= 1 && value < 0x1p53;
  // "1.000" may be a thousand.
  const bool grouped = text.size() > 4 && text[text.size() - 4] == '.' &&
                       text.find_first_of("eE") == std::string_view::npos;
  return usable && !grouped && value == static_cast<double>(static_cast<Index>(value))
             ? static_cast<Index>(value)
             : 0;
}

ProductShape parse_shape(const std::string& text) {
  const std::vector<std::string> halves = split_at(io::lowercase(text), ':');
  std::vector<std::string> sizes = split_at(halves[0], 'x');
  if (sizes.size() == 1) sizes.resize(3, halves[0]);
  if (sizes.size() == 3) sizes.insert(sizes.begin(), "1");
  const std::string letters = halves.size() > 1 ? halves[1] : "nn";
  if (halves.size() > 2 || sizes.size() != 4 || letters.size() != 2 ||
      letters.find_first_not_of("nt") != std::string::npos ||
      !std::ranges::all_of(sizes, parse_extent)) {
    fail("--shape: {} is not a shape such as 1024, 64x4096x512:NT or 1000x8x8x8",
         io::excerpt(text));
  }
  return {parse_extent(sizes[0]), parse_extent(sizes[1]), parse_extent(sizes[2]),
          parse_extent(sizes[3]), letters[0] == 't',      letters[1] == 't'};
}

/// "Trans A" and "transA" are both "trans_a".
std::string shape_column_name(std::string_view cell) {
  std::string name = io::lowercase(cell);
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
  return name == "transa" ? "trans_a" : name == "transb" ? "trans_b" : name;
}

/// Moves past the first row that names the columns m, n and k, and gives its names and separator.
std::pair<std::vector<std::string>, char> find_shape_header(io::TextCursor& cursor,
                                                            const std::string& path) {
  for (const char separator : {',', ';', '\t', ' '}) {
    io::TextCursor search = cursor;
    for (io::CsvRow row; io::next_csv_row(search, {separator}, row);) {
      std::vector<std::string> names(row.cells.size());
      std::ranges::transform(row.cells, names.begin(), shape_column_name);
      const auto has = [&](const char* name) { return std::ranges::count(names, name) == 1; };
      if (!has("m") || !has("n") || !has("k")) continue;
      // A misspelt column would silently take its default.
      for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view known[] = {"",  "group", "batch",   "m",
                                          "n", "k",     "trans_a", "trans_b"};
        if (std::ranges::count(known, names[i]) > 0) continue;
        fail<FileError>(
            "{}: line {}: the column {} is none of group, batch, m, n, k, trans_a, trans_b", path,
            row.line, io::excerpt(row.cells[i]));
      }
      cursor = search;
      return {names, separator};
    }
  }
  fail<FileError>("{}: no line names the columns m, n and k", path);
}

std::vector<GroupedShape> parse_shape_table(io::TextCursor cursor, const std::string& path) {
  const auto header = find_shape_header(cursor, path);
  const std::vector<std::string>& names = header.first;
  std::vector<GroupedShape> shapes;
  for (io::CsvRow row; io::next_csv_row(cursor, {header.second}, row);) {
    if (row.is_comment || row.filled() == 0) continue;
    const auto cell = [&](const char* name, std::string_view fallback) {
      const auto column = std::ranges::find(names, name);
      return column == names.end() ? fallback : row.cell(column - names.begin());
    };
    const auto refuse = [&](const char* name, const char* wanted) {
      fail<FileError>("{}: line {}: {} is {}, but must be {}", path, row.line, name,
                      io::excerpt(cell(name, "")), wanted);
    };
    const auto extent = [&](const char* name) {
      const Index value = parse_extent(cell(name, "1"));
      if (value == 0) refuse(name, "a positive whole number");
      return value;
    };
    const auto transposed = [&](const char* name) {
      const std::string letter = io::lowercase(cell(name, "n"));
      if (letter != "n" && letter != "t") refuse(name, "N or T");
      return letter == "t";
    };
    if (row.filled() > names.size())
      fail<FileError>("{}: line {}: there are more cells than the header has", path, row.line);
    shapes.push_back({std::string(cell("group", "given")),
                      {extent("batch"), extent("m"), extent("n"), extent("k"),
                       transposed("trans_a"), transposed("trans_b")}});
  }
  if (shapes.empty()) fail<FileError>("{}: there is no shape below the header", path);
  return shapes;
}

}  // namespace

std::vector<Option> product_options(const std::vector<Option>& more) {
  std::vector<Option> options = {
      {.name = "--shape",
       .help = "N, MxNxK or BATCHxMxNxK, then :NT, :TN or :TT to transpose; may be a list",
       .value = "SHAPE",
       .repeated = true},
      {.name = "--shapes",
       .help = "A CSV file with the columns m, n, k and any of group, batch, trans_a, trans_b",
       .value = "FILE"},
      {.name = "--seed",
       .help = "Draw shapes in the groups large, square, mid, ragged, rows, tall, tiny, batches",
       .value = "N"},
      {.name = "--count",
       .help = "How many shapes --seed draws in each group",
       .value = "N",
       .fallback = "16"},
      {.name = "--group",
       .help = "Only these groups of the shapes",
       .value = "NAME,...",
       .repeated = true},
      {.name = "--dtype",
       .help = "Any of f16, bf16, f32, f64, c64, c128 (default: f32)",
       .value = "T,...",
       .repeated = true},
      {.name = "--precision",
       .help = "How f32 and c64 may be computed",
       .value = "P",
       .fallback = "full",
       .choices = {"full", "strict", "fast"}}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

std::vector<GroupedShape> chosen_shapes(const Arguments& arguments,
                                        std::vector<GroupedShape> fallback) {
  std::vector<GroupedShape> shapes;
  if (arguments.has("--shapes")) {
    const io::TextFile file(arguments.text("--shapes"));
    shapes = parse_shape_table(file.start(), arguments.text("--shapes"));
  }
  for (const std::string& text : listed_values(arguments, "--shape"))
    shapes.push_back({"given", parse_shape(text)});
  if (arguments.has("--seed")) {
    const std::int64_t count = arguments.integer("--count");
    if (count < 1 || count > 10000) fail("--count: {} is not between 1 and 10000", count);
    std::ranges::move(product::drawn_shapes(arguments.integer("--seed"), static_cast<int>(count)),
                      std::back_inserter(shapes));
  }
  if (shapes.empty()) shapes = std::move(fallback);
  for (const GroupedShape& each : shapes) product::check_shape("shape", each.shape);

  const std::vector<std::string> groups = listed_values(arguments, "--group");
  for (const std::string& group : groups) {
    if (std::ranges::count(shapes, group, &GroupedShape::group) == 0)
      fail("--group: no shape is in a group {}", io::excerpt(group));
  }
  std::erase_if(shapes, [&](const GroupedShape& each) {
    return !groups.empty() && std::ranges::count(groups, each.group) == 0;
  });
  return shapes;
}

std::vector<DType> chosen_dtypes(const Arguments& arguments) {
  std::vector<DType> dtypes;
  for (const std::string& name : listed_values(arguments, "--dtype")) {
    dtypes.push_back(parse_dtype(name));
    if (!is_floating(dtypes.back())) fail<DTypeError>("--dtype: {} is not a floating dtype", name);
    if (is_float8(dtypes.back()))
      fail<DTypeError>("--dtype: products do not take {}; use f16, bf16 or f32", name);
  }
  return dtypes.empty() ? std::vector{DType::f32} : dtypes;
}

std::vector<GroupedShape> built_in_shapes() {
  return parse_shape_table({.rest = gemm_shapes_text}, "gemm_shapes.csv");
}

}  // namespace warploom::cli
