#include "functions/declaration.hpp"

#include <algorithm>
#include <charconv>

namespace warploom::by_name {
namespace {

using Passing = FunctionParameter::Passing;

class DeclarationParser {
 public:
  explicit DeclarationParser(std::string_view text) : text_(text), rest_(text) {}

  FunctionSignature parse(std::vector<Types> types) {
    FunctionSignature signature{.name = word(), .declaration = std::string(text_)};
    Passing passing = Passing::either_way;
    bracketed([&] {
      if (accept("/")) {
        for (FunctionParameter& before : signature.parameters)
          before.passing = Passing::by_position;
        return;
      }
      const bool is_starred = accept("*");
      if (is_starred) passing = Passing::by_name;
      if (is_starred && rest_.starts_with(',')) return;
      const std::size_t index = signature.parameters.size();
      if (index == types.size()) reject("it names more parameters than the function has");
      signature.parameters.push_back(
          parameter(is_starred ? Passing::variadic : passing, std::move(types[index])));
    });
    if (signature.parameters.size() < types.size())
      reject("it names fewer parameters than the function has");
    if (accept("->")) result(signature);
    if (!rest_.empty()) reject(fmt::format("'{}' is left over", rest_));
    return signature;
  }

 private:
  [[noreturn]] void reject(std::string_view why) const {
    fail<Error>("the function table's row \"{}\" is wrong: {}", text_, why);
  }

  bool accept(std::string_view symbol) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) reject(fmt::format("expected {} before '{}'", symbol, rest_));
  }

  std::string up_to(std::string_view ends) {
    std::string found(rest_.substr(0, rest_.find_first_of(ends)));
    rest_.remove_prefix(found.size());
    return found;
  }

  /// A name or a number.
  std::string word() {
    accept("");
    std::string found = up_to(" (),:='|");
    if (found.empty()) reject(fmt::format("expected a word before '{}'", rest_));
    return found;
  }

  /// After the opening quote.
  std::string quoted() {
    std::string found = up_to("'");
    expect("'");
    return found;
  }

  /// Items in brackets, with commas between them.
  void bracketed(const auto& read_item) {
    expect("(");
    while (!accept(")")) {
      read_item();
      if (!accept(",")) return expect(")");
    }
  }

  CallArgument literal() {
    if (accept("'")) return quoted();
    if (rest_.starts_with('(')) {
      CallArgument::List items;
      bracketed([&] { items.push_back(literal()); });
      return items;
    }
    const std::string text = word();
    if (text == "None") return {};
    if (text == "True" || text == "False") return text == "True";
    const char* end = text.data() + text.size();
    if (std::int64_t whole = 0; std::from_chars(text.data(), end, whole).ptr == end) return whole;
    if (double real = 0; std::from_chars(text.data(), end, real).ptr == end) return real;
    reject(fmt::format("{} is no literal", text));
  }

  FunctionParameter parameter(Passing passing, Types types) {
    FunctionParameter read{.name = word(), .passing = passing, .types = std::move(types)};
    if (accept(":")) {
      const auto text =
          std::ranges::find(read.types, ArgumentType::Kind::text, &ArgumentType::kind);
      if (text == read.types.end()) reject(read.name + " has choices, but is no std::string");
      do {
        expect("'");
        text->choices.push_back(quoted());
      } while (accept("|"));
    }
    if (accept("=")) read.default_argument = literal();
    if (read.default_argument && !accepts(read.types, *read.default_argument))
      reject(fmt::format("the default of {} is not {}", read.name, describe(read.types)));
    if (passing == Passing::variadic && !accepts(read.types, CallArgument::List()))
      reject(read.name + " is variadic, but is no std::vector");
    return read;
  }

  void result(FunctionSignature& signature) {
    using enum FunctionSignature::Result;
    const std::string name = word();
    signature.returns_views = name == "view" || name == "views";
    signature.result = name == "None"                       ? none
                       : name == "view"                     ? array
                       : name == "tuple" || name == "views" ? tuple
                       : name == "array_or_tuple"           ? array_or_tuple
                       : name == "list"                     ? list
                                                            : named_tuple;
    if (signature.result != named_tuple) return;
    signature.result_name = name;
    bracketed([&] { signature.result_fields.push_back(word()); });
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

FunctionSignature parse_declaration(std::string_view declaration, std::vector<Types> types) {
  return DeclarationParser(declaration).parse(std::move(types));
}

}  // namespace warploom::by_name
