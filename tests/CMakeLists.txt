warploom_find(GTest 1.12 libgtest-dev)
include(GoogleTest)

warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(warploom_tests_support OBJECT ${sources})
target_include_directories(warploom_tests_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warploom_tests_support PUBLIC warploom_internal GTest::gtest)

# warploom_test_program(<folder>) makes <folder>_test from that folder's sources.
# Tests with Huge in their name need over 4 GiB and carry the label `huge`.
function(warploom_test_program folder)
  warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  if(NOT sources)
    return()
  endif()
  add_library(warploom_tests_${folder} OBJECT ${sources})
  target_link_libraries(warploom_tests_${folder} PUBLIC warploom_tests_support)
  target_compile_options(warploom_tests_${folder} PRIVATE -O0)  # a third of the compile time
  add_executable(${folder}_test)
  target_link_libraries(${folder}_test PRIVATE
    warploom_tests_${folder} warploom_tests_support warploom_static)
  set(options TEST_PREFIX ${folder}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  gtest_discover_tests(${folder}_test ${options} TEST_FILTER -*Huge* PROPERTIES TIMEOUT 600)
  gtest_discover_tests(${folder}_test ${options} TEST_FILTER *Huge*
    PROPERTIES LABELS huge RUN_SERIAL ON)
endfunction()

foreach(folder core runtime tuning array gemm linalg batch fft filter stats blas io sparse functions)
  warploom_test_program(${folder})
endforeach()

add_test(NAME runtime.pocl_128.SmallWorkGroups COMMAND runtime_test --gtest_filter=SmallWorkGroups.*)
set_tests_properties(runtime.pocl_128.SmallWorkGroups PROPERTIES
  ENVIRONMENT POCL_MAX_WORK_GROUP_SIZE=128 SKIP_REGULAR_EXPRESSION "SKIPPED" TIMEOUT 600)

# For ThreadSanitizer: the arrays' tests that start threads, with only the folders that they call.
file(GLOB_RECURSE sources array/*.cpp)
set(threaded array/helpers.cpp)
foreach(source IN LISTS sources)
  file(STRINGS ${source} starts_threads REGEX "std::(j?thread|async)")
  if(starts_threads)
    list(APPEND threaded ${source})
  endif()
endforeach()
add_executable(threads_test EXCLUDE_FROM_ALL ${threaded})
set_target_properties(threads_test PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(threads_test PRIVATE -O0)
target_link_libraries(threads_test PRIVATE warploom_tests_support warploom_embedded warploom_src_core
  warploom_src_runtime warploom_src_tuning warploom_src_array warploom_src_gemm warploom_src_blas)

# A mock toolkit that holds two versions of NVRTC.
foreach(major 12 13)
  add_library(mock_nvrtc_${major} MODULE mocks/nvrtc.cpp)
  target_compile_definitions(mock_nvrtc_${major} PRIVATE MAJOR=${major})
  set_target_properties(mock_nvrtc_${major} PROPERTIES OUTPUT_NAME nvrtc SUFFIX .so.${major}
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mock_cuda/lib)
  add_dependencies(runtime_test mock_nvrtc_${major})
endforeach()

# warploom_script_test(<test> <need> <command>...) adds a command that exits with 77 where <need> is
# missing. The test is then skipped, unless WARPLOOM_TEST_REQUIRE names <need>.
function(warploom_script_test name need)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/support/needs.sh ${need} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

set(under_oclgrind ${CMAKE_CURRENT_SOURCE_DIR}/gemm/under_oclgrind.sh)
foreach(suite PortableKernels IndirectPlans)
  warploom_script_test(gemm.oclgrind.${suite}/opencl oclgrind
    ${under_oclgrind} $<TARGET_FILE:gemm_test> ${suite}.*/opencl)
endforeach()
warploom_script_test(fft.oclgrind.Tiles/opencl oclgrind
  ${under_oclgrind} $<TARGET_FILE:fft_test> Tiles.*/opencl:SinglePrecision.*/opencl)
# Not the labels, whose threads read parents while others lower them, on purpose.
warploom_script_test(filter.oclgrind.Filters/opencl oclgrind
  ${under_oclgrind} $<TARGET_FILE:filter_test>
  Filters.*Window*/opencl:Filters.Both*/opencl:*.Splines/opencl:*.Conv2d/opencl)
warploom_script_test(linalg.oclgrind.OnChipTeams/opencl oclgrind
  ${under_oclgrind} $<TARGET_FILE:linalg_test> OnChipTeams.*/opencl)
warploom_script_test(sparse.oclgrind.Kernels/opencl oclgrind
  ${under_oclgrind} $<TARGET_FILE:sparse_test> SparseSteps.*/opencl:SparseAlgebra.*/opencl)
warploom_script_test(batch.oclgrind.TeamKernels/opencl oclgrind
  ${under_oclgrind} $<TARGET_FILE:batch_test> TeamKernels.*/opencl)
warploom_script_test(batch.racecheck.TeamKernels/cuda compute-sanitizer+cuda
  ${CMAKE_CURRENT_SOURCE_DIR}/batch/under_racecheck.sh $<TARGET_FILE:batch_test> TeamKernels.*/cuda)

# The scalar headers under each toolchain, built as their users would build them.
set(run_example ${PROJECT_SOURCE_DIR}/examples/math/run.sh)
add_test(NAME stats.headers.host COMMAND ${run_example} host)
warploom_script_test(stats.headers.nvcc nvcc+cuda ${run_example} nvcc)
warploom_script_test(stats.headers.nvrtc nvcc+cuda ${run_example} nvrtc)
warploom_script_test(stats.headers.opencl opencl ${run_example} opencl)
warploom_script_test(stats.headers.sycl sycl ${run_example} sycl)

if(TARGET warploom_blas)
  add_subdirectory(compat)
endif()

# These run the program as a user would.
if(TARGET warploom_cli)
  warploom_test_program(cli)
  add_dependencies(cli_test warploom_cli)
endif()
add_subdirectory(sundials)
if(TARGET warploom_mpi)
  add_subdirectory(mpi)
endif()
