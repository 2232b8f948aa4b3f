#pragma once

#include "array/producer.hpp"

namespace warploom::array {

/// A producer of one input and one output, which can store its results where that input is. It is
/// given such an output only if the input is an earlier producer's result that nothing else can
/// read. Both are then row-major from the start of one buffer, which holds the larger.
class Overwriter : public Producer {
 public:
  virtual bool works_in_place() const = 0;
};

}  // namespace warploom::array
