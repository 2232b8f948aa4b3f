#include "loading.hpp"

#include <cstdio>

#include "core/fail.hpp"

namespace warploom::cli {
namespace {

Option yes_or_no_option(const char* name, const char* help) {
  return {.name = name, .help = help, .value = "ANSWER", .choices = {"yes", "no"}};
}

std::optional<std::string> given_text(const Arguments& arguments, const std::string& name) {
  return arguments.has(name) ? std::optional(arguments.text(name)) : std::nullopt;
}

std::optional<bool> given_answer(const Arguments& arguments, const std::string& name) {
  return arguments.has(name) ? std::optional(arguments.text(name) == "yes") : std::nullopt;
}

std::optional<char> given_character(const Arguments& arguments, const std::string& name) {
  if (!arguments.has(name)) return std::nullopt;
  const std::string text = arguments.text(name);
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text.size() != 1) fail("{} takes one ASCII character, not '{}'", name, text);
  return text[0];
}

}  // namespace

std::vector<Option> with_csv_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {yes_or_no_option("--header", "CSV: whether the first row names the columns"),
       yes_or_no_option("--row-labels", "CSV: whether the first column is labels, to leave out"),
       {.name = "--separator", .help = "CSV: a character, tab or space", .value = "C"},
       {.name = "--decimal", .help = "CSV: the decimal mark, '.' or ','", .value = "C"},
       {.name = "--comment",
        .help = "CSV: what a comment line starts with, or none (default: #)",
        .value = "TEXT"},
       {.name = "--encoding",
        .help = "CSV: such as windows-1252 (default: UTF-8)",
        .value = "NAME"},
       {.name = "--skip-lines", .help = "CSV: the lines above the table", .value = "N"},
       yes_or_no_option("--keep-empty", "CSV: whether a row of empty cells is missing values"),
       {.name = "--expansion-limit",
        .help = "What a .gz or .npz file may expand to (default: 100 times its size, or 256 MiB)",
        .value = "BYTES"}});
  return options;
}

HeldInputs hold_inputs(const std::vector<std::string>& paths, const LoadOptions& options) {
  HeldInputs held;
  for (const std::string& path : paths) {
    if (io::is_read_into_memory(path)) held.emplace_back(path, options.expansion_limit);
  }
  return held;
}

LoadOptions chosen_load_options(const Arguments& arguments) {
  const std::optional<std::string> comment = given_text(arguments, "--comment");
  return {
      .dtype = arguments.dtype(),
      .csv = {.header = given_answer(arguments, "--header"),
              .separator = given_character(arguments, "--separator"),
              .decimal = given_character(arguments, "--decimal"),
              .comment = comment == "none" ? "" : comment,
              .row_labels = given_answer(arguments, "--row-labels"),
              .encoding = given_text(arguments, "--encoding"),
              .skip_lines = arguments.has("--skip-lines") ? arguments.integer("--skip-lines") : 0,
              .keep_empty = given_answer(arguments, "--keep-empty")},
      .on_note =
          [](const std::string& note) {
            std::fprintf(stderr, "warploom: note: %s\n", note.c_str());
          },
      .expansion_limit = arguments.has("--expansion-limit")
                             ? std::optional<std::int64_t>(arguments.integer("--expansion-limit"))
                             : std::nullopt};
}

}  // namespace warploom::cli
