// The two families on mma.sync, and the tiles that each offers.

#include "gemm/tensor_core/families.hpp"
#include "gemm/tensor_core/mma_kernel.hpp"
#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {
namespace {

constexpr MmaTile half_tiles[] = {
    {128, 256, 32, 64, 64}, {128, 128, 32, 64, 64}, {128, 64, 32, 64, 32}, {64, 64, 32, 32, 32},
    {32, 32, 64, 16, 16},   {16, 64, 64, 16, 16},   {256, 16, 32, 64, 16}};
constexpr MmaTile real_tiles[] = {
    {128, 128, 16, 64, 32},     {128, 64, 16, 64, 32},      {64, 64, 16, 32, 32},
    {64, 32, 32, 16, 16, 8, 4}, {32, 32, 32, 16, 16, 8, 4}, {32, 16, 32, 16, 8, 8, 4},
    {16, 64, 32, 16, 16, 8},    {16, 128, 32, 16, 32, 8},   {128, 16, 16, 32, 16, 8}};
constexpr MmaTile complex_tiles[] = {{64, 64, 8, 32, 32, 4, 4},  {64, 32, 16, 16, 32},
                                     {32, 32, 16, 16, 16, 4, 4}, {32, 16, 32, 16, 8, 4, 4},
                                     {16, 64, 16, 16, 16},       {64, 16, 16, 16, 16}};

constexpr MmaTile persistent_half_tiles[] = {{1024, 16, 16, 128, 16, 4, 4},
                                             {512, 32, 32, 64, 32, 4, 4}};
constexpr MmaTile persistent_real_tiles[] = {
    {128, 128, 32, 64, 32, 4, 4}, {96, 96, 32, 48, 24, 4, 4}, {128, 64, 32, 32, 32, 8, 4},
    {64, 64, 32, 32, 16, 8, 6},   {64, 32, 32, 16, 16, 8, 8}, {16, 128, 32, 16, 16, 8, 8}};
constexpr MmaTile persistent_complex_tiles[] = {
    {128, 64, 16, 32, 32, 4, 4}, {64, 64, 16, 16, 32, 4, 6}, {64, 32, 32, 16, 16, 4, 4},
    {32, 32, 32, 16, 8, 4, 6},   {32, 16, 32, 16, 8, 4, 8},  {16, 128, 16, 16, 16, 4, 6}};

class Mma final : public Family {
 public:
  explicit Mma(MmaKernel::Kind kind) : kind_(kind) {}

  std::string_view name() const override { return is_persistent() ? "mma_persistent" : "mma"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    std::vector<Candidate> found;
    if (mma_rate(problem, device) > 0 && fits_indices(problem) && is_plain(problem) &&
        (!is_persistent() || has_wgmma(device))) {
      for (MmaTile tile : tiles(problem.dtype)) {
        MmaKernel(problem, tile, kind_, device).add_candidates(found);
        tile.streams = is_persistent() && !is_half(problem.dtype) && tile.n >= 32;
        if (tile.streams) MmaKernel(problem, tile, kind_, device).add_candidates(found);
      }
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return MmaKernel(problem, MmaTile::of(config), kind_, device).seconds(config.split, costs);
  }

  // Tiles that are shared out are each cut at other places along k.
  bool keeps_symmetry(const Problem& problem, const Config& config) const override {
    return Family::keeps_symmetry(problem, config) && !MmaTile::of(config).streams;
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    return MmaKernel(problem, MmaTile::of(config), kind_, device).spec();
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    MmaKernel(problem, MmaTile::of(config), kind_, queue.capabilities())
        .launch(queue, kernel, config.split, {}, operands);
  }

 private:
  using Tiles = std::span<const MmaTile>;

  bool is_persistent() const { return kind_ == MmaKernel::Kind::persistent; }

  Tiles tiles(DType dtype) const {
    if (is_half(dtype)) return is_persistent() ? Tiles(persistent_half_tiles) : half_tiles;
    if (is_complex(dtype)) return is_persistent() ? Tiles(persistent_complex_tiles) : complex_tiles;
    return is_persistent() ? Tiles(persistent_real_tiles) : real_tiles;
  }

  MmaKernel::Kind kind_;
};

}  // namespace

const Family& mma_family() {
  static const Mma family(MmaKernel::Kind::plain);
  return family;
}

const Family& persistent_mma_family() {
  static const Mma family(MmaKernel::Kind::persistent);
  return family;
}

}  // namespace warploom::product::tensor_core
