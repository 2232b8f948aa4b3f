// Everything that a test skips without. WARPLOOM_TEST_REQUIRE, a list such as cuda,opencl, makes
// the lack of one a failure. The C++, Python and shell tests all refuse a name that is not here.
"cuda",               // an NVIDIA GPU, with its driver and NVRTC
"opencl",             // an OpenCL device with f64
"opencl_no_f64",      // one without, such as Mesa's llvmpipe
"pocl",               // PoCL as the first OpenCL device with f64
"nvrtc",              // NVRTC, which compiles kernels without a GPU
"nvcc",               // the CUDA toolkit's compiler
"compute-sanitizer",  // the CUDA toolkit's checker of races and addresses
"oclgrind",           // the simulated OpenCL device
"sycl",               // icpx, with a CPU device
"mpi",                // Open MPI, when the project was built
"sundials",           // SUNDIALS, when the project was built
"openblas",           // the peer of `bench gemm` on the CPU
"clblast",            // CLBlast's header, when the project was built
"netlib",             // Netlib's BLAS test programs and LAPACK, and the system's NumPy
"pandas",             // pandas
"torch",              // PyTorch, with CUDA
"cupy",               // CuPy
