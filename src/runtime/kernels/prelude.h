// Put before every kernel, so that one source in the common subset of C serves CUDA and OpenCL.
// It defines WL_CUDA or WL_OPENCL, and WL_HAS_F64 where the device has doubles. WL_PTX is the
// compute capability, such as 90, where inline PTX can be used, as in NVIDIA's OpenCL too; else 0.
// After it, runtime/source.cpp defines WL_F32 and its kin as the values of warploom::DType.

#ifdef __CUDACC_RTC__

#define WL_CUDA 1
#define WL_HAS_F64 1
#define WL_PTX (__CUDA_ARCH__ / 10)
typedef long long wl_i64;
typedef unsigned long long wl_u64;

// WL_KERNEL(threads) name(...) is launched with exactly that many threads, all along x.
// WL_KERNEL_RESIDENT also caps the registers so that `blocks` of them fit on a multiprocessor.
#define WL_KERNEL(threads) extern "C" __global__ void __launch_bounds__(threads)
#define WL_KERNEL_RESIDENT(threads, blocks) \
  extern "C" __global__ void __launch_bounds__(threads, blocks)
#define WL_INLINE static __device__ __forceinline__
#define WL_GLOBAL
#define WL_LOCAL                             // qualifies a pointer into shared memory
#define WL_CONSTANT static __device__ const  // a table at file scope
#define WL_RESTRICT __restrict__
#define WL_SHARED __shared__  // a variable in the kernel's outermost scope; 48 KiB in all
// One array of bytes that may be larger; the launch gives its size again.
#define WL_SHARED_BYTES(name, bytes) extern __shared__ __align__(16) unsigned char name[]
#define WL_ALIGNED(bytes) __align__(bytes)
// WL_VECTOR(float2)(x, y). NVIDIA's OpenCL has no variadic macros, so no kernel may define one.
#define WL_VECTOR(type) make_##type

#define wl_thread() ((int)threadIdx.x)
#define wl_block() ((wl_i64)blockIdx.x)
#define wl_block_y() ((int)blockIdx.y)
#define wl_block_z() ((int)blockIdx.z)
#define wl_blocks() ((wl_i64)gridDim.x)
#define wl_barrier() __syncthreads()         // orders the block's shared memory
#define wl_global_barrier() __syncthreads()  // and its global memory too
#define wl_f32_bits(x) __float_as_uint(x)
#define wl_f32_from_bits(x) __uint_as_float(x)
#define wl_f64_bits(x) ((wl_u64)__double_as_longlong(x))
#define wl_f64_from_bits(x) __longlong_as_double((wl_i64)(x))

WL_INLINE float wl_f16_to_f32(unsigned short bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}

WL_INLINE unsigned short wl_f32_to_f16(float value) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}

#else

#define WL_OPENCL 1
#ifndef WL_PTX
#define WL_PTX 0
#endif
#if defined(cl_khr_fp64) || defined(__opencl_c_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define WL_HAS_F64 1
#endif
typedef long wl_i64;
typedef unsigned long wl_u64;

#define WL_KERNEL(threads) __kernel __attribute__((reqd_work_group_size(threads, 1, 1))) void
#define WL_KERNEL_RESIDENT(threads, blocks) WL_KERNEL(threads)
#define WL_INLINE static inline __attribute__((always_inline))
#define WL_GLOBAL __global
#define WL_LOCAL __local
#define WL_CONSTANT __constant
#define WL_RESTRICT restrict
#define WL_SHARED __local
#define WL_SHARED_BYTES(name, bytes) __local unsigned char name[bytes] __attribute__((aligned(16)))
#define WL_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define WL_VECTOR(type) (type)

#define wl_thread() ((int)get_local_id(0))
#define wl_block() ((wl_i64)get_group_id(0))
#define wl_block_y() ((int)get_group_id(1))
#define wl_block_z() ((int)get_group_id(2))
#define wl_blocks() ((wl_i64)get_num_groups(0))
#define wl_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define wl_global_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define wl_f32_bits(x) as_uint(x)
#define wl_f32_from_bits(x) as_float((unsigned)(x))
#define wl_f64_bits(x) as_ulong(x)
#define wl_f64_from_bits(x) as_double((wl_u64)(x))

WL_INLINE float wl_f16_to_f32(unsigned short bits) { return vload_half(0, (const half*)&bits); }

WL_INLINE unsigned short wl_f32_to_f16(float value) {
  unsigned short bits;
  vstore_half_rte(value, 0, (half*)&bits);
  return bits;
}

#endif

#define WL_UNROLL _Pragma("unroll")
#define WL_NO_UNROLL _Pragma("unroll 1")

// How each dtype is stored: wl_ and its short name.
typedef unsigned char wl_bool;
typedef signed char wl_i8;
typedef short wl_i16;
typedef int wl_i32;
typedef unsigned char wl_u8;
typedef unsigned short wl_u16;
typedef unsigned int wl_u32;
typedef unsigned short wl_f16;
typedef unsigned short wl_bf16;
typedef float wl_f32;
typedef float2 wl_c64;
#ifdef WL_HAS_F64
typedef double wl_f64;
typedef double2 wl_c128;
#endif

WL_INLINE float wl_bf16_to_f32(wl_bf16 bits) { return wl_f32_from_bits((wl_u32)bits << 16); }

WL_INLINE wl_bf16 wl_f32_to_bf16(float value) {
#if WL_PTX >= 80
  wl_bf16 bits;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
#else
  const wl_u32 bits = wl_f32_bits(value);
  return (wl_bf16)(value != value ? 0x7fffu : (bits + 0x7fffu + ((bits >> 16) & 1u)) >> 16);
#endif
}

// For a kernel launched with overlaps_previous: waits until the kernel before it has ended, and
// lets the one after it start to set itself up.
WL_INLINE void wl_await_previous(void) {
#if defined(WL_CUDA) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;\n griddepcontrol.launch_dependents;" ::: "memory");
#endif
}
