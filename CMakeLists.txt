cmake_minimum_required(VERSION 3.22)
project(warploom VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Numerical kernels compiled at run time for CUDA, OpenCL and the CPU")

# The shared libraries' number. Raise it in any release in which a public struct grows, or a
# function's parameters change: programs then need compiling again. tests/release checks the structs.
set(WARPLOOM_SOVERSION 1)

option(WARPLOOM_BUILD_PROGRAMS "Build more than the library" ${PROJECT_IS_TOP_LEVEL})
option(WARPLOOM_BUILD_PYTHON "Build the Python package" OFF)
option(WARPLOOM_BUILD_TESTS "Build the tests and the examples" OFF)
option(WARPLOOM_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(WARPLOOM_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi
  $<$<BOOL:${WARPLOOM_WARNINGS_AS_ERRORS}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these falsely inside its own standard library.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
    -Wno-stringop-overread -Wno-array-bounds -Wno-subobject-linkage)
  # This fires on any reference that a temporary's method returns, whatever it refers to.
  add_compile_options($<$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,13>:-Wno-dangling-reference>)
endif()
# Inside a project that names no build type, the library is still optimised.
add_compile_options($<$<CONFIG:>:-O2>)
if(WARPLOOM_SANITIZE)
  add_compile_options(-fsanitize=${WARPLOOM_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WARPLOOM_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/sources.cmake)
if(WARPLOOM_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(src)
if(WARPLOOM_BUILD_PROGRAMS)
  add_subdirectory(cli)
  add_subdirectory(mpi)
endif()
if(WARPLOOM_BUILD_PROGRAMS AND NOT SKBUILD)
  add_subdirectory(compat)
  add_subdirectory(sundials)
endif()
if(WARPLOOM_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()

if(WARPLOOM_BUILD_TESTS)
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(tools/costs)
endif()
