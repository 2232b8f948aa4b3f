#include "filter/patches.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "core/bounded_cache.hpp"
#include "core/fail.hpp"
#include "gemm/execute.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/support/fork.hpp"

namespace warploom::filter::gpu {
namespace {

/// For kernels/patches.h.
void define_patches(runtime::KernelSpec& spec, const Patches& patches) {
  Index largest = std::max(patches.image_size(), patches.columns());
  for (int axis = 0; axis < 2; ++axis) {
    const std::string side = axis == 0 ? "_DOWN" : "_ACROSS";
    spec.define("IMAGE" + side, patches.image[axis])
        .define("TAPS" + side, patches.taps[axis])
        .define("PATCHES" + side, patches.count(axis))
        .define("STRIDE" + side, patches.steps.stride[axis])
        .define("PADDING" + side, patches.steps.padding[axis])
        .define("DILATION" + side, patches.steps.dilation[axis]);
    largest = std::max({largest, patches.steps.padding[axis], patches.steps.stride[axis] << 10,
                        patches.steps.dilation[axis] << 10});
  }
  spec.define("CHANNELS", patches.channels)
      .define("PATCH_INDEX", largest < 1 << 29 ? "wl_i32" : "wl_i64")
      .define("PATCH_COUNT", largest < 1 << 29 ? "wl_u32" : "wl_u64");
}

/// A family's kernel, with the patches for its B.
class GatheringFamily final : public product::Family {
 public:
  GatheringFamily(const Family& base, const Patches& patches) : base_(base), patches_(patches) {}

  std::string_view name() const override { return base_.name(); }

  std::vector<product::Candidate> candidates(const product::Problem& problem,
                                             const runtime::Capabilities& device) const override {
    return base_.candidates(problem, device);
  }

  double seconds(const product::Problem& problem, const product::Config& config,
                 const runtime::Capabilities& device, const tuning::Costs& costs) const override {
    return base_.seconds(problem, config, device, costs);
  }

  runtime::KernelSpec spec(const product::Problem& problem, const product::Config& config,
                           const runtime::Capabilities& device) const override {
    runtime::KernelSpec spec = base_.spec(problem, config, device);
    define_patches(spec.define("B_GATHERS", 1), patches_);
    spec.generated.emplace_back("generated/gather.h", "#include \"filter/kernels/patches.h\"\n");
    return spec;
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const product::Problem& problem,
              const product::Config& config, const product::Operands& operands) const override {
    base_.launch(queue, kernel, problem, config, operands);
  }

 private:
  const Family& base_;
  Patches patches_;
};

/// To the plan, the patches are a row-major matrix whose elements must be loaded one at a time.
product::Problem problem_of(const PatchProduct& job) {
  const auto bytes = static_cast<int>(item_size(job.source.dtype));
  const auto alignment = [](const array::View& view) {
    return static_cast<int>(std::gcd(Index{std::min(view.buffer->alignment, 16)},
                                     view.offset * static_cast<Index>(item_size(view.dtype))));
  };
  const Index n = job.patches.columns(), k = job.patches.depth();
  const Index is_batch = job.images > 1 ? 1 : 0;
  return {.dtype = job.source.dtype,
          .output_dtype = job.target.dtype,
          .batch = job.images,
          .m = job.filters,
          .n = n,
          .k = k,
          .a = {0, 1, k > 1 ? job.filters : 1, alignment(job.weights)},
          .b = {is_batch * job.patches.image_size(), k > 1 ? n : 1, 1, bytes},
          .c = {is_batch * job.filters * n, job.filters > 1 ? n : 1, 1, alignment(job.target)},
          .has_epilogue = job.epilogue != nullptr};
}

product::Plan best_gathering_plan(const product::Problem& problem,
                                  const runtime::Capabilities& device) {
  for (product::Plan& plan : product::rank_plans(problem, device)) {
    const std::string_view family = plan.family->name();
    // The mma kernels gather in their plain copies, and their fitted tiles have no registers to
    // spare.
    const auto has = [&](const char* name) { return plan.config.parameters.contains(name); };
    const bool gathers = family == "tiled" || (family.starts_with("mma") && !has("tma") &&
                                               !has("shift") && !has("fitted"));
    if (gathers && !plan.transposed && plan.is_direct()) {
      return std::move(plan);
    }
  }
  fail<DeviceError>("conv2d: {} has no kernel for {} filters of {} taps on {} patches",
                    device.model, problem.m, problem.k, problem.n);
}

class GatheringPlan {
 public:
  GatheringPlan(const product::Problem& problem, product::Plan plan, const Patches& patches,
                const runtime::Capabilities& device)
      : family_(*plan.family, patches),
        prepared_(problem, through_family(std::move(plan)), device) {}
  GatheringPlan(const GatheringPlan&) = delete;

