#include "input_array.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "array/access.hpp"
#include "core/shapes.hpp"
#include "io/elements.hpp"
#include "io/format.hpp"
#include "io/npy.hpp"
#include "runs.hpp"
#include "warploom/indexing.hpp"

namespace warploom::cli {

InputArray::InputArray(std::string path, const LoadOptions& options) : path_(std::move(path)) {
  if (io::is_plain_npy(path_)) {
    header_ = io::read_npy_header(io::InputFile(path_));
  } else {
    whole_ = load(path_, Device::cpu(), options);
    header_ = {.shape = whole_->shape(), .dtype = whole_->dtype()};
  }
  dtype_ = options.dtype.value_or(header_.dtype);
  shape_ = header_.shape;
  stored_axes_.resize(shape_.size());
  std::iota(stored_axes_.begin(), stored_axes_.end(), 0);
  if (std::exchange(header_.fortran_order, false)) {
    std::ranges::reverse(header_.shape);
    std::ranges::reverse(stored_axes_);
  }
}

void InputArray::transpose() {
  if (shape_.size() < 2) return;
  std::swap(shape_.end()[-1], shape_.end()[-2]);
  std::swap(stored_axes_.end()[-1], stored_axes_.end()[-2]);
}

void InputArray::add_axis(int axis) {
  shape_.insert(shape_.begin() + axis, 1);
  stored_axes_.insert(stored_axes_.begin() + axis, -1);
}

Array InputArray::read(const mpi::Box& box, DType dtype, const Device& device) const {
  io::require_loadable(path_, device, dtype);
  mpi::Box stored(header_.shape.size());
  for (std::size_t axis = 0; axis < box.size(); ++axis) {
    if (stored_axes_[axis] >= 0) stored[stored_axes_[axis]] = box[axis];
  }
  if (element_count(mpi::shape_of(box)) == 0) return empty(mpi::shape_of(box), dtype, device);
  const Array values = read_stored(stored, dtype, device);
  const Strides stored_strides = values.strides();
  Strides strides;
  for (const int axis : stored_axes_) strides.push_back(axis >= 0 ? stored_strides[axis] : 0);
  return as_strided(values, mpi::shape_of(box), strides);
}

Array InputArray::read_rows(const mpi::Range& rows, DType dtype, const Device& device) const {
  mpi::Box box = mpi::whole_box(shape_);
  box[0] = rows;
  return read(box, dtype, device);
}

Array InputArray::read_stored(const mpi::Box& box, DType dtype, const Device& device) const {
  if (whole_) return astype(mpi::view_of(*whole_, box), dtype).to(device);
  const io::InputFile file(path_);
  const auto item = static_cast<Index>(item_size(header_.dtype));
  Array values = empty(mpi::shape_of(box), dtype, device);
  for (const mpi::Box& slab : mpi::slabs_of(values.shape(), mpi::slab_bytes / item)) {
    io::NpyHeader part = header_;
    part.shape = mpi::shape_of(slab);
    const Array raw = empty({element_count(part.shape)}, header_.dtype, Device::cpu());
    char* next = array::write(raw).host_data<char>();
    for_each_run(header_.shape, box, slab, [&](Index first, Index count) {
      file.read(header_.data_offset + first * item, next, count * item);
      next += count * item;
    });
    assign(mpi::view_of(values, slab), io::decode_npy(path_, part, raw, device, {dtype_}));
  }
  return values;
}

}  // namespace warploom::cli
