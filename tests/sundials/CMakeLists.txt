# The tests and the example use the shared libraries, as a user links them.
if(NOT TARGET warploom_sundials)
  warploom_script_test(sundials.Built sundials sh -c "echo install libsundials-dev && exit 77")
  return()
endif()

# CVODE's library holds the serial vector and the dense solver too.
find_library(WARPLOOM_CVODE_LIBRARY sundials_cvode REQUIRED)

add_executable(sundials_test sundials_test.cpp ../support/devices.cpp ../support/main.cpp)
target_include_directories(sundials_test PRIVATE ..)
target_compile_options(sundials_test PRIVATE -O0)
target_link_libraries(sundials_test PRIVATE
  warploom::sundials ${WARPLOOM_CVODE_LIBRARY} warploom_internal GTest::gtest)
set_target_properties(sundials_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)  # one kernel cache
gtest_discover_tests(sundials_test TEST_PREFIX sundials. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
  DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

add_executable(example_robertson ${PROJECT_SOURCE_DIR}/examples/sundials/robertson.cpp)
target_link_libraries(example_robertson PRIVATE warploom::sundials ${WARPLOOM_CVODE_LIBRARY})
add_test(NAME example.robertson COMMAND example_robertson)
