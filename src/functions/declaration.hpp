#pragma once

#include <string_view>
#include <vector>

#include "functions/arguments.hpp"

namespace warploom::by_name {

/// Reads a row's declaration, which is Python's without the types:
///
///     linalg.qr(x, /, *, mode: 'reduced'|'complete' = 'reduced') -> QRResult(Q, R)
///
/// A default is None, True, False, a number, a 'text' or a tuple of these. The choices of a text
/// follow a colon. A function that returns several arrays ends in `-> tuple`, `-> list` or a named
/// tuple, one that returns none in `-> None`, and one that returns a view of its first argument, or
/// a tuple of them, in `-> view` or `-> views`. One whose arguments decide
/// between one array and several ends in `-> array_or_tuple`. `types` has those of each parameter.
/// Throws Error if the declaration is malformed or does not fit them.
FunctionSignature parse_declaration(std::string_view declaration, std::vector<Types> types);

}  // namespace warploom::by_name
