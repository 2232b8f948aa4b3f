# mpi_test runs under mpirun with 1 to 4 ranks, against the shared libraries as a user links them.
find_package(MPI QUIET COMPONENTS CXX)
warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(mpi_test ${sources} ../sparse/samples.cpp ../support/devices.cpp)
target_include_directories(mpi_test PRIVATE ..)
target_compile_options(mpi_test PRIVATE -O0)
target_link_libraries(mpi_test PRIVATE warploom::mpi warploom_internal GTest::gtest)
add_dependencies(cli_test warploom_mpi_cli)

foreach(ranks 1 2 3 4)
  add_test(NAME mpi.Ranks${ranks} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launch ${ranks}
    $<TARGET_FILE:mpi_test> --gtest_color=no --gtest_filter=*/cpu:Alone.*)
  set_tests_properties(mpi.Ranks${ranks} PROPERTIES TIMEOUT 600)
endforeach()
foreach(kind opencl cuda)
  add_test(NAME mpi.Ranks2/${kind} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launch 2
    $<TARGET_FILE:mpi_test> --gtest_color=no --gtest_filter=*/${kind})
  set_tests_properties(mpi.Ranks2/${kind} PROPERTIES TIMEOUT 600
    SKIP_REGULAR_EXPRESSION "PASSED  . 0 tests.\n.  SKIPPED")
endforeach()
add_test(NAME mpi.HugeCounts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launch 2
  $<TARGET_FILE:mpi_test> --gtest_color=no --gtest_filter=Huge.*)
set_tests_properties(mpi.HugeCounts PROPERTIES LABELS huge RUN_SERIAL ON TIMEOUT 600)