  const product::PreparedPlan& prepared() const { return prepared_; }

 private:
  product::Plan through_family(product::Plan plan) const {
    plan.family = &family_;
    return plan;
  }

  GatheringFamily family_;
  product::PreparedPlan prepared_;
};

std::shared_ptr<const GatheringPlan> gathering_plan(const runtime::Capabilities& device,
                                                    const PatchProduct& job) {
  using Shared = std::shared_ptr<const GatheringPlan>;
  // Never destroyed: a global's destructor may call this.
  static auto* const recent =
      new BoundedCache<std::string, Shared, std::hash<std::string>, runtime::ForkSafeMutex>(256);
  const product::Problem problem = problem_of(job);
  runtime::KernelKey key("patches");
  key.add(job.patches)
      .add(job.images)
      .add(job.filters)
      .add(problem.dtype)
      .add(problem.output_dtype);
  key.add(problem.a.alignment).add(problem.c.alignment).add(problem.has_epilogue);
  key.add(device.backend).add(device.model).add(device.max_threads_per_block);
  return recent->get(key.bytes(), [&] {
    return std::make_shared<const GatheringPlan>(problem, best_gathering_plan(problem, device),
                                                 job.patches, device);
  });
}

}  // namespace

runtime::KernelSpec patch_product_spec(const runtime::Capabilities& device,
                                       const PatchProduct& job) {
  const std::shared_ptr<const GatheringPlan> gathering = gathering_plan(device, job);
  const product::Plan& plan = gathering->prepared().plan();
  return plan.family->spec(plan.kernel, plan.config, device);
}

void multiply_patches(runtime::Queue& queue, const PatchProduct& job) {
  const auto address = [](const array::View& view) {
    return product::Address{view.buffer.get(), view.offset};
  };
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    gathering_plan(device, job)
        ->prepared()
        .run(queue,
             {address(job.weights), address(job.source), address(job.target), 1, 0, job.epilogue});
  });
}

void move_patches(runtime::Queue& queue, const Patches& patches, const PatchMove& move,
                  const array::View& image, const array::View& matrix) {
  const Index count =
      move.adds_to_image ? patches.image_size() : patches.depth() * patches.columns();
  runtime::Arguments arguments;
  arguments.add(*image.buffer).add(image.offset).add(*matrix.buffer).add(matrix.offset).add(count);
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const int threads = runtime::block_threads(device);
    runtime::KernelSpec spec{.file = "filter/kernels/move_patches.cl", .entry = "move_patches"};
    spec.define("DTYPE", static_cast<int>(image.dtype))
        .define("THREADS", threads)
        .define("ADDS_TO_IMAGE", move.adds_to_image)
        .define("IS_FLIPPED", move.is_flipped);
    define_patches(spec, patches);
    queue.launch(queue.kernel(spec),
                 {.blocks = {ceil_div(count, threads), 1, 1}, .threads = {threads, 1, 1}},
                 arguments);
  });
}

}  // namespace warploom::filter::gpu
