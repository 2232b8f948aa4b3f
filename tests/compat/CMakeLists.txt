set(library $<TARGET_FILE:warploom_blas>)

add_executable(compat_test blas_test.cpp)
target_compile_options(compat_test PRIVATE -O0)
target_link_libraries(compat_test PRIVATE
  warploom_tests_support warploom_compat_common warploom_blas warploom_static)
find_path(WARPLOOM_CLBLAST_INCLUDE_DIR clblast_c.h)
find_library(WARPLOOM_OPENCL_LIBRARY OpenCL)
if(WARPLOOM_CLBLAST_INCLUDE_DIR AND WARPLOOM_OPENCL_LIBRARY)
  target_sources(compat_test PRIVATE clblast_test.cpp)
  target_include_directories(compat_test SYSTEM PRIVATE ${WARPLOOM_CLBLAST_INCLUDE_DIR})
  target_link_libraries(compat_test PRIVATE warploom_clblast ${WARPLOOM_OPENCL_LIBRARY})
else()
  warploom_script_test(compat.clblast clblast sh -c "echo install libclblast-dev && exit 77")
endif()
gtest_discover_tests(compat_test TEST_PREFIX compat. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
  DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

# Other people's programs cannot load a library that was built with sanitizers.
if(WARPLOOM_SANITIZE)
  return()
endif()

warploom_script_test(compat.clblast_symbols clblast ${CMAKE_CURRENT_SOURCE_DIR}/clblast_symbols.sh
  $<TARGET_FILE:warploom_clblast> /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libclblast.so.1
  ${WARPLOOM_CLBLAST_INCLUDE_DIR}/clblast.h)

set(netlib ${CMAKE_CURRENT_SOURCE_DIR}/netlib.sh)
warploom_script_test(compat.netlib netlib ${netlib} ${library} cpu)

add_library(faulty_blas MODULE faulty_blas.cpp)
target_link_libraries(faulty_blas PRIVATE ${CMAKE_DL_LIBS})
warploom_script_test(compat.netlib_can_fail netlib ${netlib} ${library} cpu xblat3d)
set_tests_properties(compat.netlib_can_fail PROPERTIES
  ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:faulty_blas>
  PASS_REGULAR_EXPRESSION "xblat3d: FAILED.*SUSPECT")

set(lapack /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/lapack)
warploom_script_test(compat.numpy_and_lapack netlib sh -c
  "test -e ${lapack}/liblapack.so.3 -a -d /usr/lib/python3/dist-packages/numpy || exit 77
   LD_LIBRARY_PATH='$<TARGET_FILE_DIR:warploom_blas>:${lapack}' /usr/bin/python3 -I \"$0\" \"$1\""
  ${CMAKE_CURRENT_SOURCE_DIR}/lapack_solve.py ${library})
